/** Built sites, and a plain file host for them. */
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { driftwing, succeed } from './project-copy';

const SUB_PATH = '/someone/my-game/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

/** Builds a copy of the project, and gives the site's folder. */
export function buildSite({ bin, folder }, ...flags) {
  succeed(driftwing(['build', ...flags], { bin, cwd: folder }));
  return join(folder, 'dist');
}

/**
 * Serves a folder under a sub-path until the test ends, and drops the files that Jekyll would.
 * After `fail(pattern, how)` those that match get a 404, a cut connection, or no answer.
 */
export async function host(folder) {
  let failure;
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname);
    const file = join(folder, path.slice(SUB_PATH.length) || 'index.html');
    const how = failure?.pattern.test(path) && failure.how;
    if (how === 'hang') return;
    if (how === 'offline') return request.socket.destroy();

    const isThere = path.startsWith(SUB_PATH) && !/\/[_.#~]/.test(path) && existsSync(file);
    if (how === 'missing' || !isThere) return response.writeHead(404).end();
    response.writeHead(200, {
      'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
      'Cache-Control': 'no-store',
    });
    response.end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    fail: (pattern, how) => void (failure = { pattern, how }),
    mend: () => void (failure = undefined),
  };
}
