import { expect } from 'vitest';
import { browserTest, pixels, useGame } from '../support/browser';
import {
  QUICK,
  report,
  shipWith,
  SMALL,
  startingAnew,
  tickOf,
  waitFrames,
  waitTicks,
} from '../support/player';

const game = useGame();

const MARKUP = '<img src=x onerror=alert(1)>';
const ESCAPED = MARKUP.replace('<', '&lt;');

const SPRINT = shipWith(`<Motor label="${ESCAPED}" key="W" velocity="60 0 0"/>`, {
  attributes: `name="Sprint ${ESCAPED}" description="${ESCAPED}"`,
  more: `<Sky nebula="0" stars="0"/><Camera distance="4" height="3"/>
    <Entity name="gate" position="60 0 0"/>
    <Mission><Route gates="gate"/><Win text="${ESCAPED}"/></Mission>`,
});

const choose = (page, name) => page.getByRole('button', { name }).click();

browserTest(
  'from the menu to a result, a restart, a best time and a ghost',
  async () => {
    game.write('levels/sprint.xml', SPRINT);
    const page = await game.openXml(shipWith(''), `&hud=off${QUICK}`, SMALL);
    await page.keyboard.press('Escape');
    const pausedAt = await tickOf(page);
    await choose(page, 'Levels');
    const card = page.getByRole('button', { name: 'Sprint' });
    expect(await card.textContent()).toBe(`Sprint ${MARKUP}${MARKUP}`);
    expect(await tickOf(page)).toBe(pausedAt);

    await startingAnew(page, () => card.click());
    expect(page.url()).toContain('level=sprint');
    await page.keyboard.down('KeyW');
    const result = await page.locator('.result').textContent();
    await page.keyboard.up('KeyW');
    expect(result).toContain(`Mission complete${MARKUP}New best`);
    const [time] = result.match(/\d:\d\d\.\d\d/);

    await startingAnew(page, () => page.keyboard.press('Enter'));
    expect(await report(page)).toMatchObject({
      outcome: 'running',
      entities: { player: { position: [0, 0, 0] } },
    });
    await waitTicks(page, 1);

    await page.keyboard.press('KeyH');
    expect(await page.locator('.help').textContent()).toContain(MARKUP);
    expect(await page.locator('img').count()).toBe(0);

    await page.reload();
    await page.waitForFunction(() => window.driftwing);
    for (const key of ['Escape', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    expect(await card.textContent()).toContain(`Best ${time}`);

    // 50 ticks before its finish the ghost is 10 m ahead. Without it, nothing else would differ.
    const { ticks } = await page.evaluate(
      () => JSON.parse(localStorage['driftwing:ghost:levels/sprint.xml']).data,
    );
    const image = async () => {
      const query = `?level=sprint&at=${(ticks - 50) / 60}`;
      await page.evaluate((address) => {
        history.replaceState(null, '', address);
        return window.driftwing.game.levels.reload();
      }, query);
      await waitFrames(page, 2);
      return pixels(page);
    };
    const haunted = await image();
    await page.evaluate(() => localStorage.clear());
    expect(countBluer(haunted, await image())).toBeGreaterThan(20);
  },
  180_000,
);

function countBluer(image, other) {
  let count = 0;
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      if (image.at(x, y)[2] > other.at(x, y)[2] + 30) count++;
    }
  }
  return count;
}

browserTest('a lost mission says why and sets no time, with storage off', async () => {
  const init = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new Error('storage is off');
      },
    });
  const level = shipWith('', { more: '<Mission><Lose text="Too late."/></Mission>' });
  const page = await game.openXml(level, QUICK, { ...SMALL, init });
  expect(await page.locator('.result').textContent()).toMatch(/Mission failedToo late\.Time/);
  await startingAnew(page, () => choose(page, 'Restart'));
});
