/** The commands that serve and build the game's site, and write its schema. */
import { existsSync, statSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { InlineConfig } from 'vite';
import { generateReference } from '../../level/schema/reference';
import { generateXsd } from '../../level/schema/xsd';
import { declarations } from '../../simulation/game-setup';
import { describeBuildFailure } from '../boot/errors.js';
import { gameRoot, isPackage } from '../boot/folders.js';
import { readArguments, readWholeNumber, type Command } from '../command';
import { writeWhole } from '../outputs';

export const play: Command = {
  usage: '[FILE] [--port N]',
  summary: 'Serves the game on this machine, and reloads a level when you save it.',
  async run(args) {
    const { positionals, values } = readArguments(args, '[FILE]', { port: { type: 'string' } });
    const port =
      values.port === undefined ? undefined : readWholeNumber('port', values.port, 0, 65535);

    const [file] = positionals;
    if (file) {
      if (!statSync(file, { throwIfNoEntry: false })?.isFile())
        throw new Error(`there is no file ${file}`);
      // Vite makes its plugins afresh whenever its configuration changes; the environment lasts.
      process.env.DRIFTWING_LEVEL = resolve(file);
    }

    const { createServer } = await import('vite');
    const server = await createServer({
      ...(await viteConfig()),
      clearScreen: false,
      server: { port, strictPort: port !== undefined },
    });
    await server.listen();
    console.log(`Fly at ${server.resolvedUrls!.local[0]}`);
    return 0;
  },
};

export const build: Command = {
  usage: '[--tools]',
  summary:
    "Checks the levels, then writes a static site to dist/. --tools keeps the author's tools.",
  async run(args) {
    const { values } = readArguments(args, '', { tools: { type: 'boolean' } });
    refuseOutsideGame();
    if (values.tools) process.env.DRIFTWING_TOOLS = '1';
    const vite = await import('vite');
    await vite.build(await viteConfig()).catch((error: Error) => {
      throw 'errors' in error ? new Error(describeBuildFailure(error)) : error;
    });
    return 0;
  },
};

export const schema: Command = {
  usage: '',
  summary: 'Writes levels/level.xsd and docs/level-reference.md afresh, as `play` does by itself.',
  async run(args) {
    readArguments(args, '', {});
    refuseOutsideGame();
    await refreshSchema();
    return 0;
  },
};

/** Describes this bundle's tags for editors and for readers. */
export async function refreshSchema(folder = gameRoot): Promise<void> {
  await writeIfChanged(join(folder, 'levels/level.xsd'), generateXsd(declarations));
  await writeIfChanged(join(folder, 'docs/level-reference.md'), generateReference(declarations));
}

/** Leaves an unchanged file alone, so that editors do not reload it. */
async function writeIfChanged(path: string, text: string): Promise<void> {
  if (text === (await readFile(path, 'utf8').catch(() => undefined))) return;
  await mkdir(dirname(path), { recursive: true });
  await writeWhole(path, text);
}

/** Points Vite at the game, whatever the current folder is. */
async function viteConfig(): Promise<InlineConfig> {
  const hasConfig = ['ts', 'js', 'mts', 'mjs'].some((ending) =>
    existsSync(join(gameRoot, `vite.config.${ending}`)),
  );
  if (hasConfig) return { root: gameRoot };
  const { default: driftwing } = await import('../vite.js');
  return { root: gameRoot, configFile: false, plugins: [driftwing()] };
}

function refuseOutsideGame(): void {
  if (isPackage(gameRoot))
    throw new Error('this folder is not in a game; "driftwing create DIR" starts one');
}
