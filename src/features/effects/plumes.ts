/** Where gas leaves a ship and which way, from the force and torque on its body. */
import { timesInertia, toLocal } from '../../components/body';
import { DYNAMIC, RigidBody } from '../../components/rigid-body';
import { Flame, Thrusters } from '../../components/thrusters';
import { Transform } from '../../components/transform';
import type { Entity, EntityRef, World } from '../../ecs';
import type { Values } from '../../ecs/fields';
import { defaultValues } from '../../ecs/values';
import { transformPoint, type ReadonlyPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { boundsOf, wholeGeometry } from '../../meshes/geometry';
import type { Mesh } from '../../meshes/mesh';

/** In the ship's axes. 1 is a full flame or puff. */
export interface Thrust {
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

/** Every dynamic body that has a controller or a nozzle. */
export function shipsIn(world: World): Entity[] {
  const { type } = world.readColumns(RigidBody);
  const ships = world.controllers.entities.filter((entity) => !world.has(entity, Flame));
  for (const ship of world.query(Flame)) ships.push(ship);
  return ships.filter((ship) => world.has(ship, RigidBody) && type[ship] === DYNAMIC);
}

/** Call after each tick. It follows the ships that it is given, and forgets any others. */
export function updateThrusts(
  world: World,
  thrusts: Map<EntityRef, Thrust>,
  ships = shipsIn(world),
): void {
  const before = new Map(thrusts);
  thrusts.clear();
  for (const ship of ships) {
    const thrust = before.get(world.refer(ship)) ?? { push: vec3.create(), turn: vec3.create() };
    const { push, turn } = currentThrust(world, ship);
    vec3.lerp(thrust.push, thrust.push, push, RESPONSE);
    vec3.lerp(thrust.turn, thrust.turn, turn, RESPONSE);
    thrusts.set(world.refer(ship), thrust);
  }
}

function currentThrust(world: World, ship: Entity): Thrust {
  const { force, torque, mass } = world.readColumns(RigidBody);
  const push = toLocal(world, ship, readVec3(vec3.create(), force, ship));
  const turn = toLocal(world, ship, readVec3(vec3.create(), torque, ship));
  const axis = vec3.normalize(vec3.create(), turn);
  const moment = vec3.dot(axis, timesInertia(world, ship, axis));
  return {
    push: vec3.scale(push, push, 1 / (mass[ship] * thrustersOf(world, ship).acceleration)),
    turn: vec3.scale(turn, turn, moment > 0 ? 1 / (moment * FULL_TURN) : 0),
  };
}

/** The ends of a mesh, where a designer would put its thrusters. */
export interface Extremities {
  nose: ReadonlyVec3;
  tail: ReadonlyVec3;
  left: ReadonlyVec3;
  right: ReadonlyVec3;
}

/** Vertices beyond this share of the way from the middle to an end count as being at it. */
const END_SHARE = 0.98;

export function extremitiesOf(mesh: Mesh): Extremities {
  const { positions } = wholeGeometry(mesh);
  const { center, halfSize } = boundsOf(positions);

  /** The middle of the vertices that lie furthest one way along an axis. */
  function endAlong(axis: number, sign: number): vec3 {
    const [sum, point] = [vec3.create(), vec3.create()];
    let count = 0;
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      readVec3(point, positions, vertex);
      if (sign * (point[axis] - center[axis]) < END_SHARE * halfSize[axis]) continue;
      vec3.add(sum, sum, point);
      count++;
    }
    return vec3.scale(sum, sum, 1 / count);
  }

  return {
    nose: endAlong(0, 1),
    tail: endAlong(0, -1),
    left: endAlong(2, -1),
    right: endAlong(2, 1),
  };
}

export interface Plume {
  mouth: ReadonlyVec3;
  /** The way the gas goes; of length 1 at full thrust. */
  exhaust: ReadonlyVec3;
  /** A flame's radius, or a puff's length. */
  size: number;
}

/** As shares of the ship's length. */
const DEFAULT_NOZZLE_RADIUS = 0.07;
const PUFF_LENGTH = 0.22;

/** The plumes are in the axes that `pose` is given in. */
export function plumesOf(
  world: World,
  ship: Entity,
  { pose, thrust, ends }: { pose: ReadonlyPose; thrust: Thrust; ends: Extremities },
): { flames: Plume[]; puffs: Plume[] } {
  const { scale } = world.get(ship, Transform);
  const place = (mouth: ReadonlyVec3, exhaust: ReadonlyVec3, size: number): Plume => ({
    mouth: transformPoint(vec3.create(), vec3.scale(vec3.create(), mouth, scale), pose),
    exhaust: rotate(vec3.create(), exhaust, pose.rotation),
    size: size * scale,
  });

  const length = ends.nose[0] - ends.tail[0];
  const listed = world.rows(ship, Flame);
  const atTail = {
    position: [ends.tail[0], 0, 0],
    direction: [-1, 0, 0],
    radius: DEFAULT_NOZZLE_RADIUS * length,
  };
  const nozzles = listed.length > 0 ? listed : [atTail];
  const exhausts = nozzles.map(({ direction }) => exhaustAlong(direction, thrust.push));

  // The puffs give what no nozzle does.
  const rest = vec3.clone(thrust.push);
  for (const { direction } of nozzles) vec3.add(rest, rest, exhaustAlong(direction, rest));
  return {
    flames: nozzles.map(({ position, radius }, index) => place(position, exhausts[index], radius)),
    puffs: Object.values(ends).map((end) =>
      place(end, puffAt(end, { push: rest, turn: thrust.turn }), PUFF_LENGTH * length),
    ),
  };
}

/** The exhaust of a nozzle, for the part of a push that it can give. */
function exhaustAlong(direction: ReadonlyVec3, push: ReadonlyVec3): vec3 {
  const exhaust = vec3.normalize(vec3.create(), direction);
  return vec3.scale(exhaust, exhaust, Math.max(-vec3.dot(exhaust, push), 0));
}

/** Gas leaves against the way that this end of the ship is pushed. */
function puffAt(end: ReadonlyVec3, { push, turn }: Thrust): vec3 {
  const exhaust = vec3.cross(vec3.create(), vec3.normalize(vec3.create(), end), turn);
  return vec3.subtract(exhaust, exhaust, push);
}
