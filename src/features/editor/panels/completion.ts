/** Completes tags, attributes and values from the game's declarations and the level's names. */
import type { Completion, CompletionResult } from '@codemirror/autocomplete';
import { insertCompletionText, startCompletion } from '@codemirror/autocomplete';
import type { LevelElement } from '../text/element';
import type { LevelFile } from '../text/file';
import { attributesFor } from '../text/values';
import { choicesFor, defaultText, isList } from './choices';
import type { PanelHost } from './host';

const IN_TAG = /^<([\w.-]*)$/;
const ATTRIBUTES = String.raw`^<[^\s/>]+(?:\s+[^\s=/>]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s+`;
const IN_NAME = new RegExp(String.raw`${ATTRIBUTES}([\w.]*)$`);
const IN_VALUE = new RegExp(String.raw`${ATTRIBUTES}([\w.]+)\s*=\s*(?:"([^"]*)|'([^']*))$`);

/** `typed` is how many of the characters before the offset the options replace. */
export function completionsAt(
  host: PanelHost,
  file: LevelFile,
  offset: number,
): { typed: number; options: CompletionResult['options'] } | undefined {
  const start = file.text.lastIndexOf('<', offset - 1);
  const element = file.elementAt(start);
  if (element?.start !== start) return undefined;
  const before = file.text.slice(start, offset);

  const [, tag] = IN_TAG.exec(before) ?? [];
  if (tag !== undefined) return { typed: tag.length, options: tagsFor(element) };
  const [, name] = IN_NAME.exec(before) ?? [];
  if (name !== undefined) return { typed: name.length, options: attributesOf(element) };

  const [, attribute = '', double, single] = IN_VALUE.exec(before) ?? [];
  const { key, field } = element.rule?.attributes.get(attribute.toLowerCase()) ?? {};
  if (!key || !field) return undefined;
  const word = field.kind === 'expression' ? /[\p{L}\d_]*$/u : isList(field) ? /\S*$/ : /[^]*/;
  return {
    typed: word.exec(double ?? single)![0].length,
    options: choicesFor(host, element, key).map((label) => ({ label, type: 'constant' })),
  };
}

function tagsFor({ parent }: LevelElement): Completion[] {
  return Array.from(parent?.rule?.children ?? [], ({ tag, declaration }) => ({
    label: tag,
    type: 'type',
    info: declaration.doc,
  }));
}

function attributesOf(element: LevelElement): Completion[] {
  const isGiven = (key: string): boolean => attributesFor(element, key).length > 0;
  return Object.entries(element.rule?.fields ?? {})
    .filter(([key]) => !isGiven(key))
    .map(([key, field]) => ({
      label: key,
      type: 'property',
      detail: defaultText(field),
      info: field.doc,
      apply(view, _completion, from, to) {
        const written = insertCompletionText(view.state, `${key}=""`, from, to);
        view.dispatch({ ...written, selection: { anchor: from + key.length + '="'.length } });
        startCompletion(view);
      },
    }));
}
