import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { glob } from 'tinyglobby';

/** Does for `*` and `?` what a Unix shell does, and those of Windows do not. */
export async function expandWildcards(operands: readonly string[]): Promise<string[]> {
  return (await Promise.all(operands.map(expand))).flat();
}

async function expand(operand: string): Promise<string[]> {
  const first = operand.search(/[*?]/);
  if (first < 0 || existsSync(operand)) return [operand];

  // The folders before the first wildcard stay as they were typed, a drive or `..` too.
  const path = operand.replaceAll(sep, '/');
  const folder = path.slice(0, path.lastIndexOf('/', first) + 1);
  // Brackets are common in names, as in "space (copy).xml", so they stand for themselves.
  const pattern = path.slice(folder.length).replace(/[()[\]{}!+@|]/g, '\\$&');
  const matches = await glob(pattern, {
    cwd: resolve(folder),
    caseSensitiveMatch: process.platform !== 'win32',
    expandDirectories: false,
  });
  if (matches.length === 0) throw new Error(`no file matches ${operand}`);
  return matches.sort().map((match) => folder + match);
}
