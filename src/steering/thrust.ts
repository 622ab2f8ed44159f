/**
 * Thrust control: the burn that follows the guidance, and where the thrust axis must point to give it.
 * A burn is an acceleration by thrust, in world axes.
 */
import { addForce } from '../components/body';
import { directionOf, displacement, dot, lengthOf, limited, opposite } from '../math/algebra';
import { perpendicularPart, pointAlong, rotated, scaled, sum } from '../math/algebra';
import { angleBetween } from '../math/rotation';
import { clamp, lerp } from '../math/scalar';
import type { vec3, ReadonlyVec3 } from '../math/vector';
import { withinTurns } from './fixed-axes';
import { SLIDE_RESPONSE, type Guidance, type ShipState } from './guidance';
import { inBodyAxes, turnTime, type Helm } from './helm';
import { distanceToExit } from './kinematics';
import { fitForce } from './limits';

/** How much worse an error of lift is than any other, for a ship that needs all its thrust to hover. */
const LIFT_WEIGHT = 20;

/** Brings a velocity to the desired one, in no less than `step` seconds. */
export function burnFor(
  helm: Helm,
  velocity: ReadonlyVec3,
  guidance: Guidance,
  step: number,
): vec3 {
  const { line } = guidance;
  const gain = (response: number): number => 1 / Math.max(response, step);
  const error = displacement(velocity, guidance.desiredVelocity);
  let steady = pointAlong(guidance.acceleration, velocity, helm.drag);
  // Weight that the engines cannot bear is still wanted, unless the goal falls too, as in orbit.
  if (helm.wells.length > 0) steady = displacement(sum(helm.gravity, helm.hover), steady);

  // Side thrusters need no turn, so for what they can do they correct drift faster.
  const drift = perpendicularPart(error, line);
  const driftGain = gain(guidance.driftResponse);
  const slide = scaled(drift, Math.max(0, gain(SLIDE_RESPONSE) - driftGain));
  const turning = pointAlong(perpendicularPart(steady, line), drift, driftGain);
  const across = sum(turning, limited(slide, helm.sideThrust));

  const along = dot(steady, line) + dot(error, line) * gain(guidance.speedResponse);
  const most = helm.thrust + lengthOf(helm.hover);
  const burn = pointAlong(across, line, clamp(along, -most, most));

  // Staying aloft comes first.
  const room = distanceToExit(helm.hover, directionOf(burn, line), helm.thrust);
  return sum(limited(burn, room), helm.hover);
}

/** The part of a burn that the main engines should give, with their axis not yet where it belongs. */
export function engineBurn(
  helm: Helm,
  ship: Required<ShipState>,
  burn: ReadonlyVec3,
  guidance: Guidance,
): number {
  const { axis } = ship;
  const along = dot(burn, axis);
  const missed = lengthOf(perpendicularPart(burn, axis)) - helm.sideThrust;
  if (missed <= 0) return along;

  // Thrust off the line makes drift, so it is held back, unless it brakes or bears the ship's weight.
  const lift = dot(helm.hover, axis);
  const isBraking = along * dot(axis, displacement(guidance.goalVelocity, ship.velocity)) < 0;
  const share = isBraking
    ? 1
    : (along * along) / (along * along + guidance.driftCost * missed * missed || 1);
  const steering = lerp(lift, along, share);
  const gravity = lengthOf(helm.hover);
  if (gravity === 0) return steering;

  // The least-squares fit to that, and to the upward part of the burn.
  const weight = LIFT_WEIGHT / (helm.thrust * gravity);
  return (steering + weight * lift * dot(burn, helm.hover)) / (1 + weight * lift * lift);
}

// Where to point the thrust axis, since the main engines push only along it

/**
 * A slight burn hardly moves the axis, which keeps a ship calm. It is slight if it is less than this
 * share of full thrust, and would move the ship by less than about these metres in a quarter turn.
 */
const CALM_SHARE = 0.05;
const CALM_DISTANCE = 1;
/** Metres that a ship may fall while it turns, just to fly nose first. */
const HARMLESS_FALL = 3;
/** Lift to spare at the steepest tilt, as a share of the weight, for a ship with thrust in plenty. */
const LIFT_RESERVE = 0.6;

