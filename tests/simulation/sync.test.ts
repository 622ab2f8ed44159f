import { expect, onTestFinished, test } from 'vitest';
import {
  addForce,
  defineCache,
  defineCondition,
  defineController,
  number,
  teleport,
} from '../../src';
import { checkSync } from '../../src/cli/sync-check';
import { systems } from '../../src/simulation/game-setup';
import { loadGood } from '../level/support';

const doc = 'A case.';

/** The case stands on line 2, between controllers that are not to blame. */
async function problemsOf(extra, line, controllers = '') {
  const xml = `<level><PhysicsModel name="ball"/><CruiseController name="cruise" speed="5"/>
    ${line}
    <TargetController name="patrol" maxForce="9" maxTorque="5"><Target mark="rock"/></TargetController>
    <PhysicsEntity name="ship" physicsModel="ball" controller="cruise ${controllers}"/>
    <PhysicsEntity name="scout" physicsModel="ball" controller="patrol" position="0 500 0"/>
    <PhysicsEntity name="rock" physicsModel="ball" position="0 -500 0"/></level>`;
  const { problems } = checkSync(await loadGood(xml, { extra }), 4);
  return problems.map(({ place, message }) => `${place.line}: ${message}`);
}

function controllerCase(update, state = {}) {
  return problemsOf(
    [defineController({ tag: 'Case', doc, state, update })],
    '<Case name="c"/>',
    'c',
  );
}

test('a controller that declares its state, and fills a cache from the level, passes', async () => {
  const Rock = defineCache({ create: (world) => world.find('rock')! });
  const update = (world, _, self) => addForce(world, world.resource(Rock), [self.calls++, 0, 0]);
  expect(await controllerCase(update, { calls: number({ default: 0, doc }) })).toEqual([]);
});

test('a counter in a module is found', async () => {
  let calls = 0;
  expect(await controllerCase((world, me) => addForce(world, me, [calls++, 0, 0]))).toEqual([
    expect.stringMatching(/^2: at 0.02 s, <Case> .*module variable/),
  ]);
});

test('so is a flag that is used once, late, and on another entity', async () => {
  let isDone = false;
  const problems = await controllerCase((world) => {
    if (isDone || world.time < 2.5) return;
    isDone = true;
    teleport(world, world.find('rock')!, { position: [9, -500, 0] });
  });
  expect(problems).toEqual([expect.stringMatching(/^2: at 2.50 s, <Case>/)]);
});

test('so is a toggle that only a key reaches', async () => {
  let isOn = false;
  const problems = await controllerCase((world, me) => {
    if (world.input.wasPressed(['KeyT'])) isOn = !isOn;
    if (isOn) addForce(world, me, [0, 1, 0]);
  });
  expect(problems).toEqual([expect.stringMatching(/^2: .*<Case>/)]);
});

test("so is a count in a goal's closure", async () => {
  const Slow = defineCondition({
    tag: 'Slow',
    doc,
    fields: {},
    begin() {
      let ticks = 0;
      return { judge: () => (++ticks > 150 ? 'met' : 'open') };
    },
  });
  expect(await problemsOf([Slow], '<Mission><Elapsed seconds="0.5"/>\n<Slow/></Mission>')).toEqual([
    expect.stringMatching(/^3: at 3.00 s, <Slow> .*closure/),
  ]);
});

test.each([
  ['counts', () => ({ value: 0 }), (cache) => cache.value++],
  ['keeps the time of its first use', (world) => ({ value: world.time }), (cache) => cache.value],
])('so is a system with a cache that %s', async (_, create, read) => {
  const Wind = defineCache({ create });
  const update = (world) => addForce(world, world.find('rock'), [read(world.resource(Wind)), 0, 0]);
  (systems as unknown[]).push({ name: 'wind', update });
  onTestFinished(() => void (systems as unknown[]).pop());
  expect(await problemsOf([], '')).toEqual([expect.stringMatching(/the system "wind"/)]);
});
