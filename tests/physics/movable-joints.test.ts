/** Hinges, sliders, balls, ropes and springs, against closed forms. */
import { describe, expect, test } from 'vitest';
import { addForce, positionOf, spawnAt, teleport, velocityOf } from '../../src/components/body';
import { cut, join, Joint, jointsOf } from '../../src/components/joint';
import { rotate } from '../../src/math/rotation';
import { vec3 } from '../../src/math/vector';
import { physicsCounts } from '../../src/physics/debug';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, box, collisions, crate, floor, level, plus, sphere, tag, times } from './scene';

const G = { gravity: [0, -10, 0] };
const TICK = 1 / 60;
const joint = (type, more = {}, a = 'a', b = 'b') => tag('Joint', { type, a, b, ...more });
const ball = (name, position, mass = 2, more = {}) =>
  body(name, { mass }, { position, ...more }, sphere(0.1));
const POST = body('a', { type: 'static' }, {}, sphere(0.1));
const gapOf = ({ entities: { a, b } }) => vec3.distance(a.position, b.position);
const breaks = ({ events }) => events.filter(({ type }) => type === 'break');

describe.each([
  ['at the origin', [0, 0, 0], [0, 0, 0]],
  ['at 1e9 m and 30 km/s', [1e9, 0, 1e9], [0, 30_000, 0]],
])('%s', (_, origin, velocity) => {
  const moving = (name, position, mass, own = [0, 0, 0]) =>
    ball(name, plus(origin, position), mass, { velocity: plus(velocity, own) });

  test.each([0, 1.5])('a spring with a damping of %d follows the closed form', async (damping) => {
    const spring = joint('spring', { length: 10, stiffness: 6, damping });
    const { run } = await startFlight(
      level({}, moving('a', [0, 0, 0], 2), moving('b', [12, 0, 0], 6), spring),
    );
    const decay = damping / 3;
    const rate = Math.sqrt(4 - decay * decay);
    for (let time = 1; time <= 8; time++) {
      const wave = Math.cos(rate * time) + (decay / rate) * Math.sin(rate * time);
      expectNear([gapOf(run(1))], [10 + 2 * Math.exp(-decay * time) * wave], 0.006);
    }
  });

  test('a rope is slack, and then stops its bodies from parting', async () => {
    const rope = joint('rope', { length: 20 });
    const { run } = await startFlight(
      level({}, moving('a', [0, 0, 0], 2), moving('b', [5, 0, 0], 6, [10, 0, 0]), rope),
    );
    expectNear([gapOf(run(1))], [15], 1e-5);
    const report = run(1);
    expectNear([gapOf(report)], [20], 1e-4);
    expectNear(report.entities.a.velocity, plus(velocity, [7.5, 0, 0]), 1e-6);
  });

  test.each([1e5, 1e9])('a fighter tows %d kg', async (mass) => {
    const { world, run } = await startFlight(
      level(
        {},
        body('a', { mass: 1000 }, { position: origin, velocity }, box([8, 2, 6])),
        body('b', { mass }, { position: plus(origin, [-84, 0, 0]), velocity }, box([60, 20, 20])),
        joint('rope', { name: 'cable', anchorA: [-4, 0, 0], anchorB: [30, 0, 0] }),
      ),
    );
    for (let tick = 0; tick < 180; tick++) {
      addForce(world, world.find('a'), [50_000, 0, 0]);
      run(TICK);
    }
    const report = run(0);
    const gain = 50_000 / (1000 + mass);
    expectNear([gapOf(report)], [84], 1e-5);
    expectNear(report.entities.b.velocity, plus(velocity, [3 * gain, 0, 0]), 1e-6);
    expectNear([world.get(world.find('cable'), Joint).force], [mass * gain], 5);
  });
});

