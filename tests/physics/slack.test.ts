import { describe, expect, test } from 'vitest';
import { addForce, addTorque, positionOf, teleport } from '../../src/components/body';
import { Collider, Collision } from '../../src/components/collider';
import { Gravity } from '../../src/components/gravity';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { TICK_SECONDS } from '../../src/ecs';
import { PREDICTION_TICKS } from '../../src/physics/broad-phase/predictor';
import { MAX_ANGLE } from '../../src/physics/integration/rotation';
import { WorldPhysics } from '../../src/physics/system';
import { createPhysicsModel, PhysicsModels } from '../../src/shapes/physics-model';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { createScene } from './random-scene';
import { body, collisions, level, plus, sphere, times } from './scene';

const checkedIn = (world) => world.resource(WorldPhysics).bodies.slack.spent.length;

describe.each([
  { place: 'in empty space', origin: [0, 0, 0], strength: 0, canSpare: true },
  {
    place: 'near a well that moves and has an edge',
    origin: [0, 0, 0],
    strength: 300,
    canSpare: true,
  },
  // Rounding could outrun the prediction there.
  { place: 'at 1e12 m', origin: [1e12, 0, 0], strength: 0, canSpare: false },
])('$place', ({ origin, strength, canSpare }) => {
  function drift(everyTick) {
    const { world, random, within, spawn, start } = createScene(11);
    for (let count = 0; count < 300; count++) {
      spawn({
        position: within(60, origin),
        velocity: within(3),
        angularVelocity: within(random.pick([0, 1, 1, 20])),
        scale: random.between(0.5, 2),
        type: random.pick(['static', 'kinematic', ...Array(12).fill('dynamic')]),
        drag: random.pick([0.05, ...Array(12).fill(0)]),
      });
    }
    const well = spawn({ position: plus(origin, [0, 90, 0]), velocity: [0, -4, 0] });
    world.flush();
    if (strength > 0) world.add(well, Gravity, { strength, actionRadius: 90 });

    const simulation = start();
    const run = { hits: 0, checks: 0 };
    for (let tick = 0; tick < PREDICTION_TICKS + 60; tick++) {
      run.hits += simulation.tick().filter(({ type }) => type === Collision).length;
      run.checks += checkedIn(world);
      everyTick(world);
    }
    return { ...run, hash: simulation.hash() };
  }

  test('slack spares checks, and changes nothing that happens', () => {
    const spared = drift(() => {});
    const checked = drift((world) => world.columns(RigidBody));
    expect(spared.hits).toBeGreaterThan(5);
    expect(checked.checks).toBe(301 * (PREDICTION_TICKS + 60));
    expect(spared.hash).toBe(checked.hash);
    expect(spared.checks < checked.checks / 2).toBe(canSpare);
  });
});

test('balls at the fastest gentle spin turn the same, dirty or not', () => {
  const [spared, checked] = [false, true].map((isDirty) => {
    const { world, random, spawn, start } = createScene(3);
    for (let index = 0; index < 2000; index++) {
      const angularVelocity = times(random.direction([]), MAX_ANGLE / TICK_SECONDS);
      spawn({ position: [20 * index, 0, 0], model: 0, angularVelocity });
    }
    const simulation = start();

    for (let tick = 0; tick < 30; tick++) {
      if (isDirty) world.columns(RigidBody);
      simulation.tick();
    }
    return simulation.hash();
  });
  expect(spared).toBe(checked);
});

test.each([RigidBody, Transform, Collider])(
  'only the tick after world.columns($tag) checks every body',
  (component) => {
    const { world, spawn, start } = createScene(5);
    const balls = Array.from({ length: 100 }, (_, index) =>
      spawn({ position: [20 * index, 0, 0], velocity: [0, 1, 0] }),
    );
    const simulation = start();
    function checksOfNextTicks() {
      return [1, 2, 3].map(() => {
        simulation.tick();
        return checkedIn(world);
      });
    }

    expect(checksOfNextTicks()).toEqual([100, 0, 0]);
    world.columns(component);
    expect(checksOfNextTicks()).toEqual([100, 0, 0]);
    world.columns(component, balls[7]);
    expect(checksOfNextTicks()).toEqual([1, 0, 0]);
  },
);

test('a body with no mass drifts on while another is pushed', async () => {
  const { world, run } = await startFlight(
    level(
      {},
      body('a', {}, { velocity: [6, 0, 0] }, sphere(1)),
      body('b', {}, { position: [0, 50, 0] }, sphere(1)),
    ),
  );
  run(0.5);
  world.get(world.find('a'), RigidBody).mass = 0;
  world.get(world.find('b'), RigidBody).force = [1, 0, 0];
  expectNear(run(0.5).entities.a.position, [6, 0, 0], 1e-9);
});

