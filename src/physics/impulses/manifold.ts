/** Faces, edges and legs touch at many points at once, which must share the impulse. */
import { fromAxisAngle, rotate } from '../../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Pair } from '../contact-graph';
import { Proximity } from '../geometry/convex';
import { Measurement } from '../narrow-phase/measurement';
import { inverseMassAt, pushAt, slipAt } from './impulse';

/** Enough to find every corner of a rectangle or a hexagon. */
const TILTS = 8;
/** A point whose normal is further off than this cosine belongs to some other contact. */
const SAME_SIDE = 0.99;
/** Sharing out ends when a round changes the impulses by less than this share of their sum. */
const SETTLED = 1e-8;
const MAX_ROUNDS = 200;
/** Impulses that cancel to less than this share have no common direction. */
const WEDGED = 0.1;

/** One point of a manifold. Its normal leads from the measurement's `a` to its `b`. */
export interface ManifoldPoint {
  readonly pair: Pair;
  readonly point: vec3;
  readonly normal: vec3;
  /** Of the impulse. */
  share: number;
}

const trial = new Measurement();
const axis = vec3.create();
const turn = quat.create();
const offset = vec3.create();

/** Moves the contact to where one impulse does what those all over its manifold would do. */
export function centerOnManifold(measured: Measurement): ManifoldPoint[] {
  // Bodies that start in touch have no blow to share, and may be thousands.
  if (measured.pair.surfaceSpeed(measured.a, measured.b) === 0) return [];
  const manifold = findManifold(measured);
  if (manifold.length === 0) return manifold;

  const total = shareOutImpulse(measured, manifold);
  if (!(total > 0)) return [];

  for (const each of manifold) {
    pushAt(measured, each.point, each.normal, -each.share);
    each.share /= total;
  }
  moveToResultant(measured, manifold);
  return manifold;
}

/** Finds and applies the impulses that stop every point from closing, and gives their sum. */
function shareOutImpulse(measured: Measurement, manifold: readonly ManifoldPoint[]): number {
  const inverseMasses = manifold.map(({ point, normal }) => inverseMassAt(measured, point, normal));
  let total = 0;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    let change = 0;
    for (let index = 0; index < manifold.length; index++) {
      const { point, normal, share } = manifold[index];
      const closing = vec3.dot(slipAt(measured, point), normal);
      const extra = Math.max(closing / inverseMasses[index], -share);
      pushAt(measured, point, normal, extra);
      manifold[index].share += extra;
      total += extra;
      change += Math.abs(extra);
    }
    if (change <= SETTLED * total) break;
  }
  return total;
}

/** Puts the contact on the line along which the points' impulses act as one. */
function moveToResultant({ contact }: Measurement, manifold: readonly ManifoldPoint[]): void {
  const [sum, shift, moment] = [vec3.create(), vec3.create(), vec3.create()];
  for (const { point, normal, share } of manifold) {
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

/** Gives none for a contact that can only be a single point. */
function findManifold({ pair, time, isPointlike, touchCount }: Measurement): ManifoldPoint[] {
  const isJoined = isRigid(pair) && (pair.a.offset || pair.b.offset);
  if (!isJoined) return isPointlike && touchCount <= 1 ? [] : manifoldOf(pair, time);

  return pairsBetweenSolverBodies(pair).flatMap((each) => {
    const found = manifoldOf(each, time);
    if (each.a.solverBody !== pair.a.solverBody)
      found.forEach(({ normal }) => vec3.negate(normal, normal));
    return found;
  });
}

/** A moving part strikes at a speed of its own, so it shares no blow with the rest of its whole. */
function isRigid({ kind, hasMovingPart }: Pair): boolean {
  return kind === 'physical' && !hasMovingPart;
}

function pairsBetweenSolverBodies({ a, b }: Pair): Pair[] {
  return a.solverBody.fixtures.flatMap((fixture) =>
    fixture.pairs.filter(
      (pair) => isRigid(pair) && pair.other(fixture).solverBody === b.solverBody,
    ),
  );
}

function manifoldOf(pair: Pair, time: number): ManifoldPoint[] {
  const manifold: ManifoldPoint[] = [];
  const add = (point: ReadonlyVec3, normal: ReadonlyVec3): void => {
    if (manifold.some((known) => vec3.distance(known.point, point) < pair.partingGap / 2)) return;
    manifold.push({ pair, point: vec3.clone(point), normal: vec3.clone(normal), share: 0 });
  };

  trial.setTime(pair, time);
  const { contact, isPointlike, distance } = trial.measureShapes(({ point, normal }) =>
    add(point, normal),
  );
  // A lasting contact may be struck across a small gap.
  if (distance > (pair.isSolved ? pair.partingGap : 2 * pair.tolerance)) return [];
  add(contact.point, contact.normal);
  if (isPointlike) return manifold;

  const first = new Proximity().copy(contact);
  for (const corner of tiltedCorners(pair, time, first)) add(corner, first.normal);
  return manifold;
}

/** Tilts the smaller body a little, each way in turn: what is then nearest is a corner. */
function tiltedCorners(pair: Pair, time: number, { point, normal }: Proximity): vec3[] {
  const lift = pair.partingGap / 2;
  const isALifted = pair.a.boundingRadius < pair.b.boundingRadius;
  const lifted = isALifted ? trial.a : trial.b;
  const corners: vec3[] = [];

  // Any start will do that is not square with the manifold.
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
    if (Math.abs(vec3.dot(found.normal, normal)) > SAME_SIDE) corners.push(vec3.clone(corner));
  }
  return corners;
}
