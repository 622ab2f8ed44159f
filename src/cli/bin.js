#!/usr/bin/env node
// The `driftwing` command. Node 20 cannot run TypeScript, so this and `boot/` are JavaScript.
import { pathToFileURL } from 'node:url';
import { loadBundle } from './boot/bundle.js';
import { installIfMissing } from './boot/dependencies.js';
import { findGameCommand } from './boot/project.js';

const args = process.argv.slice(2);

// An installed copy knows only its own controllers, so inside a game the game's copy takes over.
const gameCommand = args[0] === 'create' ? undefined : findGameCommand();

// A reader such as `head` may stop listening at any time, which is no failure.
process.stdout.on('error', () => {});

if (gameCommand) {
  await import(pathToFileURL(gameCommand).href);
} else {
  const { main } = await loadCommands();
  process.exitCode = await main(args);
}

/** @returns {Promise<typeof import('./main')>} */
async function loadCommands() {
  try {
    installIfMissing();
    return await loadBundle('src/cli/main.ts');
  } catch (error) {
    console.error(`driftwing: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
