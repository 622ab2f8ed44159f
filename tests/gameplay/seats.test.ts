import { describe, expect, test } from 'vitest';
import { harm, Health, isCopyOf, messagesOf, missionView, outcomeFor } from 'driftwing';
import { getVariable, positionOf, scoreOf, secondsToRespawn, shipOfSeat } from 'driftwing';
import { startFlight } from 'driftwing/test';
import { Flight } from '../../src/simulation/flight';
import { Playback } from '../../src/simulation/replay/playback';
import { readRecording, writeRecording } from '../../src/simulation/replay/recording';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { load } from '../level/support';

const W = { KeyW: 255 };
const AUTOPILOT = { Autopilot: 255 };

/** While W is held, a ship moves along X at 60 m/s: a metre a tick. */
function levelWith(body, controller = 'keys') {
  const ship = (name, z) =>
    `<PhysicsEntity name="${name}" prefab="ship" position="0 0 ${z}"><Team name="${name}"/></PhysicsEntity><Player entity="${name}"/>`;
  return `<level>
    <PhysicsModel name="ball"/>
    <MotorController name="keys"><Motor key="W" velocity.x="60"/></MotorController>
    <FlightController name="flight" maxForce="50" maxTorque="20"/>
    <Prefab name="ship" physicsModel="ball" controller="${controller}"><Health points="10"/></Prefab>
    ${ship('a', 0)}${ship('b', 10)}${ship('c', 200)}${body}</level>`;
}

async function start(body, controller) {
  const { flight, world, level } = await startFlight(levelWith(body, controller));
  return {
    flight,
    world,
    level,
    fly(ticks, seats = [{}, {}]) {
      for (let tick = 0; tick < ticks; tick++) flight.tick({ controls: {}, seats });
    },
    kill: (victim, by) => harm(world, world.find(victim), 99, { attacker: by && world.find(by) }),
  };
}

describe('missions', () => {
  const reach = (more = '') => `<Mission><Reach position="50 0 5" radius="10" ${more}/></Mission>`;

  test('any player meets a goal', async () => {
    const { fly, world } = await start(reach());
    fly(60, [{}, W]);
    expect(world.outcome).toBe('win');
  });

  test('with players="all" each must, though not at once, and an empty seat need not', async () => {
    const { fly, world } = await start(reach('players="all"'));
    fly(90, [{}, W]);
    expect(world.outcome).toBe('running');
    const [forA, forB] = [0, 1].map((seat) => missionView(world, seat).objectives[0]);
    expect([forA.markers.length, forB.markers.length]).toEqual([1, 0]);
    expect(forA.progress).toEqual({ done: 1, total: 2 });
    fly(60, [W, {}]);
    expect(world.outcome).toBe('win');
  });

  test('a goal can name one seat', async () => {
    const { fly, world } = await start(reach('entity="b"'));
    fly(60, [W, {}]);
    expect(world.outcome).toBe('running');
    fly(60, [{}, W]);
    expect(world.outcome).toBe('win');
  });

  test('it is lost only with the last player, whatever becomes of empty seats', async () => {
    const { fly, kill, world, flight } = await start(reach());
    fly(1);
    kill('a');
    fly(5);
    expect([world.outcome, flight.isLost]).toEqual(['running', false]);
    kill('b');
    fly(2);
    expect(world.outcome).toBe('lose');
  });

  test('a seat that holds the autopilot is flown to its goal, and then handed back', async () => {
    const { fly, world } = await start(
      '<Mission><Reach position="80 0 10" radius="5" players="all"/></Mission>',
      'flight',
    );
    fly(400, [{}, AUTOPILOT]);
    expect(missionView(world).objectives[0].progress.done).toBe(1);
    expect(positionOf(world, world.find('a'))[0]).toBe(0);
    fly(1);
    const running = world.controllers.on(world.find('b')).filter(({ enabled }) => enabled);
    expect(running.map(({ name }) => name)).toEqual(['flight']);
  });

  test('a race is won by the first player, and the others have their grace', async () => {
    const { fly, world } = await start(`<Entity name="gate" position="30 0 5"/>
      <Mission><Route gates="gate" rivals="a b c" grace="2"/></Mission>`);
    fly(40, [{}, W]);
    expect(world.outcome).toBe('running');
    fly(40, [W, {}]);
    expect([0, 1].map((seat) => outcomeFor(world, seat))).toEqual(['lose', 'win']);
    const [a, b] = [0, 1].map((seat) => missionView(world, seat).race);
    expect([a.rank, b.rank, a.racers]).toEqual([2, 1, 3]);
    expect(a.splits[0] - b.splits[0]).toBeCloseTo(40 / 60, 6);
  });

  test('any player answers a menu', async () => {
    const { fly, world } = await start(
      '<Mission><Menu><Item text="No"><Lose/></Item><Item text="Yes"/></Menu></Mission>',
    );
    fly(2);
    fly(1, [{}, { Choice2: 255 }]);
    expect(world.outcome).toBe('win');
  });
});

