/** The path of a level's file says where the game is, so a save holds a name in its place. */
import { replaceInData } from '../../ecs/data';
import type { PartSnapshot, Snapshot } from '../../ecs/snapshot';
import type { TableSnapshot } from '../../ecs/table';
import type { Level } from '../../level/level';

/** No text in a level can hold this character. */
const MARK = '\0';

export function withFileNames(snapshot: Snapshot, level: Level): Snapshot {
  const names = new Map(namesOf(level));
  const nameOf = (text: string): string => names.get(text) ?? text;
  // A bare file name gives nothing away, and in a resource it may be a variable's text, or a key.
  return replaceText(snapshot, nameOf, (text) =>
    nameOf(text) === MARK + text ? text : nameOf(text),
  );
}

/** A file that the level no longer has is unset. */
export function withFilePaths(snapshot: Snapshot, level: Level): Snapshot {
  const paths = new Map(namesOf(level).map(([path, name]) => [name, path]));
  return replaceText(snapshot, (text) => (text.startsWith(MARK) ? paths.get(text) : text));
}

function namesOf(level: Level): [path: string, name: string][] {
  const paths = [...level.files.keys()];
  return paths.map((path) => [path, MARK + shortestTail(path, paths)]);
}

/** It has no more folders than tell the file from the others. */
function shortestTail(path: string, paths: readonly string[]): string {
  const steps = path.split('/');
  for (let start = steps.length - 1; start > 0; start--) {
    const tail = steps.slice(start).join('/');
    if (paths.every((other) => other === path || !`/${other}`.endsWith(`/${tail}`))) return tail;
  }
  return path;
}

function replaceText(
  snapshot: Snapshot,
  replace: (text: string) => string | undefined,
  replaceInResources = replace,
): Snapshot {
  function inTable(table: TableSnapshot): TableSnapshot {
    const columns = Object.entries(table.columns).map(([key, column]) => [
      key,
      Array.isArray(column) ? replaceInData(column, replace) : column,
    ]);
    return { ...table, columns: Object.fromEntries(columns) };
  }

  const parts = new Map<string, PartSnapshot>();
  for (const [tag, { members, table, rows }] of snapshot.parts) {
    parts.set(tag, { members, table: inTable(table), rows: rows && inTable(rows) });
  }
  const { resources, events } = snapshot;
  return { ...snapshot, parts, ...replaceInData({ resources, events }, replaceInResources) };
}
