/** Builds a race with the editor's panels alone, and then puts its file through what could lose it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { browserTest, PATIENCE_MILLISECONDS, useGame } from '../support/browser';
import { driftwing, succeed } from '../support/project-copy';

const game = useGame();

const PATH = 'levels/race.xml';
const PATIENCE = { timeout: PATIENCE_MILLISECONDS };
const crlf = (text) => text.replaceAll('\n', '\r\n');

const EMPTY = crlf(`<level name="&lt;b>Race">
\t<Sky nebula="0" stars="0"/> <!-- quick to draw -->
\t<Dust count="0"/>
</level>
`);

const RACE = crlf(`<level name="&lt;b>Race">
\t<Include file="parts/ships.xml"/>
\t<Sky nebula="0" stars="0"/> <!-- quick to draw -->
\t<Dust count="0"/>
\t<PhysicsEntity name="player" prefab="fighter" position="-1.5 0 0" controller="flight">
\t\t<Thrusters acceleration="60"/>
\t</PhysicsEntity>
\t<Group>
\t\t<PhysicsEntity name="start" prefab="gate" position="200 5 0"/>
\t\t<PhysicsEntity name="gate2" prefab="gate" position="500 5 0"/>
\t</Group>
\t<Mission>
\t\t<Route gates="start gate2"/>
\t\t<Win/>
\t</Mission>
</level>
`);

function editorOn(page) {
  const onDisk = (path = PATH) => readFileSync(join(game.project().folder, path));
  const box = (name) => page.getByLabel(name, { exact: true });
  return {
    page,
    box,
    onDisk,
    row: (name) => page.getByRole('treeitem', { name, exact: true }),
    add: (section, name) =>
      page.getByRole('group', { name: section }).getByRole('button', { name, exact: true }).click(),
    async set(name, text) {
      await box(name).fill(text);
      await box(name).press('Enter');
    },
    expectBox: (name, text) => expect.poll(() => box(name).inputValue(), PATIENCE).toBe(text),
    async expectSaved(expected) {
      await page.keyboard.press('Control+s');
      await page.getByText('Saved', { exact: true }).waitFor();
      expect(onDisk().toString()).toBe(expected);
    },
  };
}

browserTest(
  'a race is built from the panels, and its file is never lost',
  async () => {
    game.write(PATH, EMPTY);
    const viewport = { width: 960, height: 600 };
    const editor = editorOn(await game.open('?level=race&quality=low&edit', { viewport }));

    await buildRace(editor);
    await editor.expectSaved(RACE);
    const { bin, folder } = game.project();
    const flown = driftwing(['run', PATH, '--autopilot', '--seconds', 60, '--json'], {
      bin,
      cwd: folder,
    });
    expect(JSON.parse(succeed(flown)).outcome).toBe('win');

    await mendInText(editor);
    await undoDuringSave(editor);
    await surviveChanges(editor);
    await dropModel(editor);
    await saveInFlight(editor);
  },
  5 * PATIENCE_MILLISECONDS,
);

async function buildRace({ page, box, row, add, set }) {
  const { keyboard } = page;
  await page.getByRole('treeitem').getByText('<b>Race').waitFor();
  // Neither the paths nor the grid is tested here, and both are slow with no GPU.
  await keyboard.press('p');
  await keyboard.press('g');
  await add('Files to include', 'parts/ships.xml');
  await add('Prefabs', 'fighter');
  await set('name', 'player');
  await set('position x', '1,000');
  await page.getByText('could mean two things').waitFor();
  await set('position x', '-1,5');
  for (const axis of 'yz') await set(`position ${axis}`, '0');
  await box('Add to controller').focus();
  await box('Add to controller').selectOption('flight');
  await set('Thrusters acceleration', '60');

  await add('Prefabs', 'gate');
  await set('position x', '200');
  await page.getByRole('button', { name: 'Duplicate' }).click();
  await set('position x', '500');
  await row('gate1').click();
  await keyboard.press('Shift+ArrowDown');
  expect(await box('position x').getAttribute('placeholder')).toBe('mixed');
  await set('position y', '5');
  await set('position z', '0');

  // One is grouped, and the other dragged in after it.
  await row('gate1').click();
  await keyboard.press('Control+g');
  await row('gate2').dragTo(row('Group'));
  for (const [arrow, depth] of Object.entries({ Up: '3', Left: '2', Right: '3' })) {
    await keyboard.press(`Alt+Arrow${arrow}`);
    expect(await row('gate2').getAttribute('aria-level')).toBe(depth);
  }

  await add('In the level', 'Mission');
  await add('In Mission', 'Route');
  await set('gates', 'gate1 gate2');
  await add('After Route', 'Win');
  await box('Find in the outline').fill('gate1 gate');
  await row('gate1').click();
  await box('Find in the outline').fill('');
  await set('name', 'start');
}

async function mendInText({ page, box, row, set, expectBox, expectSaved }) {
  const { keyboard } = page;
  await row('gate2').click();
  await page.locator('.cm-selected-element', { hasText: 'gate2' }).first().waitFor();
  await page.locator('.cm-line', { hasText: '"start" prefab' }).click();
  await expectBox('name', 'start');

  await keyboard.press('End');
  await keyboard.press('Enter');
  await keyboard.type('<Entity mes');
  await page.locator('.problem-list .error').waitFor();
  await page.getByRole('option', { name: 'mesh' }).click();
  await page.getByRole('option', { name: 'freighter' }).click();
  await keyboard.press('End');
  await keyboard.type('/>');
  await page.locator('.problem-list .error').waitFor({ state: 'detached' });
  await set('scale', '2');
  const added = '200 5 0"/>\r\n\t\t<Entity mesh="freighter" scale="2"/>';
  await expectSaved(RACE.replace('200 5 0"/>', added));

  // The boxes and the text have one history.
  await box('Text of race.xml').focus();
  const countLines = () => box('Text of race.xml').locator('.cm-line').count();
  for (let left = 30; left > 0 && (await countLines()) > RACE.split('\n').length; left--) {
    await keyboard.press('Control+z');
  }
  await expectSaved(RACE);
}

async function undoDuringSave({ page, row, box, onDisk }) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const answerLate = async (route) => {
    const response = await route.fetch({ headers: await route.request().allHeaders() });
    await held;
    await route.fulfill({ response });
  };
  await page.route('**/editor/write', answerLate, { times: 1 });
  await row('gate2').click();
  await box('position x').fill('12.5');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => onDisk().toString(), PATIENCE).toBe(RACE.replace('"500 ', '"12.5 '));
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+s');
  release();
  await page.getByText('Saved', { exact: true }).waitFor();
  expect(onDisk().toString()).toBe(RACE);
}

