/** What friction can hold stays put on its support, however that curves, moves or spins. */
import { describe, expect, test } from 'vitest';
import { untransformPoint } from '../../src/math/pose';
import { Random } from '../../src/math/random';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { anyBlock, GROUNDS, MESHES, seeds } from './random-level';
import { body, box, crate, EARTH, floor, level, plus, SMOOTH, sphere, tag, WALL } from './scene';

const RADIANS = Math.PI / 180;

/** The furthest that any of some bodies moves over the one named "ground", once they have settled. */
async function creepOf(xml, names, { settle = 3, seconds = 10, keys = [] } = {}) {
  const { run } = await startFlight(xml);
  const [before, after] = [settle, seconds].map((span) => {
    const { entities } = run(span, keys);
    return names.map((name) => untransformPoint([], entities[name].position, entities.ground));
  });
  return Math.max(...before.map((place, index) => vec3.distance(place, after[index])));
}

const planet = (radius, model = {}, placement = {}) =>
  tag('PhysicsModel', { name: 'ground', type: 'static', ...model }, sphere(radius)) +
  tag(
    'PhysicsEntity',
    { name: 'ground', physicsModel: 'ground', ...placement },
    tag('Gravity', { strength: 9.8 * radius * radius }),
  );

/** The motion of what keeps its place on something that spins about the origin, in degrees. */
const riding = (position, angularVelocity) => ({
  position,
  angularVelocity,
  velocity: vec3.cross([], vec3.scale([], angularVelocity, RADIANS), position),
});

describe('nothing creeps', () => {
  test.each([30, 500])('the fighter on a planet of %d m', async (radius) => {
    const ship = body('a', { mass: 1000 }, { position: [0, radius + 5, 0] }, '<Hull mesh="ship"/>');
    const xml = level({}, '<Mesh name="ship" file="fighter.glb"/>', planet(radius), ship);
    expect(await creepOf(xml, ['a'], { settle: 20, seconds: 10 })).toBeLessThan(1e-5);
  });

  test('36 crates side by side on a planet', async () => {
    const names = Array.from({ length: 36 }, (_, index) => `c${index}`);
    const along = (place) => 1.0005 * (place - 2.5);
    const crates = names.map((name, index) =>
      crate(name, [along(index % 6), 500.52, along(Math.floor(index / 6))]),
    );
    const xml = level({}, planet(500), crates);
    expect(await creepOf(xml, names, { settle: 13, seconds: 3 })).toBeLessThan(1e-5);
  });

  test('a stack of 40 crates, which keeps its height', async () => {
    const crates = Array.from({ length: 40 }, (_, index) =>
      crate(`c${index}`, [0, 0.5 + index, 0]),
    );
    const { entities } = await fly(level(EARTH, floor(), crates), 3);
    expectNear(entities.c39.position, [0, 39.5, 0], 0.005);
  });

  test('a crate on a planet that spins', async () => {
    const spin = [0, 0, 3];
    const ground = planet(500, { type: 'kinematic' }, { angularVelocity: spin });
    const xml = level({}, ground, crate('a', [], riding([0, 500.5, 0], spin)));
    expect(await creepOf(xml, ['a'])).toBeLessThan(1e-5);
  });

  test.each([1, 40])('%d crates on a turntable', async (count) => {
    const spin = [0, 30, 0];
    const names = Array.from({ length: count }, (_, index) => `c${index}`);
    const crates = names.map((name, index) =>
      crate(name, [], riding([8 - 2 * (index % 8), 0.5, 2 * Math.floor(index / 8) - 4], spin)),
    );
    const table = box([30, 1, 30], { position: [0, -0.5, 0] });
    const ground = body('ground', { type: 'kinematic' }, { angularVelocity: spin }, table);
    expect(
      await creepOf(level(EARTH, ground, crates), names, { settle: 0.5, seconds: 1.5 }),
    ).toBeLessThan(1e-5);
  });

  test('a crate in a drum', async () => {
    const spin = [18, 0, 0];
    const walls = [-101, 101].map((y) => box([20, 2, 20], { position: [0, y, 0] }));
    const drum = body('ground', { type: 'kinematic' }, { angularVelocity: spin }, walls);
    const xml = level({}, drum, crate('a', [], riding([0, -99.5, 3], spin)));
    expect(await creepOf(xml, ['a'])).toBeLessThan(1e-5);
  });

  test('cargo on a carrier that turns and speeds up', async () => {
    const motor = tag('Motor', { key: 'W', force: [1e5, 1e6, 0], torque: [0, 1e5, 2e4] });
    const carrier = body(
      'ground',
      { mass: 1e5, angularDrag: 0.1 },
      { controller: 'keys' },
      box([40, 2, 20]),
    );
    const xml = level(
      {},
      tag('MotorController', { name: 'keys' }, motor),
      carrier,
      crate('a', [8, 1.5, 3]),
      crate('b', [-6, 1.5, -2], {}, { mass: 200 }),
    );
    expect(await creepOf(xml, ['a', 'b'], { keys: ['W'] })).toBeLessThan(1e-5);
  });

  test.each(seeds(8))('a random block under a random load (seed %d)', async (seed) => {
    const random = new Random(seed);
    const { shape } = GROUNDS[random.pick(Object.keys(GROUNDS))];
    const origin = [random.pick([0, 1e9]), 0, 0];
    const velocity = [random.pick([0, 300]), random.pick([0, 2]), 0];
    const angularVelocity = [0, random.pick([0, 20]), 0];
    const motion = { velocity, angularVelocity };
    const at = (height) => ({ position: plus(origin, [0, height, 0]), ...motion });
    const xml = level(
      { gravity: [random.between(-0.3, 0.3), -9.8, 0] },
      MESHES,
      body('ground', { type: 'kinematic' }, at(0), shape),
      body('a', {}, at(0.6), anyBlock(random)),
      body('b', { mass: random.pick([1, 1e3, 1e6]) }, at(1.7), box([3, 0.5, 3])),
    );
    expect(await creepOf(xml, ['a', 'b'], { settle: 5, seconds: 3 })).toBeLessThan(1e-4);
  });
});

