import { describe, expect, test } from 'vitest';
import {
  emitSound,
  gaugesOf,
  getVariable,
  menuOf,
  messagesOf,
  musicOf,
  setVariable,
} from 'driftwing';
import { createWorld } from '../../src/level/create-world';
import { loadLevel } from '../../src/level/load';
import { declarations } from '../../src/simulation/game-setup';
import { Simulation } from '../../src/simulation/simulation';
import { nameplatesOf } from '../../src/ui/hud/nameplates';
import { startFlight } from '../support/flight';
import { arena, ball, eventsOf } from './arena';

const CREDITS = '<Variable name="credits" value="25"/>';
const onStart = (script) => `<On event="start">${script}</On>`;

describe('menus', () => {
  const SHOP = `<Menu title="Shop" text="You have \${credits}.">
    <Item text="Secret" test="credits > 99" hide="true"/>
    <Item text="Give up"><Lose/></Item>
    <Item text="Fuel" test="credits >= 10" stay="true"><Set name="credits" to="credits - 10"/></Item>
    <Item text="Leave"/></Menu>`;

  function choose({ run }, control) {
    run(1 / 60, [control]);
    return run(1 / 60);
  }

  test('a shop stays open until it is left, and sells only what can be paid for', async () => {
    const flight = await arena(`${CREDITS}<Mission>${SHOP}</Mission>`);
    expect(menuOf(flight.world)).toMatchObject({
      title: 'Shop',
      text: 'You have 25.',
      pauses: true,
    });
    flight.run(1, ['Choice3']);
    expect(getVariable(flight.world, 'credits')).toBe(15);
    flight.run(0.1);
    for (const control of ['Choice3', 'Choice3', 'Choice1', 'Choice9']) choose(flight, control);
    expect(menuOf(flight.world)).toMatchObject({
      text: 'You have 5.',
      items: [
        { control: 'Choice2' },
        { text: 'Fuel', isEnabled: false },
        { text: 'Leave', isEnabled: true },
      ],
    });
    expect(choose(flight, 'Choice4').outcome).toBe('win');
    expect(menuOf(flight.world)).toBeUndefined();
  });

  test('the autopilot buys each thing once, and leaves without losing', async () => {
    const { simulation, world, run } = await arena(`${CREDITS}<Mission>${SHOP}</Mission>`);
    simulation.engageAutopilot();
    expect([run(3).outcome, getVariable(world, 'credits')]).toEqual(['win', 15]);
  });

  test('menus take turns, one press is one choice, and a rule does not open its own twice', async () => {
    const menu = (title) => `<Menu title="${title}"><Item text="OK"/></Menu>`;
    const flight = await arena(
      `${onStart(menu('a') + menu('c'))}<Every seconds="0.1" test="time() &lt; 1">${menu('b')}</Every>`,
    );
    flight.run(2);
    expect(flight.simulation.unfinished()).toMatchObject([{ message: 'this menu is still open' }]);
    const titles = [0, 1, 2, 3].map(() => {
      const title = menuOf(flight.world)?.title;
      choose(flight, 'Choice1');
      return title;
    });
    expect(titles).toEqual(['a', 'b', 'c', undefined]);
  });

  test('one with no way out is refused, and one with nothing to choose closes', async () => {
    await expect(
      arena('<Mission><Menu><Item text="a" stay="true"/></Menu></Mission>'),
    ).rejects.toThrow('without stay');
    const { run } = await arena('<Mission><Menu><Item text="a" test="false"/></Menu></Mission>');
    expect(run(0).outcome).toBe('win');
  });
});

test('gauges follow their expressions, and looking changes nothing', async () => {
  const { world, simulation } =
    await arena(`${CREDITS}<Gauge label="Cash" value="credits" text="$\${credits}"/>
    <Gauge value="credits" min="20" max="40" test="credits > 0"/><Gauge value="100 / credits" max="credits"/>`);
  expect(gaugesOf(world)).toMatchObject([
    { label: 'Cash', text: '$25' },
    { text: '25', fraction: 0.25 },
    { text: '4' },
  ]);
  setVariable(world, 'credits', 0);
  const hash = simulation.hash();
  expect(gaugesOf(world)).toMatchObject([{ text: '$0' }, { text: '–', fraction: 0 }]);
  expect(simulation.hash()).toBe(hash);
});

