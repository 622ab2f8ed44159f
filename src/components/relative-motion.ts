/** Moving a child on its parent, with a true velocity. */
import { defineComponent, TICK_SECONDS, vector } from '../ecs';
import type { Entity, EntityOrRef, World } from '../ecs';
import type { Pose, ReadonlyPose } from '../math/pose';
import { fromRotationVector, turnBetween } from '../math/rotation';
import { quat, readQuat, readVec3, vec3 } from '../math/vector';
import { Attached } from './attached';

/** Like a force, it acts throughout the next tick, and is then cleared. */
export const RelativeMotion = defineComponent({
  tag: 'RelativeMotion',
  doc: 'How a child moves on its parent in the next tick.',
  authored: false,
  state: {
    velocity: vector({ unit: 'm/s', doc: "Of its origin, in the parent's axes." }),
    angularVelocity: vector({ unit: 'deg/s', mirror: 'axial', doc: "In the parent's axes." }),
  },
});

const rate = vec3.create();
const turn = quat.create();

/**
 * Takes a child to a pose in its parent's axes in the course of the next tick, so that it pushes and
 * carries what it touches. What is left out stays as it is.
 */
export function moveChild(world: World, child: EntityOrRef, to: Partial<ReadonlyPose>): void {
  const from = world.get(child, Attached);
  const velocity = vec3.subtract(vec3.create(), to.position ?? from.position, from.position);
  const spin = turnBetween(vec3.create(), from.rotation, to.rotation ?? from.rotation);
  world.add(child, RelativeMotion, {
    velocity: vec3.scale(velocity, velocity, 1 / TICK_SECONDS),
    angularVelocity: vec3.scale(spin, spin, 1 / TICK_SECONDS),
  });
}

/** A child's pose in its parent's axes, so many seconds into the tick. */
export function readHeldPose(out: Pose, world: World, child: Entity, seconds: number): Pose {
  const { position, rotation } = world.readColumns(Attached);
  readVec3(out.position, position, child);
  readQuat(out.rotation, rotation, child);
  if (seconds === 0 || !world.has(child, RelativeMotion)) return out;

  const { velocity, angularVelocity } = world.readColumns(RelativeMotion);
  vec3.scaleAndAdd(out.position, out.position, readVec3(rate, velocity, child), seconds);
  vec3.scale(rate, readVec3(rate, angularVelocity, child), seconds);
  if (vec3.squaredLength(rate) === 0) return out;
  quat.multiply(out.rotation, fromRotationVector(turn, rate), out.rotation);
  quat.normalize(out.rotation, out.rotation);
  return out;
}
