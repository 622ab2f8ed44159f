import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { positionOf, spawnAt, teleport } from '../../src/components/body';
import { Collider } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { TICK_SECONDS } from '../../src/ecs';
import { BroadPhase } from '../../src/physics/broad-phase/broad-phase';
import { Trace } from '../../src/physics/geometry/bvh';
import { gravityAt } from '../../src/physics/gravity';
import {
  bodiesAlong,
  bodiesInRange,
  closestPoint,
  joinedBodies,
  nearestBody,
  rayCast,
  sphereCast,
  sweep,
} from '../../src/physics/queries';
import { physics } from '../../src/physics/system';
import { Simulation } from '../../src/simulation/simulation';
import { startFlight } from '../support/flight';
import { createScene } from './random-scene';
import { body, level, plus, tag } from './scene';

const BALL = [
  tag('PhysicsModel', { name: 'ball' }),
  tag('Prefab', { name: 'ball', physicsModel: 'ball' }),
];

describe('a reference', () => {
  const ray = { origin: [-10, 0, 0], direction: [1, 0, 0] };

  async function start() {
    const well = tag('Gravity', { strength: 100 });
    const flight = await startFlight(
      level(
        {},
        BALL,
        tag('PhysicsEntity', { name: 'a', physicsModel: 'ball' }, well),
        body('b', {}, { position: [5, 0, 0] }),
        tag('Joint', { a: 'a', b: 'b' }),
      ),
    );
    const [a, b] = ['a', 'b'].map((name) => flight.world.find(name));
    return { ...flight, a, b, ref: flight.world.refer(a) };
  }

  test('does for its entity', async () => {
    const { world, a, b, ref } = await start();
    expect(rayCast(world, ray, { ignore: ref }).entity).toBe(b);
    expect(closestPoint(world, ref, [0, 4, 0])).toMatchObject({ entity: a, distance: 3 });
    expect(joinedBodies(world, ref)).toEqual([a, b]);
    expect(gravityAt(world, [10, 0, 0])[0]).toBeCloseTo(-1, 12);
    expect(gravityAt(world, [10, 0, 0], ref)[0]).toBe(0);
  });

  test('that is dead does not stand for the next holder of its id', async () => {
    const { world, run, a, ref } = await start();
    world.destroy(ref);
    run(1 / 60);
    expect(world.resolve(spawnAt(world, world.prefabs.get('ball')))).toBe(a);
    run(1 / 60);

    expect(rayCast(world, ray, { ignore: ref }).entity).toBe(a);
    expect(joinedBodies(world, ref)).toEqual([]);
    expect(() => closestPoint(world, ref, [0, 4, 0])).toThrow('the entity is gone');
  });
});

/** Checks that every kind of query finds just this body at a point, or none. */
function expectAt(world, point, entity) {
  const ray = { origin: plus(point, [0, 0, -4]), direction: [0, 0, 1], maxDistance: 8 };
  const path = { position: ray.origin, velocity: [0, 0, 480], seconds: TICK_SECONDS };
  const all = entity === undefined ? [] : [entity];
  expect(rayCast(world, ray)?.entity).toBe(entity);
  expect(sphereCast(world, { ...ray, radius: 0.5 })?.entity).toBe(entity);
  expect(sweep(world, path)?.entity).toBe(entity);
  expect(nearestBody(world, point, { maxDistance: 2 })?.entity).toBe(entity);
  expect(bodiesAlong(world, path)).toEqual(all);
  expect(bodiesInRange(world, point, 2)).toEqual(all);
}

/** A row of balls at rest, and systems that run after physics in the tick that `play` runs. */
function startRow(count, ticks) {
  const { world, spawn } = createScene(1);
  const balls = Array.from({ length: count }, (_, index) =>
    spawn({ position: [20 * index, 0, 0], model: 0 }),
  );
  let jobs = [];
  const systems = [0, 1].map((index) => ({ name: `job${index}`, update: () => jobs[index]?.() }));
  const simulation = new Simulation(world, [physics, ...systems]);
  for (let tick = 0; tick < ticks; tick++) simulation.tick();

  function play(...given) {
    jobs = given;
    simulation.tick();
    jobs = [];
  }
  return { world, spawn, balls, play };
}

const HERE = [0, 0, 0];
const THERE = [0, 500, 0];

