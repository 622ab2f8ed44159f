/** Faces, edges and legs touch at many points at once, and it matters how those share the impulse. */
import { vec3 } from '../../math/vector';
import { findCorners } from './corners';
import type { Corner } from './corners';
import type { Encounter } from './encounter';
import { mobilityAt, pushAt, slipAt } from './impulse';

/** Sharing out ends when a round changes the impulses by less than this share of their sum. */
const SETTLED = 1e-8;
const MAX_ROUNDS = 200;
/** Impulses that cancel to less than this share have no common direction. */
const WEDGED = 0.1;

const offset = vec3.create();

/** Moves the contact to where one impulse does what those all over its patch would do. */
export function centerOnPatch(encounter: Encounter): Corner[] {
  const corners = findCorners(encounter);
  if (corners.length === 0) return corners;

  const total = shareOutImpulse(encounter, corners);
  if (!(total > 0)) return [];

  for (const corner of corners) {
    pushAt(encounter, corner.point, corner.normal, -corner.share);
    corner.share /= total;
  }
  moveToResultant(encounter, corners);
  return corners;
}

/** Finds and applies the impulses that stop every corner from closing, and gives their sum. */
function shareOutImpulse(encounter: Encounter, corners: readonly Corner[]): number {
  const mobilities = corners.map(({ point, normal }) => mobilityAt(encounter, point, normal));
  let total = 0;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    let change = 0;
    for (let index = 0; index < corners.length; index++) {
      const { point, normal, share } = corners[index];
      const closing = vec3.dot(slipAt(encounter, point), normal);
      const extra = Math.max(closing / mobilities[index], -share);
      pushAt(encounter, point, normal, extra);
      corners[index].share += extra;
      total += extra;
      change += Math.abs(extra);
    }
    if (change <= SETTLED * total) break;
  }
  return total;
}

/** Puts the contact on the line along which the corners' impulses act as one. */
function moveToResultant({ contact }: Encounter, corners: readonly Corner[]): void {
  const [sum, shift, moment] = [vec3.create(), vec3.create(), vec3.create()];
  for (const { point, normal, share } of corners) {
    vec3.scaleAndAdd(sum, sum, normal, share);
    vec3.scaleAndAdd(shift, shift, vec3.subtract(offset, point, contact.point), share);
    vec3.scaleAndAdd(moment, moment, vec3.cross(offset, offset, normal), share);
  }
  if (vec3.length(sum) < WEDGED) return;

  vec3.subtract(moment, moment, vec3.cross(offset, shift, sum));
  vec3.scaleAndAdd(shift, shift, vec3.cross(offset, sum, moment), 1 / vec3.squaredLength(sum));
  vec3.add(contact.point, contact.point, shift);
  vec3.normalize(contact.normal, sum);
}
