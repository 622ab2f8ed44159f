/** Our unit of cost. A _belt_ is a tick of 10,000 drifting bodies with nothing added, in the same run. */
import { race, withContenders } from './race.js';
import { describeContacts, printTimes } from './results.js';
import { belt } from './scenes.js';
import { scaled } from './settings.js';

export const BELT_COUNT = scaled(10_000);

/** The unit is always warm, however little warm-up the scene beside it gets. */
const BELT_WARM_UP = 600;

/**
 * Races a scene against the belt, and gives its `median` and `worst` ticks in belts.
 * `length` is `{ warmUp, steps }`, and `options` go to the scene's engine.
 */
export function inBelts(title, xml, length, options) {
  const entries = [
    ['Driftwing', belt(BELT_COUNT)],
    ['Driftwing', xml, options],
  ];
  return withContenders(entries, async ([unit, scene]) => {
    await unit.ask('time', Math.max(0, BELT_WARM_UP - length.warmUp));
    await race([unit, scene], length);
    printTimes(title, [unit, scene], ['a belt', describeContacts(scene)]);
    return { median: scene.median / unit.median, worst: scene.percentile(1) / unit.median };
  });
}
