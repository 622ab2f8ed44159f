import { positionOf, velocityOf } from '../components/body';
import { Gravity } from '../components/gravity';
import { Orbit, startWaitingOrbits } from '../components/orbit';
import { DYNAMIC, KINEMATIC, RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { defineCache, TICK_SECONDS, type Entity, type EntityOrRef, type World } from '../ecs';
import { LevelSettings } from '../elements/level';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import type { Bodies } from './bodies';
import { pullPerMetre, WellGrid, type Well } from './wells';

const UniformGravity = defineCache({
  create: (world) => Float64Array.from(world.setting(LevelSettings).gravity),
});

const HALF_TICK = TICK_SECONDS / 2;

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
  for (const well of wellsAfter(world, 0)) {
    if (well.entity === ignored) continue;
    vec3.subtract(toWell, well.position, point);
    vec3.scaleAndAdd(pull, pull, toWell, pullPerMetre(well, vec3.squaredLength(toWell)));
  }
  return vec3.copy(out, pull);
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

/**
 * Adds each dynamic body's weight to its force. Taking the pull half way through the tick makes
 * integration a leapfrog step, under which orbits neither grow nor shrink. The pull uses up slack.
 * Gives false if the level has no gravity.
 */
export function addWeights(world: World, bodies: Bodies): boolean {
  const uniform = world.resource(UniformGravity);
  const hasUniform = !vec3.exactEquals(uniform, ZERO);
  if (hasUniform) addUniformPull(bodies, uniform);

  const wells = wellsAfter(world, HALF_TICK);
  if (wells.length > 0) addPullOfWells(bodies, wells);
  return hasUniform || wells.length > 0;
}

function addUniformPull({ all, motion, slack }: Bodies, pull: Float64Array): void {
  const { force, mass, type } = motion;
  const gain = (Math.abs(pull[0]) + Math.abs(pull[1]) + Math.abs(pull[2])) * TICK_SECONDS;
  for (let index = 0; index < all.length; index++) {
    const body = all[index] | 0;
    if (type[body] !== DYNAMIC) continue;
    for (let axis = 0; axis < 3; axis++) force[3 * body + axis] += mass[body] * pull[axis];
    slack.spend(body, gain);
  }
}

/** Bodies go through in batches, as the processor overlaps two short loops better than one long one. */
const BATCH = 256;

/** Of each body in the batch: its id, and where its centre of mass is half way through the tick. */
const ids = new Int32Array(BATCH);
const centers = new Float64Array(3 * BATCH);

const grid = new WellGrid();

function addPullOfWells(bodies: Bodies, wells: readonly Well[]): void {
  const { all } = bodies;
  grid.fill(wells, all.length);
  for (let first = 0; first < all.length; first += BATCH) {
    const count = readBatch(bodies, all, first);
    if (wells.length === 1) pullByOne(bodies, count, wells[0]);
    else pullByMany(bodies, count);
  }
}

/** Takes the dynamic bodies among the next few, and gives their number. */
function readBatch({ motion, model, inertias }: Bodies, all: Uint32Array, first: number): number {
  const { position, velocity, type } = motion;
  const end = Math.min(all.length, first + BATCH);
  let count = 0;
  for (let index = first; index < end; index++) {
    const body = all[index] | 0;
    if (type[body] !== DYNAMIC) continue;

    const at = 3 * body;
    let x = position[at] + velocity[at] * HALF_TICK;
    let y = position[at + 1] + velocity[at + 1] * HALF_TICK;
    let z = position[at + 2] + velocity[at + 2] * HALF_TICK;
    const inertia = inertias[model[body]];
    if (!inertia.isCentered) {
      const arm = inertia.armOf(motion, body);
      x += arm[0];
      y += arm[1];
      z += arm[2];
    }
    centers[3 * count] = x;
    centers[3 * count + 1] = y;
    centers[3 * count + 2] = z;
    ids[count++] = body;
  }
  return count;
}

/** Most levels have one well, and with no inner loop that takes half the time. */
function pullByOne(bodies: Bodies, count: number, well: Well): void {
  const { x: wellX, y: wellY, z: wellZ, entity } = well;
  for (let index = 0; index < count; index++) {
    const body = ids[index];
    const x = wellX - centers[3 * index];
    const y = wellY - centers[3 * index + 1];
    const z = wellZ - centers[3 * index + 2];
    const factor = pullPerMetre(well, x * x + y * y + z * z);
    if (factor !== 0 && body !== entity) addPull(bodies, body, x * factor, y * factor, z * factor);
  }
}

function pullByMany(bodies: Bodies, count: number): void {
  const { starts, members } = grid;
  for (let index = 0; index < count; index++) {
    const body = ids[index];
    const centerX = centers[3 * index];
    const centerY = centers[3 * index + 1];
    const centerZ = centers[3 * index + 2];
    const cell = grid.cellOf(centerX, centerY, centerZ);

    let pullX = 0;
    let pullY = 0;
    let pullZ = 0;
    const end = starts[cell + 1];
    for (let next = starts[cell]; next < end; next++) {
      const well = members[next];
      const x = well.x - centerX;
      const y = well.y - centerY;
      const z = well.z - centerZ;
      const factor = pullPerMetre(well, x * x + y * y + z * z);
      if (factor === 0 || well.entity === body) continue;
      pullX += x * factor;
      pullY += y * factor;
      pullZ += z * factor;
    }
    if (pullX !== 0 || pullY !== 0 || pullZ !== 0) addPull(bodies, body, pullX, pullY, pullZ);
  }
}

function addPull({ motion, slack }: Bodies, body: Entity, x: number, y: number, z: number): void {
  const { force } = motion;
  const mass = motion.mass[body];
  force[3 * body] += mass * x;
  force[3 * body + 1] += mass * y;
  force[3 * body + 2] += mass * z;
  slack.spend(body, (Math.abs(x) + Math.abs(y) + Math.abs(z)) * TICK_SECONDS);
}

export function wellsAfter(world: World, seconds: number): Well[] {
  // Every pilot asks, and most levels have none.
  if (world.query(Gravity).length === 0) return [];

  const columns = world.readColumns(Gravity);
  return Array.from(world.query(Gravity, Transform), (entity) => {
    const position = positionOf(world, entity);
    vec3.scaleAndAdd(position, position, velocityOf(world, entity, drift), seconds);
    // In a column, NaN stands for a number that was left out.
    const range = columns.actionRadius[entity];
    const rangeSquared = Number.isNaN(range) ? Infinity : range * range;
    const strength = columns.strength[entity];
    const coreCubed = Math.abs(strength) * CORE_SECONDS * CORE_SECONDS;
    const [x, y, z] = position;
    return { entity, position, x, y, z, strength, rangeSquared, coreCubed };
  });
}
