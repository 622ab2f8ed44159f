import { expect } from 'vitest';
import { browserTest, pixels, useGame } from '../support/browser';

const game = useGame();

/** A black ball in a black sky, so that all the colour is the path's. */
const LEVEL = `<level>
  <Sky nebula="0" stars="0" ambient="0"/><Sun intensity="0"/><Dust count="0"/>
  <PhysicsModel name="moon" type="static"><Sphere radius="900"/></PhysicsModel>
  <PhysicsEntity physicsModel="moon" name="moon"><Gravity strength="1e6"/></PhysicsEntity>
  <PhysicsModel name="ship"/>
  <MotorController name="keys"><Motor key="W" force.x="1"/></MotorController>
  <PhysicsEntity physicsModel="ship" controller="keys" position="1000 0 0" orbit="moon"/>
</level>`;

browserTest('the map shows the path until the moon hides it, and keys warp time', async () => {
  const page = await game.openXml(LEVEL, '&quality=low&at=0.1');
  await page.keyboard.press('KeyN');
  // Down to 13° above the orbit's plane, from where its far side is behind the moon.
  await page.evaluate(`(async () => {
    driftwing.game.scene.camera.orbitBy(0, -134);
    driftwing.game.redraw();
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  })()`);
  const { at } = await pixels(page);
  async function blueAt(point) {
    const { x, y } = await page.evaluate(`driftwing.game.scene.camera.project([${point}])`);
    return Math.max(...[-1, 0, 1].map((down) => at(x, y + down)[2]));
  }
  expect(await blueAt([800, 0, -600])).toBeGreaterThan(120);
  expect(await blueAt([-960, 0, -280])).toBeLessThan(30);

  const warp = () => page.evaluate('driftwing.game.clock.warp');
  for (const key of ['BracketRight', 'BracketRight', 'BracketRight', 'BracketLeft'])
    await page.keyboard.press(key);
  expect(await warp()).toBe(5);
  await page.evaluate('driftwing.game.clock.paused = false');
  await page.keyboard.down('KeyW');
  await expect.poll(warp, { timeout: 30_000 }).toBe(1);
});