test('messages queue: two at a time, and speakers in turn', async () => {
  const say = (text, more = '') => `<Message text="${text}" seconds="2" ${more}/>`;
  const { world, run } = await arena(
    onStart(
      say('a') +
        say('b') +
        say('b') +
        say('c', 'speaker="X"') +
        say('d', 'speaker="Y" wait="true"') +
        say('e'),
    ),
  );
  expect(messagesOf(world)).toHaveLength(2);
  run(9);
  expect(messagesOf(world).map(({ text, time }) => text + time)).toEqual([
    'a0',
    'b0',
    'b2',
    'c2',
    'd4',
    'e6',
  ]);
});

test('a rule that repeats itself loses no message, and does not fill the queue', async () => {
  const { world, run } = await arena(`<Every seconds="0.1" test="time() &lt;= 1">
    <Message text="Ore" seconds="2"/><Message text="More" seconds="2"/></Every>`);
  run(9);
  expect(messagesOf(world).map(({ text }) => text)).toEqual(['Ore', 'More', 'Ore ×9', 'More ×9']);
});

test('a full queue of messages is a fault, and the script goes on', async () => {
  const { run } = await arena(`<Variable name="n" value="0"/>
    <Every seconds="0.001"><Message text="\${n}"/><Set name="n" to="n + 1"/></Every>`);
  const { variables, events } = run(1.1);
  expect(variables.n).toBe(1100);
  expect(events.filter(({ type }) => type === 'fault')).toHaveLength(1);
});

test('music and voices are saved in a way that does not depend on where the game is', async () => {
  const xml = `<level><Music file="calm/theme.ogg"/><Mission><Elapsed seconds="1"/><Music file="war/theme.ogg" fade="3"/>
    <Message text="Hi" voice="calm/theme.ogg"/><Elapsed seconds="1"/><Music file="war/theme.ogg" volume="0.5"/><Elapsed seconds="9"/></Mission></level>`;
  const [here, there] = await Promise.all(
    ['levels', '/home/game/levels'].map(async (folder) => {
      const source = { assetsFolder: 'assets', read: async () => Buffer.from(xml) };
      const { level } = await loadLevel(`${folder}/a.xml`, { source, declarations });
      return new Simulation(createWorld(level));
    }),
  );
  expect(musicOf(here.world)).toMatchObject({ file: 'levels/calm/theme.ogg', startedAt: 0 });
  while (here.world.time < 3) here.tick();
  there.restore(here.snapshot());
  expect(musicOf(there.world)).toMatchObject({
    file: '/home/game/levels/war/theme.ogg',
    volume: 0.5,
    startedAt: 1,
    changedAt: 2,
  });
  expect(messagesOf(there.world)[0].voice).toBe('/home/game/levels/calm/theme.ogg');
});

test('a named sound is played by a rule or by code', async () => {
  const { world, run } = await arena(
    '<Sound name="coin" like="gate"/><Every seconds="1"><Play sound="coin"/></Every>',
  );
  expect(eventsOf(run(1), 'sound')).toMatchObject([{ time: 1, sound: 'coin' }]);
  expect(() => emitSound(world, 'cion')).toThrow('no <Sound name="cion">');
  await expect(arena('<Sound name="coin"/>')).rejects.toThrow('either file or like');
});

test('a level decides who has a nameplate', async () => {
  const body = `<PhysicsModel name="ball"/><Prefab name="ball" physicsModel="ball"/><PhysicsModel name="slab" type="kinematic"/>
    <PilotController name="c" maxForce="1" maxTorque="1"/><PhysicsEntity name="door" physicsModel="slab" controller="c" position.x="9"/>
    ${ball('name="ship" controller="c"')}${ball('name="spy" controller="c" position.y="9"', '<Nameplate show="false"/>')}
    <Entity><Nameplate text="Relay"/></Entity>`;
  const names = async (attributes) => [
    ...nameplatesOf((await startFlight(`<level ${attributes}>${body}</level>`)).world).values(),
  ];
  expect(await names('')).toEqual(['ship', 'Relay']);
  expect(await names('nameplates="marked"')).toEqual(['Relay']);
});
