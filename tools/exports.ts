/** Reads what an entry point exports from the source, by syntax alone. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'vite';
import type { ESTree, ParseResult } from 'vite';

export interface Export {
  readonly name: string;
  /** The `// Heading` that it stands under in the entry point. */
  readonly section: string;
  /** Where it is declared. */
  readonly source: Source;
  /** More than one for a function with overloads. */
  readonly statements: readonly ESTree.ExportNamedDeclaration[];
}

const sources = new Map<string, Source>();

export class Source {
  readonly text: string;
  readonly exports: readonly ESTree.ExportNamedDeclaration[];
  readonly comments: ParseResult['comments'];

  constructor(readonly path: string) {
    this.text = readFileSync(path, 'utf8');
    const { program, comments } = parseSync(path, this.text);
    this.exports = program.body.filter((node) => node.type === 'ExportNamedDeclaration');
    this.comments = comments;
  }

  /** The text of the doc comment that stands directly before a node; empty if none does. */
  docOf(node: ESTree.Span): string {
    const comment = this.comments.findLast(({ end }) => end <= node.start);
    const isAttached = comment && /^\n? *$/.test(this.text.slice(comment.end, node.start));
    if (!isAttached || !comment.value.startsWith('*')) return '';
    return comment.value
      .replace(/^ *\* ?/gm, '')
      .replace(/\s+/g, ' ')
      .trim();
  }

  /** The module of ours that an import or export names. */
  follow(specifier: string): Source {
    const base = join(dirname(this.path), specifier);
    const path = [`${base}.ts`, join(base, 'index.ts')].find(existsSync) ?? base;
    return sources.get(path) ?? sources.set(path, new Source(path)).get(path)!;
  }
}

export function exportsOf(entry: Source): Export[] {
  return entry.exports.flatMap((statement) => {
    const heading = entry.comments.findLast(
      ({ type, end }) => type === 'Line' && end < statement.start,
    );
    const section = heading?.value.trim() ?? '';
    return namesIn(statement).map((name) => ({ name, section, ...trace(entry, name) }));
  });
}

/** Follows re-exports to the declaration, or to where a library's name is passed on. */
export function trace(source: Source, name: string): Pick<Export, 'source' | 'statements'> {
  const statements = source.exports.filter((statement) => namesIn(statement).includes(name));
  if (statements.length === 0) throw new Error(`${source.path} does not export ${name} by name`);
  const from = statements[0].source?.value;
  return from?.startsWith('.') ? trace(source.follow(from), name) : { source, statements };
}

function namesIn({ declaration, specifiers }: ESTree.ExportNamedDeclaration): string[] {
  if (!declaration) return specifiers.flatMap(({ exported }) => nameOf(exported));
  if (declaration.type !== 'VariableDeclaration') return nameOf(declaration.id);
  return declaration.declarations.flatMap(({ id }) => nameOf(id));
}

function nameOf(node: ESTree.Node | null): string[] {
  return node?.type === 'Identifier' ? [node.name] : [];
}
