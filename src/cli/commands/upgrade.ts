/** Swaps a game's engine for the one that is running. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { install } from '../boot/dependencies.js';
import { engineOf, engineRoot, readPackage } from '../boot/folders.js';
import { rename } from '../boot/rename.js';
import { readArguments, type Command } from '../command';
import { INSTALLER, packEngine, writeVendorFiles, type PackedEngine } from '../vendor';

const VENDORED = /^file:(?:\.\/)?(vendor\/driftwing-[\w.+-]+\.tgz)$/;

export const upgrade: Command = {
  usage: 'DIR',
  summary: 'Gives the game in DIR the engine of this copy, and changes none of its own files.',
  async run(args) {
    const { positionals } = readArguments(args, 'DIR', {});
    const game = resolve(positionals[0]);
    const oldTarball = findTarball(game);
    const { version } = readPackage(engineRoot);
    if (engineOf(game) === engineRoot) {
      console.error("This is the game's own engine. For a newer one, run the newer one's command.");
    }

    await swapEngine(game, oldTarball, await packEngine());
    const changelog = join(engineOf(game), 'CHANGELOG.md');
    console.log(`The game now has Driftwing ${version}. What has changed is in ${changelog}`);

    const bin = join(engineOf(game), 'src/cli/bin.js');
    const schema = spawnSync(process.execPath, [bin, 'schema'], { cwd: game, stdio: 'inherit' });
    if (schema.status !== 0) console.error("Mend that in the game's code, and it will run again.");
    return 0;
  },
};

/** The path of the engine's package within the game. */
function findTarball(game: string): string {
  const tarball = readPackage(game).dependencies?.driftwing?.match(VENDORED)?.[1];
  if (tarball) return tarball;

  if (engineOf(game) === game) {
    throw new Error(
      `${game} has the engine in its own src/, as a clone or a game made with 0.1.0 has. ` +
        `${join(engineRoot, 'CHANGELOG.md')} says how to move such a game to a new one`,
    );
  }
  throw new Error(
    `${game} is not a game made by "driftwing create": ` +
      'it has no package.json that depends on file:vendor/driftwing-VERSION.tgz',
  );
}

/** If anything fails, the game is put back as it was. */
async function swapEngine(game: string, oldTarball: string, engine: PackedEngine): Promise<void> {
  const restoreFiles = remember(
    ['package.json', 'package-lock.json', INSTALLER, engine.path].map((path) => join(game, path)),
  );
  // npm takes an installed package of the right version as it is, whatever its contents.
  const installed = engineOf(game);
  const setAside = join(game, 'node_modules', '.driftwing-before-upgrade');
  remove(setAside);

  try {
    const manifest = readFileSync(join(game, 'package.json'), 'utf8').replace(
      /("driftwing"\s*:\s*")file:[^"]*/,
      `$1${engine.dependency}`,
    );
    unlockEngine(join(game, 'package-lock.json'));
    await writeVendorFiles(game, engine);
    writeFileSync(join(game, 'package.json'), manifest);
    if (existsSync(installed)) await rename(installed, setAside);
    install(game);
  } catch (error) {
    restoreFiles();
    if (existsSync(setAside)) {
      remove(installed);
      await rename(setAside, installed);
    }
    throw new Error(`${(error as Error).message}; the game keeps its old engine`, { cause: error });
  }

  remove(setAside);
  if (oldTarball !== engine.path) remove(join(game, oldTarball));
}

/** With the old package's checksum in the lock file, npm would take the old one from its cache. */
function unlockEngine(lockFile: string): void {
  if (!existsSync(lockFile)) return;
  const text = readFileSync(lockFile, 'utf8');
  const lock = JSON.parse(text);
  delete lock.packages?.['node_modules/driftwing'];
  delete lock.dependencies?.driftwing;
  writeFileSync(lockFile, `${JSON.stringify(lock, null, text.match(/^[ \t]+/m)?.[0])}\n`);
}

/** Gives a function that puts the files back as they are now. */
function remember(paths: string[]): () => void {
  const contents = paths.map((path) => (existsSync(path) ? readFileSync(path) : undefined));
  return () =>
    paths.forEach((path, index) => {
      if (contents[index]) writeFileSync(path, contents[index]);
      else remove(path);
    });
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
