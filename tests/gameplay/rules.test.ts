import { describe, expect, test } from 'vitest';
import * as driftwing from 'driftwing';
import {
  defineAction,
  defineComponent,
  defineController,
  defineEvent,
  evaluate,
  expression,
  number,
} from 'driftwing';
import {
  getVariable,
  Health,
  positionOf,
  resultOf,
  RigidBody,
  setVariable,
  velocityOf,
} from 'driftwing';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { arena, ball, eventsOf, expectRestores, player } from './arena';

const N = '<Variable name="n" value="0"/>';
const ADD = '<Set name="n" to="n + 1"/>';
const ORE = '<PhysicsModel name="ore" response="sensor"/><Prefab name="ore" physicsModel="ore"/>';
const COASTING = player('velocity.x="10"');
const onStart = (script) => `<On event="start">${script}</On>`;

async function play(body, seconds) {
  const flight = await arena(N + body);
  const report = flight.run(seconds);
  const faults = eventsOf(report, 'fault').map(({ message }) => message);
  return { ...flight, report, faults, n: getVariable(flight.world, 'n') };
}

describe('On', () => {
  test('matches written, scattered and spawned copies, and those of a prefab built on it', async () => {
    const { n, world, report } = await play(
      `${ORE}<Prefab name="gold" prefab="ore"/>
      <PhysicsEntity prefab="ore" position.x="5"/>${COASTING}<PhysicsEntity prefab="gold" position.x="10"/>
      <PhysicsEntity name="buoy" physicsModel="ore" position.x="15"/>
      <Scatter count="1" radius="0.1" position.x="20"><PhysicsEntity prefab="gold"/></Scatter>
      <Scatter count="1" radius="0.1" position.x="25"><PhysicsEntity prefab="ore"><Entity/></PhysicsEntity></Scatter>
      ${onStart('<Spawn prefab="ore" position.x="30"/>')}
      <On event="collision" entity="player" otherPrefab="ore"><Destroy entity="event.other"/></On>
      <On event="destroyed" prefab="ore">${ADD}</On>`,
      4,
    );
    expect([n, Object.keys(report.entities), report.outcome]).toEqual([
      5,
      ['player', 'buoy'],
      'running',
    ]);
    expect(driftwing.missionView(world)).toBeUndefined();
  });

  test('scattered copies are told apart', async () => {
    const { n } = await play(
      `<Prefab name="a"/><Prefab name="b"/>
      <Scatter count="400"><Entity prefab="a"/><Entity prefab="b"/></Scatter><Scatter count="50"><Entity prefab="a"/></Scatter>
      ${onStart('<Set name="n" to="1000 * count(b) + count(a) + count(b)"/>')}`,
      0,
    );
    expect(n % 1000).toBe(450);
    expectNear(Math.floor(n / 1000), 200, 40);
  });

  test("a part's collision is its ship's, once", async () => {
    const wing = (z) => `<PhysicsEntity physicsModel="ball" position.z="${z}"/>`;
    const { n } = await play(
      `<PhysicsModel name="wall" response="sensor" type="static"><Box size="1 50 50"/></PhysicsModel>
      <Group name="walls"><PhysicsEntity physicsModel="wall" position.x="9"/></Group>
      ${player('velocity.x="10"', wing(3) + wing(-3))}
      <On event="collision" entity="walls" other="player" test="event.other == player">${ADD}</On>`,
      2,
    );
    expect(n).toBe(1);
  });

  test('runs wait side by side, each with its own event', async () => {
    const { report } = await play(
      `${ORE}${COASTING}<PhysicsEntity prefab="ore" position.x="5"/><PhysicsEntity prefab="ore" position.x="10"/>
      <On event="collision" entity="player"><Elapsed seconds="2"/>
        <Message text="\${event.other.Transform.position.x}"/></On>`,
      3,
    );
    const [first, second] = eventsOf(report, 'message');
    expect([first.text, second.text]).toEqual(['5', '10']);
    expectNear([first.time, second.time], [2.3, 2.8], 0.02);
  });

  test('an event is named in any letter case, and Destroy takes a group', async () => {
    const { n } = await play(
      `<Group name="pair"><Entity/><Entity/></Group>${onStart('<Destroy entity="pair"/>')}
      <On event="Destroyed" entity="pair">${ADD}</On>`,
      0.1,
    );
    expect(n).toBe(2);
  });

  test('once, and the order written', async () => {
    const { n } = await play(
      `<Every seconds="1"><Message text="tick"/><Set name="n" to="10 * n + 1"/></Every>
      <Every seconds="0.5"><Set name="n" to="10 * n + 2"/></Every>
      <On event="message" once="true"><Set name="n" to="10 * n + 3"/></On>`,
      2,
    );
    expect(n).toBe(2_123_212);
  });

  test('each event is handled once, whoever sent it and when', async () => {
    const { n } = await play(
      `<Entity name="a"/><Entity name="b"/><Entity name="c"/><Entity><Lifetime seconds="0.2"/></Entity>
      <Mission><Destroy entity="a"/><Elapsed seconds="9"/></Mission>${onStart('<Destroy entity="b"/>')}
      <Every seconds="0.1"><Destroy entity="c"/></Every><On event="destroyed">${ADD}</On>`,
      1,
    );
    expect(n).toBe(4);
  });

  test("a user's own event, component, controller and action need nothing more", async () => {
    const Mined = defineEvent('mined', { reported: ['amount'] });
    const Hold = defineComponent({
      tag: 'Hold',
      doc: '',
      state: { tons: number({ default: 0, doc: '' }) },
    });
    const Drill = defineController({
      tag: 'Drill',
      doc: '',
      fields: { rate: number({ default: 2, doc: '' }) },
      update(world, entity, { rate }) {
        if (world.tick % 60 === 0) world.emit(Mined, { entity, amount: rate, ore: 'tin' });
      },
    });
    const Pay = defineAction({
      tag: 'Pay',
      doc: '',
      fields: { sum: expression({ type: 'number', doc: '' }) },
      perform: (world, { sum }, _self, { event }) =>
        setVariable(world, 'n', evaluate(world, sum, event)),
    });
    const { world, run } = await startFlight(
      `<level>${N}<Drill name="drill"/><Entity name="rig" controller="drill"><Hold/></Entity>
      <On event="mined" entity="rig" test="event.ore == 'tin'">
        <Set name="event.entity.Hold.tons" to="rig.Hold.tons + event.amount"/>
        <Set name="rig.Drill.rate" to="rig.Drill.rate * 2"/><Pay sum="100 * rig.Hold.tons"/>
      </On></level>`,
      [Hold, Drill, Pay],
    );
    run(3);
    expect(getVariable(world, 'n')).toBe(1400);
  });
});

