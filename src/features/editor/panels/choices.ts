/** What may be written for a field, for the boxes and the text pane to offer. */
import { dirname, relative } from 'pathe';
import { CONTROL_WORDS } from '../../../ecs/controls';
import type { AnyField } from '../../../ecs/fields';
import { registry } from '../../../ecs/registry';
import { FUNCTIONS } from '../../../level/expressions/functions';
import { Include, Mesh } from '../../../level/elements';
import type { LevelElement } from '../text/element';
import type { PanelHost } from './host';

export function isModel(name: string): boolean {
  return /\.(?:glb|gltf)$/i.test(name);
}

export function choicesFor(
  { session, disk }: PanelHost,
  element: LevelElement,
  key: string,
): string[] {
  const { declaration, fields } = element.rule!;
  const field: AnyField = fields[key];
  const namesOf = (kind: string): string[] => [...session.text.declared(kind).keys()];
  if (declaration === Include || (declaration.type === 'element' && declaration.leadsTo === key)) {
    const others = disk.listing.levels.filter((path) => path !== element.file.path);
    return others.map((path) => relative(dirname(element.file.path), path));
  }

  switch (field.kind) {
    case 'choice':
      return [...field.options];
    case 'flag':
      return ['true', 'false'];
    case 'keys':
      return [...CONTROL_WORDS];
    case 'entity':
      return namesOf('Entity');
    case 'reference':
    case 'references':
      if (field.of !== 'event') return namesOf(field.of);
      return [...new Set(Array.from(registry.events.values(), ({ name }) => name))].sort();
    case 'expression':
      return [...namesOf('Variable or Entity'), ...FUNCTIONS.keys(), 'count'];
    case 'file':
      return disk.listing.assets.filter(
        (name) => isModel(name) === (declaration === Mesh && key === 'file'),
      );
    default:
      return [];
  }
}

export function isList(field: AnyField): boolean {
  return field.kind === 'references' || field.kind === 'keys';
}

/** As a level would write it. */
export function defaultText(field: AnyField): string {
  const value = field.optional ? undefined : field.default;
  return typeof value === 'object'
    ? Array.from(value as ArrayLike<unknown>).join(' ')
    : String(value ?? '');
}
