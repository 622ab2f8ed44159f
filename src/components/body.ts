/** What a controller does with bodies: reading their motion, moving, pushing and spawning them. */
import { withComponent } from '../ecs';
import type { Entity, EntityOrRef, EntityRef, Prefab, World } from '../ecs';
import { valuesIn } from '../ecs/prefab';
import { rotated, scaled, unrotated } from '../math/algebra';
import { transformPoint, type Pose } from '../math/pose';
import { rotate, unrotate } from '../math/rotation';
import { NOSE, quat, readQuat, readVec3, vec3 } from '../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../math/vector';
import { PhysicsModels, type PhysicsModel } from '../shapes/physics-model';
import { childrenOf, rootOf } from './attached';
import { Collider } from './collider';
import { DYNAMIC, FORCE, RigidBody, TORQUE } from './rigid-body';
import { followParent, forgetPreviousPose, Transform } from './transform';

const heading = quat.create();
const turned = vec3.create();

/** A copy of the position: the origin of the entity's mesh and shapes. Zero with no `Transform`. */
export function positionOf(world: World, entity: EntityOrRef, out = vec3.create()): vec3 {
  const id = world.idOf(entity);
  if (!world.has(id, Transform)) return vec3.zero(out);
  return readVec3(out, world.readColumns(Transform).position, id);
}

/** A copy of the rotation. */
export function rotationOf(world: World, entity: EntityOrRef, out = quat.create()): quat {
  const id = world.idOf(entity);
  if (!world.has(id, Transform)) return quat.identity(out);
  return readQuat(out, world.readColumns(Transform).rotation, id);
}

/** A copy of the position and the rotation. */
export function poseOf(world: World, entity: EntityOrRef): Pose {
  return { position: positionOf(world, entity), rotation: rotationOf(world, entity) };
}

/** Of the centre of mass, in world axes; zero for an entity that is not a body. */
export function velocityOf(world: World, entity: EntityOrRef, out = vec3.create()): vec3 {
  if (!world.has(entity, RigidBody)) return vec3.zero(out);
  return readVec3(out, world.readColumns(RigidBody).velocity, world.idOf(entity));
}

/** In world axes; zero for an entity that is not a body. */
export function angularVelocityOf(world: World, entity: EntityOrRef, out = vec3.create()): vec3 {
  if (!world.has(entity, RigidBody)) return vec3.zero(out);
  return readVec3(out, world.readColumns(RigidBody).angularVelocity, world.idOf(entity));
}

/** Takes a direction from the entity's axes to the world's. */
export function toWorld(world: World, entity: EntityOrRef, local: ReadonlyVec3): vec3 {
  return rotate(vec3.create(), local, rotationOf(world, entity, heading));
}

/** Takes a direction from the world's axes to the entity's. */
export function toLocal(world: World, entity: EntityOrRef, direction: ReadonlyVec3): vec3 {
  return unrotate(vec3.create(), direction, rotationOf(world, entity, heading));
}

/** The unit vector along the entity's +X, in world axes. */
export function noseOf(world: World, entity: EntityOrRef): vec3 {
  return toWorld(world, entity, NOSE);
}

/** The part of the velocity that is along the nose. */
export function forwardSpeed(world: World, entity: EntityOrRef): number {
  const id = world.idOf(entity);
  if (!world.has(id, RigidBody)) return 0;
  const { velocity } = world.readColumns(RigidBody);
  const nose = rotate(turned, NOSE, rotationOf(world, id, heading));
  return (
    velocity[3 * id] * nose[0] + velocity[3 * id + 1] * nose[1] + velocity[3 * id + 2] * nose[2]
  );
}

/** The dynamic body that an entity is nested in, and so part of; itself if there is none. */
export function wholeOf(world: World, entity: EntityOrRef): Entity {
  const root = rootOf(world, entity);
  const isBody =
    world.has(root, RigidBody) && world.has(root, Collider) && world.has(root, Transform);
  return isBody && world.readColumns(RigidBody).type[root] === DYNAMIC ? root : world.idOf(entity);
}

export function modelOf(world: World, body: EntityOrRef): PhysicsModel {
  return world.resource(PhysicsModels)[world.readColumns(Collider).model[world.idOf(body)]];
}

/** Of the sphere about its position that holds its shapes; 0 if it has none. */
export function radiusOf(world: World, entity: EntityOrRef): number {
  if (!world.has(entity, Collider)) return 0;
  return modelOf(world, entity).radius * world.readColumns(Transform).scale[world.idOf(entity)];
}

/** In world axes. */
export function centerOfMassOf(world: World, body: EntityOrRef): vec3 {
  const { scale } = world.readColumns(Transform);
  const local = vec3.scale(
    vec3.create(),
    modelOf(world, body).centerOfMass,
    scale[world.idOf(body)],
  );
  return transformPoint(local, local, poseOf(world, body));
}

