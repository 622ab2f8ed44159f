/** Drives the game in Chromium. Any error on a page's console fails the test. */
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findChromium, launchChromium, NO_BROWSER } from './chromium';
import { copyProject, startServer } from './project-copy';

/** A test whose browser is missing is skipped, except in CI, where it then fails. */
export function skipsWithout(browser, advice) {
  const skips = !browser && process.env.CI !== 'true';
  if (skips) process.stderr.write(`Skipping browser tests. ${advice}\n`);
  return skips;
}

const isSkipped = skipsWithout(findChromium(), NO_BROWSER);

export const browserTest = isSkipped ? test.skip : test;

/** Software rendering on a busy machine can take this long to draw a first frame. */
export const PATIENCE_MILLISECONDS = 90_000;

/** Gives a test file a browser, and a function that opens an address in it. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    if (!isSkipped) browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function open(url, { ready = true, allowErrors, init, ...contextOptions } = {}) {
    const page = await browser.newPage({
      viewport: { width: 640, height: 360 },
      ...contextOptions,
    });
    const errors = [];
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on('pageerror', (error) => errors.push(error.stack || error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors.filter((error) => !allowErrors?.test(error))).toEqual([]);
    });

    if (init) await page.addInitScript(init);
    await page.goto(url);
    if (ready) await page.waitForFunction(() => window.driftwing, undefined, { polling: 100 });
    return page;
  };
}

/** Gives a test file a dev server on its own copy of the project, and a browser. */
export function useGame() {
  const openAddress = useBrowser();
  let project;
  let server;
  let levelCount = 0;

  beforeAll(async () => {
    if (isSkipped) return;
    project = copyProject();
    project.write('blank.html', '<!doctype html><link rel="icon" href="data:,"><body>');
    server = await startServer([], { bin: project.bin, cwd: project.folder });
  });
  afterAll(async () => {
    await server?.stop();
    project?.remove();
  });

  const open = (query = '', options = {}) => openAddress(server.url + query, options);
  return {
    open,
    openXml(xml, query = '', options = {}) {
      const id = `test-${++levelCount}`;
      project.write(`levels/${id}.xml`, xml);
      return open(`?level=${id}${query}`, options);
    },
    blank: (options = {}) => open('blank.html', { ready: false, ...options }),
    write: (path, content) => project.write(path, content),
    /** Its `folder` and `bin`. */
    project: () => project,
  };
}

export async function pixels(page) {
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  function at(x, y) {
    const start = 4 * (Math.round(y) * width + Math.round(x));
    return [...data.subarray(start, start + 3)];
  }
  return { width, height, at };
}
