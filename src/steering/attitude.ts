/** Attitude control: turning a ship as fast as its torque allows, without overshoot. */
import { addTorque, applyInertia } from '../components/body';
import { TICK_SECONDS } from '../ecs';
import { cross, directionOf, displacement, lengthOf } from '../math/algebra';
import { pointAlong, rotated, scaled, sum } from '../math/algebra';
import { angleBetween } from '../math/rotation';
import { atan2 } from '../math/scalar';
import { NOSE, UP, type vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { inBodyAxes, startingAt, type Helm } from './helm';
import { approachSpeed } from './kinematics';
import { clampToRange, fitTorque, weakerSense } from './limits';

/** A turn is planned with this share of the torque. The rest makes up for what the plan left out. */
const PLANNED_SHARE = 0.85;
/** Seconds. Long enough for the thrusters to ease off rather than chatter. */
const SPIN_RESPONSE = 1.5 * TICK_SECONDS;
const TURN_LAG = 3 * SPIN_RESPONSE;
/** A pilot that holds its torque for long has a lag of so many such steps. With more, it hits less. */
const TURN_STEPS = 1.4;
/** With less than this share of the other's strength, yaw or pitch is replaced by rolling. */
const WEAK_AXIS_SHARE = 0.25;
/** Radians. A turn smaller than this is not worth rolling for. */
const SLIGHT_TURN = 0.02;
/** Radians. With torque in one sense, a turn back by less than this is left undone. */
const NOT_WORTH_A_CIRCLE = 0.2;

/** The way that a ship should be turned, in world axes. */
export interface Attitude {
  /** The direction for the nose. */
  readonly facing: ReadonlyVec3;
  /** Without it, the ship may be any way up. */
  readonly up?: ReadonlyVec3;
  /** The rate at which the wanted attitude itself turns. */
  readonly spin?: ReadonlyVec3;
}

/** Turns a ship to an attitude as fast as its torque allows, with no thrust. Call it each tick. */
export function turnTo(helm: Helm, attitude: Attitude): void {
  pointAxis(helm, 0, attitude);
}

/** As `turnTo`, but `facing` is for any one of the body's axes. Only the nose has a way up. */
export function pointAxis(helm: Helm, bodyAxis: number, attitude: Attitude): void {
  const turn = turnNeeded(helm, bodyAxis, attitude);
  const angle = lengthOf(turn);
  const spin = inBodyAxes(helm, attitude.spin ?? ZERO);
  const lag = Math.max(TURN_LAG, TURN_STEPS * helm.step);
  for (let axis = 0; axis < 3; axis++) {
    const part = Math.abs(turn[axis]);
    if (part === 0) continue;
    if (helm.spinUp[axis] > 0 && weakerSense(helm.limits.torque, axis) === 0) {
      spin[axis] += oneWaySpin(helm, axis, turn[axis]);
      continue;
    }

    // Each axis gets torque in proportion to its part of the turn, so that all finish together.
    const deceleration = (PLANNED_SHARE * helm.spinUp[axis] * part) / angle;
    const brakes = { deceleration, lag, drag: helm.angularDrag };
    spin[axis] += Math.sign(turn[axis]) * approachSpeed(part, brakes);
  }
  spinAt(helm, spin);
}

/** The spin that drag stops just as the turn is done. A turn the other way goes the long way round. */
function oneWaySpin({ limits, angularDrag }: Helm, axis: number, turn: number): number {
  const sense = limits.torque.max[axis] > 0 ? 1 : -1;
  const ahead = sense * turn;
  const angle = ahead < -NOT_WORTH_A_CIRCLE ? ahead + 2 * Math.PI : Math.max(0, ahead);
  return sense * PLANNED_SHARE * angularDrag * angle;
}

/** Holds a rate of turn, given in the body's axes. */
export function spinAt(helm: Helm, wanted: ReadonlyVec3): void {
  const { world, entity, limits, inertia } = helm;
  const spin = inBodyAxes(helm, helm.angularVelocity);
  const allowed = limits.angularVelocity ? clampToRange(wanted, limits.angularVelocity) : wanted;
  const gain = 1 / Math.max(SPIN_RESPONSE, helm.step);
  const acceleration = pointAlong(
    scaled(spin, helm.angularDrag),
    displacement(spin, allowed),
    gain,
  );

  // Euler's equation: torque = I·α + ω × I·ω.
  const torque = sum(cross(spin, applyInertia(inertia, spin)), applyInertia(inertia, acceleration));
  addTorque(world, entity, rotated(fitTorque(torque, limits), helm.rotation));
}

/** The axis times the angle, in the body's axes. */
function turnNeeded(helm: Helm, bodyAxis: number, { facing, up }: Attitude): vec3 {
  // Worked out as if that axis were the nose.
  const aim = startingAt(inBodyAxes(helm, facing), bodyAxis);
  const axis = directionOf([0, -aim[2], aim[1]], UP);
  const turn = scaled(axis, angleBetween(NOSE, aim));
  turn[0] = rollNeeded(
    helm,
    startingAt(helm.spinUp, bodyAxis),
    turn,
    bodyAxis === 0 ? up : undefined,
  );
  return startingAt(turn, 3 - bodyAxis);
}

function rollNeeded(
  helm: Helm,
  spinUp: ReadonlyVec3,
  turn: ReadonlyVec3,
  up: ReadonlyVec3 | undefined,
): number {
  if (!spinUp[0]) return 0;
  const yaw = spinUp[1];
  const pitch = spinUp[2];
  if (yaw < WEAK_AXIS_SHARE * pitch) return rollOnto(turn[2], -turn[1]);
  if (pitch < WEAK_AXIS_SHARE * yaw) return rollOnto(turn[1], turn[2]);
  if (!up) return 0;

  // Rolling waits for the nose, since which way is up means little until it has come round.
  const roof = inBodyAxes(helm, up);
  return atan2(roof[2], roof[1]) * Math.max(0, 1 - lengthOf(turn));
}

/** The roll that brings a turn onto the strong axis, from its parts along and across that axis. */
function rollOnto(along: number, beside: number): number {
  return atan2(along < 0 ? -beside : beside, Math.abs(along) + SLIGHT_TURN);
}
