import { describe, expect, test } from 'vitest';
import { defineAction, defineCondition, getVariable, integer, setVariable } from 'driftwing';
import { missionView } from '../../src/gameplay/missions/view';
import { startFlight } from '../support/flight';
import { arena, ball, eventsOf, expectRestores, player } from './arena';

const doomed = (seconds) => `<Lifetime seconds="${seconds}"/>`;

/** Every goal and action, with nothing that touches. */
const TOUR = `
  <PilotController name="pilot" maxForce="30" maxTorque="5"/>
  <Prefab name="spark">${doomed(1)}</Prefab>
  ${player('velocity.x="30"')}
  ${ball('name="rival" controller="pilot" position="-20 0 15" velocity.x="25"')}
  ${ball('name="tug" controller="pilot" position.y="300"')}
  <Entity name="g1" position.x="60"/><Entity name="g2" position.x="120"/>
  <Entity name="berth" position.y="-500"><DockingPort/></Entity>
  ${ball('name="guest" position.y="-500" rotation.y="180"')}
  <Group name="old"><Entity position.y="900">${doomed(2)}</Entity></Group>
  <Mission>
    <Message text="One" speaker="Vega" seconds="1"/><Message text="Two" speaker="Vega" seconds="0.2" wait="true"/>
    <Protect entity="tug">
      <All><Route gates="g1 g2" rivals="rival" rank="2"/><Docked entity="guest" with="berth" seconds="2"/></All>
      <GiveOrder entity="tug" task="reach" position="0 400 0"/>
    </Protect>
    <Spawn prefab="spark" group="sparks" count="3" position="900 200 0"/>
    <Any><Destroyed group="sparks old"/><Elapsed seconds="9"/></Any>
    <Sequence><Reach position.x="350" radius="240" within="20"/></Sequence>
    <Win text="Home"/>
    <When><Elapsed seconds="0.5"/><Spawn prefab="spark" name="flare"/><Destroyed entity="flare" text="Flare"/></When>
    <When><Destroyed entity="tug"/><Lose/></When>
  </Mission>`;

test('a mission goes on to the same bits from any tick, in place or in a new world', async () => {
  const { world } = await expectRestores(() => arena(TOUR), { ticks: 600, view: missionView });
  expect(missionView(world)).toMatchObject({
    result: { reason: 'Home' },
    race: { isFinished: true },
  });
});

describe('after an edit to the level', () => {
  const mission = (script) => arena(`${player()}<Mission>${script}</Mission>`);
  const SCRIPT = '<Elapsed seconds="1"/><Elapsed seconds="5" text="Wait"/>';
  async function saved() {
    const flight = await mission(SCRIPT);
    flight.run(2);
    return flight.simulation.snapshot();
  }

  test('other numbers and text still fit', async () => {
    const snapshot = await saved();
    const { simulation, run } = await mission(SCRIPT.replace('"5" text="Wait"', '"2" text="Hold"'));
    simulation.restore(snapshot);
    expect(eventsOf(run(2), 'goal')).toMatchObject([{ time: 3, text: 'Hold', status: 'met' }]);
  });

  test('other steps do not', async () => {
    const snapshot = await saved();
    const { simulation } = await mission(`<Sequence>${SCRIPT}</Sequence>`);
    expect(() => simulation.restore(snapshot)).toThrow('the mission has changed');
  });
});

test('one-time work is not done again by a restore, and declared state is hashed', async () => {
  let starts = 0;
  const Count = defineCondition({
    tag: 'Count',
    doc: '',
    fields: {},
    state: { ticks: integer({ default: 0, doc: '' }) },
    begin: (_world, _node, self) => ({
      start: () => starts++,
      judge: () => (++self.ticks > 60 ? 'met' : 'open'),
    }),
  });
  const { simulation, run } = await startFlight('<level><Mission><Count/></Mission></level>', [
    Count,
  ]);
  const { hash } = run(0.5);
  const snapshot = simulation.snapshot();
  run(0.25);
  simulation.restore(snapshot);
  expect(simulation.hash()).toBe(hash);
  expect(eventsOf(run(1), 'mission')).toMatchObject([{ time: 1 }]);
  expect(starts).toBe(1);
});

test('an action that throws is a fault at its line, and fails', async () => {
  const perform = () => JSON.parse('{');
  const Break = defineAction({ tag: 'Break', doc: '', fields: {}, perform });
  const { run } = await startFlight('<level><Mission>\n<Break/></Mission></level>', [Break]);
  const report = run(0.1);
  expect(eventsOf(report, 'fault')[0].message).toContain('inline.xml:2:1: <Break> went wrong');
  expect(report.outcome).toBe('lose');
});

describe('variables', () => {
  const declare = (values) =>
    arena(
      Object.entries(values)
        .map(([name, value]) => `<Variable name="${name}" value="${value}"/>`)
        .join(''),
    );

  test('take their type from their value', async () => {
    const written = { a: '0,5', b: 'TRUE', c: 'calm', d: "'007'", e: '', f: '−2' };
    const { world } = await declare(written);
    const values = Object.keys(written).map((name) => getVariable(world, name));
    expect(values).toEqual([0.5, true, 'calm', '007', '', -2]);
    await expect(declare({ a: '1,000' })).rejects.toThrow('comma');
    await expect(declare({ not: 1 })).rejects.toThrow('choose another');
  });

  test('keep their type', async () => {
    const { world } = await declare({ n: 1 });
    for (const bad of [NaN, Infinity, '2', true]) {
      expect(() => setVariable(world, 'n', bad)).toThrow('must be a finite number');
    }
    expect(() => setVariable(world, 'm', 1)).toThrow('no <Variable name="m">');
  });

  test('are restored by name and type', async () => {
    const before = await declare({ n: 1, s: 2 });
    const { hash } = before.run(0);
    setVariable(before.world, 'n', 7);
    expect(before.simulation.hash()).not.toBe(hash);
    const { world, simulation } = await declare({ added: 3, n: 1, s: 'text' });
    simulation.restore(before.simulation.snapshot());
    expect(['added', 'n', 's'].map((name) => getVariable(world, name))).toEqual([3, 7, 'text']);
  });
});
