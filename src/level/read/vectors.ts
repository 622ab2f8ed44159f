/** Vectors and rotations, whole or part by part, in either handedness. */
import type { AnyField } from '../../ecs/fields';
import { isInDegrees } from '../../ecs/values';
import { fromEuler } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { quat, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { quote } from '../wording';
import { BadValue } from './bad-value';
import { readNumber, splitNumbers } from './numbers';

export type VectorField = AnyField & { kind: 'vector' | 'rotation' };

/** The axes that change sign between left-handed and right-handed numbers. */
const MIRRORED_AXES = { polar: [2], axial: [0, 1], none: [] as number[] };

/** Many angles give one rotation, so `rotation.x` can only replace one of those that were written. */
const writtenAngles = new WeakMap<object, ReadonlyVec3>();

export function readVector(text: string, field: VectorField, isLeftHanded: boolean): unknown {
  const parts = splitNumbers(text, 3);
  if (!parts) throw new BadValue(`expected three numbers, such as "1 0 0", not ${quote(text)}`);
  return toValue(
    parts.map((part, axis) => readPart(part, field, axis, isLeftHanded)),
    field,
  );
}

/** In radians if it is an angle, and right-handed. */
export function readPart(
  text: string,
  field: VectorField,
  axis: number,
  isLeftHanded: boolean,
): number {
  const value = inCodeUnits(readNumber(text, field), field);
  const mirror = field.kind === 'rotation' ? 'axial' : (field.mirror ?? 'polar');
  // Subtracting from 0 leaves no negative zero, which would change the hash.
  return isLeftHanded && MIRRORED_AXES[mirror].includes(axis) ? 0 - value : value;
}

/** A copy of a vector or rotation with one part changed. */
export function withPart(old: unknown, field: VectorField, axis: number, part: number): unknown {
  const known = field.kind === 'rotation' ? writtenAngles.get(old as object) : old;
  const fallback = Array.from(field.default ?? ZERO, (value) => inCodeUnits(value, field));
  return toValue([...((known as ReadonlyVec3) ?? fallback)].with(axis, part), field);
}

export function inCodeUnits(value: number, field: AnyField): number {
  return field.kind === 'rotation' || isInDegrees(field) ? radians(value) : value;
}

function toValue(parts: number[], field: VectorField): unknown {
  if (field.kind === 'vector') return parts;
  const rotation = fromEuler(quat.create(), parts);
  writtenAngles.set(rotation, parts);
  return rotation;
}
