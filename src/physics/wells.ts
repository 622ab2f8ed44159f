/** The pull of gravity wells on every body. */
import { DYNAMIC } from '../components/rigid-body';
import { TICK_SECONDS, type Entity } from '../ecs';
import type { vec3 } from '../math/vector';
import type { Bodies } from './bodies';
import { SphereGrid } from './geometry/sphere-grid';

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

/** Bodies go through in batches. Short loops over these arrays are much quicker than one long one. */
const BATCH = 256;
const ids = new Int32Array(BATCH);
const centerX = new Float64Array(BATCH);
const centerY = new Float64Array(BATCH);
const centerZ = new Float64Array(BATCH);
const pullX = new Float64Array(BATCH);
const pullY = new Float64Array(BATCH);
const pullZ = new Float64Array(BATCH);

const grid = new SphereGrid();

/** Adds the wells' pull to each dynamic body's force, as of half way through the tick. */
export function addPullOfWells(bodies: Bodies, wells: readonly Well[]): void {
  const { all } = bodies;
  const endless = wells.filter(({ rangeSquared }) => rangeSquared === Infinity);
  const limited = wells.filter(({ rangeSquared }) => rangeSquared < Infinity);
  grid.fill(limited, all.length);

  for (let first = 0; first < all.length; first += BATCH) {
    const count = readCenters(bodies, all, first);
    for (const well of endless) pullRange(well, 0, count);
    if (limited.length > 0) pullNearby(limited, count);
    addPulls(bodies, count);
  }
}

/** Starts a batch with the dynamic bodies among the next few, and gives their number. */
function readCenters({ motion, model, inertias }: Bodies, all: Uint32Array, first: number): number {
  const { position, velocity, type } = motion;
  const end = Math.min(all.length, first + BATCH);
  let count = 0;
  for (let index = first; index < end; index++) {
    const body = all[index] | 0;
    if (type[body] !== DYNAMIC) continue;

    const at = 3 * body;
    let x = position[at] + velocity[at] * (TICK_SECONDS / 2);
    let y = position[at + 1] + velocity[at + 1] * (TICK_SECONDS / 2);
    let z = position[at + 2] + velocity[at + 2] * (TICK_SECONDS / 2);
    const inertia = inertias[model[body]];
    if (!inertia.isCentered) {
      const arm = inertia.armOf(motion, body);
      x += arm[0];
      y += arm[1];
      z += arm[2];
    }
    ids[count] = body;
    centerX[count] = x;
    centerY[count] = y;
    centerZ[count] = z;
    pullX[count] = pullY[count] = pullZ[count] = 0;
    count++;
  }
  return count;
}

/** Adds one well's pull on some of the batch. This is `pullPerMetre`, written out. */
function pullRange(well: Well, first: number, end: number): void {
  const { entity, position, strength, rangeSquared, coreCubed } = well;
  const wellX = position[0];
  const wellY = position[1];
  const wellZ = position[2];
  for (let i = first; i < end; i++) {
    const x = wellX - centerX[i];
    const y = wellY - centerY[i];
    const z = wellZ - centerZ[i];
    const squared = x * x + y * y + z * z;
    if (!(squared > 0 && squared <= rangeSquared) || ids[i] === entity) continue;

    const factor = strength / Math.max(squared * Math.sqrt(squared), coreCubed);
    pullX[i] += x * factor;
    pullY[i] += y * factor;
    pullZ[i] += z * factor;
  }
}

function pullNearby(wells: readonly Well[], count: number): void {
  for (let i = 0; i < count; i++) {
    const near = grid.spheresAt(centerX[i], centerY[i], centerZ[i]);
    for (let index = 0; index < near.length; index++) pullRange(wells[near[index]], i, i + 1);
  }
}

/** The pull uses up slack. */
function addPulls({ motion, slack }: Bodies, count: number): void {
  const { force, mass } = motion;
  for (let i = 0; i < count; i++) {
    const x = pullX[i];
    const y = pullY[i];
    const z = pullZ[i];
    const pull = Math.abs(x) + Math.abs(y) + Math.abs(z);
    if (pull === 0) continue;

    const body = ids[i];
    const ownMass = mass[body];
    force[3 * body] += ownMass * x;
    force[3 * body + 1] += ownMass * y;
    force[3 * body + 2] += ownMass * z;
    slack.spend(body, pull * TICK_SECONDS);
  }
}
