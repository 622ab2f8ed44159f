import { describe, expect, test } from 'vitest';
import { Collider, Collision } from '../../src/components/collider';
import { Gravity } from '../../src/components/gravity';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { TICK_SECONDS } from '../../src/ecs';
import { PREDICTION_TICKS } from '../../src/physics/broad-phase/predictor';
import { MAX_ANGLE } from '../../src/physics/integration/rotation';
import { WorldPhysics } from '../../src/physics/system';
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
