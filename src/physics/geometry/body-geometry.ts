/** Distances and casts against all the shapes of one body, where it stands now. */
import type { Entity } from '../../ecs';
import { createPose } from '../../math/pose';
import { readQuat, readVec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { castAtSolid } from './cast';
import type { Cast } from './cast';
import { measurePoint } from './point-distance';
import { Proximity, Solid } from './solid';

const pose = createPose();
const solid = new Solid();
const candidate = new Proximity();

/** A distance beyond `limit` may be given as less than it is, but not as less than `limit`. */
export function measureBody(
  out: Proximity,
  bodies: Bodies,
  body: Entity,
  point: ReadonlyVec3,
  limit = Infinity,
): Proximity {
  out.distance = Infinity;
  readPose(bodies, body);
  for (const shape of bodies.modelOf(body).shapes) {
    measurePoint(candidate, solid.place(shape, pose, bodies.motion.scale[body]), point, limit);
    if (candidate.distance < out.distance) out.copy(candidate);
  }
  return out;
}

/** The share of its travel after which the ball touches, or Infinity. Sets `out` if it does. */
export function castAtBody(out: Proximity, bodies: Bodies, body: Entity, cast: Cast): number {
  let first = Infinity;
  readPose(bodies, body);
  for (const shape of bodies.modelOf(body).shapes) {
    const share = castAtSolid(candidate, solid.place(shape, pose, bodies.motion.scale[body]), cast);
    if (share >= first) continue;
    first = share;
    out.copy(candidate);
  }
  return first;
}

function readPose({ motion }: Bodies, body: Entity): void {
  readVec3(pose.position, motion.position, body);
  readQuat(pose.rotation, motion.rotation, body);
}