describe('a hinge', () => {
  const AXIS = { name: 'pivot', axis: [0, 0, 1] };
  const wheel = body('b', { mass: 10 }, {}, sphere(1));

  test('swings with the period of a pendulum, in its plane', async () => {
    const start = 0.1;
    const at = (angle) => [2 * Math.sin(angle), -2 * Math.cos(angle), 0];
    const { run } = await startFlight(
      level({ gravity: [0, -10, 3] }, POST, ball('b', at(start)), joint('hinge', AXIS)),
    );
    const rate = Math.sqrt(20 / 4.004) / (1 + start ** 2 / 16);
    for (let time = 1; time <= 8; time++)
      expectNear(run(1).entities.b.position, at(start * Math.cos(rate * time)), 5e-4);
  });

  test('has a motor of limited torque, and limits beyond a whole turn', async () => {
    const motor = { ...AXIS, motorSpeed: 180, motorForce: 8, max: 450 };
    const { world, run } = await startFlight(level({}, POST, wheel, joint('hinge', motor)));
    expectNear(run(1).entities.b.angularVelocity, [0, 0, 2], 1e-6);
    expectNear(run(1).entities.b.angularVelocity, [0, 0, Math.PI], 1e-6);
    expectNear(rotate([], [1, 0, 0], run(2).entities.b.rotation), [0, 1, 0], 1e-5);

    const pivot = world.get(world.find('pivot'), Joint);
    expectNear([pivot.travel], [450], 1e-3);
    pivot.motorSpeed = -30;
    expectNear(run(1).entities.b.angularVelocity, [0, 0, -Math.PI / 6], 1e-6);
  });

  test('turns the other way in a left-handed level', async () => {
    const motor = joint('hinge', { axis: [0, 1, 0], motorSpeed: 90, motorForce: 1e3 });
    const { b } = (await fly(level({ handedness: 'left' }, POST, wheel, motor), 1)).entities;
    expectNear(b.angularVelocity, [0, -Math.PI / 2, 0], 1e-6);
  });

  test('is sprung towards its rest', async () => {
    const sprung = joint('hinge', { ...AXIS, stiffness: 16, rest: 30 });
    const { world, run } = await startFlight(level({}, POST, wheel, sprung));
    run(1);
    expectNear([world.get(world.find('pivot'), Joint).travel], [30 - 30 * Math.cos(2)], 0.02);
  });
});

test('a slider keeps to its axis and its limits, and holds its body from turning', async () => {
  const slider = joint('slider', { axis: [2, 0, 0], min: -1, max: 3 });
  const { run } = await startFlight(
    level({ gravity: [4, -10, 0] }, POST, ball('b', [1, 0, 2]), slider),
  );
  expectNear(run(1).entities.b.position, [3, 0, 2], 1e-6);
  const { position, velocity, rotation } = run(1).entities.b;
  expectNear([...position, ...velocity, ...rotation], [4, 0, 2, 0, 0, 0, 0, 0, 0, 1], 1e-6);
});

test('a ball swings as a conical pendulum, or rests on its cone', async () => {
  const speed = Math.sqrt((10 * 3 * 3) / 4);
  const bob = ball('b', [3, -4, 0], 2, { velocity: [0, 0, speed], angularVelocity: [0, -90, 0] });
  const { run } = await startFlight(level(G, POST, bob, joint('ball')));
  for (let count = 0; count < 5; count++) expectNear([run(1).entities.b.position[1]], [-4], 0.01);

  const cone = joint('ball', { max: 30, damping: 20 });
  const { b } = (await fly(level(G, POST, ball('b', [2, 0, 0]), cone), 4)).entities;
  expectNear(b.position, [Math.sqrt(3), -1, 0], 1e-4);
});

describe('a rope', () => {
  const hang = (more) =>
    startFlight(level(G, POST, ball('b', [0, -5, 0]), joint('rope', { name: 'rope', ...more })));

  test('stretches by the load over its stiffness', async () => {
    const { run } = await hang({ stiffness: 100, damping: 20 });
    expectNear([gapOf(run(5))], [5.2], 1e-5);
  });

  test('is wound in and out by its motor, which stalls under too great a load', async () => {
    const { world, run } = await hang({ motorSpeed: -1, motorForce: 1000, min: 2, max: 6 });
    const report = run(1);
    expectNear([gapOf(report), report.entities.b.velocity[1]], [4, 1], 1e-6);
    expectNear([gapOf(run(4))], [2], 1e-4);
    world.get(world.find('rope'), Joint).motorSpeed = 1;
    expectNear([gapOf(run(2))], [4], 1e-4);
    expectNear([gapOf(run(3))], [6], 1e-4);
    Object.assign(world.get(world.find('rope'), Joint), { motorSpeed: -1, motorForce: 19 });
    expectNear([gapOf(run(1))], [6], 1e-4);
  });

  test('that is too short hauls its body in, without flinging it', async () => {
    const { run } = await startFlight(
      level({}, POST, body('b', {}, { position: [9, 0, 0] }), joint('rope', { length: 4 })),
    );
    const { position, velocity } = run(1).entities.b;
    expectNear([...position, ...velocity], [4, 0, 0, 0, 0, 0], 1e-4);
  });
});