async function surviveChanges({ page, row, box, expectBox, expectSaved, onDisk }) {
  const at = (x) => RACE.replace('"500 ', `"${x} `);
  await row('gate2').click();
  game.write(PATH, at(600));
  await expectBox('position x', '600');

  await box('position x').fill('700');
  await page.reload();
  await expectBox('position x', '700');
  await expect
    .poll(() => page.evaluate('window.driftwing?.report().entities.gate2.position'), PATIENCE)
    .toEqual([700, 5, 0]);

  game.write(PATH, at(800));
  await page.getByRole('alertdialog').waitFor();
  await page.keyboard.press('Control+s');
  await page.getByRole('button', { name: "Take the disk's" }).click();
  await expectBox('position x', '800');
  expect(onDisk().toString()).toBe(at(800));
  await page.keyboard.press('Control+z');
  await expectSaved(at(700));
}

async function dropModel({ page, expectBox, onDisk }) {
  const bytes = onDisk('assets/gate-collision.glb');
  await page.evaluate((numbers) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(numbers)], 'My hoop.glb'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, Array.from(bytes));
  await expectBox('physicsModel', 'My-hoop');
  expect(onDisk('assets/My-hoop.glb')).toEqual(bytes);
  await page.keyboard.press('Control+z');
}

/** The news of the editor's own save comes after the flight has begun, and is not taken for another's. */
async function saveInFlight({ page, row, set, onDisk }) {
  await row('gate2').click();
  await set('position x', '900');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/editor/write', async (route) => {
    await held;
    await route.continue();
  });
  await page.keyboard.press('Control+s');
  await page.evaluate(() => {
    const { levels } = window.driftwing.game;
    const { reload } = levels;
    window.reloads = 0;
    levels.reload = () => (window.reloads++, reload.call(levels));
  });
  await page.keyboard.press('F1');
  release();
  await page.waitForFunction('driftwing.game.hasFlight && driftwing.game.flight.world.tick > 30');
  expect(onDisk().toString()).toContain('"900 ');
  expect(await page.evaluate('reloads')).toBe(0);

  game.write(PATH, RACE.replace('-1.5 0 0', '-1.5 40 0'));
  await page.waitForFunction('driftwing.report().entities.player.position[1] > 39');
}
