import { describe, expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { missionView } from '../../src/gameplay/missions/view';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { arena, ball, eventsOf, player, playOut } from './arena';

const TICK = 1 / 60;
const COASTING = player('velocity.x="100"');

/** The player coasts along +X at 100 m/s, so it passes x at x/100 seconds. */
async function play(script, rest = '', ship = COASTING) {
  const flight = await arena(`<Mission>${script}</Mission>${ship}${rest}`);
  playOut(flight, 10);
  return { ...flight, ...missionView(flight.world) };
}

function expectEnding({ result }, outcome, time) {
  expect(result?.outcome).toBe(outcome);
  expectNear(result.time, time, 2.01 * TICK);
}

const zone = (x, extra = '') => `<Reach position.x="${x + 1}" radius="1" ${extra}/>`;
const NEVER = '<Reach position.y="1000"/>';
const doomed = (name, seconds) =>
  `<Entity name="${name}" position.y="500"><Lifetime seconds="${seconds}"/></Entity>`;

describe('goals', () => {
  test('a zone smaller than a tick of flight is not skipped', async () => {
    const fast = player('velocity.x="30000"');
    expectEnding(await play(zone(30_250), '', fast), 'win', 30_250 / 30_000);
  });

  test('a zone rides on its mark, and another entity can be the one to reach it', async () => {
    const ships =
      ball('name="a" position.y="50" velocity.x="10"') +
      ball('name="b" position="65 55 0" velocity.x="-10"');
    const goal = '<Reach entity="a" mark="b" position.y="-5" radius="5"/>';
    expectEnding(await play(goal, ships), 'win', 3);
  });

  test('steps take turns, and a wait counts from its own start', async () => {
    expectEnding(await play(`${zone(200)}<Elapsed seconds="1.5"/>`), 'win', 3.5);
    expect((await play(zone(300) + zone(100))).result).toBeUndefined();
  });

  test('All waits for the last and Any for the first, also when nested', async () => {
    expectEnding(await play(`<All>${zone(300)}${zone(100)}</All>`), 'win', 3);
    expectEnding(await play(`<Any>${zone(300)}${zone(100)}</Any>`), 'win', 1);
    const late = `<Sequence>${zone(100)}<Elapsed seconds="3"/></Sequence>`;
    expectEnding(await play(`<All>${zone(200)}<Any>${NEVER}${late}</Any></All>`), 'win', 4);
  });

  test('a time limit fails All at once, and Any only when nothing else is left', async () => {
    const hurry = (seconds) => zone(900, `within="${seconds}"`);
    expectEnding(await play(`<All>${hurry(1)}${zone(300)}</All>`), 'lose', 1);
    expectEnding(await play(`<Any>${hurry(1)}${zone(300)}</Any>`), 'win', 3);
    expectEnding(await play(`<Any>${hurry(1)}${hurry(2)}</Any>`), 'lose', 2);
  });

  test('Destroyed counts the members of a group, also those lost before it began', async () => {
    const group = `<Group name="g">${doomed('a', 1)}${doomed('b', 3)}${doomed('c', 5)}</Group>`;
    const wait = '<Elapsed seconds="2"/>';
    expectEnding(await play(`${wait}<Destroyed group="g" count="2"/>`, group), 'win', 3);
    expectEnding(await play(`${wait}<Destroyed group="g"/>`, group), 'win', 5);
    expectEnding(await play('<Destroyed entity="a" group="g" count="2"/>', group), 'win', 3);
  });

  test('a goal waits for what a side script has yet to spawn', async () => {
    const mayfly = '<Prefab name="mayfly"><Lifetime seconds="1"/></Prefab>';
    const later = (names) => `<When><Elapsed seconds="2"/><Spawn prefab="mayfly" ${names}/></When>`;
    expectEnding(
      await play(`<Destroyed group="g"/>${later('group="g" count="3"')}`, mayfly),
      'win',
      3,
    );
    expectEnding(await play(`<Destroyed entity="m"/>${later('name="m"')}`, mayfly), 'win', 3);
    expectEnding(
      await play(`<Reach mark="m"/>${later('name="m" position.x="300"')}`, mayfly),
      'win',
      2.5,
    );
  });
});

describe('a goal that has become impossible fails', () => {
  test.each([
    '<Reach mark="x"/>',
    '<Reach entity="x"/>',
    '<Route gates="x"/>',
    `<Protect entity="x">${NEVER}</Protect>`,
  ])('%s, when x is gone', async (goal) => {
    const run = await play(goal, doomed('x', 2));
    expectEnding(run, 'lose', 2);
    expect(run.result.reason).toBe('x is gone.');
  });

  test('a count that is more than the group has', async () => {
    const group = `<Group name="g">${doomed('a', 9)}</Group>`;
    expectEnding(await play('<Destroyed group="g" count="2"/>', group), 'lose', 0);
  });

  test.each(['<Destroyed entity="x"/>', '<Reach mark="x"/>'])(
    '%s, when x will never come',
    async (goal) => {
      const side = `<When>${zone(900, 'within="2"')}<Spawn prefab="ball" name="x"/></When>`;
      expectEnding(await play(goal + side), 'lose', 2);
    },
  );

  describe('when two scripts each spawn what the other waits for', () => {
    const MAYFLY = '<Prefab name="mayfly"><Lifetime seconds="1"/></Prefab>';
    const crossed = (own, side) =>
      `${own}<Spawn prefab="mayfly" name="y"/>` +
      `<When>${side}<Spawn prefab="mayfly" name="x"/></When>`;
    const [X, Y] = ['<Destroyed entity="x"/>', '<Destroyed entity="y"/>'];
    const orWait = (goal) => `<Any>${goal}<Elapsed seconds="2"/></Any>`;

    test.each([
      [X, Y],
      ['<Reach mark="x"/>', '<Reach mark="y"/>'],
      [`<All>${X}${zone(100)}</All>`, `<Sequence>${Y}</Sequence>`],
    ])('%s against %s', async (own, side) => {
      expectEnding(await play(crossed(own, side), MAYFLY), 'lose', 0);
    });

    test('but not while either has another way on', async () => {
      expectEnding(await play(crossed(X, orWait(Y)), MAYFLY), 'win', 3 + 2 * TICK);
      const rest = `<Elapsed seconds="2"/>${X}`;
      expectEnding(await play(crossed(orWait(X), Y) + rest, MAYFLY), 'win', 4 + 2 * TICK);
    });
  });

  test('any goal, when the player is gone', async () => {
    const ship = player('', '<Lifetime seconds="1"/>');
    expectEnding(await play('<Elapsed seconds="5"/>', '', ship), 'lose', 1);
  });
});

describe('routes', () => {
  const gate = (name, position, extra = '') =>
    `<Entity name="${name}" position="${position}" ${extra}/>`;
  const GATES = gate('a', '100 0 0') + gate('b', '300 0 0');

  test('gates count in order, and only through their opening', async () => {
    const run = await play('<Route gates="a b"/>', GATES);
    expectNear(run.race.splits, [1, 3], 2 * TICK);
    expectEnding(run, 'win', 3);
    expect((await play('<Route gates="b a"/>', GATES)).race.splits).toHaveLength(1);
    expect((await play('<Route gates="a"/>', gate('a', '100 21 0'))).result).toBeUndefined();
    const edgeOn = gate('a', '100 0 5', 'rotation.y="90"');
    expect((await play('<Route gates="a"/>', edgeOn)).result).toBeUndefined();
  });

  test('laps: an orbit passes two gates every period', async () => {
    // A circle of radius 100 at 100·π m/s takes 2 s, and needs GM = v²·r.
    const speed = 100 * Math.PI;
    const orbit = player(`position.z="100" velocity.x="${speed}"`);
    const rest = `<Entity><Gravity strength="${speed * speed * 100}"/></Entity>
      ${gate('a', '100 0 0', 'rotation.y="90"')}${gate('b', '-100 0 0', 'rotation.y="90"')}`;
    const run = await play('<Route gates="a b" laps="2"/>', rest, orbit);
    expectNear(run.race.splits, [0.5, 1.5, 2.5, 3.5], 0.05);
    expect(run.race).toMatchObject({ lap: 2, laps: 2, gate: 2, gates: 2 });
  });

  test.each([0.2, 0.7])('a race that starts after %s s is timed to its last gate', async (wait) => {
    const script = `<Elapsed seconds="${wait}"/><Route gates="a b"/><Elapsed seconds="2"/>`;
    const { time, race } = await play(script, GATES);
    expectNear(race.startTime, wait, TICK);
    expectNear(time, 3 - wait, 2 * TICK);
    expect(time).toBe(race.splits.at(-1));
  });

  test('a race that is not finished is no short cut to a good time', async () => {
    const script = '<Elapsed seconds="0.5"/><Any><Route gates="a b"/><Elapsed seconds="1"/></Any>';
    expectNear((await play(script, GATES)).time, 1.5, 2 * TICK);
  });

  test('a race counts its gates once, in the race and not in the objective', async () => {
    const { race, objectives } = await play('<Route gates="a b" laps="2"/>', GATES);
    expect(race).toMatchObject({ lap: 2, gate: 1, isFinished: false });
    expect(objectives.map(({ progress }) => progress)).toEqual([undefined]);
  });

  test('the player is ranked among rivals, and loses to too many', async () => {
    const rivals =
      ball('name="hare" position.y="5" velocity.x="150"') +
      ball('name="snail" position.y="-5" velocity.x="50"');
    const race = (rank) =>
      play(`<Route gates="a b" rivals="hare snail" rank="${rank}"/>`, GATES + rivals);
    const lost = await race(1);
    expectEnding(lost, 'lose', 2);
    expect(lost.result.reason).toContain('hare');
    const placed = await race(2);
    expectEnding(placed, 'win', 3);
    expect(placed.race).toMatchObject({ rank: 2, racers: 3 });
  });
});

describe('actions', () => {
  test('a side script can end the mission, in its own words', async () => {
    const run = await play(`${NEVER}<When>${zone(200)}<Lose text="Too far."/></When>`);
    expectEnding(run, 'lose', 2);
    expect(run.result.reason).toBe('Too far.');
  });

  test('Spawn places a copy from its mark, and a message is reported at its time', async () => {
    const flight = await arena(`${COASTING}<Mission><Elapsed seconds="1"/><Message text="Look up"/>
      <Spawn prefab="ball" name="new" mark="player" position.y="30" velocity.z="5"/>${NEVER}</Mission>`);
    const report = flight.run(3);
    expectNear(report.entities.new.position, [300, 30, 10], 1e-6);
    expect(eventsOf(report, 'message')).toMatchObject([{ time: 1, text: 'Look up' }]);
  });

  test('Spawn waits for a mark that another script spawns in the same tick', async () => {
    const { world } = await play(
      `<Spawn prefab="ball" name="guard" mark="base" position.y="10"/>
       <When><Spawn prefab="ball" name="base" position.z="500"/></When>`,
    );
    expect([...positionOf(world, world.find('guard'))]).toEqual([0, 10, 500]);
  });

  test('an outcome that a controller has set stands', async () => {
    const ship = player('', '<Lifetime seconds="1"/>');
    const { world, run } = await arena(`${ship}<Mission>${NEVER}</Mission>`);
    world.outcome = 'win';
    expect(run(2).outcome).toBe('win');
  });

  test('an order takes a pilot off its own work, until its target is gone', async () => {
    const flight = await arena(`${player('position.y="-900"')}${doomed('beacon', 15)}
      <TargetController name="t" maxForce="35" maxTorque="5"><Target position.x="200"/></TargetController>
      ${ball('name="drone" controller="t"')}
      <Mission><GiveOrder entity="drone" task="reach" target="beacon"/>${NEVER}</Mission>`);
    expectNear(flight.run(14).entities.drone.position, [0, 500, 0], 10);
    expectNear(flight.run(16).entities.drone.position, [200, 0, 0], 10);
  });
});

describe('what others see', () => {
  const SCRIPT = `${zone(100, 'text="First"')}
    <All text="Both" within="20">
      <Reach position.y="700" text=""/>
      <Elapsed seconds="8" text="Hold out"/>
    </All>
    ${zone(900, 'text="Later"')}`;

  test('the view lists the goals begun so far, and looking changes nothing', async () => {
    const { world, run, simulation } = await arena(`${COASTING}<Mission>${SCRIPT}</Mission>`);
    const { hash } = run(3.5);
    expect(missionView(world).objectives).toMatchObject([
      { text: 'First', status: 'met', markers: [] },
      { text: 'Both', secondsLeft: expect.closeTo(17.5, 1), markers: [{ position: [0, 700, 0] }] },
      { text: 'Hold out', status: 'open', progress: { done: 2, total: 8 } },
    ]);
    expect(simulation.hash()).toBe(hash);
  });

  test('the goal that was not met is named with its line', async () => {
    const { simulation, run, level } = await arena(`${COASTING}<Mission>${SCRIPT}</Mission>`);
    run(25);
    const lines = new TextDecoder().decode(level.files.get(level.path)).split('\n');
    const [unmet, ...others] = simulation.unfinished();
    expect(lines[unmet.place.line - 1]).toContain('position.y="700"');
    expect(unmet.message).toContain('Out of time');
    expect(others).toEqual([]);
  });

  test('the hash covers how far the mission has come', async () => {
    const hashWith = async (seconds) =>
      (await arena(`${COASTING}<Mission><Elapsed seconds="${seconds}"/>${NEVER}</Mission>`)).run(2)
        .hash;
    expect(await hashWith(1)).toBe(await hashWith(1));
    expect(await hashWith(1)).not.toBe(await hashWith(3));
  });
});

test.each([
  ['', /<Mission> needs at least one/],
  ['<Any/>', /<Any> needs at least one goal/],
  ['<Destroyed/>', /needs an entity or a group/],
  ['<Destroyed entity="player" count="2"/>', /only 1 are named/],
  ['<Route/>', /at least one gate/],
  ['<Elapsed seconds="5" within="2"/>', /cannot pass within/],
  [`<Win/>${NEVER}`, /can never happen/],
  ['<Destroyed group="g"/><Spawn prefab="ball" group="g"/>', /group "g".*makes it later/],
  ['<Protect entity="x"><Spawn prefab="ball" name="x"/></Protect>', /"x".*makes it later/],
  ['<Spawn prefab="ball" name="x" count="2"/>', /cannot share one name/],
  ['<GiveOrder entity="player" task="dock"/>', /needs a target/],
])('the mission %j is refused', async (script, message) => {
  await expect(arena(`${player()}<Mission>${script}</Mission>`)).rejects.toThrow(message);
});

test('a mission that would spawn the player says that it cannot', async () => {
  const { world } = await startFlight(`<level player="x">
    <Prefab name="ship"/><Mission><Spawn prefab="ship" name="x"/></Mission>
  </level>`);
  expect(missionView(world).result.reason).toMatch(/from the start/);
});