describe('breaking', () => {
  test.each(['fixed', 'hinge', 'slider', 'ball', 'rope'])('a %s joint', async (type) => {
    const hang = (breakForce) =>
      fly(level(G, POST, ball('b', [0, -5, 0]), joint(type, { name: 'j', breakForce })), 1);
    const [held, broken] = [await hang(20.1), await hang(19.9)];
    expectNear([gapOf(held), gapOf(broken)], [5, 10], 1e-6);
    expect(breaks(held)).toEqual([]);
    expect(breaks(broken)).toEqual([
      { time: TICK, type: 'break', entity: 'a', other: 'b', joint: 'j', force: expect.closeTo(20) },
    ]);
    expect(broken.entities.j).toBeUndefined();
  });

  test('by torque', async () => {
    const hold = (breakTorque) =>
      fly(level(G, POST, ball('b', [3, 0, 0]), joint('fixed', { breakTorque })), 0.5);
    expect([breaks(await hold(61)).length, breaks(await hold(59)).length]).toEqual([0, 1]);
  });

  test('a thread does not stop a freighter', async () => {
    const freighter = ball('b', [1, 0, 0], 1e5, { velocity: [50, 0, 0] });
    const report = await fly(
      level({}, POST, freighter, joint('rope', { length: 9, breakForce: 100 })),
      1,
    );
    expectNear(report.entities.b.velocity, [50, 0, 0], 1e-4);
  });
});

test.each([
  ['hinge', 0],
  ['slider', 0],
  ['ball', 0],
  ['rope', 1],
  ['spring', 1],
])('bodies on a %s have %i collisions', async (type, count) => {
  const more = type === 'spring' ? { stiffness: 0.01 } : {};
  const apart = count > 0 ? 3 : 0.5;
  const other = body('b', {}, { position: [apart, 0, 0], velocity: [-2, 0, 0] });
  const report = await fly(level({}, body('a', {}), other, joint(type, more)), 1);
  expect(collisions(report)).toHaveLength(count);
});

describe.each([1, 1e3, 1e6])('a chain of 1 kg links, with a load of %d kg', (mass) => {
  test.each(['ball', 'rope'])('holds on %s joints as it swings', async (type) => {
    const names = ['a', ...Array.from({ length: 9 }, (_, index) => `l${index}`), 'b'];
    const along = [0.6, -0.8, 0];
    const { world, run } = await startFlight(
      level(
        G,
        POST,
        names
          .slice(1)
          .map((name, index) => [
            body(
              name,
              { mass: name === 'b' ? mass : 1 },
              { position: times(along, index + 1) },
              sphere(0.3),
            ),
            joint(type, type === 'ball' ? { anchorA: times(along, 0.5) } : {}, names[index], name),
          ])
          .flat(),
      ),
    );
    let farthest = 0;
    for (let tick = 0; tick < 200; tick++) {
      const report = run(TICK);
      expect(gapOf(report)).toBeLessThan(10.002);
      const heights = names.slice(1).map((name) => report.entities[name].position[1]);
      const potential = heights.reduce((sum, height) => sum + height) + (mass - 1) * heights[9];
      expect(potential).toBeLessThan(-0.799 * (45 + 10 * mass));
      farthest = Math.min(farthest, report.entities.b.position[0]);
    }
    // It is not damped to a standstill.
    expect(farthest).toBeLessThan(-5);
    expect(physicsCounts(world).steps).toBeLessThanOrEqual(26);
  });
});

const LEG = { type: 'slider', axis: [0, 1, 0], min: -0.1, max: 0.8, stiffness: 1e4, damping: 2000 };
const LANDER = [
  tag('PhysicsModel', { name: 'hull', mass: 1000 }, box([3, 1, 3])),
  tag('PhysicsModel', { name: 'foot', mass: 1 }, box([0.4, 0.2, 0.4])),
  tag('Prefab', { name: 'leg', physicsModel: 'foot' }, tag('Joint', LEG)),
  tag(
    'Prefab',
    { name: 'lander', physicsModel: 'hull' },
    [-1.5, 1.5].flatMap((x) =>
      [-1.5, 1.5].map((z) => tag('PhysicsEntity', { prefab: 'leg', position: [x, -1.9, z] })),
    ),
  ),
];