describe('a drifting body obeys a write', () => {
  const writers = {
    'to its row': (world, a) => () => (world.get(a, RigidBody).velocity = [600, 0, 0]),
    'to a vector of a row that was kept': (world, a) => {
      const row = world.get(a, RigidBody);
      return () => (row.velocity[0] = 600);
    },
    'to the columns': (world, a) => () => (world.columns(RigidBody).force[3 * a] = 36_000),
    'of a force': (world, a) => () => addForce(world, a, [36_000, 0, 0]),
    'to its own row of the columns': (world, a) => () =>
      (world.columns(Transform, a).position[3 * a] = 48.5),
    'of its whole component': (world, a) => () => world.add(a, Transform, { scale: 49.5 }),
  };

  test.each(Object.keys(writers))('%s', async (name) => {
    const { world, run } = await startFlight(
      level({}, body('a', {}, {}, sphere(1)), body('b', {}, { position: [50, 0, 0] }, sphere(1))),
    );
    const write = writers[name](world, world.find('a'));
    expect(collisions(run(0.5))).toEqual([]);
    write();
    expect(collisions(run(0.2))).toHaveLength(1);
  });
});

test.each(['space', 'dogfight', 'escort'])('%s.xml marks no whole table dirty', async (name) => {
  const { world, simulation, run } = await startFlight(`levels/${name}.xml`);
  simulation.engageAutopilot();
  const dirty = world.trackDirtyRows(Transform, RigidBody, Collider);
  run(1, ['Space']);
  expect(dirty.isAll).toBe(false);
});

describe.each([
  { scene: 'drift', pushes: false, wells: 0 },
  { scene: 'are pushed now and then', pushes: true, wells: 0 },
  { scene: 'cross the edges of wells', pushes: true, wells: 6 },
])('slow rocks that $scene, each within the bounds of others', ({ pushes, wells }) => {
  function fly(everyTick) {
    const { world, random, within, spawn, start } = createScene(5);
    const rocks = Array.from({ length: 240 }, (_, index) =>
      spawn({
        position: within(40),
        velocity: within(random.pick([0.3, 2])),
        angularVelocity: within(index < 8 ? 0.05 : random.pick([0, 0.1, 1])),
        scale: index < 8 ? 12 : random.between(0.5, 1.4),
      }),
    );
    const sources = Array.from({ length: wells }, () =>
      spawn({ position: within(30), type: 'static', collider: { collidesWith: 0 } }),
    );
    for (const well of sources) world.add(well, Gravity, { strength: 20, actionRadius: 12 });

    const simulation = start();
    const run = { hits: 0, pairs: 0 };
    for (let tick = 0; tick < PREDICTION_TICKS + 60; tick++) {
      run.hits += simulation.tick().filter(({ type }) => type === Collision).length;
      run.pairs += world.resource(WorldPhysics).broadPhase.pairs.length;
      // Too slight to take a body off its predicted path, but enough to bring a hit forward.
      const rock = random.pick(rocks);
      teleport(world, rock, within(0.03, positionOf(world, rock)));
      if (pushes) addForce(world, random.pick(rocks), within(random.pick([1, 300])));
      if (tick === 200 && wells > 0) teleport(world, sources[0], [0, 0, 0]);
      everyTick(world);
    }
    return { ...run, hash: simulation.hash() };
  }

  test('are looked at less for their slack, and fly just the same', () => {
    const spared = fly(() => {});
    const checked = fly((world) => world.columns(RigidBody));
    expect(spared.hits).toBeGreaterThan(20);
    expect(spared.hash).toBe(checked.hash);
    expect(spared.pairs).toBeLessThan(0.9 * checked.pairs);
  });
});

test('steady thrust uses slack up bit by bit, and acts for one tick each time', () => {
  const { world, spawn, start } = createScene(1);
  const ships = Array.from({ length: 50 }, (_, index) =>
    spawn({ position: [0, 100 * index, 0], model: 0, mass: 2 }),
  );
  const simulation = start();
  let checks = 0;
  for (let tick = 0; tick < 120; tick++) {
    if (tick < 60) for (const ship of ships.slice(0, 25)) addForce(world, ship, [1, 0, 0]);
    simulation.tick();
    checks += checkedIn(world);
  }
  expect(checks).toBeLessThan((25 * 60) / 2);
  // v = F·t/m, and then it coasts.
  expectNear(positionOf(world, ships[0]), [0.25 + 0.5, 0, 0], 1e-12);
});

