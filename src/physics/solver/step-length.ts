/** How far Rapier, which looks for contacts only once in a step, may take a cluster at a time. */
import { TICK_SECONDS } from '../../ecs';
import { readVec3, vec3 } from '../../math/vector';
import type { Mover } from '../contacts/mover';
import { isBall } from '../contacts/pair';
import type { Pair } from '../contacts/pair';
import type { Part } from '../contacts/part';
import type { Cluster } from './cluster';

/** Radians in a step. Rapier caps spin at π/4, and a ball rolls true only well below that. */
const MAX_TURN = { crowd: 0.7, few: 0.2 };
const SHORTEST = TICK_SECONDS / 256;

const one = vec3.create();
const other = vec3.create();

export function stepLengthOf(cluster: Cluster): number {
  const turn = cluster.isCrowd ? MAX_TURN.crowd : MAX_TURN.few;
  let seconds = Infinity;
  for (const member of cluster.members) {
    seconds = Math.min(seconds, turn / spinOf(member));
    // From rest, a sudden force must not carry a part by more than half of its thickness.
    const push = vec3.length(readVec3(one, member.motion.force, member.row)) / member.mass;
    for (const part of member.parts) {
      if (push > 0)
        seconds = Math.min(seconds, Math.sqrt((part.model.thickness * part.scale) / push));
      if (part.watchedPairs === 0) continue;
      for (const pair of part.pairs) {
        if (pair.isHeld && !pair.isInCrowd) seconds = Math.min(seconds, timeToSink(pair));
      }
    }
  }
  for (const support of cluster.supports) seconds = Math.min(seconds, turn / spinOf(support));
  return Math.max(seconds, SHORTEST);
}

/** Seconds in which a pair cannot move further into each other than is safe. */
export function timeToSink(pair: Pair): number {
  const { a, b } = pair;
  readVec3(one, a.mover.motion.velocity, a.mover.row);
  readVec3(other, b.mover.motion.velocity, b.mover.row);
  const speed = vec3.distance(one, other);
  return pair.safeDepth / (speed + swingSpeed(a, b) + swingSpeed(b, a));
}

/** The most speed that spin gives to a part's surface, where the other part is. */
function swingSpeed(part: Part, neighbour: Part): number {
  const { mover } = part;
  if (!part.offset && mover.rotor.isCentered && isBall(part.model)) return 0;

  readVec3(one, mover.motion.position, mover.row);
  readVec3(other, neighbour.mover.motion.position, neighbour.mover.row);
  const own = part.reach + (part.offset ? vec3.length(part.offset.position) : 0);
  return spinOf(mover) * Math.min(own, vec3.distance(one, other) + neighbour.reach);
}

function spinOf({ motion, row }: Mover): number {
  return vec3.length(readVec3(one, motion.angularVelocity, row));
}
