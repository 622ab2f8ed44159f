/** The rows that time a tick of ours against a step of Rapier, Jolt and PhysX. */
import { race, withContenders } from '../race.js';
import { atLeast, atMost, describeContacts, figure, printTimes, result } from '../results.js';
import * as scenes from '../scenes.js';
import { peers, scaled } from '../settings.js';

export function belt10k() {
  return belt(scaled(10_000), { Rapier: 15, Jolt: 15, PhysX: 14 }, { warmUp: 600, steps: 600 });
}

export function belt100k() {
  return belt(scaled(100_000), { Rapier: 15, Jolt: 15, PhysX: 14 }, { warmUp: 120, steps: 200 });
}

export async function pile() {
  const count = scaled(1000);
  const title = `Pile of ${figure(count)}`;
  const [ours, ...others] = await compare(title, scenes.pile(count), { warmUp: 360, steps: 300 });
  return others.map(({ name, median }) => {
    const target = name === 'Rapier' ? atMost(1.25) : undefined;
    return result(`${title}: time against ${name}`, ours.median / median, '×', target);
  });
}

/** The fuller space is, the more bodies are in islands, and the less is left to save. */
export async function density() {
  const count = scaled(5000);
  const results = [];
  for (const fill of [0.01, 0.05, 0.15]) {
    const title = `${figure(count)} filling ${100 * fill}%`;
    const contenders = await compare(title, scenes.belt(count, fill), { warmUp: 120, steps: 120 });
    results.push(...leads(title, contenders, fill === 0.15 ? { PhysX: 1 } : {}));
  }
  return results;
}

async function belt(count, targets, length) {
  const title = `Belt of ${figure(count)}`;
  return leads(title, await compare(title, scenes.belt(count), length), targets);
}

function leads(title, [ours, ...others], targets) {
  return others.map(({ name, median }) =>
    result(
      `${title}: speed against ${name}`,
      median / ours.median,
      '×',
      targets[name] && atLeast(targets[name]),
    ),
  );
}

function compare(title, xml, length) {
  const entries = ['Driftwing', ...peers('Rapier', 'Jolt', 'PhysX')].map((name) => [
    name,
    xml,
    { optimisesWasm: true },
  ]);
  return withContenders(entries, async (contenders) => {
    await race(contenders, length);
    const [ours, ...others] = await Promise.all(contenders.map((each) => each.ask('positions')));
    printTimes(title, contenders, [
      describeContacts(contenders[0]),
      ...others.map((theirs) => `${figure(100 * agreement(ours, theirs))}% end within 1 m of ours`),
    ]);
    return contenders;
  });
}

/** Shows that a peer really ran the same scene. Engines bounce differently, so it is never all. */
function agreement(ours, theirs) {
  let near = 0;
  for (let i = 0; i < ours.length; i += 3) {
    if (Math.hypot(...[i, i + 1, i + 2].map((part) => ours[part] - theirs[part])) < 1) near++;
  }
  return near / (ours.length / 3);
}
