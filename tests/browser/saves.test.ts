import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, useGame } from '../support/browser';
import { QUICK, report, shipWith, SMALL, startingAnew, tickOf, waitTicks } from '../support/player';

const game = useGame();

const MOTOR = '<Motor key="W" force="5 0 0"/>';
const CREDITS = '<Variable name="credits" value="0" keep="game"/>';

const choose = (page, name) => page.getByRole('button', { name, exact: true }).click();
const kept = (page) => page.evaluate(() => window.driftwing.game.flight.kept);
const isFair = (page) => page.evaluate(() => window.driftwing.game.isFair);

function drop(page, bytes) {
  return page.evaluate(
    (content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(content)], 'dropped.save'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [...bytes],
  );
}

browserTest('a save goes on in Node to the same hash, and a flight rewinds', async () => {
  const more = `<PhysicsModel name="rock" mass="3"><Box size="1 4 4"/></PhysicsModel>
    <PhysicsEntity name="rock" physicsModel="rock" position="6 1 0" velocity="-2 0 0"/>`;
  game.write('levels/saved.xml', shipWith(MOTOR, { more }));
  const page = await game.open(`?level=saved${QUICK}`, SMALL);
  await page.keyboard.down('KeyW');
  await waitTicks(page, 40);
  await page.keyboard.up('KeyW');
  await page.keyboard.press('Escape');
  await choose(page, 'Saved games');
  await choose(page, 'Quick save');
  await page.getByText(/^Quick save ·/).waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Export')]);
  const file = readFileSync(await download.path());
  const saved = await report(page);

  await page.evaluate(() =>
    window.driftwing.game.exclusively(() => window.driftwing.game.skip(240)),
  );
  const later = await report(page);
  game.write('browser.save', file);
  const { bin, folder } = game.project();
  const options = ['levels/saved.xml', '--load', 'browser.save', '--seconds', '4', '--json'];
  const inNode = JSON.parse(spawnSync('node', [bin, 'run', ...options], { cwd: folder }).stdout);
  expect(inNode).toMatchObject({ tick: later.tick, hash: later.hash });

  await drop(page, file.subarray(0, -9));
  await page.getByText('dropped.save: This save is damaged').waitFor();
  expect((await report(page)).hash).toBe(later.hash);

  await page.evaluate(() => (window.driftwing.game.clock.paused = true));
  expect(await isFair(page)).toBe(true);
  await page.keyboard.press('Comma');
  await page.getByText(/^Rewound to/).waitFor();
  expect(await tickOf(page)).toBeLessThanOrEqual(later.tick - 180);
  expect(await isFair(page)).toBe(false);
  await page.evaluate((tick) => window.driftwing.game.seek(tick), saved.tick);
  expect((await report(page)).hash).toBe(saved.hash);

  for (const load of [() => page.keyboard.press('KeyL'), () => drop(page, file)]) {
    await startingAnew(page, load);
    const start = await page.evaluate(() => {
      const { flight } = window.driftwing.game;
      return flight.world.tick - flight.ticks;
    });
    expect(start).toBe(saved.tick);
    expect(await isFair(page)).toBe(false);
  }

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await page.keyboard.press('KeyK');
  await page.getByText(/could not be saved.*storage is full/).waitFor();
});

browserTest('a campaign goes on, back to a checkpoint, through a reload and a replay', async () => {
  const first = `${CREDITS}<Mission><Elapsed seconds="0.3"/>
    <Set name="credits" to="7"/><GoTo file="second.xml"/></Mission>`;
  const second = `${CREDITS}<Mission><Elapsed seconds="0.2"/><Checkpoint/>
    <Elapsed seconds="900"/></Mission>`;
  game.write('levels/first.xml', shipWith(MOTOR, { more: first }));
  game.write('levels/second.xml', shipWith(MOTOR, { more: second }));
  const page = await game.open(`?level=second${QUICK}`, { ...SMALL, allowErrors: /ERR_FAILED/ });
  const inSecond = () =>
    page.waitForFunction(() => {
      const { flight } = window.driftwing.game;
      return flight.checkpoint && flight.kept.credits === 7;
    });

  await page.route('**/level-second.json', (route) => route.abort(), { times: 1 });
  await page.evaluate(() => window.driftwing.game.levels.newGame('first'));
  await choose(page, 'Try again');
  await inSecond();

  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('F8')]);
  const flown = await report(page);
  await page.evaluate(() => window.driftwing.game.saves.latest());

  await page.goto(new URL(`?level=second${QUICK}`, page.url()).href);
  await page.waitForFunction(() => window.driftwing);
  expect(await kept(page)).toEqual({ credits: 0 });
  await page.evaluate(() => window.driftwing.game.saves.continue());
  expect(await kept(page)).toEqual({ credits: 7 });

  await page.evaluate(() => (window.driftwing.game.flight.world.outcome = 'lose'));
  await startingAnew(page, () => choose(page, 'Back to checkpoint'));
  expect(await kept(page)).toEqual({ credits: 7 });

  const recording = readFileSync(await download.path());
  await startingAnew(page, () => drop(page, recording));
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  expect((await report(page)).hash).toBe(flown.hash);

  await startingAnew(page, () => page.getByRole('slider').fill('3'));
  const [again] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('F8')]);
  expect(JSON.parse(readFileSync(await again.path()))).toEqual(JSON.parse(recording));
});
