/** What a ship's thrusters can do, and keeping a force or torque within it. */
import { centerOfMassOf, positionOf, timesInertia, toLocal } from '../components/body';
import { Motor } from '../components/motor';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { number, optional } from '../ecs';
import type { Entity, EntityOrRef, ListRow, SelfOf, World } from '../ecs';
import type { Controller } from '../ecs/controller';
import type { Lint } from '../ecs/element';
import { valuesIn } from '../ecs/prefab';
import { limited, opposite } from '../math/algebra';
import { clamp } from '../math/scalar';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';

/** For each of the body's axes, with min ≤ 0 ≤ max. */
export interface AxisRange {
  readonly min: ReadonlyVec3;
  readonly max: ReadonlyVec3;
}

/** What a ship may do, in its own axes: newtons, newton metres, m/s and rad/s. */
export interface Limits {
  readonly force: AxisRange;
  readonly torque: AxisRange;
  readonly velocity?: AxisRange;
  readonly angularVelocity?: AxisRange;
  /** The axes share their strength: the limits hold for the whole torque and the whole side force. */
  readonly round?: boolean;
  /** The ticks for which a pilot holds each setting of its thrusters: 1 unless given. */
  readonly heldTicks?: number;
}

/** The attributes that every pilot has. Spread them in a controller's `fields`. */
export const THRUST_FIELDS = {
  maxForce: number({ min: 0, unit: 'N', doc: 'Thrust along the nose, forwards or backwards.' }),
  maxTorque: number({ min: 0, unit: 'N·m', doc: 'Torque about any axis.' }),
  maxSideForce: number({ default: 0, min: 0, unit: 'N', doc: 'Thrust across the nose.' }),
  maxSpeed: optional(number({ above: 0, unit: 'm/s', doc: 'A speed that it keeps below.' })),
};

/** The `lint` of a controller that pushes its entity. */
export const lintPilot: Lint = ({ prefab }, warn) => {
  const type = valuesIn(prefab, RigidBody)?.type;
  if (type === undefined) warn('has no body to push; make it a <PhysicsEntity>');
  else if (type !== 'dynamic') warn(`cannot push a ${type} body; make its model dynamic`);
};

/** The values of `THRUST_FIELDS`. Reverse thrust is `maxForce` unless given. */
export interface Thrust {
  readonly maxForce: number;
  readonly maxTorque: number;
  readonly maxSideForce?: number;
  readonly maxReverseForce?: number;
  readonly maxSpeed?: number;
}

/** The limits of a controller that has `THRUST_FIELDS`: `thrustLimits(self)`. `heldTicks` is for a pilot that keeps up the same push for several ticks. */
export function thrustLimits(thrust: Thrust, heldTicks = 1): Limits {
  const { maxForce, maxTorque, maxSideForce = 0, maxReverseForce = maxForce, maxSpeed } = thrust;
  return {
    force: {
      min: [-maxReverseForce, -maxSideForce, -maxSideForce],
      max: [maxForce, maxSideForce, maxSideForce],
    },
    torque: eitherWay([maxTorque, maxTorque, maxTorque]),
    velocity: maxSpeed === undefined ? undefined : eitherWay([maxSpeed, maxSpeed, maxSpeed]),
    round: true,
    heldTicks,
  };
}

/** The range from `-max` to `max` on each axis. */
export function eitherWay(max: ReadonlyVec3): AxisRange {
  return { min: opposite(max), max };
}

/** What an axis can do in both senses, and so can undo. */
export function weakerSense({ min, max }: AxisRange, axis: number): number {
  return Math.min(-min[axis], max[axis]);
}

export function strongerSense({ min, max }: AxisRange, axis: number): number {
  return Math.max(-min[axis], max[axis]);
}

export function clampToRange(local: ReadonlyVec3, { min, max }: AxisRange): vec3 {
  return [
    clamp(local[0], min[0], max[0]),
    clamp(local[1], min[1], max[1]),
    clamp(local[2], min[2], max[2]),
  ];
}

/** The part of a force, in the body's axes, that the thrusters can give. */
export function fitForce(local: ReadonlyVec3, { force, round }: Limits): vec3 {
  if (!round) return clampToRange(local, force);

  const fitted = limited([0, local[1], local[2]], force.max[1]);
  fitted[0] = clamp(local[0], force.min[0], force.max[0]);
  return fitted;
}

export function fitTorque(local: ReadonlyVec3, { torque, round }: Limits): vec3 {
  return round ? limited(local, torque.max[0]) : clampToRange(local, torque);
}

// What a player's controls could do, so that a pilot who takes over can do no more

/** A direct-rate motor acts at once. Its stand-in is a thruster that takes this long, in seconds. */
export const RATE_MOTOR_DELAY = 0.1;

type WithLimits<C extends Controller> = C & { limits(self: SelfOf<C>): Limits };

