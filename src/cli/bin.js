#!/usr/bin/env node
// The `driftwing` command. Node 20 cannot run TypeScript, so this and `boot/` are JavaScript.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadCommands } from './boot/bundle.js';
import { installIfMissing, refuseMarksInPath } from './boot/dependencies.js';
import { describeError } from './boot/errors.js';
import { engineOf, engineRoot, findGame, gameRoot, isPackage } from './boot/folders.js';

const BIN = 'src/cli/bin.js';

const args = process.argv.slice(2);

/** These hand out this very engine, and must work beside a game that does not build. */
const isAboutThisEngine = args[0] === 'create' || args[0] === 'upgrade';

try {
  const game = isAboutThisEngine ? undefined : findGame(process.cwd());
  refuseMarksInPath(game ?? engineRoot);
  if (game) installIfMissing({ folder: game });

  if (game && realpathSync(engineOf(game)) !== engineRoot) {
    await import(pathToFileURL(join(engineOf(game), BIN)).href);
  } else {
    watchStandardOutput();
    if (!isPackage(engineRoot)) installIfMissing({ folder: engineRoot });
    const { main } = await loadCommands(isAboutThisEngine ? engineRoot : gameRoot);
    process.exitCode = await main(args);
  }
} catch (error) {
  console.error(`driftwing: ${describeError(error)}`);
  if (process.env.DRIFTWING_DEBUG) console.error(error);
  process.exit(1);
}

/**
 * Makes a failed write an error. A reader such as `head` may stop listening, which is none.
 * @returns {void}
 */
function watchStandardOutput() {
  let hasFailed = false;
  process.stderr.on('error', () => {});
  process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ { code, message }) => {
    if (hasFailed || code === 'EPIPE') return;
    hasFailed = true;
    console.error(`driftwing: cannot write to standard output: ${message}`);
  });
  process.on('exit', () => {
    if (hasFailed) process.exitCode ||= 1;
  });
}
