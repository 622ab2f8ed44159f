// Runs the project's current TypeScript in Node. Vite's module runner would do without a bundle,
// but it turns every import into a getter, which slows the hot loops.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { cacheFolder, projectRoot } from './project.js';

const BUNDLES = join(cacheFolder, 'bundles');
const KEEP_MILLISECONDS = 24 * 60 * 60 * 1000;

/**
 * Imports a module, bundling it first if any source has changed.
 * @param {string} entry Relative to the project.
 * @param {{ external?: string[] }} [options] Packages to leave out of the bundle.
 * @returns {Promise<any>}
 */
export async function loadBundle(entry, { external = [] } = {}) {
  const folder = join(BUNDLES, hashSources(entry));
  if (!existsSync(folder)) await buildInto(folder, entry, ['vite', ...external]);
  return import(pathToFileURL(join(folder, 'bundle.mjs')).href);
}

/** @type {(entry: string) => string} */
function hashSources(entry) {
  const folders = dirname(entry) === '.' ? ['src'] : ['src', dirname(entry)];
  const sources = folders.flatMap((folder) => filesIn(join(projectRoot, folder)));
  const packages = ['package.json', 'package-lock.json'].map((name) => join(projectRoot, name));
  const hash = createHash('sha256').update(entry);
  for (const file of new Set([...sources, ...packages.filter(existsSync)])) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex').slice(0, 16);
}

/** @type {(folder: string) => string[]} */
function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && !name.startsWith('.'))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : [path];
    });
}

/** @type {(folder: string, entry: string, external: string[]) => Promise<void>} */
async function buildInto(folder, entry, external) {
  await mkdir(BUNDLES, { recursive: true });
  await removeOldBundles();

  // Commands may run at the same time, so each builds apart and then renames.
  const outDir = await mkdtemp(`${folder}-`);
  try {
    await runVite(join(projectRoot, entry), outDir, external);
    await rename(outDir, folder);
  } catch (error) {
    await rm(outDir, { recursive: true, force: true });
    if (!existsSync(folder)) throw new Error(describeFailure(error), { cause: error });
  }
}

/** @type {(entry: string, outDir: string, external: string[]) => Promise<void>} */
async function runVite(entry, outDir, external) {
  const { build } = await import('vite');
  const hadNodeEnv = 'NODE_ENV' in process.env;
  const output = {
    entryFileNames: 'bundle.mjs',
    chunkFileNames: '[name]-[hash].mjs',
    // As in vite.config.ts.
    topLevelVar: false,
  };
  await build({
    root: projectRoot,
    configFile: false,
    logLevel: 'silent',
    plugins: [keepInPlace(entry, external)],
    ssr: { noExternal: true },
    build: { ssr: entry, ssrEmitAssets: true, outDir, rolldownOptions: { output } },
  });
  // Building sets it to "production", which a dev server started next would believe.
  if (!hadNodeEnv) delete process.env.NODE_ENV;
}

/**
 * Imports some modules from where they are, since they find files by their own address.
 * @type {(entry: string, packages: string[]) => import('vite').Plugin}
 */
function keepInPlace(entry, packages) {
  /** @type {(path: string) => { id: string, external: true }} */
  const inPlace = (path) => ({ id: pathToFileURL(path).href, external: true });
  return {
    name: 'keep-in-place',
    enforce: 'pre',
    resolveId(source, importer = entry) {
      if (packages.includes(source)) return inPlace(createRequire(entry).resolve(source));
      return /\/boot\/\w+\.js$/.test(source) ? inPlace(resolve(dirname(importer), source)) : null;
    },
  };
}

/** @type {(error: any) => string} */
function describeFailure(error) {
  const messages = (error.errors ?? [error]).map((/** @type {Error} */ each) => each.message);
  return `the sources do not build:\n${stripVTControlCharacters(messages.join('\n'))}`;
}

/** @type {() => Promise<void>} */
async function removeOldBundles() {
  for (const name of readdirSync(BUNDLES)) {
    const path = join(BUNDLES, name);
    const built = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - built > KEEP_MILLISECONDS) await rm(path, { recursive: true, force: true });
  }
}