test.each([
  [0.1, 3, 30],
  [0.7, 7, 10],
  [0.025, 1, 40],
  [0.01, 1, 100],
])('Every %d s runs at each multiple', async (seconds, time, runs) => {
  expect((await play(`<Every seconds="${seconds}">${ADD}</Every>`, time)).n).toBe(runs);
});

describe('expressions', () => {
  const SCENE = `<Variable name="two" value="2"/><Entity name="big-rock" position="3 4 0" rotation.y="30"/>
    <Variable name="not-found" value="false"/><Entity name="true-north" rotation.y="-120"/>
    <Entity name="old rock"/>${player('velocity="0 0 2" angularVelocity.y="30"', '<Health points="80"/>')}`;

  test.each([
    ['1 + 2 * 3 - 8 / 4 % 3', '5'],
    ['-(1 + two) * −2', '6'],
    ['two-1', '1'],
    ['0,5 + max(1,5) + min(3, (1,5))', '7'],
    ['not 1 > 2 and not false or false', 'true'],
    ['NOT (true AND two != 2)', 'true'],
    ["two &lt; 3 ? 'a}' + two : 'b'", 'a}2'],
    ['floor(-1.5) + abs(-3) + ceil(0.1) + round(2.5) + sqrt(9) + clamp(7, 0, 1)', '9'],
    ['2 / 3', '0.67'],
    ['distance(player, big-rock) + speed(player)', '7'],
    ["exists('old rock') and big-rock.Transform.rotation.y == 30", 'true'],
    ['player.rigidbody.angularVelocity.y + player.Health.points', '110'],
    ["player.RigidBody.type == 'dynamic' and time() - player.Health.lastHitTime > 5", 'true'],
    ['1 / n', '–'],
    ["big-rock != 'old rock' and not not-found", 'true'],
    ['true-north.Transform.rotation.y', '-120'],
  ])('%s is %s', async (source, text) => {
    const { report } = await play(SCENE + onStart(`<Message text="\${${source}}"/>`), 0.1);
    expect(eventsOf(report, 'message')[0].text).toBe(text);
  });

  test.each(['x', 'y', 'z'])('steps about %s add up past a quarter turn', async (axis) => {
    const angle = `door.Transform.rotation.${axis}`;
    const { report } = await play(
      `<Entity name="door"/><Every seconds="0.1"><Set name="${angle}" to="${angle} + 10"/></Every>`,
      3,
    );
    const { rotation } = report.entities.door;
    // Thirty steps are a turn of −60°.
    expectNear(rotation['xyz'.indexOf(axis)] / rotation[3], -Math.tan(Math.PI / 6), 1e-6);
  });

  test("a list's field is read from its first row, and set in every row", async () => {
    const { n, world } = await play(
      player('', '<Gun damage="4" position="1 0 2"/><Gun damage="4" position="1 0 -2"/>') +
        onStart(`<Set name="player.Gun.damage" to="player.Gun.damage * 3"/>
          <Set name="player.Gun.position.x" to="5"/><Set name="n" to="player.Gun.count"/>`),
      0,
    );
    const guns = world.rows(world.player, driftwing.Gun);
    expect([n, ...guns.map(({ damage, position }) => [damage, ...position])]).toEqual([
      2,
      [12, 5, 0, 2],
      [12, 5, 0, -2],
    ]);
  });

  test('a nested entity is moved by its Attached, and says so', async () => {
    const { faults, report } = await play(
      `<Entity position.x="1"><Entity name="arm"/></Entity>
      ${onStart('<Set name="arm.Transform.position.x" to="9"/><Set name="arm.Attached.position.y" to="2"/>')}`,
      0.1,
    );
    expect(faults).toEqual([expect.stringContaining('set its Attached.position')]);
    expect(report.entities.arm.position).toEqual([1, 2, 0]);
  });

  test('damage that is set destroys at its points, and heals no further than whole', async () => {
    const { n, world, report } = await play(
      `${ball('name="mine" position.x="9"', '<Health points="30" repair="99"/>')}${player('', '<Health/>')}
      <On event="explosion" entity="mine">${ADD}</On>
      ${onStart(`<Set name="mine.Health.damage" to="30"/><Set name="player.Health.lastHitTime" to="0"/>
        <Set name="player.Health.damage" to="-50"/>`)}`,
      0.1,
    );
    expect([n, Object.keys(report.entities)]).toEqual([1, ['player']]);
    expect(world.get(world.player, Health).damage).toBe(0);
  });

  test("fields are set in the level's units and handedness", async () => {
    const { world } = await startFlight(`<level handedness="left">${N}<PhysicsModel name="m"/>
      <PhysicsEntity name="a" physicsModel="m" position.z="4"/>
      ${onStart(`<Set name="a.RigidBody.angularVelocity.y" to="90"/><Set name="a.Transform.position.z" to="a.Transform.position.z + 1"/>`)}</level>`);
    expectNear(world.get(world.find('a'), RigidBody).angularVelocity, [0, -Math.PI / 2, 0], 1e-12);
    expectNear(positionOf(world, world.find('a')), [0, 0, -5], 0);
  });

  test.each([
    ['n', '1 / n', 'division by zero'],
    ['n', '1 % n', 'division by zero'],
    ['n', 'sqrt(n - 1)', 'is not a number'],
    ['n', '1e308 * 10', 'the result is Infinity'],
    ['n', 'ghost.Health.damage', 'is not there'],
    ['player.RigidBody.mass', 'n', 'expected a number above 0, not 0'],
  ])('setting %s to %s is one located fault, and changes nothing', async (name, to, message) => {
    const { n, faults, world } = await play(
      `${player()}<Entity name="ghost"><Health/></Entity>${onStart('<Destroy entity="ghost"/>')}
      <Every seconds="0.1"><Set name="${name}" to="${to}"/></Every>`,
      1,
    );
    expect(faults).toEqual([
      expect.stringMatching(new RegExp(`^inline.xml:10:\\d+: .*${message}`)),
    ]);
    expect([n, world.get(world.player, RigidBody).mass]).toEqual([0, 1]);
  });

  test('a comparison with an entity that is gone is false, and setting it is skipped', async () => {
    const { n, faults } = await play(
      `<Entity name="a"><Health/><Lifetime seconds="0.25"/></Entity>
      <Every seconds="0.1"><Set name="a.Health.damage" to="1"/>
        <If test="a.Health.damage >= 0">${ADD}<Else><Set name="n" to="n + 10"/></Else></If></Every>`,
      0.5,
    );
    expect([n, faults]).toEqual([32, []]);
  });
});

