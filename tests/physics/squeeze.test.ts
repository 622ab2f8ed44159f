/** Heavy on light: nothing through a wall, no energy gained, and bounded work in each tick. */
import { describe, expect, test } from 'vitest';
import {
  angularVelocityOf,
  centerOfMassOf,
  poseOf,
  timesInertia,
  toLocal,
  velocityOf,
} from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { untransformPoint } from '../../src/math/pose';
import { Random } from '../../src/math/random';
import { vec3 } from '../../src/math/vector';
import { physicsCounts } from '../../src/physics/debug';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { anyShape, GROUNDS, MESHES, seeds } from './random-level';
import { body, box, collisions, crate, level, minus, plus, sphere, tag } from './scene';

const G = 10;
const DOWN = { gravity: [0, -G, 0] };

/** Kinetic energy as seen from something that moves at `drift`, plus that of height. */
function energyOf(world, name, { drift, gravity, height }) {
  const entity = world.find(name);
  const { mass } = world.get(entity, RigidBody);
  const spin = toLocal(world, entity, angularVelocityOf(world, entity));
  const moving = mass * vec3.squaredDistance(velocityOf(world, entity), drift);
  return (moving + vec3.dot(spin, timesInertia(world, entity, spin))) / 2 + mass * gravity * height;
}

/** Runs tick by tick, and gives the most work of each kind that one took. */
function watch({ world, run }, ticks, check = () => {}) {
  const most = { impacts: 0, steps: 0, iterations: 0 };
  for (let tick = 0; tick < ticks; tick++) {
    run(1 / 60);
    const counts = physicsCounts(world);
    for (const key of Object.keys(most)) most[key] = Math.max(most[key], counts[key]);
    check(tick);
  }
  return most;
}

/** Some light bodies on a ground, and a press that comes down on them. */
async function startPress(seed, pressModel) {
  const random = new Random(seed);
  const kind = random.pick(Object.keys(GROUNDS));
  const origin = random.pick([0, 1e9]);
  const drift = random.pick([0, 1]) ? [random.between(-30, 30), 2, 0] : [0, 0, 0];
  const gravity = random.pick([0, G]);
  const at = (...place) => plus([origin, 0, 0], place);
  const surface = () => ({ friction: random.next(), restitution: 0.8 * random.next() });
  const type = drift[1] === 0 ? 'static' : 'kinematic';

  const names = Array.from({ length: random.pick([1, 1, 2, 5]) }, (_, index) => `light${index}`);
  const lights = names.map((name, index) => {
    const position = at(2.1 * (index % 2), 1.05 + 2.1 * Math.floor(index / 2), random.next());
    const rotation = random.pick([0, 1]) ? [0, 1, 2].map(() => random.between(0, 90)) : [0, 0, 0];
    return body(name, surface(), { position, rotation, velocity: drift }, anyShape(random));
  });
  const speed = random.pick([2, 10, 60]);
  const press = body(
    'press',
    { ...surface(), ...pressModel(random) },
    {
      position: at(1, 2.1 * Math.ceil(names.length / 2) + 1.6, 0),
      rotation: [0, 0, random.pick([0, 0, 3])],
      velocity: plus(drift, [0, -speed, 0]),
    },
    box([12, 2, 12]),
  );
  const ground = body(
    'ground',
    { type, ...surface() },
    { position: at(0, 0, 0), velocity: drift },
    GROUNDS[kind].shape,
  );
  const flight = await startFlight(
    level({ gravity: [0, -gravity, 0] }, MESHES, ground, lights, press),
  );
  const { world } = flight;
  const placeOf = (name) =>
    untransformPoint(
      [],
      centerOfMassOf(world, world.find(name)),
      poseOf(world, world.find('ground')),
    );
  const expectAbove = (name) =>
    expect(GROUNDS[kind].heightOf(placeOf(name)), `${name} over ${kind}`).toBeGreaterThan(0);
  return { flight, names, drift, gravity, placeOf, expectAbove };
}

function expectBounded({ impacts, steps, iterations }) {
  expect(impacts).toBeLessThan(300);
  expect(steps).toBeLessThan(400);
  expect(iterations).toBeLessThan(10_000);
}

describe('random shapes', () => {
  test.each(seeds(16))('under up to 1e6 times their mass (seed %d)', async (seed) => {
    const heavy = (random) => ({ mass: random.pick([30, 1e3, 1e4, 1e6, 1e6]) });
    const { flight, names, drift, gravity, placeOf, expectAbove } = await startPress(seed, heavy);
    const all = [...names, 'press'];
    const total = () =>
      all.reduce(
        (sum, name) =>
          sum + energyOf(flight.world, name, { drift, gravity, height: placeOf(name)[1] }),
        0,
      );
    const atStart = total();
    const most = watch(flight, 90, () => {
      all.forEach(expectAbove);
      expect(total()).toBeLessThan(atStart * (1 + 1e-4));
    });
    expectBounded(most);
  });

  test.each(seeds(8))('crushed between two immovables (seed %d)', async (seed) => {
    const { flight, names, expectAbove } = await startPress(seed, () => ({ type: 'kinematic' }));
    expectBounded(watch(flight, 90, () => names.forEach(expectAbove)));
  });
});

