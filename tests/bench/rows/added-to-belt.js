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

export async function wells() {
  const title = `100 wells over ${figure(BELT_COUNT)}`;
  return [
    ...(await costOf(`${title}, of 50 m`, beltAmongWells(BELT_COUNT, 'actionRadius="50"'), 2)),
    ...(await costOf(`${title}, with no limit`, beltAmongWells(BELT_COUNT), 15)),
  ];
}

async function costOf(title, xml, limit) {
  const { median } = await inBelts(title, xml, LENGTH);
  return [result(title, median, ' belts', atMost(limit))];
}
