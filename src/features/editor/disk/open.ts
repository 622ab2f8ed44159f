/** Opens a level for editing, from the dev server that served this page. */
import { Downloads, LoadFailure } from '../../../page/download';
import { manifestAddress } from '../../../page/level-addresses';
import { listLevels } from '../../../page/level-library';
import { declarations } from '../../../simulation/game-setup';
import { Session } from '../session';
import { connectTo } from './client';
import { Disk } from './disk';
import { Drafts } from './drafts';
import { FILES_CHANGED } from './protocol';
import { joinTabs, type Tabs } from './tabs';

/** The levels of one page share its place among the tabs. */
let tabs: Promise<Tabs> | undefined;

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
  const drafts = await (tabs ??= joinTabs(sessionStorage, navigator.locks))
    .then((joined) => Drafts.open(project.id, joined, entry.path))
    .catch(() => undefined);
  const disk = await Disk.attach(session, server, drafts);
  disk.listing = project;

  import.meta.hot?.on(FILES_CHANGED, async (paths: string[]) => {
    if (await disk.refresh(paths)) onOutsideChange?.();
  });
  window.addEventListener('beforeunload', (event) => {
    if (disk.isAtRisk && !disk.isSaved) event.preventDefault();
  });
  return { session, disk };
}
