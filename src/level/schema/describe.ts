/** A field in words, for the schema and the reference page alike. */
import type { AnyField } from '../../ecs/fields';
import { isRequired } from '../../ecs/values';

const KIND_NAMES: Record<AnyField['kind'], string> = {
  number: 'number',
  integer: 'whole number',
  range: 'range',
  flag: 'true or false',
  choice: 'one of',
  vector: 'vector',
  rotation: 'three angles in deg',
  color: 'colour',
  text: 'text',
  words: 'words',
  file: 'file',
  keys: 'keys',
  name: 'new name',
  reference: 'name',
  references: 'names',
  entity: 'Entity name',
};

/** Such as `number in kg, above 0`. */
export function describeValue(field: AnyField): string {
  const kind = KIND_NAMES[field.kind];
  if (field.kind === 'choice') return `${kind} ${field.options.join(', ')}`;
  if (field.kind === 'reference' || field.kind === 'references') return `${field.of} ${kind}`;

  const { unit, min, max, above } = field as AnyField & { kind: 'number' };
  const parts = [
    unit ? `${kind} in ${unit}` : kind,
    above !== undefined && `above ${above}`,
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** As a level would write it; or `required`, or `none`. */
export function describeDefault(field: AnyField): string {
  if (isRequired(field)) return 'required';
  return field.optional ? 'none' : [field.default].flat().join(' ') || 'none';
}
