/** Flat faces and edges touch along a patch, and it matters where in it the impulse acts. */
import { fromAxisAngle, rotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { Encounter } from './encounter';
import { mobilityAt, pushAt, slipAt } from './impulse';

/** Enough to find every corner of a rectangle or a hexagon. */
const TILTS = 8;
/** A corner whose normal is further off than this cosine belongs to some other contact. */
const SAME_SIDE = 0.99;
/** Sharing out ends when a round changes the impulses by less than this share of their sum. */
const SETTLED = 1e-8;
const MAX_ROUNDS = 200;

const trial = new Encounter();
const axis = vec3.create();
const turn = quat.create();
const offset = vec3.create();

/** Moves the contact to where one impulse does what those all over its patch would do. */
export function centerOnPatch(encounter: Encounter): void {
  const { point, normal } = encounter.contact;
  const corners = cornersOf(encounter);
  const shares = shareOutImpulse(encounter, corners);
  const total = shares.reduce((sum, share) => sum + share, 0);
  if (!(total > 0)) return;

  const shift = vec3.create();
  corners.forEach((corner, index) => {
    pushAt(encounter, corner, normal, -shares[index]);
    vec3.scaleAndAdd(shift, shift, vec3.subtract(offset, corner, point), shares[index] / total);
  });
  vec3.add(point, point, shift);
}

/** Tilts the smaller body a little, each way in turn: what is then nearest is a corner of the patch. */
function cornersOf({ pair, time, contact }: Encounter): vec3[] {
  const { point, normal } = contact;
  const lift = pair.partingGap / 2;
  const isALifted = pair.a.reach < pair.b.reach;
  const lifted = isALifted ? trial.a : trial.b;
  const corners = [vec3.clone(point)];

  // Any start will do that is not square with the patch.
  vec3.normalize(axis, vec3.cross(axis, normal, Math.abs(normal[1]) < 0.5 ? [3, 7, 1] : [7, 1, 3]));
  for (let count = 0; count < TILTS; count++) {
    rotate(axis, axis, fromAxisAngle(turn, normal, (2 * Math.PI) / TILTS));
    fromAxisAngle(turn, axis, lift / (4 * pair.size));
    trial.setTime(pair, time);
    rotate(offset, vec3.subtract(offset, lifted.position, point), turn);
    vec3.scaleAndAdd(offset, offset, normal, isALifted ? -lift : lift);
    vec3.add(lifted.position, point, offset);
    quat.multiply(lifted.rotation, turn, lifted.rotation);

    const found = trial.measureShapes().contact;
    // The larger body has not moved, so its side of the gap is true.
    const corner = isALifted ? found.reverse().point : found.point;
    const isNew = corners.every((known) => vec3.distance(known, corner) > lift);
    if (isNew && Math.abs(vec3.dot(found.normal, normal)) > SAME_SIDE)
      corners.push(vec3.clone(corner));
  }
  return corners;
}

/** Finds and applies the impulses that stop every corner from closing, by going round and round them. */
function shareOutImpulse(encounter: Encounter, corners: readonly ReadonlyVec3[]): number[] {
  const { normal } = encounter.contact;
  const mobilities = corners.map((corner) => mobilityAt(encounter, corner, normal));
  const shares = corners.map(() => 0);
  let total = 0;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    let change = 0;
    for (let index = 0; index < corners.length; index++) {
      const closing = vec3.dot(slipAt(encounter, corners[index]), normal);
      const extra = Math.max(closing / mobilities[index], -shares[index]);
      pushAt(encounter, corners[index], normal, extra);
      shares[index] += extra;
      total += extra;
      change += Math.abs(extra);
    }
    if (change <= SETTLED * total) break;
  }
  return shares;
}
