import { setTimeout as sleep } from 'node:timers/promises';
import { runnerImport } from 'vite';
import { atMost, figure, printTable, result } from '../results.js';

const TRIES = 3;

/** Longer than the dev server's chores after a save take, as a person's next save would be. */
const PAUSE_MILLISECONDS = 4000;

const SAVES = [
  [
    'a level',
    'levels/space.xml',
    (text, n) => text.replace('</level>', `<Entity name="e${n}"/>$&`),
  ],
  ['a controller', 'src/controllers/cruise.ts', (text, n) => `${text}export const e${n} = 1;\n`],
];

/** From writing a file to the first frame of the flight that has it, under `npm start`. */
export async function reload() {
  const { launchChromium } = (await runnerImport('./tests/support/chromium.ts')).module;
  const { copyProject, startServer } = (await runnerImport('./tests/support/project-copy.ts'))
    .module;
  const project = copyProject();
  const server = await startServer([], { bin: project.bin, cwd: project.folder });
  const browser = await launchChromium();
  try {
    // The first page also waits for the server to compile the modules, and is not counted.
    await (await openPage(browser, server.url)).close();
    const page = await openPage(browser, server.url);
    const cold = await page.evaluate(() => window.firstFrameAt);
    const scripts = await page.evaluate(
      () => performance.getEntriesByType('navigation')[0].loadEventEnd,
    );

    const saves = [];
    for (const [what, path, change] of SAVES) {
      const times = [];
      for (let n = 0; n < TRIES; n++) {
        await sleep(PAUSE_MILLISECONDS);
        times.push(await timeSave(page, () => project.write(path, change(project.read(path), n))));
      }
      saves.push([`Saving ${what}`, times.sort((a, b) => a - b)[TRIES >> 1]]);
    }

    const rows = [['A cold page load', cold], ['Of that, loading scripts', scripts], ...saves];
    printTable(
      ['space.xml on the dev server', 'Elapsed ms'],
      rows.map(([what, time]) => [what, figure(time)]),
    );
    return saves.map(([what, time]) =>
      result(`${what}, against a cold page load`, time / cold, '×', atMost(0.1)),
    );
  } finally {
    await browser.close();
    await server.stop();
    project.remove();
  }
}

/** With an empty cache. It is paused, since without a GPU a running page does little but draw. */
async function openPage(browser, address) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  await page.goto(`${address}?level=space&at=0`, { timeout: 120_000 });
  await page.waitForFunction(
    () => window.driftwing && (window.firstFrameAt = performance.now()),
    undefined,
    { timeout: 120_000 },
  );
  return page;
}

async function timeSave(page, save) {
  await page.evaluate(() => {
    const { game } = window.driftwing;
    const { flight } = game;
    window.seen = new Promise((resolve) => {
      const watcher = {
        draw() {
          if (game.flight === flight) return;
          game.features.delete(watcher);
          resolve(Date.now());
        },
      };
      game.features.add(watcher);
    });
  });
  const savedAt = Date.now();
  save();
  return (await page.evaluate(() => window.seen)) - savedAt;
}
