/** The built site in Firefox and WebKit, held to Node's hashes and to Chromium's picture. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { PATIENCE_MILLISECONDS, skipsWithout } from '../support/browser';
import { findChromium, launchChromium, NO_BROWSER } from '../support/chromium';
import { findFirefox, launchFirefox, NO_FIREFOX } from '../support/firefox';
import { copyProject, driftwing, succeed } from '../support/project-copy';
import { buildSite, host } from '../support/site';
import { findWebKit, launchWebKit, NO_WEBKIT } from '../support/webkit';

/** Rapier solves any island of over 256 bodies. */
const PILE = `<level gravity="0 -9.81 0">
  <PhysicsModel name="floor" type="static"><Plane/></PhysicsModel>
  <PhysicsModel name="crate" restitution="0"><Box size="1 1 1"/></PhysicsModel>
  <PhysicsEntity physicsModel="floor"/>
  ${Array.from({ length: 300 }, (_, index) => {
    const [x, y, z] = [index % 10, Math.floor(index / 100), Math.floor(index / 10) % 10];
    const position = [1.02 * x + 0.3 * y, 0.5 + 1.02 * y, 1.02 * z + 0.3 * y];
    return `<PhysicsEntity physicsModel="crate" position="${position.join(' ')}"/>`;
  }).join('')}
</level>`;

const FLIGHTS = { pile: 2, dogfight: 20 };

/** Each gives a tab with `goto`, `evaluate`, `screenshot` and `close`. */
const BROWSERS = {
  Firefox: {
    isSkipped: skipsWithout(findFirefox(), NO_FIREFOX),
    open: async (size) => tabOf(await launchFirefox(size)),
  },
  WebKit: {
    isSkipped: skipsWithout(findWebKit(), NO_WEBKIT),
    async open(size) {
      const driver = await launchWebKit(size);
      await driver.manage().setTimeouts({ script: PATIENCE_MILLISECONDS });
      return {
        goto: (url) => driver.get(url),
        evaluate: (script) => driver.executeScript(script),
        screenshot: async () => Buffer.from(await driver.takeScreenshot(), 'base64'),
        close: () => driver.quit(),
      };
    },
  },
};

/** Playwright and Puppeteer have these in common. */
async function tabOf(browser, ...options) {
  const page = await browser.newPage(...options);
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  return {
    goto: (url) => page.goto(url),
    evaluate: (script) => page.evaluate(script),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

/** Gives the hash once the level is drawn at that time, or what the page says instead. */
async function show(tab, site, level) {
  await tab.goto(`${site.url}?level=${level}&at=${FLIGHTS[level]}&quality=medium`);
  const read = () =>
    tab.evaluate(() => {
      const alerts = [...document.querySelectorAll('[role=alert]:not([hidden])')];
      return alerts.map((each) => each.textContent).join('') || window.driftwing?.report().hash;
    });
  await expect.poll(read, { timeout: PATIENCE_MILLISECONDS, interval: 250 }).toBeTruthy();
  await tab.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  return read();
}

/** The mean colours of a grid over the picture, in which fonts and smoothing hardly show. */
function cellsOf({ width, height, data }, columns = 16, rows = 9) {
  const cells = new Float64Array(columns * rows * 3);
  const share = (columns * rows) / (width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = Math.floor((y * rows) / height) * columns + Math.floor((x * columns) / width);
      for (const part of [0, 1, 2])
        cells[3 * cell + part] += share * data[4 * (y * width + x) + part];
    }
  }
  return [...cells];
}

async function picture(tab, name) {
  const png = await tab.screenshot();
  if (process.env.SCREENSHOTS) writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), png);
  return PNG.sync.read(png);
}

const names = Object.keys(BROWSERS);
const isSkipped =
  skipsWithout(findChromium(), NO_BROWSER) || names.every((name) => BROWSERS[name].isSkipped);

describe.skipIf(isSkipped)('the built site', () => {
  const hashes = {};
  let project;
  let folder;

  beforeAll(() => {
    project = copyProject();
    project.write('levels/pile.xml', PILE);
    folder = buildSite(project);
    for (const [level, seconds] of Object.entries(FLIGHTS)) {
      const args = ['run', `levels/${level}.xml`, '--seconds', seconds, '--json'];
      const report = succeed(driftwing(args, { bin: project.bin, cwd: project.folder }));
      hashes[level] = JSON.parse(report).hash;
    }
  });
  afterAll(() => project.remove());

  test.for(names)(
    'flies in %s as in Node, and looks as in Chromium',
    { timeout: 300_000 },
    async (name, { skip }) => {
      skip(BROWSERS[name].isSkipped);
      const site = await host(folder);
      const tab = await BROWSERS[name].open({ width: 640, height: 400 });
      onTestFinished(tab.close);
      for (const level of Object.keys(FLIGHTS)) {
        expect(await show(tab, site, level), level).toBe(hashes[level]);
      }
      const drawn = await picture(tab, name);
      await tab.goto('about:blank');

      const viewport = { width: drawn.width, height: drawn.height };
      const chromium = await tabOf(await launchChromium(), { viewport });
      onTestFinished(chromium.close);
      expect(await show(chromium, site, 'dogfight')).toBe(hashes.dogfight);
      const expected = cellsOf(await picture(chromium, `Chromium-beside-${name}`));

      const errors = cellsOf(drawn).map((value, index) => Math.abs(value - expected[index]));
      expect(Math.max(...expected) - Math.min(...expected)).toBeGreaterThan(60);
      expect(Math.max(...errors)).toBeLessThan(12);
    },
  );
});
