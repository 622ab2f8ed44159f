// Runs the current TypeScript of the engine and a game in Node. Vite's module runner would do
// without a bundle, but it turns every import into a getter, which slows the hot loops.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeBuildFailure } from './errors.js';
import { cacheOf, engineRoot, gameRoot } from './folders.js';
import { rename } from './rename.js';

/** @typedef {import('vite').InlineConfig} Config */

const KEEP_MILLISECONDS = 24 * 60 * 60 * 1000;

/** The libraries that read models also have code for Node, which a browser never runs. */
const UNUSED_NODE_IMPORT = /externalized for browser.*node_modules.(draco3dgltf|@gltf-transform)/;

/**
 * What every build shares, the site's too.
 * @satisfies {Config}
 */
export const BUILD_SETTINGS = {
  // Rolldown reads TypeScript itself. Stripped of types beforehand, its errors would cite wrong lines.
  oxc: false,
  build: {
    rolldownOptions: {
      // Vite turns top-level constants into variables, which hot loops must then read and check.
      output: { topLevelVar: false },
      onLog(level, log, handle) {
        if (UNUSED_NODE_IMPORT.test(log.message)) return;
        if (log.code !== 'UNRESOLVED_IMPORT') return handle(level, log);
        // Vite would make this an error as well, but without its line.
        const message = `there is no package "${log.exporter}"; npm install adds one`;
        throw Object.assign(new Error(message), { id: log.id, loc: log.loc });
      },
    },
  },
};

/**
 * The commands, with the game's features and drop-in files as they stand now.
 * @type {(game?: string) => Promise<typeof import('../main')>}
 */
export function loadCommands(game) {
  return loadBundle('src/cli/main.ts', { game });
}

/**
 * Imports a module, bundling it first if any source has changed.
 * @param {string} entry Relative to the engine.
 * @param {{ game?: string, external?: string[] }} [options] `external` packages are left out.
 * @returns {Promise<any>}
 */
export async function loadBundle(entry, { game = gameRoot, external = [] } = {}) {
  const path = join(engineRoot, entry);
  const folder = join(cacheOf(game), 'bundles', hashSources(path, game));
  if (!existsSync(folder)) await buildInto(folder, path, game, ['vite', 'sharp', ...external]);
  return import(pathToFileURL(join(folder, 'bundle.mjs')).href);
}

/**
 * A browser does not say which line made an import fail, so this builds the page's code to learn it.
 * @type {() => Promise<string | undefined>}
 */
export function findPageBuildErrors() {
  const build = { ssr: join(engineRoot, 'src/main.ts'), write: false };
  return runVite({ root: gameRoot, build }).then(() => undefined, describeBuildFailure);
}

/** @type {(entry: string, game: string) => string} */
function hashSources(entry, game) {
  const roots = [...new Set([engineRoot, game])];
  const sources = roots.map((root) => join(root, 'src'));
  if (!entry.startsWith(sources[0])) sources.push(dirname(entry));
  const settings = roots.flatMap((root) =>
    ['package.json', 'package-lock.json', 'tsconfig.json'].map((name) => join(root, name)),
  );

  const hash = createHash('sha256').update(entry);
  const files = [...sources.filter(existsSync).flatMap(filesIn), ...settings];
  for (const file of files) hash.update(file).update(readIfThere(file));
  return hash.digest('hex').slice(0, 16);
}

/** @type {(folder: string) => string[]} */
export function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && !name.startsWith('.'))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
      return target?.isDirectory() ? filesIn(path) : [path];
    });
}

/**
 * An editor's temporary file may be gone a moment after it was listed.
 * @type {(file: string) => Uint8Array | string}
 */
export function readIfThere(file) {
  try {
    return readFileSync(file);
  } catch {
    return '';
  }
}

/** @type {(folder: string, entry: string, game: string, external: string[]) => Promise<void>} */
async function buildInto(folder, entry, game, external) {
  await mkdir(dirname(folder), { recursive: true });
  await removeOldBundles(dirname(folder));

  // Commands may run at the same time, so each builds apart and then renames.
  const outDir = await mkdtemp(`${folder}-`);
  const output = {
    entryFileNames: 'bundle.mjs',
    chunkFileNames: '[name]-[hash].mjs',
    sourcemapExcludeSources: true,
  };
  try {
    await runVite({
      root: game,
      plugins: [keepInPlace(entry, external), leaveOutPages()],
      build: {
        ssr: entry,
        ssrEmitAssets: true,
        sourcemap: 'hidden',
        outDir,
        rolldownOptions: { output },
      },
    });
    if (!existsSync(folder)) await rename(outDir, folder);
  } catch (error) {
    if (!existsSync(folder)) throw new Error(describeBuildFailure(error), { cause: error });
  } finally {
    await rm(outDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** @type {(config: Config) => Promise<void>} */
async function runVite(config) {
  const { build, mergeConfig } = await import('vite');
  const hadNodeEnv = 'NODE_ENV' in process.env;
  try {
    await build({
      ...mergeConfig(BUILD_SETTINGS, config),
      configFile: false,
      publicDir: false,
      logLevel: 'silent',
      ssr: { noExternal: true },
    });
  } finally {
    // Building sets it to "production", which a dev server started next would believe.
    if (!hadNodeEnv) delete process.env.NODE_ENV;
  }
}

/**
 * Imports some modules from where they are, since they find files by their own address.
 * @type {(entry: string, packages: string[]) => import('vite').Plugin}
 */
function keepInPlace(entry, packages) {
  /** @type {(path: string) => { id: string, external: true }} */
  const inPlace = (path) => ({ id: pathToFileURL(path).href, external: true });
  return {
    name: 'driftwing:keep-in-place',
    enforce: 'pre',
    resolveId: {
      filter: { id: [/(\/boot\/\w+|\/vite)\.js$/, new RegExp(`^(${packages.join('|')})$`)] },
      handler(source, importer = entry) {
        if (packages.includes(source)) return inPlace(createRequire(entry).resolve(source));
        const path = resolve(dirname(importer), source);
        return path.startsWith(join(engineRoot, 'src', 'cli')) ? inPlace(path) : null;
      },
    },
  };
}

/**
 * Node never calls a feature's `page`, and behind those lie the renderer and most of the code.
 * @type {() => import('vite').Plugin}
 */
function leaveOutPages() {
  return {
    name: 'driftwing:leave-out-pages',
    enforce: 'pre',
    resolveId(source, importer, { kind }) {
      if (kind !== 'dynamic-import' || !importer) return null;
      const isPage = /\bdefine(Feature|Game)\(/.test(readIfThere(importer).toString());
      return isPage ? { id: source, external: true } : null;
    },
  };
}

/** @type {(bundles: string) => Promise<void>} */
async function removeOldBundles(bundles) {
  for (const name of readdirSync(bundles)) {
    const path = join(bundles, name);
    const built = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - built > KEEP_MILLISECONDS) await rm(path, { recursive: true, force: true });
  }
}