describe('a prefab with sprung legs', () => {
  test('lands, and rests as low as its weight over their stiffness', async () => {
    const placed = tag('PhysicsEntity', { name: 'a', prefab: 'lander', position: [0, 3, 0] });
    const report = await fly(level(G, floor(), LANDER, placed), 6);
    expectNear(
      [...report.entities.a.position, ...report.entities.a.velocity],
      [0, 1.75, 0, 0, 0, 0],
      1e-3,
    );
    expect(collisions(report, 'a')).toEqual([]);
    expect(report.entityCount).toBe(6);
  });

  test('is spawned in motion, and is teleported whole', async () => {
    const { world, run } = await startFlight(level({}, LANDER));
    const motion = { velocity: [100, 0, 0], angularVelocity: [0, 1, 0] };
    const lander = spawnAt(world, world.prefabs.get('lander'), motion);
    run(1);
    expectNear(velocityOf(world, lander), [100, 0, 0], 1e-6);

    teleport(world, lander, [0, 5000, 0], [0, 0, 1, 0]);
    run(TICK);
    const legs = jointsOf(world, lander).map((each) => world.get(each, Joint).b);
    expectNear(
      legs.map((leg) => positionOf(world, leg)[1]),
      Array(4).fill(5001.9),
      1e-3,
    );
  });
});

test('code joins and cuts, and a joint ends with its body', async () => {
  const { world, run } = await startFlight(level(G, POST, ball('b', [0, -1, 0])));
  const [a, b] = [world.find('a'), world.find('b')];
  const rope = join(world, a, b, { type: 'rope', length: 3 });
  expectNear([gapOf(run(1))], [3], 1e-6);
  cut(world, rope);
  expectNear([gapOf(run(1))], [8], 1e-6);

  const clamp = join(world, a, b);
  expectNear([gapOf(run(1))], [8], 1e-9);
  world.destroy(a);
  run(0.1);
  expect(world.resolve(clamp)).toBeUndefined();
  expect(() => join(world, b, b)).toThrow(/two different/);
  expect(() => join(world, b, world.spawn({ components: new Map() }))).toThrow(/no body/);
});

test('a kinematic body drags another on a rope, and cannot pull it through a wall', async () => {
  const { run } = await startFlight(
    level(
      {},
      body('a', { type: 'kinematic' }, { position: [10, 0, 0], velocity: [2, 0, 0] }),
      body('wall', { type: 'static' }, { position: [5, 0, 0] }, box([0.2, 20, 20])),
      crate('b', [0, 0, 0]),
      joint('rope'),
    ),
  );
  expectNear(run(1).entities.b.position, [2, 0, 0], 1e-6);
  expect(run(4).entities.b.position[0]).toBeLessThan(4.9);
});

test('a joint holds in a pile that is too tangled for the direct solver', async () => {
  const crates = Array.from({ length: 180 }, (_, index) => {
    const [x, y, z] = [index % 10, Math.floor(index / 90), 3 + (Math.floor(index / 10) % 9)];
    return tag('PhysicsEntity', { physicsModel: 'b', position: [x, 0.5 + y, z] });
  });
  const { world, simulation } = await startFlight(
    level(
      G,
      floor(),
      crates,
      body('a', { type: 'kinematic' }, { position: [8, 6, 7], velocity: [1, 0, 0] }, sphere(0.1)),
      crate('b', [5, 2.5, 7]),
      crate('c', [3.8, 2.5, 7], {}, { mass: 20 }),
      joint('rope'),
      joint('ball', { anchorA: [-0.6, 0, 0] }, 'b', 'c'),
    ),
  );
  const [a, b, c] = ['a', 'b', 'c'].map((name) => world.find(name));
  for (let tick = 0; tick < 90; tick++) {
    simulation.tick();
    const length = vec3.distance(positionOf(world, a), positionOf(world, b));
    expect(length).toBeLessThan(Math.hypot(3, 3.5) + 0.002);
    expect(vec3.distance(positionOf(world, b), positionOf(world, c))).toBeLessThan(1.202);
  }
  expect(simulation.snapshot().resources.get('Physics').fields).toHaveProperty('RapierSolver');
  expect(positionOf(world, c)[0]).toBeGreaterThan(4.5);
  expect(positionOf(world, c)[1]).toBeGreaterThan(2.4);
});
