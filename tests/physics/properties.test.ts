import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  angularVelocityOf,
  centerOfMassOf,
  positionOf,
  radiusOf,
  teleport,
  timesInertia,
  toLocal,
  toWorld,
  velocityOf,
} from '../../src/components/body';
import { Collider, Collision } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { TICK_SECONDS } from '../../src/ecs';
import { vec3 } from '../../src/math/vector';
import { PREDICTION_TICKS } from '../../src/physics/broad-phase/predictor';
import {
  bodiesInRange,
  closestPoint,
  nearestBody,
  rayCast,
  sphereCast,
  sweep,
} from '../../src/physics/queries';
import { WorldPhysics } from '../../src/physics/system';
import { expectNear } from '../support/expect-near';
import { createScene } from './random-scene';
import { minus, plus, times } from './scene';

const forSeeds = (numRuns, check) =>
  fc.assert(fc.property(fc.nat(), check), { seed: 2024, numRuns, endOnFailure: true });

/** The least distance from the origin of a point that moves from `offset` by `travel`. */
function nearestApproach(offset, travel) {
  const share = -vec3.dot(offset, travel) / vec3.squaredLength(travel) || 0;
  return vec3.length(plus(offset, times(travel, Math.min(Math.max(share, 0), 1))));
}

/** Bodies from 0.1 to 60 m and 0 to 3 km/s, and a way to spawn, destroy, kick and teleport them. */
function createBustle(seed, model) {
  const scene = createScene(seed);
  const { world, random, within } = scene;
  const drift = within(random.pick([0, 30_000]));
  const here = () => within(70, times(drift, world.time));
  const anyVelocity = () => within(random.pick([0, 1, 5, 5, 40, 3000]), drift);
  const spawn = () =>
    scene.spawn({
      position: here(),
      velocity: anyVelocity(),
      angularVelocity: within(3),
      model,
      scale: random.pick([0.1, 1, 2, 3, 4, random.next() < 0.1 ? 60 : 2]),
      collider: { collidesWith: 0 },
    });
  for (let count = 0; count < 120; count++) spawn();

  function stir() {
    const body = random.pick(world.query(Collider));
    const actions = [
      spawn,
      () => world.destroy(body),
      () => teleport(world, body, here()),
      () => (world.get(body, RigidBody).velocity = anyVelocity()),
      () => (world.get(body, RigidBody).force = within(3000)),
      () => (world.get(body, Transform).scale = random.between(0.5, 9)),
    ];
    random.pick(actions)();
    world.flush();
  }
  return { ...scene, stir, here, anyVelocity };
}

test('the broad phase finds every pair that brute force does, once', () => {
  forSeeds(2, (seed) => {
    const { world, start, stir } = createBustle(seed, 0);
    const simulation = start();
    let total = 0;
    for (let tick = 0; tick < PREDICTION_TICKS + 15; tick++) {
      stir();
      simulation.tick();
      const { items, length } = world.resource(WorldPhysics).broadPhase.pairs;
      const found = new Set();
      for (let i = 0; i < length; i += 2)
        found.add(`${Math.min(items[i], items[i + 1])} ${Math.max(items[i], items[i + 1])}`);
      expect(found.size).toBe(length / 2);

      const paths = Array.from(world.query(Collider), (id) => {
        const { position, previousPosition } = world.get(id, Transform);
        return {
          id,
          from: [...previousPosition],
          travel: minus(position, previousPosition),
          radius: radiusOf(world, id),
        };
      });
      const wanted = paths.flatMap((a, index) =>
        paths
          .slice(index + 1)
          .filter(
            (b) =>
              nearestApproach(minus(a.from, b.from), minus(a.travel, b.travel)) <=
              a.radius + b.radius,
          )
          .map((b) => `${a.id} ${b.id}`),
      );
      expect(wanted.filter((pair) => !found.has(pair))).toEqual([]);
      total += wanted.length;
    }
    expect(total).toBeGreaterThan(200);
  });
});

test('sweeps and casts among balls agree with the quadratic formula', () => {
  forSeeds(4, (seed) => {
    const { world, random, start, stir, here, anyVelocity, within } = createBustle(seed, 0);
    /** When a ball first touches a body, in the unit of time that `velocityOfBody` goes by. */
    const bruteForce = (position, velocity, radius, velocityOfBody, startTime = 0) =>
      Math.min(
        ...Array.from(world.query(Collider), (body) => {
          const offset = minus(
            position,
            plus(positionOf(world, body), times(velocityOfBody(body), startTime)),
          );
          const relative = minus(velocity, velocityOfBody(body));
          const [a, b, c] = [
            vec3.dot(relative, relative),
            vec3.dot(offset, relative),
            vec3.dot(offset, offset) - (radius + radiusOf(world, body)) ** 2,
          ];
          const time = c <= 0 ? 0 : (-b - Math.sqrt(b * b - a * c)) / a;
          return time >= 0 ? time : Infinity;
        }),
      );

    const simulation = start();
    for (let tick = 0; tick < PREDICTION_TICKS + 10; tick++) {
      stir();
      simulation.tick();
      const [origin, direction, radius] = [here(), random.direction([]), random.pick([0, 3])];
      const distance = bruteForce(origin, direction, radius, () => [0, 0, 0]);
      expect(sphereCast(world, { origin, direction, radius })?.distance ?? Infinity).toBeCloseTo(
        distance,
        5,
      );

      const path = {
        position: origin,
        velocity: within(300, anyVelocity()),
        radius,
        start: random.pick([0, -TICK_SECONDS]),
        seconds: random.pick([TICK_SECONDS, 5]),
      };
      const time = bruteForce(
        origin,
        path.velocity,
        radius,
        (body) => velocityOf(world, body),
        path.start,
      );
      expect(sweep(world, path)?.time ?? Infinity).toBeCloseTo(
        time <= path.seconds ? time : Infinity,
        6,
      );
    }
  });
});

