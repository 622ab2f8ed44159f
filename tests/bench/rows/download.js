import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, preview, runnerImport } from 'vite';
import { atMost, figure, printTable, result } from '../results.js';

/** Builds the site, opens `space.xml` in Chromium, and weighs what the page really asks for. */
export async function download() {
  const outDir = await mkdtemp(join(tmpdir(), 'driftwing-site-'));
  await build({ logLevel: 'error', build: { outDir, emptyOutDir: true } });
  const server = await preview({
    configFile: false,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  try {
    const sizes = await gzippedSizes(`${server.resolvedUrls.local[0]}?level=space&at=0`);
    printTable(
      ['Download for space.xml', 'kB, gzipped'],
      sizes.map(({ path, bytes }) => [path, figure(bytes / 1000)]),
    );
    const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
    return [result('Download for space.xml, gzipped', total / 1e6, ' MB', atMost(2))];
  } finally {
    await server.close();
    await rm(outDir, { recursive: true });
  }
}

async function gzippedSizes(address) {
  const { launchChromium } = (await runnerImport('./tests/support/chromium.ts')).module;
  const browser = await launchChromium();
  const addresses = new Set();
  try {
    const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
    page.on('request', (request) => addresses.add(request.url()));
    await page.goto(address);
    await page.waitForFunction(() => window.driftwing, undefined, { timeout: 120_000 });
  } finally {
    await browser.close();
  }

  const served = [...addresses].filter((each) => each.startsWith('http:'));
  const sizes = await Promise.all(served.map(weigh));
  return sizes.sort((a, b) => b.bytes - a.bytes);
}

async function weigh(address) {
  const body = await (await fetch(address)).arrayBuffer();
  return { path: new URL(address).pathname, bytes: gzipSync(body).length };
}
