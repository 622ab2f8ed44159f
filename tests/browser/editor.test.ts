/** Drags the editor's gizmos with a real pointer, and reads the file that it saves. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { browserTest, PATIENCE_MILLISECONDS, useGame } from '../support/browser';

const game = useGame();

const LEVEL = `<level>
  <Sky nebula="0" stars="0"/>
  <Dust count="0"/>
  <PhysicsModel name="ball" drag="1"><Sphere radius="2"/></PhysicsModel>
  <PhysicsModel name="block" type="static"><Box size="8 8 8"/></PhysicsModel>
  <MotorController name="keys"><Motor key="W" force.x="10"/></MotorController>
  <TargetController name='patrol' maxForce='30' maxTorque='30' steering='simple' loop='false'>
    <Target position='60 0 -30' radius='3'/>  <!-- the turn -->
  </TargetController>
  <PhysicsEntity name="player" physicsModel="ball" controller="keys" position="-40 0 30"/>
  <PhysicsEntity name="drone"  physicsModel="ball" controller="patrol" position="-60 0 -30"/>
  <PhysicsEntity name="block"  physicsModel="block" position="0   0   0"/>
</level>
`.replaceAll('\n', '\r\n');

const PATIENCE = { timeout: PATIENCE_MILLISECONDS };
/** The length of the gizmo's arms. */
const ARM_PIXELS = 90;

async function openEditor(id, text, query) {
  game.write(`levels/${id}.xml`, text);
  const viewport = { width: 860, height: 480 };
  const page = await game.open(`?level=${id}&quality=low&edit${query}`, { viewport });
  const onDisk = () => readFileSync(join(game.project().folder, `levels/${id}.xml`), 'utf8');
  const isDrawn = () => page.waitForFunction('driftwing.game.isDrawn');

  /** Where a point of the world is in the window, moved by so many pixels. */
  async function spotOf(point, right = 0, down = 0) {
    await isDrawn();
    const { x, y } = await page.evaluate(`driftwing.game.scene.camera.project([${point}])`);
    const view = await page.evaluate('driftwing.game.panels.view');
    return { x: view.x + x + right, y: view.y + y + down };
  }

  async function press(from, to) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
  }

  return {
    page,
    spotOf,
    press,
    drag: (from, to) => press(from, to).then(() => page.mouse.up()),
    click: (point) => spotOf(point).then(({ x, y }) => page.mouse.click(x, y)),
    async expectSaved(expected) {
      await page.keyboard.press('Control+s');
      await expect.poll(onDisk, PATIENCE).toBe(expected);
      await page.getByText('Saved', { exact: true }).waitFor();
    },
    onDisk,
  };
}