describe('rules', () => {
  test.each([
    ['any(each.Transform.position.x > 5)', true],
    ['all(each.Transform.position.x > 5)', false],
    ['all(seat(each) &lt;= 2)', true],
    ['players() == 2', true],
    ['seated(b) and not seated(c)', true],
  ])('%s', async (expression, expected) => {
    const { fly, world } = await start(
      `<Variable name="x" value="${!expected}"/><Every seconds="0.5"><Set name="x" to="${expression}"/></Every>`,
    );
    fly(30, [{}, W]);
    expect(getVariable(world, 'x')).toBe(expected);
  });

  test("a message for one seat is not another's, and does not hold those up", async () => {
    const { fly, world } = await start(`<On event="joined">
      <Message for="event.entity" text="Seat \${event.seat}"/><Message for="event.entity" text="Go"/></On>`);
    fly(1);
    const texts = (seat) => messagesOf(world, seat).map(({ text }) => text);
    expect([0, 1, 2].map(texts)).toEqual([['Seat 1', 'Go'], ['Seat 2', 'Go'], []]);
  });

  test('a win for an empty seat alone is a loss', async () => {
    const { fly, world } = await start('<Every seconds="0.1"><Win for="c"/></Every>');
    fly(6);
    expect(world.outcome).toBe('lose');
  });
});

describe('respawning', () => {
  test('a ship comes back whole, on time, where it started, and flies', async () => {
    const { fly, kill, world } = await start('<Respawn seconds="1"/>');
    fly(20, [{}, W]);
    kill('b');
    fly(2);
    expect(secondsToRespawn(world, 1)).toBe(1);
    fly(59);
    expect(world.find('b')).toBeUndefined();
    fly(1);
    const ship = shipOfSeat(world, 1);
    expect([...positionOf(world, ship)]).toEqual([0, 0, 10]);
    expect([world.get(ship, Health).damage, isCopyOf(world, ship, 'ship')]).toEqual([0, true]);
    fly(11, [{}, W]);
    expect(positionOf(world, ship)[0]).toBeCloseTo(10, 6);
  });

  test('place="furthest" keeps it away from the others', async () => {
    const { fly, kill, world } = await start('<Respawn seconds="0" place="furthest"/>');
    fly(300, [{}, {}, W]);
    kill('a');
    fly(3);
    expect([...positionOf(world, world.find('a'))]).toEqual([0, 0, 200]);
  });

  test('a mission waits for a lone player until the lives are spent', async () => {
    const { fly, kill, world } = await start(
      '<Respawn seconds="0.1" lives="2"/><Mission><Reach entity="a" position="999 0 0"/></Mission>',
    );
    for (const outcome of ['running', 'lose']) {
      kill('a');
      fly(20, [{}]);
      expect(world.outcome).toBe(outcome);
    }
  });

  test('it needs a seat', async () => {
    await expect(startFlight('<level><Respawn/></level>')).rejects.toThrow('needs a <Player>');
  });
});

describe('scores', () => {
  const MATCH = `<Scoreboard kill="2" death="-1"/><Respawn seconds="0.1"/>
    <Mission><Contest points="4" seconds="10"/></Mission>`;

  test('kills and deaths count, and the first to the limit wins alone', async () => {
    const { fly, kill, world } = await start(MATCH);
    for (const [victim, by] of [['a', 'b'], ['a'], ['c', 'b']]) {
      expect(world.outcome).toBe('running');
      kill(victim, by);
      fly(20);
    }
    expect(scoreOf(world, 0)).toEqual({ points: -2, kills: 0, deaths: 2 });
    expect(scoreOf(world, 1)).toEqual({ points: 4, kills: 2, deaths: 0 });
    expect([0, 1].map((seat) => outcomeFor(world, seat))).toEqual(['lose', 'win']);
  });

  test('rules give points, and the leader wins when time is up', async () => {
    const { fly, world } = await start(
      `${MATCH}<Every seconds="4" test="score(a) &lt; 1"><Score for="a" points="1.5"/></Every>`,
    );
    fly(599);
    expect([world.outcome, scoreOf(world, 0).points]).toEqual(['running', 1.5]);
    fly(1);
    expect([0, 1].map((seat) => outcomeFor(world, seat))).toEqual(['win', 'lose']);
  });
});

describe('files', () => {
  const SCRIPT = [
    [{}, W],
    [W, null, W],
    [null, { KeyW: 100 }, W],
    [{}, W, null],
  ];

  test('a recording holds every seat, and who came and went', async () => {
    const { fly, flight, level } = await start('');
    for (const seats of SCRIPT) fly(25, seats);
    const playback = new Playback(level, readRecording(writeRecording(flight.recording())));
    for (let tick = 0; tick < 60; tick++) playback.step();
    const midway = playback.snapshot();
    for (const _ of ['first', 'after a seek']) {
      playback.restore(midway);
      while (!playback.isDone) playback.step();
      expect(playback.flight.report()).toEqual(flight.report());
    }
  });

  test('a save holds scores, a ship that is awaited, and each part in a goal', async () => {
    const { fly, kill, flight, level } = await start(`<Scoreboard/><Respawn seconds="1"/>
      <Mission><Reach position="20 0 5" radius="10" players="all"/></Mission>`);
    fly(30, [{}, W]);
    kill('a', 'b');
    fly(10);
    const loaded = new Flight(level, { save: readSave(writeSave(flight.save())) });
    expect(loaded.notes).toEqual([]);
    for (const each of [flight, loaded]) {
      for (let tick = 0; tick < 100; tick++) each.tick({ controls: {}, seats: [W, {}] });
    }
    expect(loaded.world.outcome).toBe('win');
    expect(loaded.simulation.hash()).toBe(flight.simulation.hash());
  });
});

test('a seat that nobody can fly, and a win for no seat, are warned of', async () => {
  const { diagnostics } = await load(`<level><Entity name="a"/><Entity name="rock"/>
    <Player entity="a"/><Every seconds="1"><Win for="rock"/></Every></level>`);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining('"a" has no controller that takes input'),
    expect.stringContaining('"rock" is no <Player>'),
  ]);
});
