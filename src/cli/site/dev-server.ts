/** What the engine adds to Vite's dev server: levels, news of saves, and the places of errors. */
import { unwatchFile, watchFile, type Stats } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { dirname, join, normalize, relative, resolve } from 'pathe';
import type { EnvironmentModuleNode, HotUpdateOptions, Logger, ViteDevServer } from 'vite';
import { FILES_CHANGED } from '../../features/editor/disk/protocol';
import {
  CODE_CHANGED,
  EDITION_ADDRESS,
  INDEX_ADDRESS,
  LEVEL_CHANGED,
  manifestAddress,
  QUICK_MANIFEST_FOLDER,
  TRACE_ADDRESS,
} from '../../page/level-addresses';
import type { CodeChange, TraceAnswer, TraceQuestion } from '../../page/level-addresses';
import { findPageBuildErrors, loadCommands } from '../boot/bundle.js';
import { codeEdition } from '../boot/edition.js';
import { describeError, mapPosition, placeInGame, type Position } from '../boot/errors.js';
import { gameRoot, isPackage } from '../boot/folders.js';
import { EditorFiles } from './editor-files';
import { editorRoutes } from './editor-routes';
import { serveRelay } from './dev-relay';
import { idOf } from './level-index';
import type { LevelPack } from './pack';
import { invalidate } from './stale-modules';

/** The bundle of `main.ts`, which knows the game's tags as they were when it was built. */
type Commands = Awaited<ReturnType<typeof loadCommands>>;

/** Editors save in several steps; the page should see only the last. */
const SETTLE_MILLISECONDS = 40;

const POLL_MILLISECONDS = 200;

/** The page swaps saved code in by itself, and bundling that code meanwhile would slow it. */
const BUNDLE_DELAY_MILLISECONDS = 1000;

export class DevServer {
  private latest: Promise<Commands>;
  /** Set while `latest` lacks a save. */
  private bundleTimer?: NodeJS.Timeout;
  /** The latest reading of each level that a page has opened. */
  private readonly opened = new Map<string, LevelPack>();
  private readonly announcements = new Map<string, NodeJS.Timeout>();
  /** The ids of the levels that the page has yet to be told of. */
  private readonly changed = new Set<string>();
  /** The code that the page has yet to be told of. */
  private codeChange?: CodeChange;
  /** The paths that an editor has read, by their absolute forms, and those that it has yet to hear of. */
  private readonly edited = { paths: new Map<string, string>(), changed: new Set<string>() };
  private readonly polled = new Map<string, (now: Stats, before: Stats) => void>();

  constructor(
    private readonly server: ViteDevServer,
    private lastGood: Commands,
  ) {
    if (!process.env.DRIFTWING_DEBUG) dropStacks(server.config.logger);
    this.latest = this.follow(Promise.resolve(lastGood));
    server.watcher.on('all', (_, path) => this.noteChange(normalize(path)));
    // A save during its first scan sends no event.
    server.watcher.once('ready', () => this.readCodeAgain());
    server.httpServer?.once('close', () => {
      clearTimeout(this.bundleTimer);
      for (const [path, listener] of this.polled) unwatchFile(path, listener);
    });
    server.middlewares.use(editorRoutes(this.filesForEditor()));
    serveRelay(server, () => this.lastGoodCommands());
    server.middlewares.use((request, response, next) => {
      this.answer(request).then(
        (body) => (body === undefined ? next() : send(response, 200, body)),
        (error) => send(response, 500, describeError(error)),
      );
    });
  }

  /** The newest version of the code that loads. */
  lastGoodCommands(): Promise<Commands> {
    return this.current.catch(() => this.lastGood);
  }

  /** Vite's `hotUpdate` hook, which gives the modules that are left for Vite to update. */
  async hotUpdate({ modules, timestamp }: HotUpdateOptions): Promise<EnvironmentModuleNode[]> {
    const stale = await invalidate(this.server.environments.client, modules, timestamp);
    if (!stale) return modules;

    if (stale.address) {
      const files = [...(this.codeChange?.files ?? []), ...stale.files];
      this.codeChange = { address: stale.address, files };
      this.announce(CODE_CHANGED, () => this.takeCodeChange());
    } else {
      this.server.ws.send({ type: 'full-reload' });
    }
    return [];
  }

  private filesForEditor(): EditorFiles {
    return new EditorFiles({
      root: gameRoot,
      openedLevel: process.env.DRIFTWING_LEVEL,
      isServed: (path) => [...this.opened.values()].some(({ watched }) => watched.includes(path)),
      follow: (path) => {
        this.edited.paths.set(resolve(gameRoot, path), path);
        this.pollIfOutside(resolve(gameRoot, path));
      },
    });
  }

  /** The code as it stands. A request waits for this, so it never gets an outdated answer or error. */
  private get current(): Promise<Commands> {
    if (this.bundleTimer) this.readCodeAgain();
    return this.latest;
  }

  private takeCodeChange(): CodeChange | undefined {
    const change = this.codeChange;
    this.codeChange = undefined;
    return change;
  }