export function facingFor(helm: Helm, burn: ReadonlyVec3, guidance: Guidance): ReadonlyVec3 {
  const fallTime = Math.sqrt((2 * HARMLESS_FALL) / lengthOf(helm.hover));
  const sinksInTurns = helm.turnDelay > 2 * fallTime && helm.sideThrust < lengthOf(helm.hover);
  const heading = withinTurns(helm, guidance.heading);
  const wanted = engineLine(helm, burn, heading);
  const line = sinksInTurns ? offHorizon(helm, wanted) : wanted;
  const backwards = opposite(line);
  if (!(helm.hasForward && helm.hasReverse)) return helm.hasForward ? line : backwards;

  const resting = axisAtRest(helm);
  // An engine gives no lift while it swings through the horizon, so the same end stays up.
  if (sinksInTurns) return dot(resting, helm.hover) * dot(line, helm.hover) >= 0 ? line : backwards;

  const angle = angleBetween(resting, line);
  const extraTime = turnTime(helm, angle) - turnTime(helm, Math.PI - angle);
  const turnBudget = Math.min(guidance.turnBudget, fallTime) * dot(line, guidance.heading);
  return extraTime <= turnBudget ? line : backwards;
}

/** Raises a line that is too flat to bear the ship, so that its height never waits for a turn. */
function offHorizon({ hover, thrust, sideThrust }: Helm, line: ReadonlyVec3): ReadonlyVec3 {
  const up = directionOf(hover, line);
  const weight = (lengthOf(hover) - sideThrust) / thrust;
  const least = weight * (1 + LIFT_RESERVE * (1 - weight) * (1 - weight));
  if (Math.abs(dot(line, up)) >= least) return line;

  const level = directionOf(perpendicularPart(line, up), up);
  return pointAlong(scaled(up, least), level, Math.sqrt(1 - least * least));
}

/** Seconds until an engine can push along a unit direction. */
export function timeToPush(helm: Helm, direction: ReadonlyVec3): number {
  const angle = angleBetween(axisAtRest(helm), direction);
  const forward = helm.hasForward ? angle : Infinity;
  const reverse = helm.hasReverse ? Math.PI - angle : Infinity;
  return turnTime(helm, Math.min(forward, reverse));
}

/** Roughly where the thrust axis would be if the ship stopped turning now. */
export function axisAtRest({ axis, axisRate, turnAcceleration }: Helm): vec3 {
  return pointAlong(axis, axisRate, lengthOf(axisRate) / (2 * turnAcceleration));
}

/** The direction of what the side thrusters leave of a burn, drawn to `heading` if that is little. */
function engineLine(helm: Helm, burn: ReadonlyVec3, heading: ReadonlyVec3): ReadonlyVec3 {
  const sideways = perpendicularPart(burn, heading);
  const rest = displacement(limited(sideways, helm.sideThrust), burn);
  const slight = Math.min(
    CALM_SHARE * helm.thrust,
    CALM_DISTANCE / (helm.turnDelay * helm.turnDelay),
  );
  const urge = lengthOf(rest) / slight;
  const isBacking = helm.hasForward && helm.hasReverse && dot(rest, heading) < 0;
  const calm = scaled(heading, isBacking ? -1 : 1);
  return directionOf(pointAlong(calm, directionOf(rest, heading), urge * urge * urge), helm.axis);
}

// Thrust without turning, in the body's axes

/** Gives as much of a force, in the ship's own axes, as the thrusters can. */
export function push({ world, entity, limits, rotation }: Helm, force: ReadonlyVec3): void {
  addForce(world, entity, rotated(fitForce(force, limits), rotation));
}

/** Holds a velocity in the ship's own axes, against drag and gravity too, without turning. */
export function slideAt(helm: Helm, wanted: ReadonlyVec3): void {
  const steady = inBodyAxes(helm, pointAlong(helm.hover, helm.velocity, helm.drag));
  const error = displacement(inBodyAxes(helm, helm.velocity), wanted);
  const acceleration = pointAlong(steady, error, 1 / SLIDE_RESPONSE);
  push(helm, scaled(acceleration, helm.mass));
}
