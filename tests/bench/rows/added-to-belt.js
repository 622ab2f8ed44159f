/** The rows that give the belt what a game adds: a controller on every body, or gravity wells. */
import { BELT_COUNT, inBelts } from '../belts.js';
import { atMost, figure, result } from '../results.js';
import { beltAmongWells, controlledBelt } from '../scenes.js';

const LENGTH = { warmUp: 600, steps: 600 };

export function empty() {
  const xml = controlledBelt(BELT_COUNT, 'EmptyController');
  return costOf(`An empty controller on each of ${figure(BELT_COUNT)}`, xml, 3);
}

/** No body ever reaches this speed. The force gives the median rock about 1 m/s². */
export function cruise() {
  const xml = controlledBelt(BELT_COUNT, 'CruiseController', 'speed="1000" maxForce="100000"');
  return costOf(`CruiseController thrusting on each of ${figure(BELT_COUNT)}`, xml, 10);
}

/** Weak wells only bend paths. Strong ones also gather rocks into heaps, whose contacts count too. */
export async function wells() {
  const results = [];
  for (const strength of [100, 1000]) {
    const title = `100 wells of strength ${figure(strength)} over ${figure(BELT_COUNT)}`;
    const scene = (range) => beltAmongWells(BELT_COUNT, `strength="${strength}" ${range}`);
    results.push(
      ...(await costOf(`${title}, within 50 m`, scene('actionRadius="50"'), 2)),
      ...(await costOf(`${title}, with no limit`, scene(''), 15)),
    );
  }
  return results;
}

async function costOf(title, xml, limit) {
  const { median } = await inBelts(title, xml, LENGTH);
  return [result(title, median, ' belts', atMost(limit))];
}
