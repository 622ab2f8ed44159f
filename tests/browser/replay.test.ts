import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, useGame } from '../support/browser';
import { QUICK, report, shipWith, SMALL, startingAnew, tickOf, waitTicks } from '../support/player';

const game = useGame();

/** Pauses, and gives the report of that moment and the recording up to it. */
async function saveFlight(page) {
  await page.keyboard.press('KeyP');
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('F8')]);
  return { flown: await report(page), text: readFileSync(await download.path(), 'utf8') };
}

function drop(page, text) {
  return page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], 'dropped.json'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, text);
}

async function seek(page, tick) {
  await page.getByRole('slider').fill(`${tick}`);
  await page.waitForFunction((goal) => window.driftwing.report().tick === goal, tick);
}

browserTest(
  'a dogfight flown with keys and mouse replays in Node to the same hash',
  async () => {
    // The shipped dogfight, with a rock on a course for the player so that there is a collision.
    const xml = `<level>
    <Include file="dogfight.xml"/>
    <PhysicsModel name="stray" mass="200"><Box size="3 9 9"/></PhysicsModel>
    <PhysicsEntity name="stray" physicsModel="stray" position="14 1 1" velocity="-15 0 0"/>
  </level>`;
    const page = await game.openXml(xml, QUICK, SMALL);
    await page.mouse.move(100, 100);
    await page.mouse.down();
    for (const key of ['KeyW', 'KeyQ']) await page.keyboard.down(key);
    for (const x of [150, 60, 120]) {
      await page.mouse.move(x, x / 2);
      await waitTicks(page, 60);
    }
    const { flown, text } = await saveFlight(page);

    expect(flown.events).toContainEqual(expect.objectContaining({ type: 'collision' }));
    expect(Object.keys(JSON.parse(text).controls)).toEqual(
      expect.arrayContaining(['KeyW', 'MouseLeft', 'MouseMoveLeft', 'MouseMoveRight']),
    );
    game.write('fight.flight.json', text);
    const { bin, folder } = game.project();
    const replay = spawnSync('node', [bin, 'replay', 'fight.flight.json', '--json'], {
      cwd: folder,
    });
    expect(JSON.parse(replay.stdout)).toMatchObject({ tick: flown.tick, hash: flown.hash });
  },
  180_000,
);

browserTest('a dropped recording plays, seeks, and says what has changed', async () => {
  const withForce = (force) => shipWith(`<Motor key="W" force="${force} 0 0"/>`);
  game.write('levels/recorded.xml', withForce(5));
  const page = await game.open(`?level=recorded${QUICK}`, SMALL);
  await page.keyboard.down('KeyW');
  await waitTicks(page, 70);
  await page.keyboard.up('KeyW');
  const { flown, text } = await saveFlight(page);

  await startingAnew(page, () => drop(page, text));
  await page.getByRole('button', { name: 'Speed' }).click();
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  expect((await report(page)).hash).toBe(flown.hash);
  expect(await page.locator('.replay .notice').isVisible()).toBe(false);

  await page.evaluate(() => (window.driftwing.game.clock.paused = true));
  await page.keyboard.press('KeyC');
  const range = () => page.evaluate(() => window.driftwing.game.scene.camera.orbit.range);
  await page.evaluate(() => window.driftwing.game.scene.camera.zoomBy(3));
  const zoomed = await range();
  await seek(page, 10);
  expect(await range()).toBe(zoomed);
  await seek(page, flown.tick);
  expect((await report(page)).hash).toBe(flown.hash);
  expect(await page.evaluate(() => window.driftwing.game.scene.camera.mode)).toBe('cockpit');

  await startingAnew(page, () => game.write('levels/recorded.xml', withForce(6)));
  expect(await page.evaluate(() => window.driftwing.game.clock.speed)).toBe(1);
  await startingAnew(page, () => drop(page, text));
  await page.getByText(/level has changed.*differ at tick \d+.*shown as they were flown/).waitFor();

  await drop(page, text.slice(0, 100));
  await page.getByText('dropped.json: This recording is damaged').waitFor();
  await drop(page, text.replace(/"version":\d+/, '"version":99'));
  await page.getByText(/dropped.json: .*newer/).waitFor();
  expect(await tickOf(page)).toBeGreaterThan(0);
});