test('queries among all shapes agree with asking every body', () => {
  forSeeds(4, (seed) => {
    const { world, random, start, stir, here, within } = createBustle(seed);
    const simulation = start();
    for (let tick = 0; tick < 70; tick++) {
      stir();
      simulation.tick();
      const bodies = [...world.query(Collider)];
      const point = here();
      const distances = bodies.map((body) => closestPoint(world, body, point).distance);
      expect(nearestBody(world, point).distance).toBe(Math.min(...distances));
      expect(bodiesInRange(world, point, 25)).toEqual(
        bodies.filter((_, index) => distances[index] <= 25),
      );

      // Stepping along a ray by the distance to a body closes in on where the ray meets it.
      const target = random.pick(bodies);
      const direction = vec3.normalize(
        [],
        minus(within(radiusOf(world, target) / 2, positionOf(world, target)), point),
      );
      const hit = rayCast(
        world,
        { origin: point, direction },
        { filter: (body) => body === target },
      );
      let [distance, gap] = [0, Infinity];
      while (gap > 1e-5 && distance < 1e5) {
        gap = closestPoint(world, target, plus(point, times(direction, distance))).distance;
        distance += Math.max(gap, 0);
      }
      expect(hit?.distance ?? Infinity).toBeCloseTo(distance < 1e5 ? distance : Infinity, 1);
    }
  });
});

/** Bodies on a grid, flying at its middle. Gives their states after some ticks, and who hit whom. */
function crash(seed, { side, ticks, origin = [0, 0, 0], drift = [0, 0, 0], everyTick = () => {} }) {
  const { world, random, within, spawn, start } = createScene(seed);
  for (let index = 0; index < side[0] * side[1] * side[2]; index++) {
    const cell = [
      index % side[0],
      Math.floor(index / side[0]) % side[1],
      Math.floor(index / side[0] / side[1]),
    ];
    const place = within(
      0.3,
      cell.map((step, axis) => 3 * (step - (side[axis] - 1) / 2)),
    );
    spawn({
      position: plus(origin, place),
      velocity: plus(drift, within(0.5, times(place, -3))),
      angularVelocity: within(2),
      mass: random.between(1, 20),
      collider: { restitution: random.next(), friction: random.next() },
    });
  }
  const simulation = start();
  const before = totals(world);
  const hits = [];
  for (let tick = 0; tick < ticks; tick++) {
    hits.push(
      ...simulation
        .tick()
        .filter(({ type }) => type === Collision)
        .map(({ entity, other }) => `${entity} ${other}`),
    );
    everyTick(world);
  }
  const velocities = Array.from(world.query(Collider), (body) =>
    minus(velocityOf(world, body), drift),
  ).flat();
  return { before, after: totals(world), hits, velocities, hash: simulation.hash() };
}

function totals(world) {
  const sums = { momentum: [0, 0, 0], angular: [0, 0, 0], energy: 0, mass: 0 };
  for (const body of world.query(Collider)) {
    const { mass, velocity } = world.get(body, RigidBody);
    const spin = angularVelocityOf(world, body);
    const own = toWorld(world, body, timesInertia(world, body, toLocal(world, body, spin)));
    sums.momentum = plus(sums.momentum, times(velocity, mass));
    sums.angular = plus(
      plus(sums.angular, own),
      vec3.cross([], centerOfMassOf(world, body), times(velocity, mass)),
    );
    sums.energy += (mass * vec3.squaredLength(velocity) + vec3.dot(own, spin)) / 2;
    sums.mass += mass;
  }
  return sums;
}

test('a pile-up keeps its momentum and angular momentum, and gains no energy', () => {
  forSeeds(6, (seed) => {
    const { before, after, hits } = crash(seed, { side: [3, 3, 3], ticks: 90 });
    expect(hits.length).toBeGreaterThan(26);
    expectNear(after.momentum, before.momentum, 1e-5 * before.mass);
    expectNear(after.angular, before.angular, 1e-2 * before.mass);
    expect(after.energy).toBeLessThan(before.energy);
  });
});

test('a crash ends the same at 1e9 m and 30 km/s', () => {
  forSeeds(40, (seed) => {
    const home = crash(seed, { side: [2, 1, 1], ticks: 40 });
    const away = crash(seed, {
      side: [2, 1, 1],
      ticks: 40,
      origin: [1e9, -2e8, 3e7],
      drift: [30_000, 0, -100],
    });
    expect(away.hits).toEqual(home.hits);
    expectNear(away.velocities, home.velocities, 1e-3);
  });
});

test('queries between ticks do not change the outcome', () => {
  forSeeds(1, (seed) => {
    const everyTick = (world) =>
      sphereCast(world, { origin: [-50, 0, 0], direction: [1, 0, 0], radius: 1 });
    expect(crash(seed, { side: [4, 4, 3], ticks: 70, everyTick }).hash).toBe(
      crash(seed, { side: [4, 4, 3], ticks: 70 }).hash,
    );
  });
});
