// Traces an error to a line of the game's own code. No source map is read until something fails.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { engineRoot, gameRoot } from './folders.js';

/** @typedef {import('./errors.js').Position} Position */

/** In the engine's repository the game's code stands among these, which it calls or is called by. */
const ENGINE_CODE = new RegExp(
  '^src/(cli|ecs|elements|input|level|math|meshes|page|physics|render|shapes|simulation|steering|' +
    'test|main|components/body|gameplay/combat|ui(?!/hud/[^/]+/part))[/.]',
);

const TEST_ENTRY = resolve(engineRoot, 'src/test/index.ts');

/** V8 with and without a function's name, then Firefox and Safari. */
const STACK_LINE = /^(?:\s+at .*? \((?=.*\)$)|\s+at (?:async )?|[^@\s]*@)(.+):(\d+):(\d+)\)?$/gm;

// The game's call may lie deeper than the 10 lines that V8 keeps.
Error.stackTraceLimit = Math.max(Error.stackTraceLimit, 50);

/** @type {Map<string, object | undefined>} */
const bundleMaps = new Map();
/** @type {WeakMap<object, SourceMap>} */
const decodedMaps = new WeakMap();

/** @type {(error: unknown, message?: string) => string} */
export function describeError(
  error,
  message = error instanceof Error ? error.message : String(error),
) {
  const place = placeInGame(stackOf(error));
  const advice = /\b(document|window) is not defined$/.test(message)
    ? "; what needs a browser belongs in a feature's page"
    : '';
  return place ? `${place}: ${message}${advice}` : message;
}

/** @type {(stack: string, toSource?: (at: Position) => Position | undefined) => string | undefined} */
export function placeInGame(stack, toSource = outOfBundle) {
  for (const [, file, line, column] of stack.matchAll(STACK_LINE)) {
    const source = toSource({ file, line: Number(line), column: Number(column) });
    // Past this lies the test that flew the level, which is not to blame.
    if (source && resolve(source.file) === TEST_ENTRY) break;
    if (source && isGameCode(source.file)) return format(source);
  }
  return undefined;
}

/** @type {(map: any, folder: string, at: Position) => Position | undefined} */
export function mapPosition(map, folder, { line, column }) {
  const decoded = decodedMaps.get(map) ?? new SourceMap(map);
  decodedMaps.set(map, decoded);
  const entry = decoded.findEntry(line - 1, column - 1);
  if (!('originalSource' in entry) || !entry.originalSource) return undefined;
  const file = resolve(folder, entry.originalSource);
  return { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
}

/** @type {(failure: any) => string} */
export function describeBuildFailure(failure) {
  return (failure.errors ?? [failure]).map(describeBuildError).join('\n');
}

/** @type {(error: import('vite').Rolldown.RolldownError) => string} */
function describeBuildError({ message, id, loc }) {
  const text = stripVTControlCharacters(message);
  const file = loc?.file ?? id;
  if (!file || !loc) return text;
  const summary = text.split('\n')[0].replace(/^\[\w+\] (Error: )?/, '');
  return `${format({ file, line: loc.line, column: loc.column + 1 })}: ${summary}`;
}

/** @type {(error: unknown) => string} */
function stackOf(error) {
  return error instanceof Error ? `${stackOf(error.cause)}\n${error.stack}` : '';
}

/**
 * Vitest's stacks name the sources already.
 * @type {(at: Position) => Position | undefined}
 */
function outOfBundle(at) {
  const file = at.file.startsWith('file:') ? fileURLToPath(at.file) : at.file;
  if (!bundleMaps.has(file)) {
    const path = `${file}.map`;
    bundleMaps.set(file, existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);
  }
  const map = bundleMaps.get(file);
  return map ? mapPosition(map, dirname(file), at) : { ...at, file };
}

/** @type {(file: string) => boolean} */
function isGameCode(file) {
  const path = pathInGame(file);
  return /^(src|tests)\//.test(path) && !(gameRoot === engineRoot && ENGINE_CODE.test(path));
}

/** @type {(position: Position) => string} */
function format({ file, line, column }) {
  return `${pathInGame(file)}:${line}:${column}`;
}

/** @type {(file: string) => string} */
function pathInGame(file) {
  return relative(gameRoot, resolve(gameRoot, file)).replaceAll(sep, '/');
}
