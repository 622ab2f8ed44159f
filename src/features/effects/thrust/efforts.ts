/** How hard each ship is pushing, read from the force and torque that its body is about to get. */
import { timesInertia, toLocal } from '../../../components/body';
import { RigidBody } from '../../../components/rigid-body';
import { Flame, Thrusters } from '../../../components/thrusters';
import type { Entity, EntityRef, World } from '../../../ecs';
import type { Values } from '../../../ecs/fields';
import { defaultValues } from '../../../ecs/values';
import { vec3 } from '../../../math/vector';

/** In the ship's axes. 1 is a full flame or puff. */
export interface Effort {
  push: vec3;
  turn: vec3;
}

/** A brisk turn for a fighter, in rad/s². */
const FULL_TURN = 4;
/** The share of a change that shows after one tick: flames take about 0.1 s to swell and die. */
const RESPONSE = 0.2;

const DEFAULT_THRUSTERS = defaultValues(Thrusters.fields);

export function thrustersOf(world: World, ship: Entity): Values<typeof Thrusters.fields> {
  return world.has(ship, Thrusters) ? world.get(ship, Thrusters) : DEFAULT_THRUSTERS;
}

/** Call after each tick. It follows every body that has a controller or a nozzle. */
export function updateEfforts(world: World, efforts: Map<EntityRef, Effort>): void {
  for (const ref of efforts.keys()) {
    if (world.resolve(ref) === undefined) efforts.delete(ref);
  }
  for (const ship of new Set([...world.controllers.entities, ...world.query(Flame)])) {
    if (!world.has(ship, RigidBody) || world.get(ship, RigidBody).type !== 'dynamic') continue;
    const effort = efforts.get(world.refer(ship)) ?? { push: vec3.create(), turn: vec3.create() };
    const { push, turn } = currentEffort(world, ship);
    vec3.lerp(effort.push, effort.push, push, RESPONSE);
    vec3.lerp(effort.turn, effort.turn, turn, RESPONSE);
    efforts.set(world.refer(ship), effort);
  }
}

function currentEffort(world: World, ship: Entity): Effort {
  const { force, torque, mass } = world.get(ship, RigidBody);
  const push = toLocal(world, ship, force);
  const turn = toLocal(world, ship, torque);
  const axis = vec3.normalize(vec3.create(), turn);
  const moment = vec3.dot(axis, timesInertia(world, ship, axis));
  return {
    push: vec3.scale(push, push, 1 / (mass * thrustersOf(world, ship).acceleration)),
    turn: vec3.scale(turn, turn, moment > 0 ? 1 / (moment * FULL_TURN) : 0),
  };
}
