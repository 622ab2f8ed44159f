/** Loads levels from memory, with the project's own files behind them. */
import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { diskSource } from '../../src/cli/disk-source';
import { createWorld } from '../../src/level/create-world';
import { loadLevel } from '../../src/level/load';
import { declarations } from '../../src/simulation/game-setup';

export const MAIN = 'levels/test.xml';

export const SHIPPED_LEVELS = readdirSync('levels')
  .filter((name) => name.endsWith('.xml'))
  .map((name) => `levels/${name}`);

/** The body starts on line 2. */
export const level = (body, attributes = '') => `<level ${attributes}>\n${body}\n</level>\n`;

/** `files` are text or bytes, by their path in `levels/`. `extra` adds declarations. */
export function load(content, { files = {}, extra = [] } = {}) {
  const inMemory = new Map(Object.entries(files).map(([name, file]) => [`levels/${name}`, file]));
  inMemory.set(MAIN, content);
  const read = async (path) =>
    inMemory.has(path) ? Buffer.from(inMemory.get(path)) : diskSource.read(path);
  return loadLevel(MAIN, {
    source: { ...diskSource, read },
    declarations: [...declarations, ...extra],
  });
}

export async function loadGood(content, options) {
  const { level, diagnostics } = await load(content, options);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return level;
}

export async function worldOf(content, options) {
  return createWorld(await loadGood(content, options));
}

/** Checks that the level has exactly these problems, each given as a line and a pattern. */
export async function expectProblems(severity, content, expected, options) {
  const { level, diagnostics } = await load(content, options);
  expect(diagnostics).toMatchObject(
    expected.map(([line, pattern]) => ({
      severity,
      line,
      message: expect.stringMatching(pattern),
    })),
  );
  expect(level === undefined).toBe(severity === 'error');
}

export const expectErrors = (...args) => expectProblems('error', ...args);
export const expectWarnings = (...args) => expectProblems('warning', ...args);
