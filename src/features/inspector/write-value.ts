/** Values as a level would write them. */
import type { AnyField, EntityRef, World } from '../../ecs';
import { isInDegrees } from '../../ecs/values';
import { toEuler } from '../../math/rotation';
import { degrees } from '../../math/scalar';
import { vec3 } from '../../math/vector';

/** A double has nearly 16, and the last one would show 30° as 29.999999999999996°. */
const DIGITS = 15;

/** Empty for a value that is not set. */
export function writeValue(value: unknown, field: AnyField, world: World): string {
  if (value === undefined) return '';

  switch (field.kind) {
    case 'number':
    case 'integer':
      return writeNumbers([value as number], isInDegrees(field));
    case 'range':
    case 'vector':
      return writeNumbers(value as number[], isInDegrees(field));
    case 'rotation':
      return writeNumbers(toEuler(vec3.create(), value as number[]), true);
    case 'color':
      return `#${Array.from(value as number[], hexByte).join('')}`;
    case 'keys':
    case 'words':
    case 'references':
      return (value as string[]).join(' ');
    case 'entity':
      return typeof value === 'string' ? value : nameOf(world, value as EntityRef);
    default:
      return String(value);
  }
}

function writeNumbers(numbers: ArrayLike<number>, asDegrees: boolean): string {
  const shown = Array.from(numbers, (number) => (asDegrees ? degrees(number) : number));
  return shown.map((number) => Number(number.toPrecision(DIGITS))).join(' ');
}

function hexByte(fraction: number): string {
  return Math.round(255 * Math.min(fraction, 1))
    .toString(16)
    .padStart(2, '0');
}

/** An entity with no name goes by its id, as in the inspector's list. */
function nameOf(world: World, ref: EntityRef): string {
  const entity = world.resolve(ref);
  return entity === undefined ? '' : (world.nameOf(entity) ?? `#${entity}`);
}