test('a ball under steady thrust hits its neighbour on time', () => {
  const { world, spawn, start } = createScene(1);
  const [ship] = [0, 2.2].map((x) => spawn({ position: [x, 0, 0], model: 0 }));
  const simulation = start();
  do addForce(world, ship, [0.5, 0, 0]);
  while (!simulation.tick().some(({ type }) => type === Collision) && world.time < 3);
  // s = a·t²/2
  expect(world.tick).toBe(Math.ceil(Math.sqrt((2 * 0.2) / 0.5) / TICK_SECONDS));
});

test('a body that is nudged over the edge of a well falls from that tick on', () => {
  const { world, spawn, start } = createScene(1);
  const [rock, ...wells] = [10.001, 0, -500].map((x) => spawn({ position: [x, 0, 0], model: 0 }));
  for (const well of wells) world.add(well, Gravity, { strength: 6000, actionRadius: 10 });
  const simulation = start();
  for (let tick = 0; tick < 5; tick++) simulation.tick();

  // At just under 1 cm/s, it has gone 1 mm by the middle of the eighth tick.
  addForce(world, rock, [-0.0099 / TICK_SECONDS, 0, 0]);
  for (let tick = 0; tick < 8; tick++) simulation.tick();
  expect(world.get(rock, RigidBody).velocity[0]).toBeCloseTo(-0.0099 - 60 * TICK_SECONDS, 3);
});

test('a force on an entity that is no body lasts one tick too', () => {
  const { world, spawn, start } = createScene(1);
  const entity = spawn({ position: [0, 0, 0] });
  const simulation = start();
  world.remove(entity, Collider);
  simulation.tick();
  addForce(world, entity, [5, 0, 0]);
  addTorque(world, entity, [0, 5, 0]);
  simulation.tick();
  const { force, torque } = world.get(entity, RigidBody);
  expect([...force, ...torque]).toEqual([0, 0, 0, 0, 0, 0]);
});

test.each([
  ['ball', 0],
  ['box', 1],
])('a spinning %s takes a written spin, and a rotation of any length', (_, model) => {
  const { world, spawn, start } = createScene(1);
  const body = spawn({ position: [0, 0, 0], model, angularVelocity: [1, 0, 0] });
  const simulation = start();
  simulation.tick();
  simulation.tick();
  world.get(body, Transform).rotation = [0, 0, 0, 3];
  world.get(body, RigidBody).angularVelocity = [0, 0, 2];
  for (let tick = 0; tick < 60; tick++) simulation.tick();
  expectNear(world.get(body, Transform).rotation, [0, 0, Math.sin(1), Math.cos(1)], 1e-10);
  expectNear(world.get(body, RigidBody).angularVelocity, [0, 0, 2], 1e-13);
});

test.each([
  { what: 'shapes', distance: 2.01, response: 'physical' },
  { what: 'swept spheres', distance: 2.135, response: 'simple' },
])('balls whose $what are brought together by rounding meet on time', ({ distance, response }) => {
  // There is only just any slack here, and a step of 0.51 of the last place is rounded up to 1.
  const x = 2.9315e11;
  const speed = (0.51 * 2 ** -14) / TICK_SECONDS;
  const [spared, checked] = [false, true].map((isDirty) => {
    const { world, spawn, start } = createScene(1);
    const ball = { model: 0, collider: { response } };
    spawn({ ...ball, position: [x, 0, 0], velocity: [speed, 0, 0] });
    spawn({ ...ball, position: [x + distance, 0, 0], velocity: [-speed, 0, 0] });
    const simulation = start();
    while (world.resource(WorldPhysics).pairCache.pairs.length === 0 && world.time < 3) {
      if (isDirty) world.columns(RigidBody);
      simulation.tick();
    }
    return world.tick;
  });
  expect(checked).toBeLessThan(100);
  expect(spared).toBe(checked);
});

test('a rotation keeps unit length, though its principal axes were given in 32 bits', () => {
  const { world, spawn, start } = createScene(1);
  const rotation = [0.1, 0.2, 0.3, Math.sqrt(0.86)].map(Math.fround);
  const shapes = [{ kind: 'box', halfSize: [1, 2, 3], position: [0, 0, 0], rotation }];
  const model = world.resource(PhysicsModels).push(createPhysicsModel({ shapes })) - 1;
  const box = spawn({ position: [0, 0, 0], model, angularVelocity: [1, 2, 1] });
  const simulation = start();
  for (let tick = 0; tick < 10; tick++) simulation.tick();
  expect(Math.hypot(...world.get(box, Transform).rotation)).toBeCloseTo(1, 14);
});
