/** The page that lists every tag and attribute. */
import type { Declaration } from '../../ecs/element';
import type { AnyField } from '../../ecs/fields';
import { LevelSettings } from '../../elements/level';
import { CORE_ELEMENTS } from '../elements';
import { Grammar } from '../read/grammar';
import type { Rule } from '../read/grammar';
import { describeDefault, describeValue } from './describe';

const INTRODUCTION = `# Level reference

Every tag and attribute. \`driftwing schema\` writes this page from the declarations in \`src/\`, so
change those and not the page. [Writing a level](levels.md) says how to write each kind of value.`;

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
    escape(declaration.doc),
    places.filter(Boolean).join(' '),
    ...(rows.length > 0 ? [table.join('\n')] : []),
  ];
}

function row(key: string, field: AnyField): string {
  const cells = [`\`${key}\``, describeValue(field), describeDefault(field), field.doc];
  return `| ${cells.map((cell) => escape(cell).replaceAll('|', '\\|')).join(' | ')} |`;
}

function linksTo(rules: Iterable<Rule>): string {
  return [...rules].map(({ tag }) => `[${tag}](#${tag.toLowerCase()})`).join(', ');
}

/** Outside backticks, Markdown would take `<Gun>` for HTML and hide it. */
function escape(text: string): string {
  return text
    .replace(/`[^`]*`|</g, (match) => (match === '<' ? '&lt;' : match))
    .replace(/\s+/g, ' ');
}
