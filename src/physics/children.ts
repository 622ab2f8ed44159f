/**
 * Entities that are attached to a parent. A body under a dynamic root is a _part_ of that, and joins
 * its compound. Any other child that is a body is kinematic.
 */
import { Attached, childrenOf, parentOf, rootOf } from '../components/attached';
import { addForceAt, addTorque, angularVelocityOf, centerOfMassOf } from '../components/body';
import { velocityOf, wholeOf } from '../components/body';
import { DYNAMIC, KINEMATIC, RigidBody } from '../components/rigid-body';
import { followParent, isOutOfScale, Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import { readVec3, vec3, writeVec3 } from '../math/vector';
import { BODY, type Bodies } from './bodies';
import { isZero, repairIfBroken } from './integration/motion';

const push = vec3.create();

/** Puts each child where its parent now holds it, and destroys those whose parent is gone. */
export function moveChildren(world: World): void {
  for (const child of world.query(Attached, Transform)) {
    const parent = parentOf(world, child);
    if (parent === undefined || world.isLeaving(parent)) world.destroy(child);
    // Ids are reused, so a parent may come after its child.
    else if (parent > child) moveAfterAncestors(world, child);
    else moveChild(world, child, parent);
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

function moveAfterAncestors(world: World, entity: Entity): void {
  const parent = parentOf(world, entity);
  if (parent === undefined || !world.has(entity, Transform)) return;
  moveAfterAncestors(world, parent);
  moveChild(world, entity, parent);
}

function moveWithDescendants(world: World, child: Entity, parent: Entity): void {
  if (!world.has(child, Transform)) return;
  moveChild(world, child, parent);
  for (const each of childrenOf(world, child)) moveWithDescendants(world, each, child);
}

function moveChild(world: World, child: Entity, parent: Entity): void {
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

  const { type, velocity, angularVelocity } = world.columns(RigidBody, child);
  // A dynamic part stays so, to fly on by itself if it is detached.
  if (type[child] !== DYNAMIC || wholeOf(world, child) === child) type[child] = KINEMATIC;
  writeVec3(velocity, child, carried);
  writeVec3(angularVelocity, child, spin);
}