describe('what would never end', () => {
  test.each([1, 2])('a rule that sets itself off %d times is switched off', async (times) => {
    const { faults, report } = await play(
      `${onStart('<Message text="go"/>')}<On event="message">${'<Message text="go"/>'.repeat(times)}</On>`,
      0.1,
    );
    expect(faults).toEqual([
      expect.stringMatching(/^inline.xml:\d+:\d+: rules set each other off/),
    ]);
    expect(report.tick).toBe(6);
  });

  test('waiting runs are limited', async () => {
    const { n, faults } = await play(
      `<Every seconds="0.001">${ADD}<Until test="false"/></Every>`,
      1.2,
    );
    expect([n, faults]).toEqual([
      1000,
      [expect.stringContaining('1000 runs of this rule are waiting')],
    ]);
  });

  test('a rule spawns nothing past the limit on entities', async () => {
    const { world, run } = await arena(
      '<Every seconds="1"><Spawn prefab="ball" count="3"/></Every>',
    );
    run(0.9);
    Object.defineProperty(world.entities, 'count', { value: driftwing.MAX_ENTITIES - 2 });
    const { thisTick } = (run(0.1), world.eventLog);
    expect(thisTick.map(({ message }) => message)).toEqual([
      expect.stringContaining('over the limit'),
    ]);
    expect(world.query(RigidBody)).toHaveLength(0);
  });
});