describe.each([10, 600])('among %i bodies, queries follow', (count) => {
  const moves = {
    'a teleport': (world, ball) => teleport(world, ball, THERE),
    'a write to a row': (world, ball) => (world.get(ball, Transform).position = THERE),
    'a write to the columns': (world, ball) =>
      world.columns(Transform).position.set(THERE, 3 * ball),
    'a new Transform': (world, ball) => world.add(ball, Transform, { position: THERE }),
  };

  describe.each(Object.keys(moves))('%s', (name) => {
    function expectMove({ world, balls: [ball] }) {
      expectAt(world, HERE, ball);
      moves[name](world, ball);
      expectAt(world, THERE, ball);
      expectAt(world, HERE, undefined);
    }

    test('before the first tick', () => expectMove(startRow(count, 0)));

    test('within a tick, and from then on', () => {
      const row = startRow(count, 3);
      const check = () => expectAt(row.world, THERE, row.balls[0]);
      row.play(() => expectMove(row), check);
      row.play(check);
    });
  });

  test('a spawn, even of more bodies than the columns had room for', () => {
    const { world, spawn, play } = startRow(count, 3);
    play(() => {
      for (let index = 0; index < 1200; index++) {
        const position = plus(THERE, [20 * index, 0, 0]);
        const ball = spawn({ position, model: 0 });
        expect(bodiesInRange(world, position, 2)).toEqual([ball]);
      }
      expectAt(world, THERE, count + 1);
    });
  });

  test('a new scale, velocity or Collider', () => {
    const { world, balls, play } = startRow(count, 3);
    const [first, second, third] = balls;
    world.remove(third, Collider);
    play(() => {
      world.get(first, Transform).scale = 9;
      expectAt(world, [0, 8, 0], first);
      world.get(second, RigidBody).velocity = [0, 100, 0];
      const waiting = { position: [20, 500, 0], velocity: [0, 0, 0], seconds: 6 };
      expect(sweep(world, waiting).time).toBeCloseTo(4.99, 9);
      world.add(third, Collider);
      expectAt(world, [40, 0, 0], third);
    });
  });

  test('a write to a vector that was held across a query', () => {
    const { world, balls, play } = startRow(count, 3);
    play(() => {
      const { position } = world.get(balls[0], Transform);
      expectAt(world, HERE, balls[0]);
      position[1] = 500;
      expectAt(world, THERE, balls[0]);
    });
  });

  test('a write to columns that were held across a query, by the next system', () => {
    const { world, balls, play } = startRow(count, 3);
    function move() {
      const { position } = world.columns(Transform);
      expectAt(world, HERE, balls[0]);
      position.set(THERE, 3 * balls[0]);
    }
    play(move, () => expectAt(world, THERE, balls[0]));
  });
});

test('among few bodies, queries follow each write to columns that are held', () => {
  const { world, balls, play } = startRow(256, 3);
  play(() => {
    const { position } = world.columns(Transform);
    for (const height of [100, 200, 300]) {
      position[3 * balls[0] + 1] = height;
      expectAt(world, [0, height, 0], balls[0]);
    }
  });
});

test('queries find a child that is spawned or teleported with its parent', async () => {
  const child = tag('PhysicsEntity', { physicsModel: 'ball', position: [10, 0, 0] });
  const { world, run } = await startFlight(
    level({}, BALL, tag('Prefab', { name: 'pair', physicsModel: 'ball' }, child)),
  );
  run(0.1);
  const parent = spawnAt(world, world.prefabs.get('pair'));
  const [, entity] = world.query(Collider);
  expectAt(world, [10, 0, 0], entity);
  run(0.1);
  teleport(world, parent, THERE);
  expectAt(world, [10, 500, 0], entity);
  expectAt(world, [10, 0, 0], undefined);
});

test('answers agree with asking every body, whatever else has been marked or asked', () => {
  const runs = [false, true].map((isWatched) => {
    const { world, random, within, spawn, start } = createScene(5);
    const spawnOne = () =>
      spawn({ position: within(150), velocity: within(random.pick([2, 2, 90])) });
    for (let count = 0; count < 400; count++) spawnOne();
    const simulation = start();

    const answers = [];
    for (let step = 0; step < 200; step++) {
      if (step % 5 === 4) simulation.tick();
      if (isWatched && step % 3 === 0) world.columns(Transform);
      if (isWatched) nearestBody(world, HERE);

      const entity = step % 2 ? spawnOne() : random.pick(world.query(Collider));
      teleport(world, entity, within(random.pick([0.1, 3, 100]), positionOf(world, entity)));
      const point = within(10, positionOf(world, entity));
      const isNear = (each) => closestPoint(world, each, point).distance <= 25;
      expect(bodiesInRange(world, point, 25)).toEqual([...world.query(Collider)].filter(isNear));
      answers.push(
        bodiesAlong(world, { position: point, velocity: within(50), seconds: 3, radius: 5 }),
      );
    }
    return { answers, hash: simulation.hash() };
  });
  expect(runs[1]).toEqual(runs[0]);
});

describe('a thousand sweeps among 5,000 bodies test few spheres', () => {
  function countWork(write) {
    const { world, balls, play } = startRow(5000, 3);
    const shots = Array.from({ length: 1000 }, () =>
      world.spawn({ components: new Map([[Transform, {}]]) }),
    );
    const spies = [vi.spyOn(Trace.prototype, 'touches'), vi.spyOn(BroadPhase.prototype, 'knows')];
    onTestFinished(() => vi.restoreAllMocks());
    function sweepAll() {
      shots.forEach((shot, index) => {
        world.columns(Transform, shot);
        sweep(world, {
          position: [70 * index, 0, -4],
          velocity: [0, 0, 480],
          seconds: TICK_SECONDS,
        });
      });
    }
    play(() => write(world, balls, sweepAll), sweepAll);
    return spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  }

  test('after 64 ships were steered', () => {
    const work = countWork((world, balls) => {
      for (const ship of balls.slice(0, 64)) {
        world.get(ship, RigidBody).force = [1, 0, 0];
        nearestBody(world, HERE);
      }
    });
    expect(work).toBeLessThan(15_000);
  });

  test('in and after the system that took whole columns', () => {
    const work = countWork((world, balls, sweepAll) => {
      world.columns(Transform);
      sweepAll();
    });
    expect(work).toBeLessThan(30_000);
  });
});