  private follow(loading: Promise<Commands>): Promise<Commands> {
    const loaded = loading.then(async (commands) => {
      if (!isPackage(gameRoot)) await commands.refreshSchema();
      commands.checkOnlinePackages();
      return (this.lastGood = commands);
    });
    loaded.catch((error) => this.server.config.logger.error(describeError(error)));
    return loaded;
  }

  private readCodeAgain(): void {
    clearTimeout(this.bundleTimer);
    this.bundleTimer = undefined;
    this.latest = this.follow(this.lastGoodCommands().then(() => loadCommands()));
  }

  private noteChange(path: string): void {
    if (path.startsWith(join(gameRoot, 'src/'))) {
      clearTimeout(this.bundleTimer);
      this.bundleTimer = setTimeout(() => this.readCodeAgain(), BUNDLE_DELAY_MILLISECONDS);
      this.announce(CODE_CHANGED, () => this.takeCodeChange());
    }

    const isListed = dirname(path) === join(gameRoot, 'levels') && /\.xml$/i.test(path);
    if (isListed) this.changed.add(idOf(relative(gameRoot, path)));
    for (const [id, { watched }] of this.opened) if (watched.includes(path)) this.changed.add(id);
    if (this.changed.size > 0) this.announce(LEVEL_CHANGED, () => drain(this.changed));

    const { paths, changed } = this.edited;
    if (paths.has(path)) changed.add(paths.get(path)!);
    if (changed.size > 0) this.announce(FILES_CHANGED, () => drain(changed));
  }

  /** Vite watches only the game's folder, and cannot be made to watch a file that is not there yet. */
  private pollIfOutside(path: string): void {
    if (path.startsWith(`${normalize(gameRoot)}/`) || this.polled.has(path)) return;
    const listener = (now: Stats, before: Stats): void => {
      // Node also calls once at the start, for a file that is missing.
      if (now.nlink > 0 || before.nlink > 0) this.noteChange(path);
    };
    watchFile(path, { interval: POLL_MILLISECONDS, persistent: false }, listener);
    this.polled.set(path, listener);
  }

  private announce(event: string, takeData: () => unknown): void {
    clearTimeout(this.announcements.get(event));
    this.announcements.set(
      event,
      setTimeout(() => this.server.ws.send(event, takeData()), SETTLE_MILLISECONDS),
    );
  }

  private async answer(request: IncomingMessage): Promise<string | Uint8Array | undefined> {
    const address = (request.url ?? '').slice(1);
    if (address === TRACE_ADDRESS) {
      return JSON.stringify(await this.trace((await json(request)) as TraceQuestion));
    }
    if (address === EDITION_ADDRESS) return codeEdition();
    if (address.startsWith('files/')) {
      return [...this.opened.values()]
        .find(({ contents }) => contents.has(address))
        ?.contents.get(address);
    }
    if (address.startsWith(QUICK_MANIFEST_FOLDER)) {
      return this.answerQuickly(decodeURIComponent(address.slice(QUICK_MANIFEST_FOLDER.length)));
    }
    const isAboutLevels = address === INDEX_ADDRESS || /^levels\/.*\.json$/.test(address);
    return isAboutLevels ? this.answerAboutLevels(address) : undefined;
  }

  private async answerQuickly(id: string): Promise<string> {
    const pack = await this.opened.get(id)?.readAgain();
    if (pack) this.opened.set(id, pack);
    return JSON.stringify({ files: Object.fromEntries(pack?.addresses ?? []) });
  }

  private async answerAboutLevels(address: string): Promise<string | undefined> {
    const { listLevels, packLevel } = await this.current;
    const index = await listLevels(process.env.DRIFTWING_LEVEL);
    if (address === INDEX_ADDRESS) return JSON.stringify(index);

    const entry = index.levels.find(
      ({ id }) => manifestAddress(id) === decodeURIComponent(address),
    );
    if (!entry) return undefined;

    const { manifest, pack } = await packLevel(entry.path);
    this.opened.set(entry.id, pack);
    for (const path of pack.watched) this.pollIfOutside(path);
    return JSON.stringify(manifest);
  }

  private async trace({ stack, isImportFailure }: TraceQuestion): Promise<TraceAnswer> {
    const buildErrors = isImportFailure ? await findPageBuildErrors() : undefined;
    return { buildErrors, place: placeInGame(stack, (at) => this.toSource(at)) };
  }

  /** From a module as it was served to the browser. */
  private toSource(at: Position): Position | undefined {
    if (!URL.canParse(at.file)) return undefined;
    const address = decodeURI(new URL(at.file).pathname);
    const served = this.server.environments.client.moduleGraph.urlToModuleMap.get(address);
    if (!served?.file) return undefined;
    const map = served.transformResult?.map;
    const source = map?.mappings ? mapPosition(map, dirname(served.file), at) : at;
    return source && { ...source, file: served.file };
  }
}

function drain(set: Set<string>): string[] {
  const all = [...set];
  set.clear();
  return all;
}

/** Vite logs a mistake in the game's code with a stack through its own. */
function dropStacks(logger: Logger): void {
  const { error } = logger;
  logger.error = (message, options) => error(message.replace(/\n +at .*/g, ''), options);
}

function send(response: ServerResponse, status: number, body: string | Uint8Array): void {
  const headers = { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' };
  response.writeHead(status, headers).end(body);
}
