import { expect } from 'vitest';
import { unrotate } from '../../src/math/rotation';
import { browserTest, useGame } from '../support/browser';
import {
  playerSoon,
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

// Rate motors make a control's value plain to see: it is the velocity, for as long as it is held.
const RATE_MOTORS = shipWith(`
  <Motor label="Go" key="W MouseLeft PadRightTrigger TouchA" velocity="10 0 0"/>
  <Motor key="MouseMoveUp PadLeftStickUp TouchLeftStickUp" velocity="0 10 0"/>
  <Motor key="C" velocity="0 0 10"/>`);

const velocitySoon = async (page) => (await playerSoon(page)).velocity;

/** For each label: the quantity, the body's axis and the sign that it promises. */
const PROMISES = [
  [/forward/i, 'velocity', 0, 1],
  [/back/i, 'velocity', 0, -1],
  [/roll right/i, 'angularVelocity', 0, 1],
  [/roll left/i, 'angularVelocity', 0, -1],
  [/yaw left/i, 'angularVelocity', 1, 1],
  [/yaw right/i, 'angularVelocity', 1, -1],
  [/(nose|pitch) up/i, 'angularVelocity', 2, 1],
  [/(nose|pitch) down/i, 'angularVelocity', 2, -1],
];

browserTest(
  'every key of space.xml moves the ship as its label says',
  async () => {
    const page = await game.open(`?at=0${QUICK}`, SMALL);
    const actions = await page.evaluate(() => window.driftwing.game.actions);
    expect(actions).toHaveLength(PROMISES.length);

    const motion = async (quantity) => {
      const { player } = (await report(page)).entities;
      return unrotate([], player[quantity], player.rotation);
    };
    // Ticks are run by hand, as 2,000 asteroids draw slowly without a GPU.
    const run = (ticks) =>
      page.evaluate(
        (count) => Array.from({ length: count }, () => window.driftwing.game.tick()),
        ticks,
      );

    for (const [words, quantity, axis, sign] of PROMISES) {
      const { controls } = actions.find(({ label }) => words.test(label));
      const keys = controls.filter((control) => !/^(Pad|Touch|Mouse)/.test(control));
      expect(keys.map((key) => key.startsWith('Numpad'))).toEqual(
        expect.arrayContaining([true, false]),
      );

      for (const key of keys) {
        const before = await motion(quantity);
        await page.keyboard.down(key);
        await run(6);
        await page.keyboard.up(key);
        const change = (await motion(quantity)).map((part, index) => part - before[index]);
        expect((sign * change[axis]) / Math.hypot(...change), key).toBeGreaterThan(0.9);
        await run(60);
      }
    }
  },
  180_000,
);

browserTest('keys fly the ship with no click, by position, until the focus goes', async () => {
  const page = await game.openXml(RATE_MOTORS, QUICK, SMALL);
  await page.keyboard.down('KeyW');
  expect(await velocitySoon(page)).toEqual([10, 0, 0]);
  await page.evaluate(() => window.dispatchEvent(new Event('blur')));
  expect(await velocitySoon(page)).toEqual([0, 0, 0]);
  await page.keyboard.up('KeyW');

  // On AZERTY this key prints Z. It goes down and up between two frames, and moves for one tick.
  const before = await playerSoon(page);
  await page.evaluate(() => {
    for (const type of ['keydown', 'keyup']) {
      window.dispatchEvent(new KeyboardEvent(type, { code: 'KeyW', key: 'z' }));
    }
  });
  await waitTicks(page, 2);
  expect((await playerSoon(page)).position[0] - before.position[0]).toBeCloseTo(10 / 60);

  // C is the page's camera key, but this level binds it.
  await page.keyboard.down('KeyC');
  expect(await velocitySoon(page)).toEqual([0, 0, 10]);
  expect(await page.evaluate(() => window.driftwing.game.scene.camera.mode)).toBe('chase');
  expect(await page.locator('.touch').isVisible()).toBe(false);
});

browserTest('a hidden tab pauses', async () => {
  const page = await game.openXml(RATE_MOTORS, QUICK, SMALL);
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);

  await setHidden(true);
  const stoppedAt = await tickOf(page);
  await waitFrames(page, 10);
  expect(await tickOf(page)).toBe(stoppedAt);
  await setHidden(false);
  await waitTicks(page, 1);
});

