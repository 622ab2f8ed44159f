/** Puts things where they should be in the world, by writing the few numbers that it takes. */
import { fromEuler, toEuler, turnBetween } from '../../../math/rotation';
import { degrees, radians } from '../../../math/scalar';
import { quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from '../../../math/vector';
import type { LevelElement } from '../text/element';
import { axesOf, hasScale, nodePoseOf, toLocal, worldPoseOf, type Axes } from '../text/poses';
import { inOtherHand, isVector, numberOf, partsOf } from '../text/values';
import { setAttributes, type Value } from './attributes';
import type { Edit } from './edit';

/** In world axes, right-handed. What is left out, or what the element cannot have, is not written. */
export interface WorldPose extends Partial<Axes> {
  readonly element: LevelElement;
}

/** Millimetres, and thousandths of a degree. */
const DECIMALS = 3;
const SCALE_DIGITS = 5;

/** Each ends up at its pose, even if another of them holds it or is its `mark`. */
export function setWorldPoses(edit: Edit, poses: readonly WorldPose[]): void {
  const depthOf = ({ element }: WorldPose): number =>
    element.rule?.fields.mark ? Infinity : element.ancestors.length;
  const depths = [...new Set(poses.map(depthOf))].sort((a, b) => a - b);
  for (const depth of depths) {
    edit.flush();
    for (const pose of poses) if (depthOf(pose) === depth) setWorldPose(edit, pose);
  }
}

/** For a point such as a joint's `anchorA`. Give `axes` for one in a prefab, as seen on a copy. */
export function setWorldPoint(
  edit: Edit,
  element: LevelElement,
  key: string,
  point: ReadonlyVec3,
  axes?: Axes,
): void {
  edit.flush();
  setAttributes(edit, element, { [key]: pointParts(element, key, point, axes) });
}

function setWorldPose(edit: Edit, { element, position, rotation, scale }: WorldPose): void {
  const axes = axesOf(element, 'position');
  const fields = element.rule?.fields ?? {};
  const values: Record<string, Value> = {};

  // Once a model's node is placed at all, its file no longer says where it stands.
  if (nodePoseOf(element) && (position || rotation)) {
    const now = worldPoseOf(element);
    rotation ??= now.rotation;
    values.position = pointParts(element, 'position', position ?? now.position, axes).map(String);
  } else if (position && isVector(fields.position)) {
    values.position = pointParts(element, 'position', position, axes);
  }
  if (rotation && isVector(fields.rotation)) {
    const local = quat.conjugate(quat.create(), axes.rotation);
    values.rotation = anglesOf(element, quat.multiply(local, local, rotation));
  }
  if (scale !== undefined && hasScale(element)) {
    const [old, wanted] = [numberOf(element, 'scale')!, scale / axes.scale];
    const isSame = Math.abs(wanted / old - 1) < 10 ** -SCALE_DIGITS;
    if (!isSame) values.scale = Number(wanted.toPrecision(SCALE_DIGITS));
  }
  setAttributes(edit, element, values);
}

function pointParts(
  element: LevelElement,
  key: string,
  point: ReadonlyVec3,
  axes = axesOf(element, key),
): number[] {
  // Inside a large parent, a millimetre of the world takes more decimals.
  const decimals = DECIMALS + Math.max(0, Math.floor(Math.log10(axes.scale)));
  const old = partsOf(element, key);
  const parts = inOtherHand(element, key, toLocal(axes, point));
  return parts.map((part, axis) => roundNear(part, old[axis], decimals));
}

/** The old number if the new one rounds to no better. */
function roundNear(value: number, old: number, decimals: number): number {
  const isSame = Math.abs(value - old) <= 0.5 * 10 ** -decimals;
  return isSame ? old : Number(value.toFixed(decimals));
}

/** Of the many angles that give a rotation, those nearest to what is written: `0 120 0`, not `180 60 180`. */
function anglesOf(element: LevelElement, rotation: ReadonlyQuat): number[] {
  const old = inOtherHand(element, 'rotation', partsOf(element, 'rotation'));
  const [x, y, z] = Array.from(toEuler(vec3.create(), rotation), degrees);
  // At a yaw of ±90° only x ∓ z counts, so either can stay as it is.
  const sign = Math.sign(y);
  const combined = x - sign * z;
  const candidates = [
    [x, y, z],
    [x + 180, 180 - y, z + 180],
    [old[0], y, sign * (old[0] - combined)],
    [combined + sign * old[2], y, old[2]],
  ];

  const costOf = (angles: number[]): number =>
    angles.reduce((sum, angle, axis) => sum + Math.abs(wrap(angle - old[axis])), 0);
  const [best] = candidates
    .filter((angles, index) => index === 0 || isSameRotation(angles, rotation))
    .sort((a, b) => costOf(a) - costOf(b));
  const rounded = best.map((angle, axis) => {
    const nearOld = roundNear(old[axis] + wrap(angle - old[axis]), old[axis], DECIMALS);
    return nearOld === old[axis] ? nearOld : Number(wrap(angle).toFixed(DECIMALS));
  });
  return inOtherHand(element, 'rotation', rounded);
}

function isSameRotation(angles: readonly number[], rotation: ReadonlyQuat): boolean {
  const given = fromEuler(quat.create(), angles.map(radians));
  return degrees(vec3.length(turnBetween(vec3.create(), given, rotation))) < 10 ** -DECIMALS / 2;
}

/** To within half a turn of 0. */
function wrap(angle: number): number {
  return angle - 360 * Math.ceil((angle - 180.0005) / 360);
}
