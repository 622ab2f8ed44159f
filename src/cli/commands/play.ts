import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readArguments, readNumber, UsageError } from '../command';
import type { Command } from '../command';
import { viteSettings } from '../site/vite-settings';

export const play: Command = {
  usage: '[FILE] [--port N]',
  summary: 'Serves the game on this machine, and reloads a level when you save it.',
  async run(args) {
    const operands = { name: 'FILE', min: 0, max: 1 };
    const { positionals, values } = readArguments(args, operands, { port: { type: 'string' } });
    const port = values.port === undefined ? undefined : readNumber('port', values.port, 0, 65535);
    if (port && !Number.isInteger(port)) throw new UsageError('--port takes a whole number');

    const [file] = positionals;
    if (file) {
      if (!statSync(file, { throwIfNoEntry: false })?.isFile())
        throw new Error(`there is no file ${file}`);
      // Vite makes its plugins afresh whenever its configuration changes; the environment lasts.
      process.env.DRIFTWING_LEVEL = resolve(file);
    }

    const { createServer, mergeConfig } = await import('vite');
    const own = { clearScreen: false, server: { port, strictPort: port !== undefined } };
    const server = await createServer(mergeConfig(await viteSettings(), own));
    await server.listen();
    console.log(`Fly at ${server.resolvedUrls!.local[0]}`);
    return 0;
  },
};
