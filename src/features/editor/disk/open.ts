/** Opens a level for editing, from the dev server that served this page. */
import { Downloads, LoadFailure } from '../../../page/download';
import { manifestAddress } from '../../../page/level-addresses';
import { listLevels } from '../../../page/level-library';
import { declarations } from '../../../simulation/game-setup';
import { Session } from '../session';
import { connectTo } from './client';
import { Disk } from './disk';
import { Drafts, type Tabs } from './drafts';
import { FILES_CHANGED } from './protocol';

/** It follows the disk for as long as the page lasts, so keep one for each level. */
export interface OpenLevel {
  readonly session: Session;
  readonly disk: Disk;
}

/** `onOutsideChange` is called when another program has changed the level, and never for a save. */
export async function openLevel(id: string, onOutsideChange?: () => void): Promise<OpenLevel> {
  const entry = (await listLevels()).levels.find((level) => level.id === id);
  if (!entry) throw new LoadFailure(`There is no level "${id}".`);

  const server = connectTo(location.href);
  // From this the server learns which files outside the project are the level's.
  await new Downloads().bytes(manifestAddress(encodeURIComponent(id)));
  const read = async (path: string): Promise<Uint8Array | undefined> =>
    (await server.read({ path })) ?? undefined;
  const source = { assetsFolder: 'assets', read };
  const session = await Session.open(entry.path, { source, declarations });

  const project = await server.describe({});
  // The editor works without them, and warns before the page closes.
  const drafts = await openDrafts(project.id).catch(() => undefined);
  const disk = await Disk.attach(session, server, drafts);
  disk.listing = project;

  import.meta.hot?.on(FILES_CHANGED, async (paths: string[]) => {
    if (await disk.refresh(paths)) onOutsideChange?.();
  });
  window.addEventListener('beforeunload', (event) => {
    if (disk.isAtRisk && session.dirtyFiles.length > 0) event.preventDefault();
  });
  return { session, disk };
}

const TAB_KEY = 'driftwing:editor-tab';

async function openDrafts(project: string): Promise<Drafts> {
  const own = sessionStorage.getItem(TAB_KEY) ?? crypto.randomUUID();
  sessionStorage.setItem(TAB_KEY, own);
  // A lock that is never let go shows other tabs that this one is open.
  void navigator.locks.request(own, { mode: 'shared' }, () => new Promise(() => {}));
  const tabs: Tabs = {
    own,
    open: async () => ((await navigator.locks.query()).held ?? []).map(({ name }) => name!),
  };
  return Drafts.open(project, tabs);
}