describe('a light body holds a heavy one', () => {
  test.each([1e4, 1e6, 1e15])('a crate stops a ram of %d kg at a thin wall', async (mass) => {
    const { entities } = await fly(
      level(
        {},
        body('wall', { type: 'static' }, {}, box([0.2, 50, 50])),
        body('ram', { mass }, { position: [-10, 0, 0], velocity: [10, 0, 0] }, box([4, 4, 4])),
        crate('a', [-3, 0, 0]),
      ),
      1,
    );
    expectNear(entities.a.position, [-0.6, 0, 0], 0.01);
    expectNear(entities.ram.position, [-3.1, 0, 0], 0.01);
    expectNear(entities.ram.velocity, [0, 0, 0], 0.01);
  });

  test.each(Object.keys(GROUNDS))('a crate bears a slab of 1e6 kg on a %s', async (kind) => {
    const { entities } = await fly(
      level(
        DOWN,
        MESHES,
        body('ground', { type: 'static' }, {}, GROUNDS[kind].shape),
        crate('a', [0, 0.5, 0]),
        body('slab', { mass: 1e6 }, { position: [0, 2.5, 0] }, box([8, 2, 8])),
      ),
      3,
    );
    expectNear(entities.a.position, [0, 0.5, 0], 1e-3);
    expectNear(entities.slab.position, [0, 2, 0], 2e-3);
  });

  test.each([24, 40])('%d crates bear 100 t, with little work in any tick', async (count) => {
    const crates = Array.from({ length: count }, (_, index) =>
      crate(`c${index}`, [
        1.5 * (index % 8) - 5.25,
        0.5,
        1.5 * (Math.floor(index / 8) - (count / 8 - 1) / 2),
      ]),
    );
    const slab = body('slab', { mass: 1e5 }, { position: [0, 3, 0] }, box([20, 2, 40]));
    const flight = await startFlight(
      level(DOWN, body('ground', { type: 'static' }, {}, '<Plane/>'), crates, slab),
    );
    const { impacts, iterations } = watch(flight, 90);
    expect(impacts).toBeLessThan(10 * count);
    expect(iterations).toBeLessThan(30 * count);
    expectNear(flight.run(0).entities.slab.position, [0, 2, 0], 0.02);
  });

  test('simple balls that would bounce 31,415 times stay in order', async () => {
    const simple = { response: 'simple' };
    const flight = await startFlight(
      level(
        {},
        body('wall', { type: 'static', ...simple }),
        body('light', simple, { position: [3, 0, 0] }),
        body('heavy', { mass: 1e8, ...simple }, { position: [6, 0, 0], velocity: [-50, 0, 0] }),
      ),
    );
    expect(watch(flight, 30).impacts).toBeLessThan(2100);
    const { light, heavy } = flight.run(0).entities;
    expect(light.position[0]).toBeGreaterThan(1.99);
    expect(heavy.position[0] - light.position[0]).toBeGreaterThan(1.99);
  });
});

test('a pile that is too large to be solved directly stays above a mesh', async () => {
  const names = Array.from({ length: 300 }, (_, index) => `b${index}`);
  const balls = names.map((name, index) => {
    const position = [index % 10, 0.5 + Math.floor(index / 100), Math.floor(index / 10) % 10];
    return tag('PhysicsEntity', { name, physicsModel: 'ball', position });
  });
  const slab = body('slab', { mass: 1e7 }, { position: [4.5, 4.1, 4.5] }, box([30, 2, 30]));
  const ground = body('ground', { type: 'static' }, {}, GROUNDS.mesh.shape);
  const model = tag('PhysicsModel', { name: 'ball' }, box([1, 1, 1]));
  const flight = await startFlight(level(DOWN, MESHES, ground, model, balls, slab));
  // In the first tick, all their contacts begin.
  flight.run(1 / 60);
  expect(watch(flight, 60).impacts).toBeLessThan(5 * names.length);
  const { entities } = flight.run(0);
  for (const name of [...names, 'slab'])
    expect(GROUNDS.mesh.heightOf(entities[name].position)).toBeGreaterThan(0);
});

describe('a direct motor', () => {
  const drive = (velocity, model, shape, ...others) =>
    level(
      {},
      tag('MotorController', { name: 'keys' }, tag('Motor', { key: 'W', velocity })),
      body('wall', { type: 'static', ...model }, { position: [5, 0, 0] }, box([1, 900, 900])),
      body('ship', { mass: 1000, ...model }, { controller: 'keys' }, shape),
      others,
    );

  test.each([
    [2, 0.3, sphere(1)],
    [20, 0.3, box([2, 2, 2])],
    [300, 1, sphere(1)],
  ])('held against a wall at %d m/s is one collision', async (speed, restitution, shape) => {
    const report = await fly(drive([speed, 0, 0], { restitution }, shape), 5, ['W']);
    expect(collisions(report)).toHaveLength(1);
    expectNear(report.entities.ship.position, [3.5, 0, 0], 1e-3);
  });

  test('is one collision though the blow sets the ship spinning', async () => {
    const mesh = '<Mesh name="ship" file="fighter.glb"/>';
    const report = await fly(drive([20, 0, 0], {}, '<Hull mesh="ship"/>', mesh), 3, ['W']);
    expect(collisions(report)).toHaveLength(1);
  });

  test('slides along a wall', async () => {
    const report = await fly(drive([10, 0, 10], { friction: 0 }, box([2, 2, 2])), 3, ['W']);
    expect(collisions(report)).toHaveLength(1);
    expectNear(report.entities.ship.position, [3.5, 0, 30 - 10 / 60], 1e-3);
  });

  test('pushes a crate as far as the wall', async () => {
    const report = await fly(drive([5, 0, 0], {}, box([2, 2, 2]), crate('a', [2, 0, 0])), 3, ['W']);
    expectNear(report.entities.a.position, [4, 0, 0], 0.01);
    expectNear(minus(report.entities.a.position, report.entities.ship.position), [1.5, 0, 0], 0.01);
  });
});
