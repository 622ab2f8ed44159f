/** The command line. `bin.js` bundles this file with the game's code, and calls `main`. */
import { UsageError, type Command } from './command';
import { check } from './commands/check';
import { create } from './commands/create';
import { join } from './commands/join';
import { replay } from './commands/replay';
import { run } from './commands/run';
import { serve } from './commands/serve';
import { build, play, schema } from './commands/site';
import { upgrade } from './commands/upgrade';

// The Vite plugin takes these from the same bundle, so that they see new controllers too.
export { refreshSchema } from './commands/site';
export { checkOnlinePackages, isOnline } from './online-packages';
export { DevServer } from './site/dev-server';
export { listLevels } from './site/level-index';
export { packAllLevels, packLevel } from './site/pack';
export { pageTags } from './site/page-tags';

const COMMANDS = new Map<string, Command>(
  Object.entries({ play, check, run, replay, serve, join, build, schema, create, upgrade }),
);

const EXIT_WRONG_USAGE = 2;

/** Gives the exit code, or throws. */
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
    if (!(error instanceof UsageError)) throw error;
    console.error(`driftwing: ${error.message}\n\n${help}`);
    return EXIT_WRONG_USAGE;
  }
}

function describe(name: string, { usage, summary }: Command): string {
  return `driftwing ${name} ${usage}\n    ${summary}`;
}

function describeAll(): string {
  return [...COMMANDS].map(([name, command]) => describe(name, command)).join('\n');
}