browserTest('gizmos and handles change the file, and a test flight flies it', async () => {
  const editor = await openEditor('gizmos', LEVEL, '');
  const { page, spotOf, press, drag, click, expectSaved } = editor;
  const { keyboard } = page;
  let text = LEVEL;
  const expectChange = (old, changed) => expectSaved((text = text.replace(old, changed)));

  // From above, +X is to the right and +Z down. Snapping is to 10 m and 15°.
  await keyboard.press('7');
  await keyboard.press('y');
  await page.getByLabel('Step of a move').selectOption('10');
  await page.getByText('Paths 60 s').waitFor();
  expect(await page.getByText('crash').count()).toBe(0);

  // The block is moved into the drone's way, which shows before the button is let go.
  await click([0, 0, 0]);
  await press(await spotOf([0, 0, 0], 0, 70), await spotOf([0, 0, -30], 25, 70));
  await page.getByText('1 crash').waitFor();
  await page.mouse.up();
  await expectChange('0   0   0', '0   0   -30');

  // Esc takes a drag back.
  await press(await spotOf([0, 0, -30], 70), await spotOf([40, 0, -30], 70));
  await keyboard.press('Escape');
  await page.mouse.up();
  await keyboard.press('e');
  const onRing = (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return spotOf([0, 0, -30], ARM_PIXELS * Math.cos(angle), -ARM_PIXELS * Math.sin(angle));
  };
  await drag(await onRing(45), await onRing(165));
  await expectChange('-30"/>\r\n</level>', '-30" rotation="0 120 0"/>\r\n</level>');

  await keyboard.press('r');
  await drag(await spotOf([0, 0, -30], 60), await spotOf([0, 0, -30], 120));
  await expectChange('120 0"', '120 0" scale="2"');

  // A box takes the two ships, which move together.
  await keyboard.press('w');
  await drag(await spotOf([-68, 0, -38]), await spotOf([-30, 0, 38]));
  await drag(await spotOf([-50, 0, 0], 70), await spotOf([-40, 0, 0], 70));
  text = text.replace('-40 0 30', '-30 0 30');
  await expectChange('-60 0 -30', '-50 0 -30');

  // A waypoint is dragged with no click first.
  await keyboard.press('Escape');
  await drag(await spotOf([60, 0, -30]), await spotOf([50, 0, 20]));
  await expectChange('60 0 -30', '50 0 20');

  // An unsaved edit flies, and the editor comes back as it was.
  await click([-30, 0, 30]);
  await page.getByLabel('position y', { exact: true }).fill('7');
  const before = await spotOf([10, 0, 10]);
  await keyboard.press('F1');
  await page.waitForFunction('driftwing.game.isTest && driftwing.report().tick > 0');
  expect(await page.evaluate('driftwing.report().entities.player.position')).toEqual([-30, 7, 30]);
  expect(await page.evaluate('driftwing.game.isFair')).toBe(false);
  expect(editor.onDisk()).toBe(text);

  await keyboard.press('F2');
  await page.getByRole('button', { name: 'RigidBody' }).click();
  const drags = page.locator('[data-field="RigidBody.drag"] input');
  await drags.fill('0,5');
  await drags.press('Enter');
  await page.getByRole('button', { name: 'Keep in level' }).click();
  await page.getByText('Kept in').waitFor();
  await page.evaluate('driftwing.game.levels.restart()');
  const restarted = 'driftwing.game.flight.level.entities[0].components';
  const kept = await page.evaluate(`[...${restarted}].find(([{ tag }]) => tag === 'RigidBody')[1]`);
  expect(kept.drag).toBe(0.5);

  await keyboard.press('F1');
  await page.getByRole('toolbar').waitFor();
  await page.waitForFunction('!driftwing.game.isBusy');
  expect(await spotOf([10, 0, 10])).toEqual(before);
  expect(await page.getByLabel('name', { exact: true }).inputValue()).toBe('player');
  expect(await page.locator('.inspector').isVisible()).toBe(false);
  text = text.replace('drag="1"', 'drag="0.5"');
  await expectChange('-30 0 30', '-30 7 30');

  for (let step = 0; step < 7; step++) await keyboard.press('Control+z');
  await expectSaved(LEVEL);
});

browserTest('a level with an error opens at its text, and flies once mended', async () => {
  const broken = LEVEL.replace('physicsModel="block"', 'physicsModel="blok"');
  const { page } = await openEditor('broken', broken, '&select=block');
  await page.locator('.editor-viewport').getByText('broken.xml:12').waitFor();
  await page.getByLabel('Text of broken.xml').waitFor();
  await page.keyboard.press('F1');
  await page.getByText('Mend the errors first').waitFor();

  await page.getByRole('button', { name: 'Attributes' }).click();
  await page.getByLabel('physicsModel', { exact: true }).fill('block');
  await page.keyboard.press('Enter');
  await page.getByText('Paths 60 s').waitFor();
  const camera = await page.evaluate('driftwing.game.scene.camera.position');
  await page.keyboard.press('Shift+F1');
  await page.waitForFunction('driftwing.game.isTest');
  const { position } = await page.evaluate('driftwing.report().entities.player');
  position.forEach((part, axis) => expect(part).toBeCloseTo(camera[axis], 6));
  expect(page.url()).not.toMatch(/edit|select/);
});
