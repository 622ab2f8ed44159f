/** The command line. `bin.js` bundles this file and calls `main`. */
import { UsageError } from './command';
import type { Command } from './command';
import { build } from './commands/build';
import { check } from './commands/check';
import { create } from './commands/create';
import { play } from './commands/play';
import { replay } from './commands/replay';
import { run } from './commands/run';
import { schema } from './commands/schema';

// The Vite plugins take these from the same bundle, so that they see new controllers too.
export { listLevels, packLevel } from './site/pack-level';
export { refreshSchema } from './commands/schema';
export { printDiagnostics } from './open-level';

const COMMANDS = new Map<string, Command>(
  Object.entries({ play, check, run, replay, build, create, schema }),
);

const EXIT_FAILED = 1;
const EXIT_WRONG_USAGE = 2;

export async function main([name = '', ...args]: string[]): Promise<number> {
  const command = COMMANDS.get(name);
  const help = command ? describe(name, command) : describeAll();
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(help);
    return 0;
  }

  try {
    if (!command) throw new UsageError(name ? `there is no command "${name}"` : 'name a command');
    return await command.run(args);
  } catch (error) {
    console.error(`driftwing: ${error instanceof Error ? error.message : error}`);
    if (process.env.DRIFTWING_DEBUG) console.error(error);
    if (!(error instanceof UsageError)) return EXIT_FAILED;

    console.error(`\n${help}`);
    return EXIT_WRONG_USAGE;
  }
}

function describe(name: string, { usage, summary }: Command): string {
  return `driftwing ${name} ${usage}\n    ${summary}`;
}

function describeAll(): string {
  return [...COMMANDS].map(([name, command]) => describe(name, command)).join('\n');
}