/** A body's inertia tensor: the model's principal moments and axes, and a factor for its mass and size. */
export interface InertiaTensor {
  readonly model: PhysicsModel;
  readonly factor: number;
}

export function inertiaOf(world: World, body: EntityOrRef): InertiaTensor {
  const id = world.idOf(body);
  const scale = world.readColumns(Transform).scale[id];
  const mass = world.readColumns(RigidBody).mass[id];
  return { model: modelOf(world, id), factor: mass * scale * scale };
}

export function applyInertia({ model, factor }: InertiaTensor, local: ReadonlyVec3): vec3 {
  const principal = unrotated(local, model.inertiaAxes);
  for (let axis = 0; axis < 3; axis++) principal[axis] *= model.unitInertia[axis];
  return rotated(scaled(principal, factor), model.inertiaAxes);
}

/** The torque that gives an angular acceleration, or the momentum of a spin; in the body's axes. */
export function timesInertia(world: World, body: EntityOrRef, local: ReadonlyVec3): vec3 {
  return applyInertia(inertiaOf(world, body), local);
}

/** Moves an entity and its children at once: no frame shows it on the way, and it passes no target. */
export function teleport(
  world: World,
  entity: EntityOrRef,
  position: ReadonlyVec3,
  rotation?: ReadonlyQuat,
): void {
  const transform = world.get(entity, Transform);
  vec3.copy(transform.position, position);
  if (rotation) quat.copy(transform.rotation, rotation);
  arrive(world, world.idOf(entity));
}

function arrive(world: World, entity: Entity): void {
  forgetPreviousPose(world, entity);
  for (const child of childrenOf(world, entity)) {
    if (!world.has(child, Transform)) continue;
    followParent(world, child, entity);
    arrive(world, child);
  }
}

/** Pushes during the next tick alone: in world axes, at the centre of mass. */
export function addForce(world: World, body: EntityOrRef, force: ReadonlyVec3): void {
  accumulate(world, body, 'force', force);
}

/** In world axes. */
export function addTorque(world: World, body: EntityOrRef, torque: ReadonlyVec3): void {
  accumulate(world, body, 'torque', torque);
}

/** In the body's axes: `[35, 0, 0]` pushes along the nose. */
export function addLocalForce(world: World, body: EntityOrRef, force: ReadonlyVec3): void {
  addForce(world, body, rotate(turned, force, rotationOf(world, body, heading)));
}

/** In the body's axes: +X rolls right, +Y yaws left and +Z pitches up. */
export function addLocalTorque(world: World, body: EntityOrRef, torque: ReadonlyVec3): void {
  addTorque(world, body, rotate(turned, torque, rotationOf(world, body, heading)));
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

  world.storage.table(RigidBody).markDirty(id, key === 'force' ? FORCE : TORQUE);
  const { force, torque } = world.ownColumns(RigidBody);
  const column = key === 'force' ? force : torque;
  column[3 * id] += push[0];
  column[3 * id + 1] += push[1];
  column[3 * id + 2] += push[2];
}

/** The body that a collision shook the most, which is the lighter, and its change of speed. */
export function knockOf(
  world: World,
  { entity, other, impulse }: { entity: EntityRef; other: EntityRef; impulse: number },
): { body: Entity; speed: number } | undefined {
  const { type, mass } = world.readColumns(RigidBody);
  const [lighter] = [entity, other]
    .flatMap((ref) => world.resolve(ref) ?? [])
    .map((body) => ({ body, whole: wholeOf(world, body) }))
    .filter(({ whole }) => type[whole] === DYNAMIC)
    .sort((a, b) => mass[a.whole] - mass[b.whole]);
  return lighter && { body: lighter.body, speed: impulse / mass[lighter.whole] };
}

/** Where and how fast a spawned entity starts. What is left out stays as the prefab has it. */
export interface Placement {
  position?: ReadonlyVec3;
  rotation?: ReadonlyQuat;
  scale?: number;
  velocity?: ReadonlyVec3;
  angularVelocity?: ReadonlyVec3;
}

/** `world.spawn`, with another pose or motion than the prefab's own. */
export function spawnAt(world: World, prefab: Prefab, placement: Placement = {}): EntityRef {
  const pose = valuesIn(prefab, Transform);
  const placed = withComponent(prefab, Transform, {
    position: placement.position ?? pose?.position,
    rotation: placement.rotation ?? pose?.rotation,
    scale: placement.scale ?? pose?.scale,
  });
  const body = valuesIn(prefab, RigidBody);
  if (!body) return world.spawn(placed);

  const velocity = placement.velocity ?? body.velocity;
  const angularVelocity = placement.angularVelocity ?? body.angularVelocity;
  return world.spawn(withComponent(placed, RigidBody, { velocity, angularVelocity }));
}
