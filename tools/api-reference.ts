/** Makes docs/api.md from the doc comments of what the entry points export. */
import type { ESTree } from 'vite';
import { isList } from '../src/ecs/component';
import { declarationsIn } from '../src/ecs/element';
import type { AnyField, Fields } from '../src/ecs/fields';
import { exportsOf, Source } from './exports';
import type { Export } from './exports';

export const ENTRY_POINTS = {
  driftwing: 'src/index.ts',
  'driftwing/page': 'src/page/index.ts',
  'driftwing/online': 'src/features/online/index.ts',
  'driftwing/test': 'src/test/index.ts',
};

const INTRODUCTION = `# API reference

Every name that a game can import, from the doc comments in the engine's source. The
[tutorial](tutorial.md) and the guides to [controllers](controllers.md) and [features](features.md) show
them in use. Code counts in metres, kilograms, seconds and radians, also where a field's unit is degrees.`;

/** `values` is the module `driftwing`, whose components and controllers list their own fields. */
export function generateApiReference(values: Record<string, unknown>): string {
  const contents: string[] = [];
  const chapters: string[] = [];

  for (const [specifier, path] of Object.entries(ENTRY_POINTS)) {
    const entry = new Source(path);
    const exports = exportsOf(entry);
    const sections = [...new Set(exports.map(({ section }) => section))];
    const links = sections.filter(Boolean).map((section) => link(section));
    contents.push(`- ${[link(`\`${specifier}\``), ...links].join('\n  - ')}`);

    chapters.push(`## \`${specifier}\``, summaryOf(entry));
    for (const section of sections) {
      if (section) chapters.push(`### ${section}`);
      for (const each of exports.filter((candidate) => candidate.section === section)) {
        chapters.push(...describe(each, specifier === 'driftwing' ? values[each.name] : undefined));
      }
    }
  }
  return [INTRODUCTION, contents.join('\n'), ...chapters].join('\n\n');
}

function link(heading: string): string {
  const anchor = heading
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/[^\w-]/g, '');
  return `[${heading}](#${anchor})`;
}

function summaryOf({ comments }: Source): string {
  return comments[0].value
    .replace(/^ *\* ?/gm, '')
    .replace(/@module.*/, '')
    .trim();
}

function describe({ name, source, statements }: Export, value: unknown): string[] {
  // The last of several overloads is the implementation.
  const shown = statements.length > 1 ? statements.slice(0, -1) : statements;
  const code = shown.flatMap(
    ({ declaration }) => (declaration && signatureOf(source, declaration)) || [],
  );
  return [
    `#### \`${name}\``,
    source.docOf(statements[0]),
    ...(code.length > 0 ? [`\`\`\`ts\n${code.join('\n')}\n\`\`\``] : []),
    ...tableOf(fieldsOf(value)),
  ];
}

function signatureOf(source: Source, node: ESTree.Declaration): string {
  switch (node.type) {
    case 'FunctionDeclaration':
      return `${source.text.slice(node.start, node.body!.start).replace(/^async /, '')};`;
    case 'ClassDeclaration':
      return withPublicMembers(source, node, node.body);
    case 'TSInterfaceDeclaration':
      return withPublicMembers(source, node, node.body);
    case 'VariableDeclaration':
      return signatureOfConstant(source, node.declarations[0]);
    default:
      return source.text.slice(node.start, node.end);
  }
}

/** Empty where the type is inferred: then the doc comment or the table of fields says it all. */
function signatureOfConstant({ text }: Source, { id, init }: ESTree.VariableDeclarator): string {
  const declared = text.slice(id.start, id.end);
  const isEvent = init?.type === 'CallExpression' && text.startsWith('defineEvent<', init.start);
  if (isEvent)
    return `const ${declared}: EventType${text.slice(init.typeArguments!.start, init.typeArguments!.end)};`;
  return declared.includes(':') ? `const ${declared};` : '';
}

function withPublicMembers(
  source: Source,
  { start }: ESTree.Span,
  body: ESTree.ClassBody | ESTree.TSInterfaceBody,
): string {
  const members = body.body.flatMap((member) => {
    const doc = source.docOf(member);
    const isHidden = 'accessibility' in member && member.accessibility;
    if (isHidden || doc.includes('@internal')) return [];
    return signatureOfMember(source, member, body).map((line) =>
      doc ? `/** ${doc} */\n${line}` : line,
    );
  });
  return `${source.text.slice(start, body.start)}{\n${members.join('\n')}\n}`;
}

function signatureOfMember(
  { text }: Source,
  member: ESTree.ClassElement | ESTree.TSSignature,
  { body: siblings }: ESTree.ClassBody | ESTree.TSInterfaceBody,
): string[] {
  if (member.type !== 'MethodDefinition' || !member.value.body)
    return [text.slice(member.start, member.end)];

  // The engine makes these objects, so of a constructor only the properties that it declares matter.
  if (member.kind === 'constructor') {
    return member.value.params
      .filter((each) => each.type === 'TSParameterProperty' && !each.accessibility)
      .map(({ start, end }) => `${text.slice(start, end)};`);
  }
  const previous = siblings[siblings.findIndex((each) => each === member) - 1];
  const implementsOverloads = previous?.type === 'MethodDefinition' && !previous.value.body;
  if (implementsOverloads) return [];
  return [`${text.slice(member.start, member.value.body.start).replace(/^async /, '')};`];
}

/** Those of a component, a list or a controller, or of a record of fields to spread into one. */
function fieldsOf(value: unknown): Fields {
  const [declaration] = declarationsIn([value]);
  if (!declaration) {
    const entries = Object.values(value ?? {}) as Partial<AnyField>[];
    return entries.every((each) => each?.kind && each.doc) ? ((value ?? {}) as Fields) : {};
  }
  const holder =
    declaration.type === 'component' && isList(declaration) ? declaration.row : declaration;
  return { ...holder.fields, ...('state' in holder && holder.state) };
}

function tableOf(fields: Fields): string[] {
  const rows = Object.entries(fields).map(([key, field]) => {
    const kind =
      field.kind === 'choice' ? field.options.map((word) => `\`${word}\``).join(', ') : field.kind;
    const unit = 'unit' in field && field.unit ? `, ${field.unit}` : '';
    return `| \`${key}\` | ${kind}${unit} | ${field.doc.replaceAll('|', '\\|')} |`;
  });
  return rows.length > 0 ? [['| Field | Kind | Is |', '| - | - | - |', ...rows].join('\n')] : [];
}
