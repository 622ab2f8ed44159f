import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { browserTest, useGame } from '../support/browser';
import { fly } from '../support/flight';
import {
  playerSoon,
  QUICK,
  report,
  shipWith,
  SMALL,
  startingAnew,
  waitTicks,
} from '../support/player';
import { makeScratchFolder } from '../support/project-copy';

const game = useGame();

const flyingAt = (speed) => `<level>
  <PhysicsModel name="ship"/>
  <PhysicsEntity name="player" physicsModel="ship" velocity="${speed} 0 0"/>
</level>`;

function controllerFile(tag, statement) {
  return `import { RigidBody } from '../components/rigid-body';
    import { defineController } from '../ecs';
    export default defineController({
      tag: '${tag}',
      doc: 'Made by a test.',
      update(world, entity) {
        const body = world.get(entity, RigidBody);
        ${statement};
      },
    });`;
}

browserTest('a bad save is shown as the terminal shows it, and a good one is flown', async () => {
  game.write('levels/edited.xml', flyingAt(1));
  const page = await game.open(`?level=edited${QUICK}`, SMALL);
  const renderer = await page.evaluateHandle(() => window.driftwing.game.scene.renderer);

  game.write('levels/edited.xml', flyingAt('&lt;b>fast&lt;/b>'));
  const shown = await page.locator('.problems pre').textContent();
  const { bin, folder } = game.project();
  const check = spawnSync('node', [bin, 'check', 'levels/edited.xml'], { cwd: folder });
  expect(shown).toMatch(/^levels\/edited\.xml:3:52: error: .*<b>fast<\/b>/);
  expect(`${check.stderr}`).toContain(shown);
  expect((await playerSoon(page)).velocity).toEqual([1, 0, 0]);

  await startingAnew(page, () => game.write('levels/edited.xml', flyingAt(2)));
  expect((await playerSoon(page)).velocity).toEqual([2, 0, 0]);
  expect(await page.locator('.problems').isVisible()).toBe(false);
  expect(await renderer.evaluate((old) => old === window.driftwing.game.scene.renderer)).toBe(true);

  const unused = flyingAt(3).replace('</level>', '<PhysicsModel name="spare"/></level>');
  await startingAnew(page, () => game.write('levels/edited.xml', unused));
  expect(await page.locator('.problems pre').textContent()).toMatch(/: warning: .*spare/);
});

browserTest('a level that is bad from the start flies once it is mended', async () => {
  game.write('levels/mended.xml', '<level><Entty/></level>');
  const page = await game.open(`?level=mended${QUICK}`, { ...SMALL, ready: false });
  expect(await page.locator('.problems pre').textContent()).toContain('mended.xml:1:8: error');

  game.write('levels/mended.xml', flyingAt(1));
  await page.waitForFunction(() => window.driftwing);
  expect((await playerSoon(page)).velocity).toEqual([1, 0, 0]);
});

browserTest(
  'a save restarts only a level that uses the file, whatever was chosen since',
  async () => {
    game.write('levels/running.xml', flyingAt(1));
    game.write('levels/broken.xml', '<level name="Broken"><Entty/></level>');
    const page = await game.open(`?level=running${QUICK}`, SMALL);
    const flight = await page.evaluateHandle(() => window.driftwing.game.flight);
    const problem = page.locator('.problems pre');

    await page.evaluate(() => window.driftwing.game.levels.open('broken'));
    expect(await problem.textContent()).toContain('Entty');
    expect(page.url()).toContain('level=running');

    // News comes in order, so the first save has been dealt with once the second shows.
    game.write('levels/unrelated.xml', flyingAt(5));
    game.write('levels/broken.xml', '<level name="Broken"><Entitty/></level>');
    await problem.getByText('unknown element "Entitty"').waitFor();
    game.write('levels/unrelated.xml', flyingAt(6));
    await waitTicks(page, 30);
    expect(await flight.evaluate((old) => old === window.driftwing.game.flight)).toBe(true);

    await startingAnew(page, () => game.write('levels/running.xml', flyingAt(2)));
    expect((await playerSoon(page)).velocity).toEqual([2, 0, 0]);

    await page.evaluate(() => window.driftwing.game.levels.open('broken'));
    await startingAnew(page, () => game.write('levels/broken.xml', flyingAt(3)));
    expect((await playerSoon(page)).velocity).toEqual([3, 0, 0]);
    expect(page.url()).toContain('level=broken');
  },
);

browserTest('supplying a missing file outside the game clears its error', async () => {
  const outside = makeScratchFolder();
  onTestFinished(outside.remove);
  const files = `<Include file="${outside.folder}/new/part.xml"/>
    <Mesh name="hull" file="${outside.folder}/hull.glb"/><Entity mesh="hull"/>`;
  game.write('levels/outward.xml', flyingAt(1).replace('</level>', `${files}</level>`));
  const page = await game.open(`?level=outward${QUICK}`, { ...SMALL, ready: false });
  const missingPart = page.locator('.problems pre', { hasText: 'part.xml' });
  await missingPart.waitFor();

  outside.write('new/part.xml', '<level/>');
  await missingPart.waitFor({ state: 'detached' });
  expect(await page.locator('.problems pre').textContent()).toContain('hull.glb');

  outside.write('hull.glb', readFileSync('assets/fighter.glb'));
  await page.waitForFunction(() => window.driftwing);
  expect(await page.locator('.problems').isVisible()).toBe(false);
});

