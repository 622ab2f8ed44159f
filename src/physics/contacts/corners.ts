/** Finds the points at which two movers touch. */
import { fromAxisAngle, rotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { Proximity } from '../geometry/solid';
import { Encounter } from './encounter';
import type { Pair } from './pair';

/** Enough to find every corner of a rectangle or a hexagon. */
const TILTS = 8;
/** A corner whose normal is further off than this cosine belongs to some other contact. */
const SAME_SIDE = 0.99;

/** One point of a patch. Its normal leads from the encounter's `a` to its `b`. */
export interface Corner {
  readonly pair: Pair;
  readonly point: vec3;
  readonly normal: vec3;
  /** Of the impulse. */
  share: number;
}

const trial = new Encounter();
const axis = vec3.create();
const turn = quat.create();
const offset = vec3.create();

/** Gives none for a contact that can only be a single point. */
export function findCorners({ pair, time, isPointlike, touchCount }: Encounter): Corner[] {
  const isJoined = pair.kind === 'physical' && (pair.a.offset || pair.b.offset);
  if (!isJoined) return isPointlike && touchCount <= 1 ? [] : cornersOf(pair, time);

  return pairsBetweenMovers(pair).flatMap((each) => {
    const found = cornersOf(each, time);
    if (each.a.mover !== pair.a.mover) found.forEach(({ normal }) => vec3.negate(normal, normal));
    return found;
  });
}

function pairsBetweenMovers({ a, b }: Pair): Pair[] {
  return a.mover.parts.flatMap((part) =>
    part.pairs.filter((pair) => pair.kind === 'physical' && pair.other(part).mover === b.mover),
  );
}

function cornersOf(pair: Pair, time: number): Corner[] {
  const corners: Corner[] = [];
  const add = (point: ReadonlyVec3, normal: ReadonlyVec3): void => {
    const isKnown = corners.some(
      (known) => vec3.distance(known.point, point) < pair.partingGap / 2,
    );
    if (!isKnown)
      corners.push({ pair, point: vec3.clone(point), normal: vec3.clone(normal), share: 0 });
  };

  trial.setTime(pair, time);
  const { contact, isPointlike, distance } = trial.measureShapes(({ point, normal }) =>
    add(point, normal),
  );
  // A lasting contact may be struck across a small gap.
  if (distance > (pair.isHeld ? pair.partingGap : 2 * pair.tolerance)) return [];
  add(contact.point, contact.normal);
  if (isPointlike) return corners;

  const { point, normal } = new Proximity().copy(contact);
  for (const corner of tiltedCorners(pair, time, point, normal)) add(corner, normal);
  return corners;
}

/** Tilts the smaller body a little, each way in turn: what is then nearest is a corner of a face. */
function tiltedCorners(
  pair: Pair,
  time: number,
  point: ReadonlyVec3,
  normal: ReadonlyVec3,
): vec3[] {
  const lift = pair.partingGap / 2;
  const isALifted = pair.a.reach < pair.b.reach;
  const lifted = isALifted ? trial.a : trial.b;
  const corners: vec3[] = [];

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
    if (Math.abs(vec3.dot(found.normal, normal)) > SAME_SIDE) corners.push(vec3.clone(corner));
  }
  return corners;
}