/** Lets an input controller state what it can do. One made of `Motor` rows need not. */
export function withLimits<C extends Controller>(
  controller: C,
  limits: (self: SelfOf<C>) => Limits,
): WithLimits<C> {
  return Object.assign(controller, { limits });
}

/** True for the controllers that `inputLimits` counts. */
export function drivesShip(controller: Controller): boolean {
  return statesLimits(controller) || Object.values(controller.lists).includes(Motor);
}

/** All that the ship's input controllers could do together; `undefined` if it has none. */
export function inputLimits(world: World, entity: EntityOrRef): Limits | undefined {
  const ship = world.idOf(entity);
  const parts = world.controllers
    .on(ship)
    .flatMap(({ controller, self }) => (statesLimits(controller) ? [controller.limits(self)] : []));
  if (world.rows(ship, Motor).length > 0) parts.push(motorLimits(world, ship));
  if (parts.length <= 1) return parts[0];

  // Round limits share their strength between axes, so each axis can be sure of only a part of it.
  const sum = (key: 'force' | 'torque'): AxisRange =>
    rangeOf(parts.flatMap((part) => Object.values(separateAxes(part)[key])));
  return {
    force: sum('force'),
    torque: sum('torque'),
    velocity: parts.find((part) => part.velocity)?.velocity,
    angularVelocity: parts.find((part) => part.angularVelocity)?.angularVelocity,
  };
}

function statesLimits(controller: Controller): controller is WithLimits<Controller> {
  return 'limits' in controller;
}

function separateAxes({ force, torque, round }: Limits): Limits {
  if (!round) return { force, torque };

  const share = ({ min, max }: AxisRange, shares: ReadonlyVec3): AxisRange => ({
    min: vec3.multiply(vec3.create(), min, shares),
    max: vec3.multiply(vec3.create(), max, shares),
  });
  const [ofTwo, ofThree] = [Math.sqrt(1 / 2), Math.sqrt(1 / 3)];
  return {
    force: share(force, [1, ofTwo, ofTwo]),
    torque: share(torque, [ofThree, ofThree, ofThree]),
  };
}

function motorLimits(world: World, ship: Entity): Limits {
  const motors = world.rows(ship, Motor);
  return { ...movingLimits(world, ship, motors), ...turningLimits(world, ship, motors) };
}

type Motors = readonly ListRow<typeof Motor>[];

function movingLimits(
  world: World,
  ship: Entity,
  motors: Motors,
): Pick<Limits, 'force' | 'velocity'> {
  const velocity = rangeOf(motors.map((motor) => motor.velocity));
  const topSpeed = Math.max(...strongerSenses(velocity));
  if (topSpeed === 0) return { force: rangeOf(motors.map((motor) => motor.force)) };

  // The velocity turns with the ship and ends on release, which takes thrust on every axis.
  const force = (world.get(ship, RigidBody).mass * topSpeed) / RATE_MOTOR_DELAY;
  return { force: eitherWay([force, force, force]), velocity };
}

function turningLimits(
  world: World,
  ship: Entity,
  motors: Motors,
): Pick<Limits, 'torque' | 'angularVelocity'> {
  const rates = rangeOf(motors.map((motor) => motor.angularVelocity));
  const torque = rangeOf(motors.map((motor) => torqueOf(world, ship, motor)));
  const topRates = strongerSenses(rates);
  const momentum = timesInertia(world, ship, topRates);

  const angularVelocity = rangeOf([
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ]);
  for (let axis = 0; axis < 3; axis++) {
    if (topRates[axis] === 0) continue;
    torque.max[axis] = Math.abs(momentum[axis]) / RATE_MOTOR_DELAY;
    torque.min[axis] = -torque.max[axis];
    angularVelocity.min[axis] = rates.min[axis];
    angularVelocity.max[axis] = rates.max[axis];
  }
  return { torque, angularVelocity };
}

/** A motor's own torque, and that of its force if it is off centre. */
function torqueOf(
  world: World,
  ship: Entity,
  { force, torque, position }: Motors[0],
): ReadonlyVec3 {
  if (!position) return torque;

  const arm = vec3.subtract(vec3.create(), positionOf(world, ship), centerOfMassOf(world, ship));
  const localArm = toLocal(world, ship, arm);
  vec3.scaleAndAdd(localArm, localArm, position, world.get(ship, Transform).scale);
  return vec3.add(arm, vec3.cross(arm, localArm, force), torque);
}

/** What some pushes add up to on each axis, when only those of one sense act. */
function rangeOf(pushes: readonly ReadonlyVec3[]): { min: vec3; max: vec3 } {
  const [min, max, part] = [vec3.create(), vec3.create(), vec3.create()];
  for (const push of pushes) {
    vec3.add(min, min, vec3.min(part, push, ZERO));
    vec3.add(max, max, vec3.max(part, push, ZERO));
  }
  return { min, max };
}

function strongerSenses({ min, max }: AxisRange): vec3 {
  return vec3.max(vec3.create(), opposite(min), max);
}
