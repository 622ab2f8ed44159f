import { expect, test } from 'vitest';
import { addLocalForce, addTorque, positionOf, radiusOf } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { vec3 } from '../../src/math/vector';
import { PREDICTION_TICKS } from '../../src/physics/broad-phase/predictor';
import { rayCast } from '../../src/physics/queries';
import { WorldPhysics } from '../../src/physics/system';
import { createScene } from './random-scene';

const COUNT = 80;

/** Spinning balls that pass through each other, so that only thrust takes one off its path. */
function createSwarm() {
  const { world, within, spawn, start } = createScene(2);
  const bodies = Array.from({ length: COUNT }, () =>
    spawn({
      position: within(20),
      velocity: within(2),
      angularVelocity: within(0.5),
      scale: 3,
      model: 0,
      collider: { collidesWith: 0 },
    }),
  );
  const simulation = start();
  const { broadPhase } = world.resource(WorldPhysics);
  function fly(ticks, thrust) {
    for (let tick = 0; tick < ticks; tick++) {
      for (const body of bodies) addLocalForce(world, body, [thrust, 0, 0]);
      simulation.tick();
    }
  }
  return { world, bodies, broadPhase, simulation, fly };
}

test('bodies under thrust are predicted over a shorter span, and then a long one again', () => {
  const { broadPhase, fly } = createSwarm();
  fly(PREDICTION_TICKS, 40);
  expect(broadPhase.predictor.current.ticks).toBeLessThan(PREDICTION_TICKS / 2);
  expect(broadPhase.moved.ids.length).toBeLessThan(COUNT / 10);

  fly(3 * PREDICTION_TICKS, 0);
  expect(broadPhase.predictor.current.ticks).toBe(PREDICTION_TICKS);
});

test('a span that suits steady thrust is kept', () => {
  const { broadPhase, fly } = createSwarm();
  fly(PREDICTION_TICKS / 4, 40);
  for (let tick = 0; tick < 2 * PREDICTION_TICKS; tick++) {
    fly(1, 40);
    expect(broadPhase.moved.ids.length).toBeLessThan(COUNT / 10);
  }
});

test('ticks that are flown again, as in a rollback, do not shorten the span', () => {
  const { world, bodies, broadPhase, simulation } = createSwarm();
  function steer(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      world.get(bodies[0], RigidBody).velocity[0] = world.tick % 2 ? 50 : -50;
      simulation.tick();
    }
  }
  // One body in 80 for 60 ticks is half of the misses that would cut it short.
  for (let tick = 0; tick < 60; tick++) {
    steer(1);
    const snapshot = simulation.snapshot();
    steer(7);
    simulation.restore(snapshot);
    expect(broadPhase.predictor.isCutShort).toBe(false);
  }
});

test('no pair that overlaps is missed while the span changes', () => {
  const { world, bodies, broadPhase, fly } = createSwarm();
  const spans = new Set();
  let overlaps = 0;
  for (let tick = 0; tick < 1.5 * PREDICTION_TICKS; tick++) {
    const places = bodies.map((body) => positionOf(world, body));
    fly(1, (tick + 30) % 120 < 60 ? 12 : -12);
    spans.add(broadPhase.predictor.current.ticks);

    const { items, length } = broadPhase.pairs;
    const found = new Set();
    for (let i = 0; i < length; i += 2) found.add(`${items[i]} ${items[i + 1]}`);
    const reach = 2 * radiusOf(world, bodies[0]);
    const wanted = bodies.flatMap((a, i) =>
      bodies
        .filter((_, j) => j > i && vec3.distance(places[i], places[j]) <= reach)
        .map((b) => `${a} ${b}`),
    );
    expect(wanted.filter((pair) => !found.has(pair))).toEqual([]);
    overlaps += wanted.length;
  }
  expect(spans.size).toBeGreaterThan(1);
  expect(overlaps).toBeGreaterThan(1000);
});

test('a query finds a body that comes back where it was predicted, while most others have moved', () => {
  const { world, spawn, start } = createScene(1);
  const post = { position: [0, 0, 0], model: 0, type: 'static' };
  const first = spawn(post);
  const ship = spawn({ position: [0, 50, 0], model: 0 });
  const simulation = start();
  function steer() {
    addTorque(world, ship, [0, 1, 0]);
    simulation.tick();
  }
  const look = () => rayCast(world, { origin: [-5, 0, 0], direction: [1, 0, 0] })?.distance;

  steer();
  world.destroy(first);
  steer();
  steer();
  expect(spawn(post)).toBe(first);
  expect(look()).toBeCloseTo(4);
  // As when the next controller asks.
  world.storage.afterUpdate();
  expect(look()).toBeCloseTo(4);
});
