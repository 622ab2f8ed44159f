/**
 * All that Vite and Vitest need for a game. Node loads it from node_modules, so it is JavaScript.
 * @module driftwing/vite
 */
import { existsSync } from 'node:fs';
import { basename, join, parse, posix, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { normalizePath } from 'vite';
import { BUILD_SETTINGS, loadCommands } from './boot/bundle.js';
import { refuseMarksInPath } from './boot/dependencies.js';
import { codeEdition } from './boot/edition.js';
import { cacheOf, engineRoot, gameRoot, isPackage } from './boot/folders.js';

/** @typedef {import('vite').Plugin} Plugin */

const RAPIER = '@dimforge/rapier3d-deterministic';
const ENGINE_SOURCE = `${normalizePath(engineRoot)}/src/`;

/** The same folder from the game's: `src`, `node_modules/driftwing/src`, or outside if it is linked. */
const ENGINE_IN_GAME = normalizePath(relative(gameRoot, ENGINE_SOURCE));
const ENGINE_ADDRESS = ENGINE_IN_GAME.startsWith('..')
  ? encodeURI(posix.join('/@fs', ENGINE_SOURCE))
  : `/${ENGINE_IN_GAME}/`;

/** A package that is missing would end Vite's search, and most games have no Colyseus. */
const ENTRIES = ['main.ts', 'index.ts', 'page/index.ts'];
if (existsSync(join(gameRoot, 'node_modules', 'colyseus.js')))
  ENTRIES.push('features/online/index.ts');

/**
 * Left alone, whatever two features share is a chunk of its own, with hot loops running across them.
 * @type {import('vite').Rolldown.OutputOptions}
 */
const CHUNKS = {
  codeSplitting: {
    groups: [
      // The simulation, the renderer and the page: all that is imported at the start.
      { name: 'game', tags: ['$initial'] },
      { name: 'shared', test: (id) => id.startsWith(ENGINE_SOURCE), minShareCount: 2 },
    ],
  },
  // That leaves a chunk for each feature's page, which is named after the feature's folder.
  chunkFileNames({ name, facadeModuleId: file }) {
    const folder = file?.replace(/[/]page([/]index)?\.\w+$/, '');
    return `assets/${publishable(folder && folder !== file ? basename(folder) : name)}-[hash].js`;
  },
  assetFileNames({ names: [name = 'asset'] }) {
    return `assets/${publishable(parse(name).name)}-[hash][extname]`;
  },
};

/**
 * Jekyll, which GitHub Pages may run, drops files that start with `_`, `.`, `#` or `~`.
 * @type {(name: string) => string}
 */
function publishable(name) {
  return name.replace(/[^\w-]/g, '_').replace(/^_+/, '');
}

/** @returns {Plugin[]} */
export default function driftwing() {
  // Vitest also decodes what it takes for a percent escape.
  refuseMarksInPath(gameRoot, process.env.VITEST ? '#?%' : '#?');
  return [
    unstamping(),
    ...(process.env.VITEST ? [testing()] : [settings(), serving(), naming(), building()]),
  ];
}

/** @type {() => Plugin} */
function settings() {
  return {
    name: 'driftwing:settings',
    config: ({ base, server }, { command }) => ({
      root: gameRoot,
      // A constant, so that the bundler drops the code that only an author needs.
      define: { 'import.meta.env.TOOLS': command === 'serve' || !!process.env.DRIFTWING_TOOLS },
      cacheDir: join(cacheOf(gameRoot), 'vite'),
      // Relative addresses let the built site work under any sub-path.
      base: base ?? './',
      // The default answers a missing file with index.html instead of "not found".
      appType: 'mpa',
      server: {
        host: server?.host ?? '127.0.0.1',
        fs: { allow: [gameRoot, engineRoot] },
        // The page shows errors itself, and so never an old one.
        hmr: server?.hmr ?? { overlay: false },
      },
      optimizeDeps: {
        // The engine globs the game's files, and Rapier imports WebAssembly as a module.
        exclude: ['driftwing', RAPIER],
        // So the search for dependencies starts inside the engine. One found later reloads the page.
        entries: ENTRIES.map((entry) => `${ENGINE_IN_GAME}/${entry}`.replace(/[()[\]{}]/g, '\\$&')),
      },
    }),
  };
}

/**
 * Vite stamps a package's files with `?v=`, and browsers then keep them for good. But the engine's
 * change with the game's drop-in files, and two stamps would load one of them twice.
 * @type {() => Plugin}
 */
function unstamping() {
  return {
    name: 'driftwing:unstamping',
    enforce: 'pre',
    apply: (_, { command }) => command === 'serve' && isPackage(engineRoot),
    async resolveId(source, importer, options) {
      const resolved = await this.resolve(source, importer, options);
      if (!resolved?.id.startsWith(ENGINE_SOURCE)) return resolved;
      return { ...resolved, id: resolved.id.replace(/\?v=\w+$/, '') };
    },
  };
}

/** @type {() => Plugin} */
function serving() {
  /** @type {import('./site/dev-server').DevServer} */
  let devServer;
  return {
    name: 'driftwing:serving',
    apply: 'serve',
    async configureServer(server) {
      const commands = await loadCommands();
      devServer = new commands.DevServer(server, commands);
    },
    transformIndexHtml: completePage(() => devServer.lastGoodCommands()),
    // It comes after the hook that notices a new or a deleted drop-in file.
    hotUpdate: {
      order: 'post',
      handler(options) {
        return this.environment.name === 'client' ? devServer.hotUpdate(options) : undefined;
      },
    },
  };
}

/**
 * Has each of the game's modules say that it is running, so that a swap knows what it defined.
 * @type {() => Plugin}
 */
function naming() {
  const source = `${normalizePath(gameRoot)}/src/`;
  return {
    name: 'driftwing:naming',
    apply: 'serve',
    enforce: 'post',
    transform(code, id) {
      if (!id.startsWith(source) || !/\.[cm]?[jt]s$/.test(id)) return undefined;
      // No line moves, so the source map holds.
      const start = `globalThis.driftwingModule = ${JSON.stringify(id)};`;
      return { code: `${start}${code}\n;globalThis.driftwingModule = undefined;`, map: null };
    },
  };
}

/** @type {() => Plugin} */
function building() {
  /** @type {ReadonlyMap<string, string | Uint8Array>} */
  let levelFiles;
  return {
    name: 'driftwing:building',
    apply: 'build',
    config: () => ({
      ...BUILD_SETTINGS,
      define: { 'import.meta.env.CODE_EDITION': JSON.stringify(codeEdition()) },
      build: {
        chunkSizeWarningLimit: 2000,
        rolldownOptions: {
          ...BUILD_SETTINGS.build.rolldownOptions,
          output: { ...BUILD_SETTINGS.build.rolldownOptions.output, ...CHUNKS },
        },
      },
    }),
    // This hook runs before the old site is cleared away, so a bad level leaves that as it was.
    async configResolved() {
      const commands = await loadCommands();
      commands.checkOnlinePackages();
      levelFiles = await commands.packAllLevels();
    },
    transformIndexHtml: completePage(loadCommands),
    generateBundle() {
      for (const [fileName, source] of levelFiles)
        this.emitFile({ type: 'asset', fileName, source });
      // What is in public/ keeps its name, so this asks GitHub Pages to drop none of that.
      this.emitFile({ type: 'asset', fileName: '.nojekyll', source: '' });
    },
  };
}

/**
 * A game's index.html names nothing of the engine's, so that an upgrade need not touch it.
 * @type {(load: typeof loadCommands) => import('vite').IndexHtmlTransform}
 */
function completePage(load) {
  return {
    order: 'pre',
    handler: async (html, { path, server }) =>
      path === '/index.html' ? (await load()).pageTags(ENGINE_ADDRESS, { isBuilt: !server }) : html,
  };
}

/** @type {() => Plugin} */
function testing() {
  return {
    name: 'driftwing:testing',
    enforce: 'pre',
    config: (/** @type {any} */ { test }) => ({
      cacheDir: join(cacheOf(gameRoot), 'vitest'),
      // Rapier names its entry only under `module`, which Vitest does not read.
      resolve: { alias: [{ find: new RegExp(`^${RAPIER}$`), replacement: '$&/rapier.js' }] },
      test: {
        testTimeout: test?.testTimeout ?? 120_000,
        // These are published for bundlers: Node cannot import them by itself.
        server: { deps: { inline: [/@dimforge/, /\/node_modules\/driftwing\/src\//] } },
        deps: { optimizer: { ssr: { enabled: true, include: ['quickhull3d'] } } },
      },
    }),
    // Vite escapes this address twice, and so loses the file if its path has a space or an accent.
    transform: {
      filter: { id: /\.wasm(\?|$)/ },
      handler: (code, id) =>
        code.replace(/"file:[^"]*"/, () => JSON.stringify(pathToFileURL(id.split('?')[0]).href)),
    },
  };
}
