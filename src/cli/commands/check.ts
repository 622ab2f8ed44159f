import { readArguments } from '../command';
import type { Command } from '../command';
import { openLevel } from '../open-level';

export const check: Command = {
  usage: 'FILE...',
  summary: 'Prints every problem in the levels.',
  async run(args) {
    const { positionals } = readArguments(args, { name: 'FILE', min: 1, max: Infinity }, {});
    let exitCode = 0;
    for (const path of positionals) {
      if (!(await openLevel(path))) exitCode = 1;
    }
    return exitCode;
  },
};
