/** Adds new elements. */
import { misplacedTag } from '../../../level/read/grammar';
import type { LevelElement } from '../text/element';
import { formatAttribute, quoteNear, type Values } from './attributes';
import { GestureError, type Edit } from './edit';
import { indentUnit, insertBlocks, lineEndNear, type Slot } from './layout';

export interface NewElement {
  readonly tag: string;
  /** In the level's units and the file's own axes. To place it in the world, use `setWorldPoses`. */
  readonly attributes?: Values;
  readonly children?: readonly NewElement[];
}

/** Writes it with the indentation, quotes and line ends of its neighbours. */
export function insertElement(edit: Edit, slot: Slot, added: NewElement): LevelElement {
  edit.flush();
  const { parent } = slot;
  const { file } = parent;
  checkHolds(parent, added.tag);
  checkHasRoom(parent, added.tag);
  const neighbor = slot.after ?? slot.before ?? parent.children.at(-1) ?? parent;
  const style = {
    quote: quoteNear(neighbor),
    unit: indentUnit(file),
    closer: file.text.startsWith(' />', neighbor.contentEnd - 1) ? ' />' : '/>',
  };
  const text = linesOf(added, style).join(lineEndNear(file, neighbor.end));
  const from = insertBlocks(edit, slot, [{ text, indent: '' }]);
  edit.flush();
  return parent.children.find(({ start }) => start >= from)!;
}

export function checkHolds(parent: LevelElement, tag: string): void {
  const rule = parent.file.level.grammar.find(tag);
  if (!parent.exists) throw new GestureError(`That <${parent.tag}> has been deleted.`);
  if (!rule || !parent.rule) throw new GestureError(`<${rule ? parent.tag : tag}> is unknown.`);
  if (!parent.rule.children.has(rule))
    throw new GestureError(`${misplacedTag(rule, parent.rule)}.`);
}

/** For a tag that may stand only once. The files of a level share their `<level>`. */
export function hasRoom(parent: LevelElement, tag: string): boolean {
  const { level, root } = parent.file;
  const rule = level.grammar.find(tag);
  const holders = parent === root ? level.files.map((file) => file.root) : [parent];
  return (
    !rule?.once || !holders.some((each) => each?.children.some((child) => child.rule === rule))
  );
}

export function checkHasRoom(parent: LevelElement, tag: string): void {
  if (!hasRoom(parent, tag)) throw new GestureError(`<${parent.tag}> takes only one <${tag}>.`);
}

function linesOf(
  { tag, attributes = {}, children = [] }: NewElement,
  style: Record<'quote' | 'unit' | 'closer', string>,
): string[] {
  const written = Object.entries(attributes).flatMap(([name, value]) =>
    value === undefined ? [] : formatAttribute(name, value, style.quote),
  );
  const opening = `<${[tag, ...written].join(' ')}`;
  if (children.length === 0) return [opening + style.closer];
  const inner = children.flatMap((child) => linesOf(child, style));
  return [`${opening}>`, ...inner.map((line) => style.unit + line), `</${tag}>`];
}
