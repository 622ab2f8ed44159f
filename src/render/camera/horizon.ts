/** Which way is up for the camera, where there is gravity. */
import { positionOf, radiusOf, velocityOf } from '../../components/body';
import { Planet } from '../../components/planet';
import type { Entity, World } from '../../ecs';
import { CameraSettings } from '../../elements/camera';
import { rotate, rotationBetween } from '../../math/rotation';
import { NO_ROTATION, NOSE, quat, RIGHT, UP, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { verticalAt } from '../../physics/gravity';
import { rayCast } from '../../physics/queries';
import { planetRadiusOf } from '../bounds';
import { sceneryFor } from './obstruction';

/** Within this many radii of its centre a planet is the ground, and beyond it a thing in the sky. */
const GROUND_RADII = 2;

/** A ship that is lower and slower than this is landing: in its own radii, and in m/s. */
const LANDING_RADII = 30;
const LANDING_SPEED = 20;
/** It must exceed those by this much to count as flying again, so that the view does not waver. */
const HYSTERESIS = 1.5;

/** The unit vector away from the ground at a point, if there is one that the camera should heed. */
export function upAt(
  world: World,
  point: ReadonlyVec3,
  subject?: Entity,
): ReadonlyVec3 | undefined {
  const { up, well } = verticalAt(world, point, subject) ?? {};
  if (well === undefined || world.setting(CameraSettings).up === 'gravity') return up;
  const radius = (world.has(well, Planet) ? planetRadiusOf : radiusOf)(world, well);
  return vec3.distance(point, positionOf(world, well)) < GROUND_RADII * radius ? up : undefined;
}

/** A ship over the ground, in metres and m/s. */
export interface Overflight {
  readonly height: number;
  readonly speed: number;
  /** The level part of that speed. */
  readonly drift: number;
}

/** How a ship stands over what is below it, if anything is. */
export function overflightOf(world: World, ship: Entity, up: ReadonlyVec3): Overflight | undefined {
  const ray = { origin: positionOf(world, ship), direction: vec3.negate(vec3.create(), up) };
  const ground = rayCast(world, ray, sceneryFor(world, ship, radiusOf(world, ship)));
  if (!ground) return undefined;

  const velocity = velocityOf(world, ship);
  const speed = vec3.length(vec3.subtract(velocity, velocity, velocityOf(world, ground.entity)));
  return { height: ground.distance, speed, drift: vec3.length(vec3.cross(velocity, velocity, up)) };
}

/** Whether the chase view keeps the horizon level, rather than turning with the ship. */
export function keepsLevel(
  world: World,
  ship: Entity,
  over: Overflight | undefined,
  didSo: boolean,
): boolean {
  const setting = world.setting(CameraSettings).up;
  if (setting !== 'auto') return setting === 'gravity';

  const slack = didSo ? HYSTERESIS : 1;
  const ceiling = slack * LANDING_RADII * radiusOf(world, ship);
  return over !== undefined && over.height < ceiling && over.speed < slack * LANDING_SPEED;
}

/** Tips a rotation the shortest way, until its +Y is `up`. */
export function tipUpright(out: quat, rotation: ReadonlyQuat, up: ReadonlyVec3): quat {
  const tip = rotationBetween(quat.create(), rotate(vec3.create(), UP, rotation), up);
  return quat.normalize(out, quat.multiply(out, tip, rotation));
}

/** The axes of an orbit view round a point. */
export function horizonAt(world: World, point: ReadonlyVec3): quat {
  return tipUpright(quat.create(), NO_ROTATION, upAt(world, point) ?? UP);
}

/** With a heading weaker than this, as upside down, a ship's turns are not followed. */
const MIN_HEADING = 0.3;

/** The upright rotation that faces the way a ship does, or else the way that `current` does. */
export function levelled(ship: ReadonlyQuat, up: ReadonlyVec3, current: ReadonlyQuat): quat {
  // The wings keep the heading while the nose points straight up or down.
  const heading = vec3.cross(vec3.create(), up, rotate(vec3.create(), RIGHT, ship));
  vec3.add(heading, heading, rotate(vec3.create(), NOSE, ship));
  vec3.scaleAndAdd(heading, heading, up, -vec3.dot(heading, up));

  const upright = tipUpright(quat.create(), current, up);
  if (vec3.length(heading) < MIN_HEADING) return upright;
  const [ahead, right] = [NOSE, RIGHT].map((axis) =>
    vec3.dot(heading, rotate(vec3.create(), axis, upright)),
  );
  return quat.rotateY(upright, upright, Math.atan2(-right, ahead));
}
