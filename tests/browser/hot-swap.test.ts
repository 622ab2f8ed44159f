import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { browserTest, useGame } from '../support/browser';
import { playerSoon, QUICK, SMALL, startingAnew, waitFrames } from '../support/player';

const game = useGame();

const LEVEL = `<level>
  <PhysicsModel name="ship"/><LiftController name="lift"/>
  <PhysicsEntity name="player" physicsModel="ship" controller="lift"><Tank/></PhysicsEntity>
  <Camera owner="player" mode="orbit"/>
</level>`;

const tank = (
  fields = '',
) => `import { defineComponent, defineEvent, defineResource, number } from 'driftwing';
  export const Burnt = defineEvent('burnt');
  export const Tally = defineResource({ name: 'Tally', create: () => ({ ticks: 0 }) });
  export const Tank = defineComponent({
    tag: 'Tank', doc: 'Fuel.', fields: { used: number({ default: 0, doc: 'Used.' }), ${fields} },
  });`;

const lift = (
  statement,
  tag = 'LiftController',
) => `import { defineController, RigidBody } from 'driftwing';
  import { Burnt, Tally, Tank } from '../components/tank';
  import { RATE } from '../rate';
  export default defineController({
    tag: '${tag}', doc: 'Lifts.',
    update(world, entity) {
      const [body, tank] = [world.get(entity, RigidBody), world.get(entity, Tank)];
      ${statement};
      tank.used++;
      world.resource(Tally).ticks++;
      world.emit(Burnt, {});
    },
  });`;

const HUD_PART = `import { eventsOfType } from 'driftwing';
  import { Burnt, Tally, Tank } from '../../../components/tank';
  export default () => {
    let heard = 0;
    return {
      afterTick: (events) => (heard = eventsOfType(events, Burnt).length),
      draw({ world }) {
        const { used } = world.get(world.find('player'), Tank);
        window.shown = { heard, used, ticks: world.resource(Tally).ticks, tick: world.tick };
      },
    };
  };`;

browserTest(
  'saved code is swapped under the flight, and broken code is not',
  async () => {
    const saveLift = (...parts) => game.write('src/controllers/lift.ts', lift(...parts));
    game.write('src/rate.ts', 'export const RATE = 1;');
    game.write('src/components/tank.ts', tank());
    game.write('src/ui/hud/tank/part.ts', HUD_PART);
    saveLift('body.velocity[1] = RATE');
    game.write('levels/swap.xml', LEVEL);
    const allowErrors = /status of 500|PARSE_ERROR.*\n.*lift\.ts/;
    const page = await game.open(`?level=swap${QUICK}`, { ...SMALL, allowErrors });
    const problem = page.locator('.problems pre');
    const climb = async () => (await playerSoon(page)).velocity[1];
    // A reload would make this handle useless.
    const camera = await page.evaluateHandle(() => window.driftwing.game.scene.camera);
    const range = await camera.evaluate((it) => (it.zoomBy(3), it.focusDistance));

    await startingAnew(page, () => saveLift('body.velocity[1] = 2 * RATE'));
    expect(await climb()).toBe(2);
    await startingAnew(page, () => game.write('src/rate.ts', 'export const RATE = 3;'));
    expect(await climb()).toBe(6);

    saveLift('body.velocity[1] = ');
    await problem.getByText(/^src\/controllers\/lift\.ts:8:\d+: /).waitFor();
    saveLift('body.velocity[1] = 0', 'OtherController');
    await problem.getByText(/^levels\/swap\.xml:2:\d+: error: .*LiftController/).waitFor();
    expect(await problem.count()).toBe(1);

    // Only the browser finds this one, after the component has been defined anew.
    saveLift('body.velocity[1] = tank.boost }, order: globalThis.document ? nothing : 0, f() {');
    game.write('src/components/tank.ts', tank("boost: number({ default: 9, doc: 'New.' })"));
    await problem.getByText(/^src\/controllers\/lift\.ts:8:\d+: nothing is not defined/).waitFor();
    expect(await climb()).toBe(6);

    await startingAnew(page, () => saveLift('body.velocity[1] = tank.boost'));
    expect(await climb()).toBe(9);
    expect(await problem.count()).toBe(0);
    await waitFrames(page, 2);
    const shown = await page.evaluate(() => window.shown);
    expect(shown).toEqual({ heard: 1, used: shown.tick, ticks: shown.tick, tick: shown.tick });

    saveLift("throw new Error('oops')");
    await problem.getByText(/^src\/controllers\/lift\.ts:8:\d+: .*switched off: oops/).waitFor();
    await startingAnew(page, () => saveLift('body.velocity[1] = 4'));
    expect(await climb()).toBe(4);

    const spare = 'src/controllers/spare.ts';
    await startingAnew(page, () => game.write(spare, lift('', 'SpareController')));
    await startingAnew(page, () => rmSync(join(game.project().folder, spare)));
    expect(await climb()).toBe(4);
    expect(await problem.count()).toBe(0);
    expect(await camera.evaluate((it) => it.focusDistance)).toBe(range);

    const reloaded = page.waitForEvent('load');
    game.write('src/ui/hud/tank/part.ts', HUD_PART.replace('{ heard,', '{ isNew: true, heard,'));
    await reloaded;
    await page.waitForFunction(() => window.shown?.isNew && window.shown.used > 0);
  },
  180_000,
);
