/**
 * Powered descent. The ship coasts until its site comes round, brakes so as to stop above it, and
 * falls for as long as its engine can still stop the fall. Height comes first in sharing the thrust.
 */
import { positionOf, radiusOf, velocityOf } from '../components/body';
import { Gravity } from '../components/gravity';
import { fallsFreely } from '../components/orbit';
import type { Entity, EntityOrRef } from '../ecs';
import { cross, directionOf, displacement, dot, lengthOf, opposite } from '../math/algebra';
import { perpendicularPart, pointAlong, rotated, scaled, squaredLengthOf } from '../math/algebra';
import { angleBetween } from '../math/rotation';
import { atan2, clamp } from '../math/scalar';
import { clampLength, vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { gravityAt, verticalAt, type Vertical } from '../physics/gravity';
import { rayCast } from '../physics/queries';
import { pointAxis } from './attitude';
import { depthBelow, isTouching, measureAltitude, velocityAt, withParts } from './ground';
import { inBodyAxes, type Helm } from './helm';
import { approachSpeed } from './kinematics';
import { speedSlope, type Brakes } from './kinematics';
import type { Limits } from './limits';
import { push } from './thrust';

/** How `landOn` sets a ship down. */
export interface Touchdown {
  /** In m/s: 1 unless given. */
  readonly speed?: number;
  /** The one of the ship's own axes that is to point up, such as `[-1, 0, 0]`; else `standingAxis`. */
  readonly up?: ReadonlyVec3;
}

/** The ship's axis that points up as it lands: its roof, unless it has twice the thrust another way. */
export function standingAxis({ force }: Limits): vec3 {
  const axes = [1, -1].flatMap((sign) =>
    [0, 1, 2].map((axis) => ({
      axis,
      sign,
      thrust: sign > 0 ? force.max[axis] : -force.min[axis],
    })),
  );
  const strongest = axes.reduce((best, each) => (each.thrust > best.thrust ? each : best));
  const { axis, sign } = 2 * axes[1].thrust >= strongest.thrust ? axes[1] : strongest;
  const up = vec3.create();
  up[axis] = sign;
  return up;
}

/**
 * Lands on top of a pad, or anywhere on a planet or a floor, from orbit or from the ground. Call it
 * each tick. Gives false, and does nothing, if there is no gravity to land by.
 */
export function landOn(helm: Helm, target: EntityOrRef, touchdown: Touchdown = {}): boolean {
  const { world, entity, limits, mass } = helm;
  const site = siteOf(helm, world.idOf(target));
  if (!site) return false;
  if (isTouching(world, entity, target)) return true;

  const standing = touchdown.up ?? standingAxis(limits);
  const index = [0, 1, 2].find((axis) => standing[axis] !== 0) ?? 1;
  const sign = Math.sign(standing[index]);
  const thrust = (sign > 0 ? limits.force.max[index] : -limits.force.min[index]) / mass;
  const approach = approachOf(helm, site);
  const plan = planDescent(helm, approach, thrust, touchdown.speed ?? 1);
  pointAxis(helm, index, { facing: scaled(plan.facing, sign) });

  // Side thrusters take out the last of the drift, and would only waste fuel before that.
  const isSliding = lengthOf(approach.drift) < SLIDE_SPEED && !vec3.exactEquals(plan.burn, ZERO);
  const axis = rotated(standing, helm.rotation);
  const throttle = throttleFor(plan, axis, approach.up);
  const missed = perpendicularPart(pointAlong(plan.burn, axis, -throttle), approach.up);
  const force = isSliding ? inBodyAxes(helm, missed) : vec3.create();
  force[index] = sign * throttle;
  push(helm, scaled(force, mass));
  return true;
}

// Where the ship stands, from the site

interface Site {
  readonly entity: Entity;
  readonly position: ReadonlyVec3;
  readonly vertical: Vertical;
  /** How far from `position` will do, in metres; Infinity if it is just the ground below. */
  readonly tolerance: number;
}

/** Of a pad's radius. */
const PAD_SHARE = 0.2;

function siteOf(helm: Helm, entity: Entity): Site | undefined {
  const { world } = helm;
  const radius = radiusOf(world, entity);
  const isGround = radius === Infinity || world.has(entity, Gravity);
  const center = isGround ? helm.position : positionOf(world, entity);
  const vertical =
    isGround && radius < Infinity
      ? {
          well: entity,
          up: directionOf(displacement(positionOf(world, entity), center), helm.axis),
        }
      : verticalAt(world, center, helm.entity);
  if (!vertical) return undefined;

  const solids = withParts(world, entity);
  const origin = isGround ? center : pointAlong(center, vertical.up, 2 * radius);
  const ray = { origin, direction: opposite(vertical.up) };
  const top = rayCast(world, ray, { filter: (body) => solids.includes(body) })?.point;
  const tolerance = isGround
    ? Infinity
    : clamp(PAD_SHARE * radius, 0.5, Math.max(0.5, helm.radius));
  return { entity, position: top ?? positionOf(world, entity), vertical, tolerance };
}

/** Speeds are against the ground, and accelerations in m/s². */
interface Approach {
  readonly site: Site;
  readonly up: ReadonlyVec3;
  /** Of the ship's lowest point: over the site, and over whatever is below it. */
  readonly height: number;
  readonly clearance: number;
  readonly climb: number;
  readonly drift: ReadonlyVec3;
  /** The level way to the site, and how far that is round the planet. */
  readonly toward: ReadonlyVec3;
  readonly distance: number;
  /** The pull at the site, and the pull here less what orbital speed takes off. */
  readonly gravity: number;
  readonly weight: number;
  /** In an orbit that clears the ground: how far ahead the ship will pass the site. */
  readonly ahead?: number;
}

/** A site that is less than this far from the orbit's pole, as a sine, never comes any nearer. */
const MIN_IN_PLANE = 0.3;

function approachOf(helm: Helm, site: Site): Approach {
  const { world, entity, position } = helm;
  const { well } = site.vertical;
  const offset = displacement(position, site.position);
  const center = well === undefined ? undefined : positionOf(world, well);
  const up = center ? directionOf(displacement(center, position), helm.axis) : site.vertical.up;

  // The ground turns with its planet, and the site may also move over it.
  const velocity = displacement(velocityAt(world, site.entity, site.position), helm.velocity);
  if (well !== undefined) {
    vec3.add(velocity, velocity, velocityAt(world, well, site.position));
    vec3.subtract(velocity, velocity, velocityAt(world, well, position));
  }
  const drift = perpendicularPart(velocity, up);
  const depth = depthBelow(world, entity, up);
  const overFlat = {
    site,
    up,
    drift,
    climb: dot(velocity, up),
    toward: directionOf(perpendicularPart(offset, up), directionOf(drift, ZERO)),
    clearance: measureAltitude(world, entity)?.height ?? Infinity,
    height: -dot(offset, up) - depth,
    distance: lengthOf(perpendicularPart(offset, up)),
    gravity: lengthOf(helm.gravity),
    weight: lengthOf(helm.gravity),
  };
  if (well === undefined || !center) return overFlat;

  const [arm, siteArm] = [displacement(center, position), displacement(center, site.position)];
  const [radius, siteRadius] = [lengthOf(arm), lengthOf(siteArm)];
  const { strength } = world.get(well, Gravity);
  const orbital = displacement(velocityOf(world, well), helm.velocity);
  const wellsFall = fallsFreely(world, well) ? gravityAt(world, center, well) : ZERO;
  const pull = dot(displacement(helm.gravity, wellsFall), up);
  const [along, above] = [directionOf(drift, ZERO), up].map((axis) => dot(siteArm, axis));
  const angle = atan2(along, above);
  const isPassed = lengthOf([along, above, 0]) > MIN_IN_PLANE * siteRadius;
  const isInOrbit = periapsisOf(arm, orbital, strength) > siteRadius + depth;
  return {
    ...overFlat,
    height: radius - siteRadius - depth,
    distance: radius * angleBetween(arm, siteArm),
    gravity: Math.max(pull, strength / Math.max(siteRadius * siteRadius, 1)),
    weight: pull - squaredLengthOf(perpendicularPart(orbital, up)) / radius,
    ahead: isInOrbit && isPassed ? radius * (angle < 0 ? angle + 2 * Math.PI : angle) : undefined,
  };
}

/** The least distance from a well of a closed orbit; 0 for a path that escapes. */
function periapsisOf(arm: ReadonlyVec3, velocity: ReadonlyVec3, strength: number): number {
  const energy = squaredLengthOf(velocity) / 2 - strength / lengthOf(arm);
  if (energy >= 0) return 0;
  const latus = squaredLengthOf(cross(arm, velocity)) / strength;
  return latus / (1 + Math.sqrt(Math.max(0, 1 + (2 * energy * latus) / strength)));
}

// What to do about it

/** The shares of the spare thrust with which stopping is planned. The rest corrects errors. */
const FALL_SHARE = 0.5;
const DRIFT_SHARE = 0.8;
/** Seconds in which an error of speed is taken out. Drift also waits for the ship to tilt. */
const CLIMB_RESPONSE = 0.4;
const DRIFT_RESPONSE = 0.6;
/** Until it is over the site, it keeps above this slope, up to this many of its radii or metres. */
const GLIDE_SLOPE = 0.7;
const CRUISE_RADII = 12;
const MIN_CRUISE_HEIGHT = 30;
/** It keeps the height of this many seconds of any drift beyond that which it may touch down with. */
const DRIFT_SECONDS = 3;
/** As a slope: the tilt allowed at the ground. It grows by 1 for each two radii of height. */
const GROUND_TILT = 0.12;
/** Below this drift, in m/s, side thrusters help. */
const SLIDE_SPEED = 3;
/** A fall that would take longer than this is hurried by thrust. */
const MAX_FALL_SECONDS = 120;
/** With less than this share of the room that it needs to stop, it goes round once more. */
const GO_ROUND_SHARE = 0.7;

interface DescentPlan {
  /** The acceleration to give by thrust. */
  readonly burn: ReadonlyVec3;
  /** Where the engine should push. */
  readonly facing: ReadonlyVec3;
}

function planDescent(helm: Helm, approach: Approach, thrust: number, speed: number): DescentPlan {
  const { up, drift, weight, gravity, clearance } = approach;
  const stopping = Math.max(FALL_SHARE * (thrust - gravity), 0.01 * thrust);
  const mostLift = Math.min(gravity + stopping, 0.99 * thrust);
  const response = DRIFT_RESPONSE * Math.max(1, helm.turnDelay);
  const brakes = {
    deceleration: DRIFT_SHARE * Math.sqrt(thrust * thrust - mostLift * mostLift),
    lag: 2.5 * response,
    drag: 0,
  };
  if (shouldCoast(helm, approach, brakes)) return { burn: ZERO, facing: opposite(drift) };

  const across = driftBurn(approach, brakes, response);
  if (shouldDive(approach, lengthOf(across), stopping)) {
    const burn = scaled(up, -stopping);
    return { burn, facing: burn };
  }

  const lift = clamp(liftFor(helm, approach, stopping, speed), 0, thrust);
  const slope = GROUND_TILT + clearance / (2 * helm.radius);
  const room = Math.min(Math.sqrt(thrust * thrust - lift * lift), slope * Math.max(lift, gravity));
  clampLength(across, across, room);

  // The engine stays pointing down through a fall, to be ready at the end of it.
  const ready = Math.max(weight, 0.1 * gravity) / 2;
  return {
    burn: pointAlong(across, up, Math.max(lift, Math.min(ready, lengthOf(across)))),
    facing: pointAlong(across, up, Math.max(lift, ready)),
  };
}

function shouldCoast(
  helm: Helm,
  { ahead, drift, site, weight, height }: Approach,
  brakes: Brakes,
): boolean {
  const speed = lengthOf(drift);
  // From a nearly synchronous orbit, the site would hardly come round.
  const isPassing = speed * speed > 0.01 * (lengthOf(helm.gravity) - weight) * height;
  if (ahead === undefined || site.tolerance === Infinity || !isPassing) return false;

  const least = (speed * speed) / (2 * brakes.deceleration);
  return ahead > least + speed * (brakes.lag + helm.turnDelay) || ahead < GO_ROUND_SHARE * least;
}

function shouldDive(
  { height, climb, weight }: Approach,
  across: number,
  stopping: number,
): boolean {
  const fallen = ((weight * MAX_FALL_SECONDS) / 2 - climb) * MAX_FALL_SECONDS;
  return height > 0 && fallen < height && across < 0.1 * stopping;
}

/** The level acceleration that brings the ship to a stop above the site. */
function driftBurn(approach: Approach, brakes: Brakes, response: number): vec3 {
  const { site, toward, distance, drift, gravity } = approach;
  if (site.tolerance === Infinity) return scaled(drift, -1 / response);

  // Speed costs fuel to gain and lose, and time costs fuel to hover. This speed costs the least.
  const closing = dot(drift, toward);
  const cruise = Math.max(closing, Math.sqrt((gravity * distance) / 2));
  const limit = approachSpeed(distance, brakes);
  const slowing = limit < cruise ? closing * speedSlope(limit, brakes) : 0;
  const wanted = scaled(toward, Math.min(limit, cruise) - slowing * response);
  return vec3.scale(wanted, displacement(drift, wanted), 1 / response);
}

/** The upward acceleration that brings it down to the glide slope, and at last to the ground. */
function liftFor(helm: Helm, approach: Approach, stopping: number, speed: number): number {
  const { site, height, clearance, climb, distance, drift, weight, gravity } = approach;
  const astray = Math.max(0, distance - site.tolerance);
  const sliding = Math.max(0, lengthOf(drift) - speed / 2);
  const cruise = Math.max(CRUISE_RADII * helm.radius, MIN_CRUISE_HEIGHT);
  const floor = Math.min(cruise, GLIDE_SLOPE * astray + DRIFT_SECONDS * sliding);
  const spare = Math.min(height, clearance) - floor;

  const brakes = {
    deceleration: spare > 0 ? stopping : gravity / 2,
    lag: 3 * CLIMB_RESPONSE,
    drag: 0,
  };
  const rate = approachSpeed(Math.abs(spare), brakes);
  const wanted = -Math.sign(spare) * rate - speed * clamp(1 - floor, 0, 1);
  const slowing = spare > 0 ? Math.max(0, -climb - speed) * speedSlope(rate, brakes) : 0;
  return weight + slowing + (wanted - climb) / CLIMB_RESPONSE + helm.drag * climb;
}

/** With the engine further than this cosine from where it should push, it gives only lift. */
const ALIGNED = 0.9;
/** And none, if it is further than this cosine from upright. */
const UPRIGHT = 0.4;

function throttleFor({ burn, facing }: DescentPlan, axis: ReadonlyVec3, up: ReadonlyVec3): number {
  const isAligned = dot(axis, directionOf(facing, up)) > ALIGNED;
  const upright = dot(axis, up);
  const forLift = upright > UPRIGHT ? dot(burn, up) / upright : 0;
  return Math.max(0, isAligned ? dot(burn, axis) : 0, forLift);
}