describe('Spawn', () => {
  test("launches from a turning carrier with that point's velocity", async () => {
    const { world } =
      await arena(`${ball('name="carrier" rotation.y="90" velocity.y="1" angularVelocity.y="90"')}
      ${onStart('<Spawn prefab="ball" name="fighter" mark="carrier" axes="mark" position.x="10" velocity.x="5"/>')}`);
    const fighter = world.find('fighter');
    expectNear(positionOf(world, fighter), [0, 0, -10], 1e-9);
    expectNear(velocityOf(world, fighter), [-5 * Math.PI, 1, -5], 1e-9);
    expectNear(driftwing.noseOf(world, fighter), [0, 0, -1], 1e-9);
  });

  test('breaks a rock up where it died, also after a wait, and keeps its momentum', async () => {
    const { world } = await play(
      `${ball('name="rock" velocity.x="10"', '<Lifetime seconds="1"/>')}
      <On event="destroyed" entity="rock"><Elapsed seconds="1"/>
        <Spawn prefab="ball" count="4" formation="ring" spacing="3" speed="2" mark="event.entity"/></On>`,
      3,
    );
    const pieces = [...world.query(RigidBody)];
    const mean = (read) =>
      [0, 1, 2].map((axis) => pieces.reduce((sum, each) => sum + read(world, each)[axis] / 4, 0));
    expectNear(mean(positionOf), [20, 0, 0], 0.2);
    expectNear(mean(velocityOf), [10, 0, 0], 1e-9);
    expectNear(driftwing.vec3.distance(velocityOf(world, pieces[0]), [10, 0, 0]), 2, 1e-9);
  });

  test('a name has one bearer at a time', async () => {
    const { n } = await play(
      `<Prefab name="drone"><Lifetime seconds="0.95"/></Prefab><Every seconds="0.1"><Spawn prefab="drone" name="d"/></Every>
      <On event="destroyed" entity="d">${ADD}</On>`,
      3.5,
    );
    expect(n).toBe(3);
  });

  test.each([
    ['<Destroyed group="wave"/>', 1.5],
    ['<Destroyed group="wave" count="5"/>', 3.5],
  ])('%s waits for what a rule spawns', async (goal, time) => {
    const { world } = await play(
      `<Prefab name="spark"><Lifetime seconds="0.5"/></Prefab><Mission>${goal}</Mission>
      <Every seconds="1"><Spawn prefab="spark" group="wave" count="2"/></Every>`,
      4,
    );
    expect(resultOf(world).outcome).toBe('win');
    expectNear(resultOf(world).time, time, 0.05);
  });
});

