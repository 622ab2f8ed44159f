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

    await page.locator('.menus:not(.guarded)').waitFor();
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

const PLAIN = '<Sky nebula="0" stars="0"/><Dust count="0"/>';

/** Twenty gates, a tick apart, with the fire controls of the sample levels. */
const DASH = `<level>
  <PhysicsModel name="ship"/>
  <MotorController name="keys"><Motor key="Space MouseLeft PadA" force.x="0.001"/></MotorController>
  <PhysicsEntity name="player" physicsModel="ship" controller="keys" velocity.x="60"/>
  ${Array.from({ length: 20 }, (_, gate) => `<Entity name="g${gate}" position.x="${gate + 0.5}"/>`).join('')}
  <Mission><Route gates="${Array.from({ length: 20 }, (_, gate) => `g${gate}`).join(' ')}"/></Mission>
  ${PLAIN}
</level>`;

function fullStorageAndPad() {
  Storage.prototype.setItem = () => {
    throw new DOMException('full', 'QuotaExceededError');
  };
  window.pad = { id: 'pad', index: 0, mapping: 'standard', axes: [], buttons: [{ value: 0 }] };
  navigator.getGamepads = () => [window.pad];
}

browserTest(
  'a result outlasts the firing, claims no unsaved record, and can be reopened',
  async () => {
    const page = await game.openXml(DASH, `${QUICK}&at=0`, {
      ...SMALL,
      hasTouch: true,
      init: fullStorageAndPad,
    });
    const flight = await page.evaluateHandle(() => window.driftwing.game.flight);
    const pad = (value) => page.evaluate((to) => (window.pad.buttons[0].value = to), value);
    await page.keyboard.down('Space');
    await page.keyboard.press('KeyP');
    await page.locator('.result').waitFor();

    // A key that is held repeats. It also keeps the guard up, however slow this machine is.
    await page.keyboard.down('Space');
    await page.getByRole('button', { name: 'Restart' }).scrollIntoViewIfNeeded();
    const { x, y } = await page.getByRole('button', { name: 'Restart' }).boundingBox();
    for (const hammer of [
      () => page.keyboard.press('Enter'),
      () => page.keyboard.press('ArrowUp'),
      () => page.mouse.click(x + 30, y + 20),
      () => page.touchscreen.tap(x + 30, y + 20),
      () => pad(1),
      () => pad(0),
      () => page.keyboard.up('Space'),
    ]) {
      await hammer();
      await waitFrames(page, 2);
    }
    await page.locator('.menus:not(.guarded) .result').waitFor();
    expect(await page.evaluate((old) => old === window.driftwing.game.flight, flight)).toBe(true);
    expect(await page.locator(':focus').textContent()).toBe('Restart');
    const result = await page.locator('.result').textContent();
    expect(result).toMatch(/could not be saved.*Time0:00\.33/);

    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    expect(await page.locator('.pause .caption').textContent()).toBe('Mission complete');
    await page.keyboard.press('KeyC');
    await page.locator('.setting', { hasText: 'cockpit' }).waitFor();
    await choose(page, 'Result');
    expect(await page.locator('.result').textContent()).toBe(result);
  },
);

/** What is wrong with where the panels and the menu stand. Runs in the page. */
function layoutFaults() {
  const parts = [...document.querySelectorAll('.problems, .inspector, .replay, .stats, .menus')];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const faults = boxes.flatMap((a, index) => {
    const isInside = a.left >= 0 && a.top >= 0 && a.right <= innerWidth && a.bottom <= innerHeight;
    const isCovered = boxes.some(
      (b) =>
        b !== a && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
    );
    return isInside && !isCovered && a.height >= 44 ? [] : parts[index].className;
  });
  for (const item of document.querySelectorAll('.item, .replay button')) {
    item.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = item.getBoundingClientRect();
    const isReached = item.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    if (!isReached || height < 44) faults.push(item.textContent);
  }
  return faults;
}

browserTest('panels and menus leave each other room, and every row can be touched', async () => {
  const page = await game.openXml(shipWith('', { more: PLAIN }), `${QUICK}&hud=off`, SMALL);
  await waitTicks(page, 2);
  const download = page.waitForEvent('download');
  await page.keyboard.press('F8');
  const recording = await (await download).path();
  await page.keyboard.press('Escape');
  const picker = page.waitForEvent('filechooser');
  await choose(page, 'Open replay');
  await startingAnew(page, async () => (await picker).setFiles(recording));
  for (const key of ['F2', 'F3', 'Escape']) await page.keyboard.press(key);
  for (const panel of ['.inspector', '.stats dl', '.pause'])
    await page.waitForSelector(panel, { state: 'attached' });
  await page.evaluate(() => {
    const { game: running } = window.driftwing;
    for (let line = 0; line < 30; line++) running.problems.report(`Error ${line}`);
    // No more frames, which at these sizes are slow to draw.
    running.isBusy = true;
  });

  for (const size of ['390x844', '740x340', '800x450', '960x540', '1280x720']) {
    const [width, height] = size.split('x').map(Number);
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(layoutFaults), size).toEqual([]);
  }
});