function refuseLock() {
  Element.prototype.requestPointerLock = () => Promise.reject(new Error('refused'));
}

async function expectMouseToSteer(page, { isLocked }) {
  await page.mouse.move(100, 140);
  await page.mouse.move(100, 120);
  expect((await playerSoon(page)).position).toEqual([0, 0, 0]);

  await page.mouse.down();
  await page.waitForFunction((wanted) => wanted === Boolean(document.pointerLockElement), isLocked);
  expect((await velocitySoon(page))[0]).toBe(10);
  await page.mouse.up();

  await page.mouse.move(100, 20, { steps: 2 });
  await page.waitForFunction(() => window.driftwing.report().entities.player.position[1] > 0.5);
  await page.waitForFunction(() => window.driftwing.report().entities.player.velocity[1] === 0);
}

browserTest('the mouse steers after a click, and losing its lock pauses', async () => {
  const page = await game.openXml(RATE_MOTORS, QUICK, SMALL);
  await expectMouseToSteer(page, { isLocked: true });
  await page.evaluate(() => document.exitPointerLock());
  await page.getByRole('button', { name: 'Resume' }).waitFor();

  // Esc is no gesture, so the lock waits for the next one, and even this small window says so.
  await page.keyboard.press('Escape');
  await page.getByText('Click to steer with the mouse').waitFor();
  expect(await page.evaluate(() => document.pointerLockElement)).toBe(null);
  await page.keyboard.press('KeyW');
  await page.waitForFunction(() => document.pointerLockElement);
  await page.getByText('Click to steer with the mouse').waitFor({ state: 'hidden' });
});

browserTest('the mouse steers when the lock is refused', async () => {
  const page = await game.openXml(RATE_MOTORS, QUICK, { ...SMALL, init: refuseLock });
  await expectMouseToSteer(page, { isLocked: false });
});

browserTest('a gamepad is analog, comes and goes, and works the menus', async () => {
  const page = await game.openXml(RATE_MOTORS, QUICK, SMALL);
  async function setPad(axes, pressed = {}) {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: pressed[index] ?? 0 }));
    await page.evaluate(
      (pad) => (navigator.getGamepads = () => [null, pad]),
      axes && { axes, buttons, mapping: 'standard' },
    );
    await waitFrames(page, 2);
  }
  async function tap(button) {
    await setPad([0, 0, 0, 0], { [button]: 1 });
    await setPad([0, 0, 0, 0]);
  }

  await setPad([0, -0.1, 0, 0]);
  expect(await velocitySoon(page)).toEqual([0, 0, 0]);
  await setPad([0, -0.575, 0, 0], { 7: 1 });
  expect(await velocitySoon(page)).toEqual([10, expect.closeTo(5, 1), 0]);
  await setPad(null);
  expect(await velocitySoon(page)).toEqual([0, 0, 0]);

  const [a, b, start, down] = [0, 1, 9, 13];
  for (const button of [start, down, down, down, a]) await tap(button);
  expect(await page.locator('.help').innerText()).toMatch(/Go\s.*RT/s);

  // From Help to Controls, down five rows to Go, and Y in the place of its first key.
  const y = 3;
  for (const button of [b, down, a, ...Array(5).fill(down), a, a, y, b, b, b]) await tap(button);
  await setPad([0, 0, 0, 0], { [y]: 1 });
  expect(await velocitySoon(page)).toEqual([10, 0, 0]);
});

