/** Begins and ends the joints of the columns: finds their bodies, and notes how those stand. */
import { Attached, parentOf } from '../../components/attached';
import { poseOf } from '../../components/body';
import { cut, isTether, Joint } from '../../components/joint';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { NO_ENTITY, type Entity, type EntityOrRef, type EntityRef, type World } from '../../ecs';
import { Fault } from '../../ecs/events';
import { composePoses, createPose, invertPose, transformPoint } from '../../math/pose';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { moveAfterAncestors } from '../children';

/** It comes first in a tick, as a nested body that is jointed to its parent is no child of it. */
export function makeJoints(world: World, bodies: Bodies): void {
  const joints = world.query(Joint);
  if (joints.length === 0) return;

  const { a, b, nameA, nameB, isMade } = world.readColumns(Joint);
  const isRenamed = (name: string, body: number): boolean =>
    name !== '' && world.find(name) !== undefined && world.entities.referByName(name) !== body;
  const due: Entity[] = [];
  for (const joint of joints) {
    if (isMade[joint] && !(bodies.has(a[joint]) && bodies.has(b[joint]))) cut(world, joint);
    // A patch to the level may name another body.
    else if (
      !isMade[joint] ||
      isRenamed(nameA[joint], a[joint]) ||
      isRenamed(nameB[joint], b[joint])
    )
      due.push(joint);
  }
  // A nested body takes its speed from its parent, which must have set out first.
  due.sort((one, other) => depthOf(world, one) - depthOf(world, other));
  for (const joint of due) make(world, bodies, joint);
}

function depthOf(world: World, entity: Entity): number {
  const parent = parentOf(world, entity);
  return parent === undefined ? 0 : 1 + depthOf(world, parent);
}

function make(world: World, bodies: Bodies, entity: Entity): void {
  const joint = world.get(entity, Joint);
  const holder = parentOf(world, entity);
  if (holder !== undefined) {
    world.remove(entity, Attached);
    joint.b = world.refer(holder);
    if (!joint.nameA) joint.a = takeFromParent(world, holder);
  }
  if (joint.nameA) joint.a = world.entities.referByName(joint.nameA);
  if (joint.nameB) joint.b = world.entities.referByName(joint.nameB);

  const { a, b } = joint;
  if (bodies.has(a) && bodies.has(b) && a !== b) return takeHold(world, entity, holder);

  const isGone = (body: EntityOrRef): boolean => body !== NO_ENTITY && !world.resolve(body);
  const [isAGone, isBGone] = [isGone(a), isGone(b)];
  // One that has a name may yet be spawned.
  if ((isAGone && !joint.nameA) || (isBGone && !joint.nameB)) return cut(world, entity);
  if (isAGone || isBGone) return;
  const message = 'a Joint needs two different bodies, so it is dropped';
  world.emit(Fault, { entity: world.resolve(b) ? b : undefined, message });
  cut(world, entity);
}

/** Makes a nested body one of its own, which sets out with the speed of its place. Gives its parent. */
function takeFromParent(world: World, body: Entity): EntityRef {
  const parent = parentOf(world, body);
  if (parent === undefined || !world.has(body, RigidBody)) return NO_ENTITY;

  const row = world.get(body, RigidBody);
  const { type } = row;
  const [velocity, spin] = [vec3.clone(row.velocity), vec3.clone(row.angularVelocity)];
  moveAfterAncestors(world, body);
  world.remove(body, Attached);
  row.type = type;
  vec3.add(row.velocity, row.velocity, velocity);
  vec3.add(row.angularVelocity, row.angularVelocity, spin);
  return world.refer(parent);
}

function takeHold(world: World, entity: Entity, holder: Entity | undefined): void {
  const joint = world.get(entity, Joint);
  const rest = createPose();
  composePoses(rest, invertPose(rest, poseOf(world, joint.a)), poseOf(world, joint.b));
  const scale = world.readColumns(Transform).scale[world.idOf(joint.a)];
  joint.restPosition = vec3.scale(rest.position, rest.position, 1 / scale);
  joint.restRotation = rest.rotation;
  joint.travel = 0;
  joint.isMade = true;

  if (isTether(joint.type)) {
    const ends = [pointOf(world, joint.a, joint.anchorA), pointOf(world, joint.b, joint.anchorB)];
    joint.travel = vec3.distance(ends[0], ends[1]);
    joint.length ??= joint.travel;
  } else if (holder !== undefined && !joint.nameA) {
    joint.anchorA ??= rest.position;
  }
}

/** Where an anchor is, in world axes. */
export function pointOf(world: World, body: EntityOrRef, anchor: ReadonlyVec3 = ZERO): vec3 {
  const scale = world.readColumns(Transform).scale[world.idOf(body)];
  const point = vec3.scale(vec3.create(), anchor, scale);
  return transformPoint(point, point, poseOf(world, body));
}
