import { race, withContenders } from '../race.js';
import { atMost, figure, printTimes, result } from '../results.js';
import { belt, beltRadius, lensOf } from '../scenes.js';
import { peers, scaled } from '../settings.js';

/** The CPU's part of a frame, with the whole belt in view. */
export function frame() {
  const count = scaled(100_000);
  const xml = belt(count);
  const view = (screenHeight) => ({
    viewpoint: {
      position: [-2.2 * beltRadius(count), 0, 0],
      rotation: [0, 0, 0, 1],
      ...lensOf(screenHeight),
    },
  });
  const entries = [
    ['Driftwing frames', xml, view(1080)],
    // On a screen this fine no body shrinks to a point, so each needs its rotation.
    ['Driftwing frames', xml, view(1e6)],
    ...peers('three.js').flatMap((name) => [
      [name, xml, view(1080)],
      [name, xml, { ...view(1080), isHandedPoses: true }],
    ]),
  ];

  return withContenders(entries, async (contenders) => {
    await race(contenders, { warmUp: 300, steps: 200 });
    const [onScreen, asMeshes, three, handed] = contenders;
    const title = `Frame of ${figure(count)}`;
    printTimes(title, contenders, [
      `${figure(onScreen.mean('drawn'))} drawn at 1080p`,
      `${figure(asMeshes.mean('drawn'))} drawn, all as meshes`,
      'blending the same poses',
      'handed the poses ready blended',
    ]);
    if (!three) return [];

    const against = (what, ours, theirs, target) =>
      result(`${title}, ${what}`, ours.median / theirs.median, '×', target);
    return [
      against('at 1080p: against three.js handed the poses', onScreen, handed, atMost(1)),
      against('at 1080p: against three.js blending them', onScreen, three, atMost(1)),
      against('all meshes: against three.js handed the poses', asMeshes, handed),
      against('all meshes: against three.js blending them', asMeshes, three, atMost(1)),
    ];
  });
}
