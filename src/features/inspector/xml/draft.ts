import type { ElementNode, Fields, World } from '../../../ecs';
import { isList } from '../../../ecs/component';
import type { Editor } from '../editor';
import type { Part } from '../parts';
import { writeValue } from '../write-value';

export type Texts = Readonly<Record<string, string>>;

/** An element to be written. Of its `texts`, those that are among its `fields` become attributes. */
export interface Draft {
  readonly tag: string;
  readonly fields: Fields;
  readonly texts: Texts;
  readonly children: readonly Draft[];
}

/** As it is now, with any edits that wait for the next tick. */
export function draftPart(editor: Editor, part: Part): Draft {
  const { declaration, fields, rows } = part;
  const texts = Object.fromEntries(Object.keys(fields).map((key) => [key, editor.read(part, key)]));
  const children = rows.map((row) => draftPart(editor, row));
  return { tag: declaration.tag, fields, texts, children };
}

/** As the level wrote it. */
export function draftNode(world: World, { declaration, values, children }: ElementNode): Draft {
  const isRow = declaration.type === 'component' && isList(declaration);
  const { fields } = isRow ? declaration.row : declaration;
  return {
    tag: declaration.tag,
    fields,
    texts: writeValues(world, fields, values),
    children: children.map((child) => draftNode(world, child)),
  };
}

export function writeValues(world: World, fields: Fields, values: Record<string, unknown>): Texts {
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, writeValue(values[key], field, world)]),
  );
}
