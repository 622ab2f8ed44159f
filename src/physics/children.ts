/**
 * Entities that are attached to a parent. A body under a dynamic root is a _part_ of that, and joins
 * its compound. Any other child that is a body is kinematic.
 */
import { Attached, childrenOf, parentOf, rootOf } from '../components/attached';
import { addForceAt, addTorque, angularVelocityOf, centerOfMassOf } from '../components/body';
import { positionOf, toWorld, velocityOf, wholeOf } from '../components/body';
import { readHeldPose, RelativeMotion } from '../components/relative-motion';
import { DYNAMIC, KINEMATIC, RigidBody } from '../components/rigid-body';
import { followParent, isOutOfScale, Transform } from '../components/transform';
import { TICK_SECONDS, type Entity, type World } from '../ecs';
import { createPose } from '../math/pose';
import { readVec3, vec3, writeQuat, writeVec3 } from '../math/vector';
import { BODY, type Bodies } from './bodies';
import { halt, isZero, repairIfBroken } from './integration/motion';

const push = vec3.create();
const rate = vec3.create();
const held = createPose();

/** Puts each child where its parent now holds it, and destroys those whose parent is gone. */
export function moveChildren(world: World): void {
  for (const child of world.query(Attached, Transform)) {
    const parent = parentOf(world, child);
    if (parent === undefined || world.isLeaving(parent)) world.destroy(child);
    // Ids are reused, so a parent may come after its child.
    else if (parent > child) moveAfterAncestors(world, child);
    else placeChild(world, child, parent);
  }
}

/** At the end of a tick: takes each child as far as its own motion has, and with its parent. */
export function advanceChildren(world: World): void {
  const moving = world.query(RelativeMotion, Attached);
  for (const child of moving) {
    const { position, rotation } = world.columns(Attached, child);
    readHeldPose(held, world, child, TICK_SECONDS);
    writeVec3(position, child, held.position);
    writeQuat(rotation, child, held.rotation);
  }
  moveChildren(world);
  for (const child of moving) halt(world.ownColumns(RelativeMotion), child);
}

/** At its start: gives those that have been sent on their way, or have stopped, their velocity. */
export function launchChildren(world: World): void {
  for (const child of world.query(RelativeMotion, Attached)) {
    const parent = parentOf(world, child);
    if (parent !== undefined) moveWithDescendants(world, child, parent);
    const { velocity, angularVelocity } = world.readColumns(RelativeMotion);
    if (isZero(velocity, child) && isZero(angularVelocity, child))
      world.remove(child, RelativeMotion);
  }
}

/** Hands down each change of scale, so that contacts are found at the new size. */
export function rescaleChildren(world: World): void {
  for (const child of world.query(Attached, Transform)) {
    const parent = parentOf(world, child);
    if (parent !== undefined && isOutOfScale(world, child, parent))
      moveWithDescendants(world, child, parent);
  }
}

/** The bodies that are parts of others, by id. */
export function listParts(world: World): Entity[] {
  return [...world.query(Attached, ...BODY)].filter((body) => wholeOf(world, body) !== body);
}

/** Makes the push on each part one on its whole. It comes before gravity, as parts weigh nothing. */
export function passOnForces(world: World, { motion }: Bodies, parts: readonly Entity[]): void {
  for (const part of parts) {
    if (isZero(motion.force, part) && isZero(motion.torque, part)) continue;
    const whole = wholeOf(world, part);
    repairIfBroken(world, motion, whole);
    moveAfterAncestors(world, part);
    repairIfBroken(world, motion, part);
    addForceAt(world, whole, readVec3(push, motion.force, part), centerOfMassOf(world, part));
    addTorque(world, whole, readVec3(push, motion.torque, part));
  }
}

export function moveAfterAncestors(world: World, entity: Entity): void {
  const parent = parentOf(world, entity);
  if (parent === undefined || !world.has(entity, Transform)) return;
  moveAfterAncestors(world, parent);
  placeChild(world, entity, parent);
}

function moveWithDescendants(world: World, child: Entity, parent: Entity): void {
  if (!world.has(child, Transform)) return;
  placeChild(world, child, parent);
  for (const each of childrenOf(world, child)) moveWithDescendants(world, each, child);
}

function placeChild(world: World, child: Entity, parent: Entity): void {
  followParent(world, child, parent);
  if (world.has(child, RigidBody)) moveWithRoot(world, child);
}

/** A child that is a body has the speed of its place. */
function moveWithRoot(world: World, child: Entity): void {
  const root = rootOf(world, child);
  const spin = angularVelocityOf(world, root);
  const carried = velocityOf(world, root);
  if (world.has(root, RigidBody)) {
    const arm = centerOfMassOf(world, child);
    vec3.subtract(arm, arm, centerOfMassOf(world, root));
    vec3.add(carried, carried, vec3.cross(arm, spin, arm));
  }
  addRelativeMotion(world, child, carried, spin);

  const { type, velocity, angularVelocity } = world.columns(RigidBody, child);
  // A dynamic part stays so, to fly on by itself if it is detached.
  if (type[child] !== DYNAMIC || wholeOf(world, child) === child) type[child] = KINEMATIC;
  writeVec3(velocity, child, carried);
  writeVec3(angularVelocity, child, spin);
}

/** Adds what a body's own motion on its parent gives it, and that of each of its ancestors. */
function addRelativeMotion(world: World, body: Entity, velocity: vec3, spin: vec3): void {
  let child = body;
  for (let parent = parentOf(world, child); parent !== undefined; parent = parentOf(world, child)) {
    if (world.has(child, RelativeMotion)) {
      const own = world.readColumns(RelativeMotion);
      const turning = toWorld(world, parent, readVec3(rate, own.angularVelocity, child));
      const arm = centerOfMassOf(world, body);
      vec3.cross(arm, turning, vec3.subtract(arm, arm, positionOf(world, child)));
      vec3.add(arm, arm, toWorld(world, parent, readVec3(rate, own.velocity, child)));
      vec3.add(velocity, velocity, arm);
      vec3.add(spin, spin, turning);
    }
    child = parent;
  }
}
