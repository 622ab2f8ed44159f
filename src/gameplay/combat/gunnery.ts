/** How a pilot aims, and when it fires. */
import { positionOf, radiusOf, velocityOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { angleBetween } from '../../math/rotation';
import { lerp, radians } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import { rayCast } from '../../physics/queries';
import {
  displacement,
  interceptTime,
  isInCrowd,
  isTimeToSense,
  perpendicularPart,
  pointAlong,
} from '../../steering';
import type { Attitude, Helm } from '../../steering';
import { mainWeaponOf, MISSILE_RANGE } from './armament';
import { fighterOf, type FighterRow } from './fighter';
import { missilesAfter } from './missile';
import { triggerOf } from './trigger';

/** A pilot holds fire until this share of the guns' range: from farther, anyone can sidestep. */
const EFFECTIVE_SHARE = 0.7;
/** The worst pilot misses a fighter at 300 m with nine bursts in ten. */
const WORST_AIM = radians(3);
/** Seconds from the start of one burst to the next. */
const BURST_PERIOD = 1.5;
/** The share of that time that the worst pilot fires for. */
const SHORTEST_BURST = 0.35;
/** Shots that pass this near, in radians, are worth firing: the target may turn into them. */
const NEAR_MISS = radians(1.5);
/** A missile has the time and the fuel to come round from within this angle. */
const MISSILE_CONE = radians(20);

/** To the target's centre. */
export function firingRange(
  { world, entity }: Helm,
  target: Entity,
  gun = mainWeaponOf(world, entity),
): number {
  return radiusOf(world, target) + (gun ? gun.range * EFFECTIVE_SHARE : MISSILE_RANGE);
}

/** Fires what bears, and gives the attitude for aiming; `undefined` with no clear shot in range. */
export function shootAt(helm: Helm, sighting: Sighting): Attitude | undefined {
  const { world, entity: ship } = helm;
  const { target, range, direction, drift } = sighting;
  const gun = mainWeaponOf(world, ship);
  const trigger = triggerOf(world, ship);
  trigger.lock = world.refer(target);
  if (range > firingRange(helm, target, gun)) return undefined;

  const fighter = fighterOf(world, ship);
  if (!isInCrowd(helm) || isTimeToSense(helm)) fighter.isScreened = isScreened(helm, sighting);
  if (fighter.isScreened) return undefined;

  const isInBurst = keepRhythm(world, fighter);
  const facing = (gun && sighting.lead(gun.speed)) ?? vec3.clone(direction);
  vec3.add(facing, vec3.normalize(facing, facing), fighter.aimError);
  vec3.normalize(facing, facing);

  const offAim = angleBetween(helm.nose, facing);
  const tolerance = NEAR_MISS + (gun?.swivel ?? 0) + radiusOf(world, target) / range;
  trigger.firing = isInBurst && offAim < tolerance;
  trigger.launching = offAim < MISSILE_CONE && missilesAfter(world, target).length === 0;

  const spin = vec3.cross(vec3.create(), direction, drift);
  return { facing, spin: vec3.scale(spin, spin, 1 / range) };
}

/** Takes fresh aim for each burst, and says whether one is going on. */
function keepRhythm(world: World, fighter: FighterRow): boolean {
  const { skill } = fighter;
  if (world.time >= fighter.burstUntil) {
    const { aimError } = fighter;
    fighter.burstUntil = world.time + BURST_PERIOD;
    world.random.direction(fighter.weave);
    vec3.scale(aimError, world.random.inUnitSphere(aimError), WORST_AIM * (1 - skill));
  }
  const elapsedShare = 1 - (fighter.burstUntil - world.time) / BURST_PERIOD;
  return elapsedShare <= lerp(SHORTEST_BURST, 1, skill);
}

/** True if a body that is larger than the ship stands before the target. */
function isScreened(helm: Helm, { target, direction, range }: Sighting): boolean {
  const { world, entity, position, radius } = helm;
  const filter = (body: Entity): boolean => body !== target && radiusOf(world, body) > 2 * radius;
  const maxDistance = range - radiusOf(world, target);
  const ray = { origin: position, direction, maxDistance };
  return maxDistance > 0 && rayCast(world, ray, { ignore: entity, filter }) !== undefined;
}

export function rangeBetween(world: World, from: Entity, to: Entity): number {
  return vec3.distance(positionOf(world, from), positionOf(world, to));
}

/** A target as seen from a ship. */
export interface Sighting {
  readonly target: Entity;
  readonly range: number;
  /** A unit vector, or zero if the two are at one place. */
  readonly direction: vec3;
  readonly closingSpeed: number;
  /** The target's velocity across the line of sight. */
  readonly drift: vec3;
  /** From the ship to where its nose must point, for a shot that can catch the target. */
  lead(shotSpeed: number): vec3 | undefined;
}

export function sight(world: World, ship: Entity, target: Entity): Sighting {
  const offset = displacement(positionOf(world, ship), positionOf(world, target));
  const velocity = displacement(velocityOf(world, ship), velocityOf(world, target));
  const direction = vec3.normalize(vec3.create(), offset);
  return {
    target,
    range: vec3.length(offset),
    direction,
    closingSpeed: -vec3.dot(velocity, direction),
    drift: perpendicularPart(velocity, direction),
    lead(shotSpeed) {
      const seconds = interceptTime(offset, velocity, shotSpeed);
      return seconds === undefined ? undefined : pointAlong(offset, velocity, seconds);
    },
  };
}
