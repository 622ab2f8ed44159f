import { NO_OPERANDS, readArguments } from '../command';
import type { Command } from '../command';
import { viteSettings } from '../site/vite-settings';

export const build: Command = {
  usage: '',
  summary: 'Checks the levels, then writes the game to dist/ as a static site.',
  async run(args) {
    readArguments(args, NO_OPERANDS, {});
    const vite = await import('vite');
    await vite.build(await viteSettings());
    return 0;
  },
};