browserTest('re-flying runs the same inputs against the saved numbers', async () => {
  const withRate = (rate) => shipWith(`<Motor key="W" velocity="${rate} 0 0"/>`);
  game.write('levels/tuned.xml', withRate(10));
  const page = await game.open(`?level=tuned${QUICK}`, SMALL);
  await page.keyboard.press('F9');
  await page.getByText('Re-fly is on').waitFor();
  // The number that is saved below must win over this edit.
  await page.evaluate(() => {
    const { game: running } = window.driftwing;
    const entity = running.flight.world.find('player');
    running.queueEdit({ entity, tag: 'Motor', index: 0, field: 'velocity', value: '10 0 0' });
  });
  await page.keyboard.down('KeyW');
  await waitTicks(page, 20);
  await page.keyboard.up('KeyW');
  await waitTicks(page, 2);
  await page.keyboard.press('Escape');
  const before = await report(page);

  await startingAnew(page, () => game.write('levels/tuned.xml', withRate(30)));
  const after = await report(page);
  expect(after.tick).toBe(before.tick);
  expect(before.entities.player.position[0]).toBeGreaterThan(3);
  expect(after.entities.player.position[0]).toBeCloseTo(3 * before.entities.player.position[0]);

  await page.keyboard.press('KeyP');
  await waitTicks(page, 1);
});

browserTest('Chromium and Node agree on a level with collisions and an autopilot', async () => {
  const xml = `<level>
    <Mesh name="rock" primitive="asteroid"/>
    <PhysicsModel name="rock" density="5"><Hull mesh="rock"/></PhysicsModel>
    <PhysicsModel name="ship"><Capsule radius="0.6" height="2"/></PhysicsModel>
    <TargetController name="patrol" maxForce="35" maxTorque="5">
      <Target position="90 10 30"/><Target position="0 -20 0"/>
    </TargetController>
    <PhysicsEntity name="drone" physicsModel="ship" controller="patrol" rotation="10 20 30"/>
    <PhysicsEntity name="ram" physicsModel="ship" position="0 0 -60" velocity="20 0 0"/>
    <PhysicsEntity name="boulder" physicsModel="rock" position="50 1 -60" scale="4"/>
    <Scatter count="80" radius="30" position="50 0 0" scale="1 3" speed="2 9" spin="0 90">
      <PhysicsEntity mesh="rock" physicsModel="rock"/>
    </Scatter>
  </level>`;
  const inNode = await fly(xml, 12);
  expect(inNode.events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['collision', 'target']),
  );
  game.write('levels/inline.xml', xml);
  const page = await game.open(`?level=inline&at=12${QUICK}`, SMALL);
  expect(await report(page)).toEqual(inNode);
});

browserTest('without WebGL2 the page says so', async () => {
  const init = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const page = await game.open('', { ready: false, init });
  expect(await page.locator('#splash p').textContent()).toContain('WebGL');
});

browserTest('new controller files are new tags, and one that throws is only reported', async () => {
  game.write('levels/custom.xml', flyingAt(1));
  const page = await game.open(`?level=custom${QUICK}`, SMALL);

  game.write('src/controllers/lift.ts', controllerFile('LiftController', 'body.velocity[1] = 7'));
  game.write('src/controllers/bad.ts', controllerFile('BadController', "throw new Error('oops')"));
  game.write(
    'levels/custom.xml',
    `<level>
      <PhysicsModel name="ship"/><LiftController name="lift"/><BadController name="bad"/>
      <PhysicsEntity name="player" physicsModel="ship" controller="bad lift"/>
    </level>`,
  );

  await page
    .getByText(/^src\/controllers\/bad\.ts:8:\d+: BadController on "player" is switched off: oops/)
    .waitFor();
  await page.waitForFunction(() => window.driftwing?.report().entities.player.position[1] > 1);
  expect(await page.locator('.problems pre').count()).toBe(1);
});

browserTest('a copied controller is an error until its tag is changed, and no longer', async () => {
  game.write('levels/recipe.xml', flyingAt(1));
  const page = await game.open(`?level=recipe${QUICK}`, { ...SMALL, allowErrors: /status of 500/ });
  const cruise = game.project().read('src/controllers/cruise.ts');

  game.write('src/controllers/copy.ts', cruise);
  await page
    .locator('.problems')
    .getByText(/copy\.ts.*both declare the tag CruiseController/)
    .waitFor();

  const renamed = cruise.replace('CruiseController', 'CopyController');
  await startingAnew(page, () => game.write('src/controllers/copy.ts', renamed));
  await waitTicks(page, 10);
  expect(await page.locator('vite-error-overlay, #splash, .problems pre').count()).toBe(0);
});

browserTest('code that cannot load is shown with its line, until it is mended', async () => {
  game.write('levels/recipe.xml', flyingAt(1));
  const page = await game.open(`?level=recipe${QUICK}`, { ...SMALL, allowErrors: /./ });
  const mistakes = [
    ["throw new Error('too soon');", 'too soon'],
    ["import { nope } from 'driftwing'; nope();", '"nope" is not exported'],
    ['const speed = ;', 'Unexpected token'],
    ["import '../later';", "Could not resolve '../later'"],
  ];
  for (const [statement, message] of mistakes) {
    game.write('src/controllers/slip.ts', `interface Unused {\n  a: 1;\n}\n${statement}`);
    await page.getByText(new RegExp(`^src/controllers/slip\\.ts:4:\\d+: ${message}`)).waitFor();
  }

  await startingAnew(page, () => game.write('src/later.ts', ''));
  expect(await page.locator('.problems pre').count()).toBe(0);

  // With no flight to keep, a good save loads the page again.
  game.write('src/controllers/slip.ts', mistakes[0][0]);
  await page.getByText('too soon').waitFor();
  await page.reload();
  await page.locator('#splash').getByText('too soon').waitFor();
  game.write('src/controllers/slip.ts', '');
  await page.waitForFunction(() => window.driftwing);
  expect(await page.locator('vite-error-overlay, #splash, .problems pre').count()).toBe(0);
});