test('a rule ends a level that has no mission; the others see out that tick', async () => {
  const { n, world } = await play(
    `${player('', '<Health/>')}<Every seconds="1"><If test="n == 1"><Lose text="At \${n}"/></If><Set name="player.Health.damage" to="n + 5"/></Every>
    <Every seconds="1">${ADD}</Every><On event="mission" test="event.outcome == 'lose'"><Set name="n" to="n + 10"/></On>`,
    5,
  );
  expect(resultOf(world)).toEqual({ outcome: 'lose', reason: 'At 1', time: 2 });
  expect([n, world.get(world.player, Health).damage]).toEqual([12, 5]);
});

test('the autopilot collects what an Until points it to', async () => {
  const { simulation, run } = await arena(`${N}${ORE}${player()}
    <PhysicsEntity prefab="ore" position="40 0 10"/><PhysicsEntity prefab="ore" position="80 10 0"/>
    <On event="collision" prefab="ore"><Destroy entity="event.entity"/>${ADD}</On>
    <Mission><Until test="n == 2" collect="ore"/></Mission>`);
  simulation.engageAutopilot();
  expect(run(15).outcome).toBe('win');
});

test("a rule's worded goals are objectives, and the autopilot follows one to a win", async () => {
  const { simulation, world, run } =
    await arena(`${N}${player()}<Mission><Until test="false"/></Mission>
    ${onStart('<Reach position.x="40" radius="5" text="Go ${n + 1}"/><Win/>')}`);
  expect(driftwing.objectivesOf(world)).toMatchObject([
    { text: 'Go 1', markers: [{ position: [40, 0, 0] }] },
  ]);
  simulation.engageAutopilot();
  expect(run(6).outcome).toBe('win');
});

test('the autopilot wins a level of rules alone, and leaves a sandbox to the player', async () => {
  const goal = '<Reach position.x="40" radius="5"/>';
  const { simulation, run } = await arena(player() + onStart(`${goal}<If test="true"><Win/></If>`));
  simulation.engageAutopilot();
  expect(simulation.unfinished()).toHaveLength(1);
  expect(run(6).outcome).toBe('win');

  const sandbox = await arena(N + COASTING + onStart(goal + ADD));
  sandbox.simulation.engageAutopilot();
  expect(sandbox.run(1).entities.player.velocity).toEqual([10, 0, 0]);
  expect(sandbox.simulation.unfinished()).toEqual([]);
});

describe('restoring', () => {
  test('rules go on to the same bits from any tick', async () => {
    const { missionView, gaugesOf, menuOf, musicOf } = driftwing;
    const view = (world) => [missionView, gaugesOf, menuOf, musicOf].map((each) => each(world));
    const { world } = await expectRestores(() => startFlight('tests/gameplay/rules.xml'), {
      ticks: 330,
      view,
    });
    expect(resultOf(world)).toMatchObject({ reason: '10 left' });
  });

  test('a changed rule loses its waiting runs, and the others keep theirs', async () => {
    const late = (script) => onStart(`<Elapsed seconds="2"/>${script}`);
    const before = await play(late(ADD + ADD) + late('<Set name="n" to="n + 10"/>'), 1);
    const { simulation, world, run } = await arena(
      N + late(ADD + ADD + ADD) + late('<Set name="n" to="n + 20"/>'),
    );
    const snapshot = before.simulation.snapshot();
    simulation.restore(snapshot);
    run(2);
    expect(getVariable(world, 'n')).toBe(20);
  });
});
