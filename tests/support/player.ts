/** What a browser test does and sees on the game's page. It waits on the game, never on a clock. */

/** Cheap to draw without a GPU. */
export const QUICK = '&quality=low';
export const SMALL = { viewport: { width: 256, height: 144 } };

export const report = (page) => page.evaluate(() => window.driftwing.report());

export const tickOf = (page) => page.evaluate(() => window.driftwing.game.flight.world.tick);

export async function waitTicks(page, count) {
  const goal = (await tickOf(page)) + count;
  await page.waitForFunction((tick) => window.driftwing.game.flight.world.tick >= tick, goal);
}

export async function waitFrames(page, count) {
  for (let frame = 0; frame < count; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** Does something that starts a new flight, and waits until that flight is ready. */
export async function startingAnew(page, action) {
  const old = await page.evaluateHandle(() => window.driftwing.game.flight);
  await action();
  await page.waitForFunction((flight) => {
    const { game } = window.driftwing;
    return game.flight !== flight && !game.isBusy;
  }, old);
}

/** The player's line of the report, two ticks from now. */
export async function playerSoon(page) {
  await waitTicks(page, 2);
  return (await report(page)).entities.player;
}

/** A level with one ship, named `player`, that has these motors. */
export function shipWith(motors, { attributes = '', more = '' } = {}) {
  return `<level ${attributes}>
  <PhysicsModel name="ship"/>
  <MotorController name="keys">${motors}</MotorController>
  <PhysicsEntity name="player" physicsModel="ship" controller="keys"/>
  ${more}
</level>`;
}
