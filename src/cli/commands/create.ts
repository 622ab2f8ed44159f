import { relative, resolve } from 'node:path';
import { readArguments } from '../command';
import type { Command } from '../command';
import { createGame } from '../create/create-game';

export const create: Command = {
  usage: 'DIR',
  summary: 'Starts a new game from this template, in a new or empty folder.',
  async run(args) {
    const { positionals } = readArguments(args, { name: 'DIR', min: 1, max: 1 }, {});
    const folder = resolve(positionals[0]);
    await createGame(folder);
    console.log(
      `Your game is in ${relative('.', folder) || 'this folder'}. Run "npm start" there to fly.`,
    );
    return 0;
  },
};
