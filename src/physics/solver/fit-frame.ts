import { readVec3, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { State } from '../contacts/mover';
import type { Mover } from '../contacts/mover';
import type { Cluster } from './cluster';
import type { Frame } from './frame';

/** Moving the frame means telling Rapier everything again, so it may lag by this many length units. */
const MAX_LAG = 16;
/** And by this factor in mass. */
const MAX_MASS_LAG = 1000;

const state = new State();
const focus = vec3.create();
const velocity = vec3.create();
const spare = vec3.create();

/**
 * Centres a frame on a cluster's smallest member, at the velocity of what it leans on or else of
 * its heaviest member. Gives that centre.
 */
export function fitFrame(frame: Frame, cluster: Cluster): ReadonlyVec3 {
  const { members, supports, clock } = cluster;
  let smallest = members[0];
  let lightest = smallest;
  let heaviest = smallest;
  for (const member of members) {
    const mass = member.motion.mass[member.row];
    if (member.parts[0].reach < smallest.parts[0].reach) smallest = member;
    if (mass < lightest.motion.mass[lightest.row]) lightest = member;
    if (mass > heaviest.motion.mass[heaviest.row]) heaviest = member;
  }

  const pacer = supports.at(0) ?? heaviest;
  readVec3(focus, smallest.motion.position, smallest.row);
  pacer.stateAt(state, clock);
  if (pacer.isDynamic) vec3.copy(velocity, state.velocity);
  else state.velocityAt(velocity, focus);

  frame.fitLength(smallest.parts[0].reach);
  const lag = Math.max(vec3.distance(focus, frame.origin), vec3.distance(velocity, frame.velocity));
  const massLag = Math.max(lightest.mass / frame.massUnit, frame.massUnit / lightest.mass);
  // On still ground the frame stands exactly still, so that the ground can be a fixed body.
  const hasStopped = vec3.exactEquals(velocity, ZERO) && !vec3.exactEquals(frame.velocity, ZERO);
  if (lag > MAX_LAG * frame.lengthUnit || massLag > MAX_MASS_LAG || hasStopped) {
    vec3.copy(frame.origin, focus);
    vec3.copy(frame.velocity, velocity);
    frame.massUnit = lightest.mass;
    frame.revision++;
  }

  frame.fitSpeed(greatestSpeed(members, frame));
  return focus;
}

function greatestSpeed(members: readonly Mover[], frame: Frame): number {
  let squared = 0;
  for (const { motion, row } of members) {
    readVec3(spare, motion.velocity, row);
    squared = Math.max(squared, vec3.squaredDistance(spare, frame.velocity));
  }
  return Math.sqrt(squared);
}

/** How far from a point some movers reach. */
export function spreadOf(members: readonly Mover[], point: ReadonlyVec3): number {
  let spread = 0;
  for (const { motion, row, parts } of members) {
    const distance = vec3.distance(readVec3(spare, motion.position, row), point);
    for (const { reach, offset } of parts) {
      spread = Math.max(spread, distance + reach + (offset ? vec3.length(offset.position) : 0));
    }
  }
  return spread;
}
