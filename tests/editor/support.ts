/** Opens levels from memory in the editor's session, with the project's own files behind them. */
import { diskSource } from '../../src/cli/disk-source';
import { Session } from '../../src/features/editor/session';
import { declarations } from '../../src/simulation/game-setup';
import { MAIN } from '../level/support';

/** `files` are text or bytes, by their path in `levels/`. */
export function openText(content, files = {}, extra = []) {
  const inMemory = new Map(Object.entries(files).map(([name, file]) => [`levels/${name}`, file]));
  inMemory.set(MAIN, content);
  const read = async (path) =>
    inMemory.has(path) ? Buffer.from(inMemory.get(path)) : diskSource.read(path);
  return Session.open(MAIN, {
    source: { ...diskSource, read },
    declarations: [...declarations, ...extra],
  });
}

/** By its name, or else the first with that tag. */
export function find(session, nameOrTag) {
  const { elements } = session.text;
  return (
    elements.findLast(({ name }) => name === nameOrTag) ??
    elements.find(({ tag }) => tag === nameOrTag)
  );
}
