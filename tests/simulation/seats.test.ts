import { describe, expect, test } from 'vitest';
import { defineController, keys, RigidBody, seatOf, shipOfSeat, spawnAt } from 'driftwing';
import { startFlight } from 'driftwing/test';

const W = { KeyW: 255 };
const PARTS = `
  <PhysicsModel name="ball" mass="1"/>
  <MotorController name="keys"><Motor key="W" force.x="6"/></MotorController>
  <TargetController name="climb" maxForce="5" maxSideForce="5" maxTorque="5"><Target position="0 1e5 0"/></TargetController>`;

const Hangar = defineController({
  tag: 'Hangar',
  doc: 'Lets out a drone.',
  fields: { key: keys() },
  update(world, _entity, { key }) {
    const drone = { ...world.prefabs.get('drone'), name: 'drone' };
    if (world.input.wasPressed(key)) spawnAt(world, drone, { position: [0, 50, 0] });
  },
});

function ship(name, z, inside = '') {
  return `<PhysicsEntity name="${name}" physicsModel="ball" controller="keys" position="0 0 ${z}">${inside}</PhysicsEntity>`;
}

async function start(body) {
  const { flight, world, level } = await startFlight(`<level>${PARTS}${body}</level>`, [Hangar]);
  return {
    flight,
    world,
    level,
    fly(ticks, seats) {
      for (let tick = 0; tick < ticks; tick++) flight.tick({ controls: {}, seats });
    },
    velocity: (name) => [...world.get(world.find(name), RigidBody).velocity],
  };
}

const THREE = `${ship('a', 0)}${ship('b', 20)}${ship('c', 40)}
  <Player entity="a"/><Player entity="b"/><Player entity="c" standIn="climb"/>`;

describe('input', () => {
  test('each ship gets only its own seat, and a level counts its seats', async () => {
    const { fly, velocity, level } = await start(THREE);
    // A force acts from the tick after the one that set it.
    fly(61, [{}, W, { KeyW: 51 }]);
    expect(level.seatCount).toBe(3);
    expect(velocity('a')[0]).toBe(0);
    expect(velocity('b')[0]).toBeCloseTo(6, 9);
    expect(velocity('c')[0]).toBeCloseTo(1.2, 9);
  });

  test('plain controls are the first seat, and the others are empty', async () => {
    const { flight, velocity } = await start(THREE);
    for (let tick = 0; tick < 61; tick++) flight.tick({ controls: W });
    expect(velocity('a')[0]).toBeCloseTo(6, 9);
    expect(velocity('b')).toEqual([0, 0, 0]);
    expect(velocity('c')[1]).toBeGreaterThan(1);
  });

  test('a level with no <Player> has one seat, which flies all that takes input', async () => {
    const { fly, velocity, level } = await start(ship('a', 0) + ship('b', 20));
    fly(61, [W]);
    expect(level.seatCount).toBe(1);
    expect(velocity('b')[0]).toBeCloseTo(6, 9);
  });

  test('nested and jointed parts belong to the seat of their ship', async () => {
    const { fly, velocity, world } = await start(`
      ${ship('a', 0)}${ship('b', 20, '<Entity name="mast"/>')}${ship('booster', 23)}
      <Joint a="b" b="booster"/><Player entity="a"/><Player entity="b"/>`);
    fly(61, [W, {}]);
    expect(velocity('booster')).toEqual([0, 0, 0]);
    fly(61, [{}, W]);
    expect(velocity('booster')[0]).toBeCloseTo(6, 3);
    expect(seatOf(world, world.find('mast'))).toBe(1);
  });

  test("a drone that a seat's controller spawns answers that seat's keys", async () => {
    const { fly, velocity } = await start(`
      <Prefab name="drone" physicsModel="ball" controller="keys"/><Hangar name="hangar" key="Space"/>
      ${ship('a', 0)}${ship('b', 20).replace('"keys"', '"hangar"')}
      <Player entity="a"/><Player entity="b"/>`);
    fly(1, [{}, { Space: 255 }]);
    fly(61, [W, {}]);
    expect(velocity('drone')).toEqual([0, 0, 0]);
    fly(61, [{}, W]);
    expect(velocity('drone')[0]).toBeCloseTo(6, 9);
  });
});

describe('stand-ins', () => {
  test('one takes over and hands back in mid-flight, and both are events', async () => {
    const { fly, velocity, flight } = await start(THREE);
    fly(30, [{}, null, {}]);
    expect(velocity('c')).toEqual([0, 0, 0]);
    fly(60, [{}, null, null]);
    fly(1, [{}, null, {}]);
    const climbing = velocity('c');
    expect(climbing[1]).toBeGreaterThan(1);
    fly(60, [{}, null, {}]);
    expect(velocity('c')).toEqual(climbing);
    expect(flight.report().events.map(({ type, seat }) => `${type} ${seat}`)).toEqual([
      'joined 1',
      'joined 3',
      'left 3',
      'joined 3',
    ]);
  });

  test('a snapshot holds who was seated and what each pressed', async () => {
    const [first, second] = [await start(THREE), await start(THREE)];
    first.fly(20, [null, W, null]);
    second.flight.simulation.restore(first.flight.simulation.snapshot());
    expect(second.world.input.ofSeat(1).isHeld(['KeyW'])).toBe(true);
    for (const { fly } of [first, second]) fly(20, [W, W, {}]);
    expect(second.flight.simulation.hash()).toBe(first.flight.simulation.hash());
  });
});

test('world.player is the first player whose ship lives', async () => {
  const { fly, world } = await start(THREE);
  fly(1, [null, {}, {}]);
  expect(world.nameOf(world.player)).toBe('b');
  world.destroy(world.player);
  fly(2, [null, {}, {}]);
  expect(world.nameOf(world.player)).toBe('c');
  fly(1, [null, {}, null]);
  expect(world.player).toBe(shipOfSeat(world, 1));
  expect(world.resolve(world.player)).toBeUndefined();
});

test.each([
  [`${ship('a', 0)}<Player entity="a"/><Player entity="a"/>`, '"a" already has a seat'],
  [`${ship('a', 0)}<Player entity="aa"/>`, 'no Entity is named "aa"'],
  [`${ship('a', 0)}<Player entity="a" standIn="keys"/>`, '"keys" takes input'],
  [
    '<Prefab name="p"/><Mission><Spawn prefab="p" name="a"/></Mission><Player entity="a"/>',
    'must be in the level from the start',
  ],
  [
    Array.from({ length: 17 }, (_, i) => `${ship(`p${i}`, 9 * i)}<Player entity="p${i}"/>`).join(
      '',
    ),
    'over the limit of 16',
  ],
])('a wrong seat is an error: %#', async (body, message) => {
  await expect(start(body)).rejects.toThrow(message);
});
