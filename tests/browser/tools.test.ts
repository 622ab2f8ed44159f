import { expect } from 'vitest';
import { writeRecording } from '../../src/simulation/replay/recording';
import { browserTest, pixels, useGame } from '../support/browser';
import { driftwing } from '../support/project-copy';

const game = useGame();

const LEVEL = `<level>
  <Sky nebula="0" stars="0"/>
  <Dust count="0"/>
  <Camera focus="0 0 0" distance="20" height="0" bearing="0"/>
  <PhysicsModel name="ball"><Sphere radius="2"/></PhysicsModel>
  <PhysicsModel name="wall" type="static"><Box size="4 4 4"/></PhysicsModel>
  <CruiseController name="idle" speed="0"/>
  <PhysicsEntity name="cruiser" physicsModel="ball" controller="idle" position="0 0 -6"/>
  <PhysicsEntity name="wall" physicsModel="wall" position="0 -5 0"/>
  <PhysicsEntity name="bouncer" physicsModel="ball" position="0 -0.5 0" velocity="0 -1 0"/>
  <Scatter count="2000" position="-9000 0 0" radius="2000">
    <PhysicsEntity physicsModel="ball"/>
  </Scatter>
</level>`;

const open = (query, options) => game.openXml(LEVEL, `&quality=low&hud=off${query}`, options);
const spotOf = (page, point) => page.evaluate(`driftwing.game.scene.camera.project([${point}])`);

browserTest('the stats show counts and the time of each system', async () => {
  const page = await open('&at=0.4');
  const loaded = () =>
    page.evaluate('performance.getEntriesByType("resource").map((it) => it.name).join()');
  expect(await loaded()).not.toMatch(/(stats|inspector|physics-view)\/page|tweakpane/);

  await page.keyboard.press('F3');
  const valueOf = (label) => page.locator(`.stats dt:text-is("${label}") + dd`).textContent();
  expect(await valueOf('Bodies')).toBe('2,003');
  expect(await valueOf('Triangles')).toMatch(/^[1-9]/);

  await page.keyboard.press('KeyP');
  expect(await valueOf('· physics')).toMatch(/^\d+\.\d\d ms$/);
  await page.keyboard.press('F3');
  await page.locator('.stats').waitFor({ state: 'detached' });
});

browserTest(
  'the physics view outlines bodies where they are, and marks their contact',
  async () => {
    const page = await open('&at=0.45');
    await page.keyboard.press('F4');
    await page.getByText('In an island').waitFor();
    await page.evaluate(`for (let tick = 0; tick < 6; tick++) driftwing.game.clock.step()`);
    await page.waitForFunction('driftwing.report().tick === 33');

    const picture = await pixels(page);
    async function isNear(point, matches) {
      const { x, y } = await spotOf(page, point);
      const steps = [-2, -1, 0, 1, 2];
      return steps.some((dx) => steps.some((dy) => matches(...picture.at(x + dx, y + dy))));
    }
    const cyan = (red, green, blue) => blue > 150 && green > 130 && red < blue - 60;
    const red = (red, green) => red > 180 && green < red - 90;
    expect(await isNear([0, 2, -6], cyan)).toBe(true);
    expect(await isNear([0, 4, -6], cyan)).toBe(false);
    expect(await isNear([0, -3, 0], red)).toBe(true);
  },
);

browserTest('the inspector finds, picks and edits entities, and the edits replay', async () => {
  const page = await open('&at=0', { viewport: { width: 800, height: 500 } });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const title = page.locator('.inspector h2');
  await page.keyboard.press('F2');

  await page.locator('.entities').evaluate((list) => (list.scrollTop = list.scrollHeight));
  await page.locator('.entities button[value="2003"]').click();
  expect(await title.textContent()).toBe('#2003');
  expect(await page.locator('.entities button').count()).toBeLessThan(10);
  await page.locator('.entity-list input').fill('boun');
  expect(await page.locator('.entities button:visible').allTextContents()).toEqual(['bouncer']);

  const { x, y } = await spotOf(page, [0, 0, -6]);
  await page.mouse.click(x, y);
  expect(await title.textContent()).toBe('cruiser');

  await press('RigidBody');
  const mass = page.locator('[data-field="RigidBody.mass"]');
  await mass.locator('.tp-sldv_t').click();
  const heavier = Number(await mass.locator('input').inputValue());
  expect(heavier).toBeCloseTo(2, 0);
  // What the pointer has used leaves the keys to the ship.
  await page.keyboard.down('ArrowRight');
  expect(await page.evaluate('driftwing.game.input.state.isHeld("ArrowRight")')).toBe(true);
  await page.keyboard.up('ArrowRight');
  expect(Number(await mass.locator('input').inputValue())).toBe(heavier);
  const bodyType = page.locator('[data-field="RigidBody.type"] select');
  await bodyType.focus();
  await page.keyboard.press('s');
  expect(await bodyType.inputValue()).toBe('dynamic');
  await press('RigidBody');

  const speed = page.locator('[data-field="CruiseController.speed"]');
  expect(await speed.textContent()).toContain('speed (m/s)');
  const type = async (text) => {
    await speed.locator('input').fill(text);
    await speed.locator('input').press('Enter');
  };
  await type('-5');
  await page.getByText('expected at least 0').waitFor();
  expect(await speed.locator('input').inputValue()).toBe('0');
  await type('5000');
  const height = page.locator('[data-field="Transform.position"] input').nth(1);
  await height.fill('1,5');
  await height.press('Enter');
  expect(await height.inputValue()).toBe('1.5');

  await press('Step');
  await press('Step');
  await page.getByText('tick 2').waitFor();
  const report = await page.evaluate('driftwing.report()');
  expect(report.entities.cruiser.position[1]).toBe(1.5);
  expect(report.entities.cruiser.velocity[0]).toBeCloseTo(35 / heavier / 60);

  const recording = await page.evaluate('driftwing.game.flight.recording()');
  expect(recording.edits).toHaveLength(1);
  const file = game.write('edited.flight.json', writeRecording(recording));
  const { bin, folder } = game.project();
  expect(JSON.parse(driftwing(['replay', file, '--json'], { bin, cwd: folder }).stdout).hash).toBe(
    report.hash,
  );

  await page.locator('.inspector').getByLabel('Speed').selectOption('0.1');
  expect(await page.evaluate('driftwing.game.clock.speed')).toBe(0.1);
  await page.keyboard.press('F2');
  await page.waitForFunction('driftwing.game.clock.speed === 1 && driftwing.report().tick > 2');
});
