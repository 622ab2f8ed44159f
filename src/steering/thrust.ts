/** Getting an acceleration out of a ship whose main engines point only along its nose. */
import { addLocalForce, angularVelocityOf } from '../components/body';
import { angleBetween } from '../math/rotation';
import { clampLength, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { inBodyAxes, turnTo } from './attitude';
import type { Attitude } from './attitude';
import { turnTime } from './helm';
import type { Helm } from './helm';
import { across, between, directionOf, stepped } from './kinematics';
import { fitForce } from './limits';

/** A wish for less than this share of full thrust hardly moves the nose, which keeps a ship calm. */
const CALM_SHARE = 0.05;
/** Seconds of turning that a pilot will spend to fly nose first, though reverse would do as well. */
const NOSE_FIRST_PATIENCE = 1.5;

/** What a pilot wants of the engines. */
export interface Burn {
  readonly acceleration: ReadonlyVec3;
  /** Where the nose should be when the thrust leaves it free. A unit vector. */
  readonly heading: ReadonlyVec3;
  /** How much longer the ship will travel this way, in seconds. */
  readonly seconds: number;
}

/** Turns the ship to suit the burn, unless `attitude` says where to face, and fires what helps. */
export function fire(helm: Helm, burn: Burn, attitude: Partial<Attitude>): void {
  const { up, spin } = attitude;
  turnTo(helm, { facing: attitude.facing ?? facingFor(helm, burn), up, spin });

  const force = inBodyAxes(helm, burn.acceleration);
  push(helm, vec3.scale(force, force, helm.mass));
}

/** Gives as much as the thrusters can of a force in the body's axes. */
export function push({ world, entity, limits }: Helm, force: ReadonlyVec3): void {
  addLocalForce(world, entity, fitForce(force, limits));
}

/** Where the nose must point for a burn. */
export function facingFor(helm: Helm, { acceleration, heading }: Burn): ReadonlyVec3 {
  const sideways = across(acceleration, heading);
  const forEngines = stepped(acceleration, clampLength(sideways, sideways, helm.sideThrust), -1);
  const isBraking = vec3.dot(forEngines, heading) < 0;
  const canBrake = helm.hasForward && helm.hasReverse;
  const calm = CALM_SHARE * helm.thrust * (isBraking && canBrake ? -1 : 1);
  const line = directionOf(stepped(forEngines, heading, calm), heading);
  const backwards = vec3.negate(vec3.create(), line);
  if (!canBrake) return helm.hasForward ? line : backwards;

  const angle = angleBetween(noseAtRest(helm), line);
  const extraTime = turnTime(helm, angle) - turnTime(helm, Math.PI - angle);
  const patience = NOSE_FIRST_PATIENCE * vec3.dot(line, heading);
  return extraTime <= patience ? line : backwards;
}

/** Roughly where the nose would be if the ship stopped turning now. */
function noseAtRest({ world, entity, nose, turnAcceleration }: Helm): vec3 {
  const swing = vec3.cross(vec3.create(), angularVelocityOf(world, entity), nose);
  return stepped(nose, swing, vec3.length(swing) / (2 * turnAcceleration));
}

/** Seconds in which `slideAt` mends a small error: firm, without a jolt. */
const SLIDE_RESPONSE = 0.2;

/** Holds a velocity, given in the body's axes, without turning the ship. */
export function slideAt(helm: Helm, wanted: ReadonlyVec3): void {
  const steady = inBodyAxes(helm, stepped(helm.hover, helm.velocity, helm.drag));
  const error = between(inBodyAxes(helm, helm.velocity), wanted);
  const acceleration = stepped(steady, error, 1 / SLIDE_RESPONSE);
  push(helm, vec3.scale(acceleration, acceleration, helm.mass));
}
