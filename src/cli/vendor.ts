/** A game's `vendor/`: the engine as a package, and the script that installs it. */
import { spawnSync } from 'node:child_process';
import { copyFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { engineRoot } from './boot/folders.js';

export const INSTALLER = 'vendor/install-driftwing.js';

export interface PackedEngine {
  /** Within a game. */
  readonly path: string;
  /** As a game's package.json names it. */
  readonly dependency: string;
  readonly bytes: Uint8Array;
}

/** Packs the engine that is running, whether it is a clone or a package itself. */
export async function packEngine(): Promise<PackedEngine> {
  const folder = await mkdtemp(join(tmpdir(), 'driftwing-pack-'));
  try {
    // On Windows npm needs a shell. In the environment, the folder needs no quoting for it.
    const { status, stderr } = spawnSync('npm pack --ignore-scripts --loglevel=error', {
      cwd: engineRoot,
      env: { ...process.env, npm_config_pack_destination: folder },
      shell: true,
      encoding: 'utf8',
    });
    const [name] = await readdir(folder);
    if (status !== 0 || !name) throw new Error(`"npm pack" failed in ${engineRoot}\n${stderr}`);
    const path = `vendor/${name}`;
    return { path, dependency: `file:${path}`, bytes: await readFile(join(folder, name)) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function writeVendorFiles(game: string, { path, bytes }: PackedEngine): Promise<void> {
  await mkdir(join(game, 'vendor'), { recursive: true });
  await writeFile(join(game, path), bytes);
  await copyFile(join(engineRoot, 'src/cli/boot/dependencies.js'), join(game, INSTALLER));
}
