/** Changes a name together with its uses. */
import type { LevelElement } from '../text/element';
import type { LevelText } from '../text/level-text';
import { usesIn, type Use } from '../text/uses';
import { setAttributes, spliceValue } from './attributes';
import { GestureError, type Edit } from './edit';

/** `key` is the attribute that declares the name. An empty name takes away one that nothing uses. */
export function rename(edit: Edit, element: LevelElement, wanted: string, key = 'name'): void {
  edit.flush();
  const field = element.rule?.fields[key];
  const [old, name] = [element.attribute(key)?.value, wanted.trim().replace(/\s/g, ' ')];
  if (field?.kind !== 'name') throw new GestureError(`<${element.tag}> declares no name.`);
  if (name === (old ?? '')) return;

  const { text } = edit;
  const kind = field.of;
  if (text.declared(kind).has(name)) throw new GestureError(`The ${kind} name "${name}" is taken.`);
  // Of two that have one name, the first keeps the uses.
  const ownsName = old !== undefined && text.declared(kind).get(old) === element;
  const isRenamed = (use: Use): boolean => ownsName && use.name === old && use.kinds.includes(kind);
  const before = allUses(text, ownsName ? old : undefined);
  const renamed = before.filter(isRenamed);
  for (const use of renamed) checkFits(use, kind, name);
  const expected = before.map((use) => meaningOf(use, isRenamed(use) ? name : use.name));

  setAttributes(edit, element, { [key]: name || undefined });
  for (const use of renamed) rewriteUse(edit, use, name);
  edit.flush();

  // In an expression the new name may hide another, or be hidden by it.
  const after = allUses(text).map((use) => meaningOf(use, use.name));
  const changed = ownsName ? firstDifference(expected, after) : undefined;
  if (changed) throw new GestureError(`"${name}" would change what ${changed} means.`);
}

export function rewriteUse(edit: Edit, use: Use, name: string): void {
  const { element, attribute, from, to, form } = use;
  const quote = /["']/.exec(attribute.value[from])?.[0];
  const needsQuotes = form === 'expression' && (quote !== undefined || !isWord(name));
  const mark = quote ?? "'";
  const insert = needsQuotes ? mark + name.replace(/["'\\]/g, '\\$&') + mark : name;
  spliceValue(edit, element, attribute, [{ from, to, insert }]);
}

/** Gives names that nothing of their kind has: after `g9` comes `g10`, and after `ship`, `ship2`. */
export function namer(text: LevelText): (kind: string, like: string) => string {
  const given = new Set<string>();
  const counts = new Map<string, number>();
  return (kind, like) => {
    const stem = like.replace(/\d+$/, '');
    const isTaken = (name: string): boolean =>
      text.declared(kind).has(name) || given.has(`${kind} ${name}`);
    let count = Math.max(
      Number(like.slice(stem.length, stem.length + 9)) || 1,
      counts.get(`${kind} ${stem}`) ?? 0,
    );
    let name = like;
    while (isTaken(name)) name = stem + ++count;
    counts.set(`${kind} ${stem}`, count);
    given.add(`${kind} ${name}`);
    return name;
  };
}

export function describeUse({ element, attribute }: Pick<Use, 'element' | 'attribute'>): string {
  const { file, line } = element.file.placeAt(attribute.start);
  return `${attribute.name} on line ${line} of ${file}`;
}

/** Refuses if a mistake in an expression may hide a use of `name`. */
function allUses(text: LevelText, name?: string): Use[] {
  return text.elements.flatMap((element) =>
    usesIn(element, (attribute) => {
      if (!name || !attribute.value.includes(name)) return;
      throw new GestureError(`First mend ${describeUse({ element, attribute })}.`);
    }),
  );
}

function checkFits(use: Use, kind: string, name: string): void {
  const refuse = (reason: string): never => {
    throw new GestureError(`${reason}: see ${describeUse(use)}.`);
  };
  if (name === '') refuse('The name is in use');
  if (use.form === 'list' && /\s/.test(name)) refuse('A name in a list cannot have a space');
  if (kind === 'Variable' && !isWord(name)) refuse('A variable is named by one word');
  for (const other of use.kinds.filter((each) => each !== kind)) {
    const shared = [use.name, name].find((each) =>
      use.element.file.level.declared(other).has(each),
    );
    if (shared) refuse(`"${shared}" could also mean the ${other}`);
  }
}

/** One that an expression can have without quotes. */
function isWord(name: string): boolean {
  const isReserved = /^(?:and|or|not|true|false|event|null|this)$/i.test(name);
  return !isReserved && /^[\p{L}_][\p{L}\p{M}\d_]*(?:-[\p{L}\p{M}\d_]+)*$/u.test(name);
}

interface Meaning {
  readonly where: string;
  readonly meant: string;
}

function meaningOf(use: Use, name: string): Meaning {
  return { where: describeUse(use), meant: `${use.kinds} ${name}` };
}

function firstDifference(a: readonly Meaning[], b: readonly Meaning[]): string | undefined {
  const longer = a.length > b.length ? a : b;
  return longer.find((_, index) => a[index]?.meant !== b[index]?.meant)?.where;
}
