/** Two real browsers in one room, through the relay inside the dev server. */
import { expect, onTestFinished, test } from 'vitest';
import { PATIENCE_MILLISECONDS, skipsWithout } from '../support/browser';
import { findChromium, launchChromium, NO_BROWSER } from '../support/chromium';
import { findFirefox, launchFirefox, NO_FIREFOX } from '../support/firefox';
import { copyProject, startServer } from '../support/project-copy';

/** Nose to nose. The first kill disarms `west`, so the score does not depend on when a key comes up. */
const DUEL = `<level name="Duel">
  <PhysicsModel name="ship" mass="1000"><Sphere radius="3"/></PhysicsModel>
  <WeaponController name="weapons"/>
  <Prefab name="ship" physicsModel="ship" controller="weapons">
    <Health points="10"/><Gun position="4 0 0" damage="10" speed="400"/>
  </Prefab>
  <PhysicsEntity name="west" prefab="ship" position.x="-40"><Team name="west"/></PhysicsEntity>
  <PhysicsEntity name="east" prefab="ship" position.x="40" rotation.y="180"><Team name="east"/></PhysicsEntity>
  <Player entity="west"/><Player entity="east"/>
  <Respawn seconds="1"/><Scoreboard/>
  <On event="destroyed" entity="east"><Set name="west.Gun.damage" to="0"/></On>
  <Mission><Contest points="2"/></Mission>
</level>`;

const VIEWPORT = { width: 480, height: 300 };
const MARKUP = '<b>Fox</b>';

const isSkipped =
  skipsWithout(findChromium(), NO_BROWSER) || skipsWithout(findFirefox(), NO_FIREFOX);

/** Uses only what Playwright and Puppeteer have in common. */
async function playerIn(browser, ...options) {
  onTestFinished(() => browser.close());
  const page = await browser.newPage(...options);
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on('pageerror', (error) => errors.push(error.stack || error.message));
  const poll = (script, argument) =>
    expect.poll(() => page.evaluate(script, argument), {
      timeout: PATIENCE_MILLISECONDS,
      interval: 200,
    });
  return {
    page,
    errors,
    poll,
    sees: (text) => poll(() => document.querySelector('.menus')?.innerText).toMatch(text),
    flies: (ship) =>
      poll(() => {
        const game = window.driftwing?.game;
        const isUnderWay = game?.confirmed.world.tick > 0 && !game.menus.isOpen;
        return isUnderWay && game.flight.world.nameOf(game.scene.camera.subject ?? 0);
      }).toBe(ship),
    choose: (label) =>
      poll((wanted) => {
        const items = [...document.querySelectorAll('.menus .item:not([hidden])')];
        const item = items.find(({ textContent }) => textContent === wanted);
        item?.click();
        return item !== undefined;
      }, label).toBe(true),
    scores: () =>
      page.evaluate(() =>
        [...document.querySelectorAll('.scores tbody tr')].map((row) =>
          [...row.cells].map(({ textContent }) => textContent),
        ),
      ),
  };
}

const tick = () => window.driftwing.report().tick;

test.skipIf(isSkipped)(
  'Chromium and Firefox shoot each other down, and agree on the score',
  { timeout: 600_000 },
  async () => {
    const project = copyProject();
    onTestFinished(project.remove);
    project.write('levels/duel.xml', DUEL);
    const server = await startServer([], { bin: project.bin, cwd: project.folder });
    onTestFinished(server.stop);
    const host = await playerIn(await launchChromium(), { viewport: VIEWPORT });
    const guest = await playerIn(await launchFirefox(VIEWPORT));

    // The lobby.
    await host.page.goto(`${server.url}?level=duel&quality=low`);
    await host.flies('west');
    await host.page.keyboard.press('Escape');
    await host.choose('Play online');
    await host.page.fill('.room label input', 'Chrome');
    await host.page.keyboard.press('Enter');
    const link = await host.page.inputValue('.room [aria-label=Link]');
    expect(link).toMatch(/\?level=duel#room=\w{20}$/);

    await guest.page.goto(link.replace('#', '&quality=low#'));
    await guest.sees(/Chrome\s+\d+ ms/);
    await guest.page.evaluate((name) => {
      const box = document.querySelector('.room label input');
      box.value = name;
      box.dispatchEvent(new Event('change'));
    }, MARKUP);
    await host.sees(MARKUP);
    await guest.choose('Start');
    await Promise.all([host.flies('west'), guest.flies('east')]);

    await host.page.keyboard.down(' ');
    await guest
      .poll(() => window.driftwing.report().events.map(({ type }) => type))
      .toContain('respawned');
    await host.page.keyboard.up(' ');

    // Restart, rewind, quick load, the editor and pause all leave the world going.
    const flight = await host.page.evaluateHandle(() => window.driftwing.game.flight);
    for (const key of ['Backspace', 'Comma', 'KeyL', 'F1', 'KeyP'])
      await host.page.keyboard.press(key);
    await host.sees(/the flight goes on/i);
    await host.page.evaluate(() => (window.driftwing.game.clock.paused = true));
    await host.poll(tick).toBeGreaterThan((await guest.page.evaluate(tick)) + 30);
    expect(await flight.evaluate((own) => own === window.driftwing.game.flight)).toBe(true);

    await host.page.reload();
    await Promise.all([host.flies('west'), guest.flies('east')]);

    await guest.page.keyboard.down(' ');
    await guest.sees('Mission complete');
    await guest.page.keyboard.up(' ');
    await host.sees(`${MARKUP} won.`);
    const table = [
      ['1', MARKUP, '2', '1', '2'],
      ['2', 'Chrome', '1', '2', '1'],
    ];
    expect([await host.scores(), await guest.scores()]).toEqual([table, table]);

    for (const player of [host, guest]) await player.choose('Rematch');
    await Promise.all([host.flies('west'), guest.flies('east')]);
    expect(await host.page.evaluate(() => window.driftwing.report().outcome)).toBe('running');
    expect([...host.errors, ...guest.errors]).toEqual([]);

    // With the relay gone, each can fly on in the same ship.
    await server.stop();
    await guest.sees('The relay has gone');
    const lastTick = await guest.page.evaluate(tick);
    await guest.choose('Fly on alone');
    await guest.flies('east');
    await guest.poll(tick).toBeGreaterThan(lastTick);
    // Firefox itself may report the socket that was cut.
    const isOurs = (error) => !/connection to (the server at )?ws:\/\//.test(error);
    expect([...host.errors, ...guest.errors].filter(isOurs)).toEqual([]);
  },
);