test('a crate slides down a slope only if friction cannot hold it', async () => {
  const slide = async (degrees) => {
    const gravity = [10 * Math.sin(degrees * RADIANS), -10 * Math.cos(degrees * RADIANS), 0];
    const { a } = (await fly(level({ gravity }, floor(), crate('a', [0, 0.5, 0])), 4)).entities;
    return [a.velocity[0], 4 * Math.max(gravity[0] + 0.5 * gravity[1], 0)];
  };
  expectNear(...(await slide(26)), 1e-6);
  expectNear(...(await slide(27)), 1e-3);
});

test.each([2, 200])('a ball that rolls at %d m/s keeps that speed', async (speed) => {
  const start = {
    position: [0, 0.5, 0],
    velocity: [speed, 0, 0],
    angularVelocity: [0, 0, (-2 * speed) / RADIANS],
  };
  const { a } = (await fly(level(EARTH, floor(), body('a', {}, start, sphere(0.5))), 5)).entities;
  expectNear(a.velocity, [speed, 0, 0], 1e-6 * speed);
});

test('a capsule rolls with no speed into the ground', async () => {
  const start = { position: [0, 0.3, 0], velocity: [0, 0, 7] };
  const log = body('a', {}, start, tag('Capsule', { radius: 0.3, height: 2 }));
  const { velocity, angularVelocity } = (await fly(level(EARTH, floor(), log), 3)).entities.a;
  expectNear(velocity, [0, 0, 0.3 * angularVelocity[0]], 1e-6);
});

test('a stack of 30 crates stands straight', async () => {
  const stack = Array.from({ length: 30 }, (_, index) => crate(`c${index}`, [0, index + 0.5, 0]));
  const { c29 } = (await fly(level(EARTH, floor(), stack), 2)).entities;
  expectNear(c29.position, [0, 29.5, 0], 2e-3);
});

test.each([
  [1.02, 60],
  [0, -60],
])('a crate that slides at a post %d m aside goes on at %d m/s', async (aside, speed) => {
  const slider = crate('a', [0, 0.5, 0], { velocity: [60, 0, 0] }, SMOOTH);
  const post = crate('post', [30.3, 0.5, aside], {}, WALL);
  const { a } = (await fly(level(EARTH, floor({ friction: 0 }), slider, post), 1)).entities;
  expectNear(a.velocity, [speed, 0, 0], 1e-6);
});
