/** Pushing a body from a controller. A push acts during the next tick alone. */
import type { Entity, EntityOrRef, EntityRef, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { DYNAMIC, RigidBody } from '../rigid-body';
import { centerOfMassOf, toWorld } from './motion';

/** In world axes, at the centre of mass. */
export function addForce(world: World, body: EntityOrRef, force: ReadonlyVec3): void {
  accumulate(world, body, 'force', force);
}

export function addTorque(world: World, body: EntityOrRef, torque: ReadonlyVec3): void {
  accumulate(world, body, 'torque', torque);
}

/** In the body's axes: `[35, 0, 0]` pushes along the nose. */
export function addLocalForce(world: World, body: EntityOrRef, force: ReadonlyVec3): void {
  addForce(world, body, toWorld(world, body, force));
}

export function addLocalTorque(world: World, body: EntityOrRef, torque: ReadonlyVec3): void {
  addTorque(world, body, toWorld(world, body, torque));
}

/** Both in world axes. Off the centre of mass, the force also turns the body. */
export function addForceAt(
  world: World,
  body: EntityOrRef,
  force: ReadonlyVec3,
  point: ReadonlyVec3,
): void {
  const arm = vec3.subtract(vec3.create(), point, centerOfMassOf(world, body));
  addForce(world, body, force);
  addTorque(world, body, vec3.cross(arm, arm, force));
}

function accumulate(
  world: World,
  body: EntityOrRef,
  key: 'force' | 'torque',
  push: ReadonlyVec3,
): void {
  if (!Number.isFinite(push[0] + push[1] + push[2])) {
    throw new Error(`the ${key} (${[...push].join(', ')}) is not finite`);
  }
  const id = world.idOf(body);
  if (!world.has(id, RigidBody)) throw new Error(`a ${key} needs a RigidBody to act on`);

  const column = world.columns(RigidBody, id)[key];
  for (let axis = 0; axis < 3; axis++) column[3 * id + axis] += push[axis];
}

/** The body that a collision shook the most, which is the lighter, and its change of speed. */
export function knockOf(
  world: World,
  { entity, other, impulse }: { entity: EntityRef; other: EntityRef; impulse: number },
): { body: Entity; speed: number } | undefined {
  const { type, mass } = world.readColumns(RigidBody);
  const [body] = [entity, other]
    .flatMap((ref) => world.resolve(ref) ?? [])
    .filter((each) => type[each] === DYNAMIC)
    .sort((a, b) => mass[a] - mass[b]);
  return body === undefined ? undefined : { body, speed: impulse / mass[body] };
}
