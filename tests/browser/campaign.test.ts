import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, useGame } from '../support/browser';
import { QUICK, report, shipWith, startingAnew, waitTicks } from '../support/player';

const game = useGame();

const VIEW = { viewport: { width: 320, height: 400 } };
const choose = (page, name) =>
  page.locator('.menus:not(.guarded)').getByRole('button', { name }).click();
const choices = (page) =>
  page.locator('.title .item').evaluateAll((items) => items.map((it) => it.firstChild.data));

async function reopen(page, query) {
  const { origin } = new URL(page.url());
  await page.goto('about:blank');
  await page.goto(`${origin}/${query}`);
  await page.waitForFunction(() => window.driftwing, undefined, { polling: 100 });
}

browserTest('an upgrade that is bought is still there after the page is closed', async () => {
  const page = await game.open(`?${QUICK}`, VIEW);
  expect((await report(page)).level).toBe('space');

  // As if the ore had been mined, and the ship flown into the bay.
  await page.evaluate(`import('/src/page/index.ts').then(({ Flight }) => {
    const { game } = window.driftwing;
    return game.levels.openNamed({ path: 'levels/campaign/lantern.xml' }, async (level) => {
      await game.levels.fly(new Flight(level, { kept: { ore: 12 } }), 'goTo');
      const entity = game.flight.world.find('player');
      game.queueEdit({ entity, tag: 'Transform', index: 0, field: 'position', value: '725 0 0' });
    });
  })`);
  await choose(page, 'Sell it all for 300');
  await choose(page, 'Rapid guns');
  await page.getByText('You have 50 credits').waitFor();
  await page.evaluate(() =>
    new Promise(requestAnimationFrame).then(window.driftwing.game.saves.latest),
  );

  await reopen(page, `?${QUICK}`);
  await page.keyboard.press('Escape');
  await startingAnew(page, () => choose(page, 'Campaign'));
  await startingAnew(page, () => choose(page, 'Continue Lantern Station'));
  expect((await report(page)).variables).toMatchObject({ upgrade: 'guns', credits: 50 });
  await page.getByRole('button', { name: 'Undock with the guns' }).waitFor();
});

browserTest('a title screen opens first, and New game asks before it starts again', async () => {
  const MARKUP = '<img src=x onerror=alert(1)>';
  const more = `<Sky nebula="0" stars="0"/><Variable name="gold" value="0" keep="game"/>
    <On event="start"><Until test="speed(player) > 0"/><Set name="gold" to="5"/></On>`;
  const attributes = `name="${MARKUP.replace('<', '&lt;')}"`;
  game.write('levels/first.xml', shipWith('<Motor key="W" force.x="1"/>', { more, attributes }));
  const source = readFileSync('src/game.ts', 'utf8')
    .replace("start: 'space',", "start: 'first', levels: ['space', 'first'],")
    .replace(/titleScreen\(\{[^}]*\}\)/, `titleScreen({ tagline: '${MARKUP}' })`);
  game.write('src/game.ts', source);

  const page = await game.open(`?${QUICK}`, VIEW);
  expect(await page.locator('.title header').textContent()).toBe(`Driftwing${MARKUP}`);
  for (const key of ['Escape', 'KeyP', 'Backspace', 'KeyK']) await page.keyboard.press(key);
  expect(await choices(page)).toEqual(['New game', 'Levels', 'Settings']);
  await choose(page, 'Levels');
  await page.locator('.card').first().waitFor();
  expect(await page.locator('.card strong').allTextContents()).toEqual(['Open space', MARKUP]);
  await page.keyboard.press('Escape');
  await choose(page, 'Settings');
  await page.getByRole('button', { name: 'Music' }).waitFor();
  await choose(page, 'Back');
  expect((await report(page)).tick).toBe(0);

  await startingAnew(page, () => choose(page, 'New game'));
  await page.keyboard.press('KeyW');
  await waitTicks(page, 3);
  await page.keyboard.press('Escape');
  await startingAnew(page, () => choose(page, 'Title screen'));
  expect(await choices(page)).toEqual([
    'Continue',
    'New game',
    'Saved games',
    'Levels',
    'Settings',
  ]);
  expect(await page.locator('img').count()).toBe(0);

  // Pressed twice, Enter still starts nothing.
  await choose(page, 'New game');
  await page.getByText('Start again?').waitFor();
  await page.keyboard.press('Enter');
  await startingAnew(page, () => choose(page, 'Continue'));
  expect((await report(page)).variables.gold).toBe(5);

  await reopen(page, `?level=first${QUICK}`);
  await waitTicks(page, 1);
  expect(await page.locator('.title').count()).toBe(0);
});
