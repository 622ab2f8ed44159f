import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { browserTest, useBrowser } from '../support/browser';
import { copyProject, driftwing } from '../support/project-copy';

const SUB_PATH = '/someone/my-game/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

const open = useBrowser();

/** A plain file host, which knows nothing of the game. */
async function host(folder) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const file = join(folder, pathname.slice(SUB_PATH.length) || 'index.html');
    if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream' });
    response.end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
}

browserTest(
  'the built site flies under a sub-path as Node does, and asks for nothing outside it',
  async () => {
    const project = copyProject();
    onTestFinished(project.remove);
    expect(driftwing(['build'], { bin: project.bin, cwd: project.folder }).status).toBe(0);

    const site = await host(join(project.folder, 'dist'));
    const page = await open('about:blank', { ready: false });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(`${site}?at=2&quality=low`);
    await page.waitForFunction(() => window.driftwing, undefined, { polling: 100 });

    const inNode = JSON.parse(
      driftwing(['run', 'levels/space.xml', '--seconds', 2, '--json']).stdout,
    );
    expect(await page.evaluate(() => window.driftwing.report().hash)).toBe(inNode.hash);
    expect(requests.filter((url) => /^https?:/.test(url) && !url.startsWith(site))).toEqual([]);
    expect(requests.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
  },
);
