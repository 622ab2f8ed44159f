/** Finds and starts the programs that browser tests need. */
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of the commands that is on the PATH, or else the first of the files that exists. */
export function findProgram(commands, files = []) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [...onPath, ...files].find((path) => existsSync(path));
}

/**
 * An X server with no screen, since Firefox and WebKit have WebGL only in a window.
 * A browser that is started with `env` draws there, in software.
 */
export function startDisplay() {
  const flags = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24'];
  const server = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  return new Promise((resolve, reject) => {
    server.on('error', reject);
    server.on('exit', (code) => reject(new Error(`Xvfb stopped with ${code}.`)));
    server.stdout.once('data', (number) => {
      const { WAYLAND_DISPLAY: _, ...inherited } = process.env;
      const env = { ...inherited, DISPLAY: `:${Number(number)}`, LIBGL_ALWAYS_SOFTWARE: '1' };
      resolve({ env, stop: () => void server.kill() });
    });
  });
}
