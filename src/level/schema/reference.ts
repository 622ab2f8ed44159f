/** The page that lists every tag and attribute. */
import type { Declaration } from '../../ecs/element';
import type { AnyField } from '../../ecs/fields';
import { isRequired } from '../../ecs/values';
import { LevelSettings } from '../../elements/level';
import { CORE_ELEMENTS } from '../elements';
import { Grammar, type Rule } from '../read/grammar';

const INTRODUCTION = `# Level reference

Every tag and attribute that this game's levels can use: the engine's own, those of the features
that \`src/game.ts\` lists, and those exported from \`src/controllers/\` and \`src/components/\`.
\`driftwing schema\` writes this page from their declarations, so do not edit it. The engine's guide
to writing a level, \`levels.md\`, says how to write each kind of value.`;

const SECTIONS = ['The level and its entities', 'Controllers', 'Components', 'Other elements'];

export function generateReference(declarations: readonly Declaration[]): string {
  const { rules } = new Grammar(declarations);
  const sections = SECTIONS.map((title, index) => ({
    title,
    members: rules.filter((rule) => sectionOf(rule) === index),
  })).filter(({ members }) => members.length > 0);

  const contents = sections.map(({ title, members }) => `- **${title}:** ${linksTo(members)}`);
  const body = sections.flatMap(({ title, members }) => [`## ${title}`, ...members.flatMap(entry)]);
  return `${[INTRODUCTION, contents.join('\n'), ...body].join('\n\n')}\n`;
}

function sectionOf({ declaration, parents }: Rule): number {
  if (declaration === LevelSettings || CORE_ELEMENTS.includes(declaration)) return 0;
  const family = [declaration, ...[...parents].map((parent) => parent.declaration)];
  if (family.some(({ type }) => type === 'controller')) return 1;
  return declaration.type === 'component' ? 2 : 3;
}

/** The paragraphs about one tag. */
function entry({ tag, declaration, fields, parents, children, once }: Rule): string[] {
  const places = [
    parents.size > 0 && `Stands in ${linksTo(parents)}${once ? ', once at most' : ''}.`,
    children.size > 0 && `Holds ${linksTo(children)}.`,
  ];
  const rows = Object.entries(fields).map(([key, field]) => row(key, field));
  const table = ['| Attribute | Value | Default | Meaning |', '|---|---|---|---|', ...rows];
  return [
    `### ${tag}`,
    escapeMarkdown(declaration.doc),
    places.filter(Boolean).join(' '),
    ...(rows.length > 0 ? [table.join('\n')] : []),
  ];
}

function row(key: string, field: AnyField): string {
  const cells = [`\`${key}\``, describeValue(field), describeDefault(field), field.doc];
  return `| ${cells.map((cell) => escapeMarkdown(cell).replaceAll('|', '\\|')).join(' | ')} |`;
}

function linksTo(rules: Iterable<Rule>): string {
  return [...rules].map(({ tag }) => `[${tag}](#${tag.toLowerCase()})`).join(', ');
}

/** Outside backticks, Markdown would take `<Gun>` for HTML and hide it. Code that is not type-checked may give none. */
function escapeMarkdown(text = ''): string {
  return text
    .replace(/`[^`]*`|</g, (match) => (match === '<' ? '&lt;' : match))
    .replace(/\s+/g, ' ');
}

// A field in words, for this page and the schema alike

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
  template: 'text with ${…}',
  expression: 'expression',
  literal: 'number, true, false or text',
  words: 'words',
  numbers: 'numbers',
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
  if (field.kind === 'expression' && field.type) return `${field.type} ${kind}`;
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