browserTest('touch shows what the level binds, and follows two fingers at once', async () => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 300, height: 240 } };
  const page = await game.openXml(RATE_MOTORS, QUICK, phone);
  expect(await page.locator('.touch .button').allInnerTexts()).toEqual(['Go']);
  expect(await page.locator('.touch .stick').count()).toBe(1);

  const [stick, button] = await Promise.all(
    ['.stick', '.button'].map(async (selector, id) => {
      const { x, y, width, height } = await page.locator(`.touch ${selector}`).boundingBox();
      return { id, x: x + width / 2, y: y + height / 2 };
    }),
  );
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });

  await touch('touchStart', [stick, button]);
  await touch('touchMove', [{ ...stick, y: stick.y - 200 }, button]);
  await waitFrames(page, 2);
  expect(await velocitySoon(page)).toEqual([10, 10, 0]);
  await touch('touchEnd', []);
  await waitFrames(page, 2);
  expect(await velocitySoon(page)).toEqual([0, 0, 0]);

  // The thumb stays on the stick while another finger works the menu.
  await touch('touchStart', [stick]);
  for (const name of ['Menu', 'Resume']) {
    const { x, y, height } = await page.getByRole('button', { name }).boundingBox();
    const finger = { id: 5, x: x + 20, y: y + height / 2 };
    await touch('touchStart', [stick, finger]);
    await touch('touchEnd', [finger]);
    await page.waitForFunction(
      (isOpen) => window.driftwing.game.menus.isOpen === isOpen,
      name === 'Menu',
    );
  }
  await touch('touchEnd', []);

  await page.getByRole('button', { name: 'Menu' }).tap();
  await page.getByRole('button', { name: 'Help' }).tap();
  expect(await page.locator('.help').innerText()).toMatch(
    /Go\s+Go\s.*Slide up \/ right\s+L stick/s,
  );
});

browserTest('a joystick does nothing until bound, and what is bound is remembered', async () => {
  function init() {
    const device = (id, axes) => ({ id, axes, buttons: [{ value: 0 }], mapping: '' });
    window.devices = [device('Stick', [0, -1]), device('Pedals', [1, -1])];
    navigator.getGamepads = () => window.devices;
  }
  const page = await game.openXml(RATE_MOTORS, QUICK, {
    viewport: { width: 320, height: 240 },
    init,
  });
  const click = (name) => page.getByRole('button', { name }).first().click();
  const setPedal = (value) => page.evaluate((to) => (window.devices[1].axes[1] = to), value);
  expect(await velocitySoon(page)).toEqual([0, 0, 0]);

  await page.keyboard.press('Escape');
  for (const name of ['Controls', /^Go/, 'Add control']) await click(name);
  await setPedal(0.5);
  await page.getByRole('button', { name: 'Pedals axis 2+ Replace' }).waitFor();
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Add control');
  await click('W Replace');
  await page.keyboard.press('KeyC');
  expect(await page.locator('.controls [role=status]').innerText()).toBe(
    'C was taken from Slide right.',
  );
  await click('Back');
  expect(await page.getByRole('button', { name: /^Go/ }).innerText()).toMatch(
    /Pedals axis 2\+\s+C/,
  );

  await page.reload();
  await page.waitForFunction(() => window.driftwing);
  expect(await page.locator('.ship-keys').textContent()).toContain('GoC');
  await page.keyboard.down('KeyW');
  expect(await velocitySoon(page)).toEqual([0, 0, 0]);
  await setPedal(0.06);
  expect(await velocitySoon(page)).toEqual([expect.closeTo(5, 1), 0, 0]);
  await setPedal(-1);
  await page.keyboard.down('KeyC');
  expect(await velocitySoon(page)).toEqual([10, 0, 0]);
  const isLevelsKeyHeld = () => window.driftwing.game.flight.world.input.isHeld(['KeyW']);
  expect(await page.evaluate(isLevelsKeyHeld)).toBe(true);

  await page.keyboard.press('Escape');
  for (const name of ['Controls', 'Reset all', /^Reset$/, 'Back', 'Resume']) await click(name);
  expect(await velocitySoon(page)).toEqual([10, 0, 10]);
});

browserTest('a chosen camera is kept on restart', async () => {
  const page = await game.openXml(shipWith('<Motor key="W" force.x="1"/>'), QUICK, SMALL);
  await page.keyboard.press('KeyC');
  await startingAnew(page, () => page.keyboard.press('Backspace'));
  expect(await page.evaluate(() => window.driftwing.game.scene.camera.mode)).toBe('cockpit');
});
