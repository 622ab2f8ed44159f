/** Finds where a level uses names: in attributes, in lists, and in expressions and `${…}`. */
import type { AnyField } from '../../../ecs/fields';
import { compileExpression, compileTarget, compileTemplate } from '../../../level/expressions/link';
import { Mistake } from '../../../level/expressions/parse';
import type { Scope } from '../../../level/expressions/term';
import type { Attribute, LevelElement } from './element';

export interface Use {
  readonly element: LevelElement;
  readonly attribute: Attribute;
  /** What it may be the name of, such as `Entity` and `Group`. */
  readonly kinds: readonly string[];
  readonly name: string;
  /** In the attribute's value. In an expression they take in the quotes, if it has any. */
  readonly from: number;
  readonly to: number;
  readonly form: 'whole' | 'list' | 'expression';
}

/** A name that an element declares. */
export interface Declared {
  readonly element: LevelElement;
  readonly key: string;
  readonly kind: string;
  readonly name: string;
}

export function namesDeclaredBy(element: LevelElement): Declared[] {
  return Object.entries<AnyField>(element.rule?.fields ?? {}).flatMap(([key, field]) => {
    const name = field.kind === 'name' && element.attribute(key)?.value;
    return name ? { element, key, kind: field.of, name } : [];
  });
}

/** `onMistake` is told of an expression that could be read only in part. */
export function usesIn(element: LevelElement, onMistake?: (attribute: Attribute) => void): Use[] {
  const uses: Use[] = [];
  for (const attribute of element.attributes) {
    const { key, field } = element.rule?.attributes.get(attribute.name.toLowerCase()) ?? {};
    const { value } = attribute;
    const add = (
      form: Use['form'],
      of: string,
      name: string,
      from = 0,
      to = from + name.length,
    ): void =>
      void uses.push({ element, attribute, kinds: of.split(' or '), name, from, to, form });

    if (field?.kind === 'entity') add('whole', 'Entity', value);
    if (field?.kind === 'reference') add('whole', field.of, value);
    if (field?.kind === 'references') {
      for (const { 0: name, index } of value.matchAll(/\S+/g)) add('list', field.of, name, index);
    }
    // Anybody may speak, so the loader takes this for text; a `<Speaker>` only adds a portrait.
    if (key === 'speaker') add('whole', 'Speaker', value);
    if (field?.kind !== 'expression' && field?.kind !== 'template') continue;

    const scope = scopeOf(element, (kind, name, from) => {
      const quoted = /^(["'])(?:\\.|(?!\1)[^])*\1/.exec(value.slice(from))?.[0];
      add('expression', kind, name, from, from + (quoted ?? name).length);
    });
    try {
      compileField(element, value, field, scope);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      onMistake?.(attribute);
    }
  }
  return uses;
}

/** The compiler decides what each name stands for, so it is asked. */
function compileField(element: LevelElement, text: string, field: AnyField, scope: Scope): void {
  if (field.kind !== 'expression') return void compileTemplate(text, scope);
  const target = field.assignedTo && element.attribute(field.assignedTo)?.value;
  const isEntity = target
    ? compileTarget(
        target,
        scopeOf(element, () => {}),
      ).type === 'entity'
    : field.type === 'entity';
  compileExpression(text, isEntity ? 'entity' : 'any', scope);
}

function scopeOf(element: LevelElement, noteUse: Scope['noteUse']): Scope {
  const { level } = element.file;
  const rule = [element, ...element.ancestors].find((each) => each.attribute('event'));
  return {
    variables: new Map(Array.from(level.declared('Variable').keys(), (name) => [name, 'any'])),
    parts: level.declarations.filter((each) => each.type !== 'element'),
    event: rule?.attribute('event')!.value,
    isLeftHanded: false,
    isForView: false,
    namesOf: (kind) => level.declared(kind).keys(),
    has: (kind, name) => level.declared(kind).has(name),
    noteUse,
    expectPart: () => {},
    placeAt: () => element.file.placeAt(element.start),
  };
}
