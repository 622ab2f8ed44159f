/** Finds the mistakes in declarations that the type checker cannot see, or was not asked about. */
import { isList } from '../../ecs/component';
import type { Declaration } from '../../ecs/element';
import type { AnyField, Fields } from '../../ecs/fields';
import { defaultValue, isRequired } from '../../ecs/values';
import { CORE_ELEMENTS } from '../elements';
import { causeOf } from '../wording';
import { listsOf } from './grammar';
import { readValue } from './values';

const XML_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;

/** Takes the file or feature of each declaration, and throws an error that names the one at fault. */
export function checkDeclarations(exported: ReadonlyMap<Declaration, string>): void {
  const origins = new Map([
    ...CORE_ELEMENTS.map((each) => [each, 'the engine'] as const),
    ...exported,
  ]);
  // A controller's lists have tags too, exported or not.
  for (const [declaration, origin] of exported) {
    for (const list of listsOf(declaration)) if (!origins.has(list)) origins.set(list, origin);
  }

  const originsByTag = new Map<string, string>();
  for (const [declaration, origin] of origins) {
    within(origin, () => checkDeclaration(declaration));
    for (const scope of scopesOf(declaration)) {
      const key = `${scope} ${declaration.tag.toLowerCase()}`;
      const rival = originsByTag.get(key);
      if (rival) throw new Error(`${rival} and ${origin} both declare the tag ${declaration.tag}`);
      originsByTag.set(key, origin);
    }
  }
}

/** An element may share its tag with a component that levels cannot write, as `<Joint>` does. */
function scopesOf(declaration: Declaration): string[] {
  if (declaration.type === 'element') return ['level'];
  const isHidden =
    declaration.type === 'component' && !declaration.authored && !isList(declaration);
  return isHidden ? ['world'] : ['level', 'world'];
}

function checkDeclaration(declaration: Declaration): void {
  const { tag, type } = declaration;
  if (!XML_NAME.test(tag ?? '')) throw new Error(`"${tag}" cannot be a tag; write one word`);
  if (type === 'controller' && typeof declaration.update !== 'function') {
    throw new Error(`${tag} needs an update function`);
  }

  const holder = type === 'component' && isList(declaration) ? declaration.row : declaration;
  const state: Fields = 'state' in holder ? (holder.state as Fields) : {};
  const lists = type === 'controller' ? Object.keys(declaration.lists) : [];
  // Every controller has the attribute `name`, which its entities call it by.
  const taken = new Set(type === 'controller' ? ['name', ...lists] : []);

  for (const [key, field] of [...Object.entries(holder.fields), ...Object.entries(state)]) {
    within(`the field ${key} of ${tag}`, () => {
      if (taken.has(key.toLowerCase())) throw new Error('the name is taken; choose another');
      taken.add(key.toLowerCase());
      checkField(field);
      const needsScope = field.kind === 'expression' || field.kind === 'template';
      if (needsScope && (type !== 'element' || state[key] === field)) {
        throw new Error(
          `only an attribute of a goal, an action or another element can be of the kind ${field.kind}`,
        );
      }
      if (type !== 'component' && state[key] === field && isRequired(field)) {
        throw new Error('state needs a default to start from');
      }
    });
  }
}

function checkField(field: AnyField): void {
  if (!field?.kind) throw new Error("expected a field, such as number({ doc: '…' })");
  // An infinite default stands for "no limit", which a level says by leaving the attribute out.
  if (field.default === undefined || field.optional || isInfinite(field.default)) return;
  within('its default is wrong', () => {
    readValue([field.default].flat().join(' '), field, { isLeftHanded: false, codeType: 'key' });
    defaultValue(field);
  });
}

function within(subject: string, check: () => void): void {
  try {
    check();
  } catch (error) {
    throw new Error(`${subject}: ${causeOf(error)}`, { cause: error });
  }
}

function isInfinite(value: unknown): boolean {
  return value === Infinity || value === -Infinity;
}
