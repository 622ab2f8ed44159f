import { dirname, join, normalize } from 'pathe';
import type { Plugin, ViteDevServer } from 'vite';
import { INDEX_ADDRESS, LEVEL_CHANGED, manifestAddress } from '../../page/level-addresses.ts';
import { projectRoot } from '../boot/project.js';
import { LiveEngine } from './live-engine.ts';
import type { PackedLevel } from './pack-level';

/** Editors save in several steps; the page should see only the last. */
const SETTLE_MILLISECONDS = 40;

/** Gives the page its levels while developing, and tells it when one of their files changes. */
export function serveLevels(): Plugin {
  return {
    name: 'driftwing:serve-levels',
    apply: 'serve',
    configureServer(server) {
      const levels = new LevelServer(server);
      server.watcher.on('all', (_, path) => levels.noteChange(normalize(path)));
      server.middlewares.use((request, response, next) => {
        levels.answer(request.url ?? '').then((body) => {
          if (body === undefined) return next();
          response.writeHead(200, {
            'Content-Type': 'application/octet-stream',
            'Cache-Control': 'no-store',
          });
          response.end(body);
        }, next);
      });
    },
  };
}

class LevelServer {
  private readonly engine: LiveEngine;
  /** The latest reading of each level that a page has opened. */
  private readonly opened = new Map<string, Pick<PackedLevel, 'contents' | 'watched'>>();
  private announcement: NodeJS.Timeout | undefined;

  constructor(private readonly server: ViteDevServer) {
    this.engine = new LiveEngine(server);
  }

  async answer(url: string): Promise<string | Uint8Array | undefined> {
    const address = url.slice(1);
    if (address.startsWith('files/')) {
      return [...this.opened.values()]
        .find(({ contents }) => contents.has(address))
        ?.contents.get(address);
    }
    if (!address.endsWith('.json')) return undefined;

    const { listLevels, packLevel } = await this.engine.current;
    const index = await listLevels(process.env.DRIFTWING_LEVEL);
    if (address === INDEX_ADDRESS) return JSON.stringify(index);

    const entry = index.levels.find(
      ({ id }) => manifestAddress(id) === decodeURIComponent(address),
    );
    if (!entry) return undefined;

    const { manifest, contents, watched } = await packLevel(entry.path);
    this.opened.set(entry.id, { contents, watched });
    this.server.watcher.add(
      watched.filter((path) => !path.startsWith(`${normalize(projectRoot)}/`)),
    );
    return JSON.stringify(manifest);
  }

  noteChange(path: string): void {
    const isListed = dirname(path) === join(projectRoot, 'levels') && /\.xml$/i.test(path);
    const isInUse = [...this.opened.values()].some(({ watched }) => watched.includes(path));
    if (!isListed && !isInUse) return;

    clearTimeout(this.announcement);
    this.announcement = setTimeout(() => this.server.ws.send(LEVEL_CHANGED), SETTLE_MILLISECONDS);
  }
}
