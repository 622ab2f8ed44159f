import { positionOf, velocityOf } from '../components/body';
import { Gravity } from '../components/gravity';
import { Orbit, startWaitingOrbits } from '../components/orbit';
import { KINEMATIC, RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { defineCache, TICK_SECONDS, type Entity, type EntityOrRef, type World } from '../ecs';
import { LevelSettings } from '../elements/level';
import { vec3, type ReadonlyVec3 } from '../math/vector';

/** A point that pulls, as it stands at one instant. */
export interface Well {
  entity: Entity;
  position: vec3;
  strength: number;
  rangeSquared: number;
  /** Within its core, a well pulls as a ball of even density does. */
  coreCubed: number;
}

/** A well's acceleration at some squared distance, divided by that distance. */
export function pullPerMetre({ strength, rangeSquared, coreCubed }: Well, squared: number): number {
  if (!(squared > 0 && squared <= rangeSquared)) return 0;
  return strength / Math.max(squared * Math.sqrt(squared), coreCubed);
}

export const UniformGravity = defineCache({
  create: (world) => Float64Array.from(world.setting(LevelSettings).gravity),
});

export const HALF_TICK = TICK_SECONDS / 2;

/** The core is where an orbit would turn a radian in less than this, too fast for ticks. */
const CORE_SECONDS = 3 * TICK_SECONDS;

const toWell = vec3.create();
const drift = vec3.create();

/** The pull of gravity at a point, in m/s². Pass a body as `ignore` to leave out its own well. */
export function gravityAt(
  world: World,
  point: ReadonlyVec3,
  ignore?: EntityOrRef,
  out = vec3.create(),
): vec3 {
  const ignored = ignore === undefined ? undefined : world.resolve(ignore);
  const pull = vec3.clone(world.resource(UniformGravity));
  return vec3.copy(out, addPulls(pull, wellsAfter(world, 0), point, ignored));
}

export function addPulls(
  sum: vec3,
  wells: readonly Well[],
  point: ReadonlyVec3,
  ignored?: Entity,
): vec3 {
  for (const well of wells) {
    if (well.entity === ignored) continue;
    vec3.subtract(toWell, well.position, point);
    vec3.scaleAndAdd(sum, sum, toWell, pullPerMetre(well, vec3.squaredLength(toWell)));
  }
  return sum;
}

/**
 * The well that a body at this point orbits: that with the greatest strength / distance³. So near
 * a moon it is the moon, out to about its Hill sphere, even where the planet pulls harder.
 */
export function primaryAt(
  world: World,
  point: ReadonlyVec3,
  ignore?: EntityOrRef,
): Entity | undefined {
  const ignored = ignore === undefined ? undefined : world.resolve(ignore);
  let primary: Entity | undefined;
  let strongest = 0;
  for (const well of wellsAfter(world, 0)) {
    const tide = pullPerMetre(well, vec3.squaredDistance(well.position, point));
    if (tide > strongest && well.entity !== ignored) [primary, strongest] = [well.entity, tide];
  }
  return primary;
}

/** Which way is up at a point. */
export interface Vertical {
  /** A unit vector. */
  readonly up: ReadonlyVec3;
  /** The well that it points away from, unless the level has gravity of its own. */
  readonly well?: Entity;
}

/** Up is against the level's gravity, or else away from the primary. With neither there is none. */
export function verticalAt(
  world: World,
  point: ReadonlyVec3,
  ignore?: EntityOrRef,
): Vertical | undefined {
  const up = vec3.negate(vec3.create(), world.resource(UniformGravity));
  if (vec3.length(up) > 0) return { up: vec3.normalize(up, up) };

  // A moon falls along with what is on it, so its planet's pull does not count.
  const well = primaryAt(world, point, ignore);
  if (well === undefined) return undefined;
  return { up: vec3.normalize(up, vec3.subtract(up, point, positionOf(world, well))), well };
}

/**
 * Gives each kinematic body in orbit half a tick of gravity. Once before the tick and once after,
 * that is a leapfrog step too. Gives false if there is no such body.
 */
export function kickKinematicOrbits(world: World): boolean {
  if (world.query(Orbit).length === 0) return false;
  startWaitingOrbits(world);
  const { type } = world.readColumns(RigidBody);
  const bodies = world.query(Orbit, RigidBody).filter((body) => type[body] === KINEMATIC);
  for (const body of bodies) {
    const { velocity } = world.get(body, RigidBody);
    const pull = gravityAt(world, positionOf(world, body), body);
    vec3.scaleAndAdd(velocity, velocity, pull, HALF_TICK);
  }
  return bodies.length > 0;
}

export function wellsAfter(world: World, seconds: number): Well[] {
  // Every pilot asks, and most levels have none.
  if (world.query(Gravity).length === 0) return [];

  const columns = world.readColumns(Gravity);
  const wells: Well[] = [];
  for (const entity of world.query(Gravity, Transform)) {
    const position = positionOf(world, entity);
    vec3.scaleAndAdd(position, position, velocityOf(world, entity, drift), seconds);
    // In a column, NaN stands for a number that was left out.
    const range = columns.actionRadius[entity];
    const rangeSquared = Number.isNaN(range) ? Infinity : range * range;
    const strength = columns.strength[entity];
    const coreCubed = Math.abs(strength) * CORE_SECONDS * CORE_SECONDS;
    wells.push({ entity, position, strength, rangeSquared, coreCubed });
  }
  return wells;
}
