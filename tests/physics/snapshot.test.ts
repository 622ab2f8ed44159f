/** Restoring a snapshot and flying on gives the same bits as never having stopped. */
import { expect, test } from 'vitest';
import { addForce, positionOf, spawnAt } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { Random } from '../../src/math/random';
import { VERSION } from '../../src/physics/snapshot';
import { WorldPhysics } from '../../src/physics/system';
import { startFlight } from '../support/flight';
import { anyShape, GROUNDS, MESHES, seeds } from './random-level';
import { body, box, crate, EARTH, floor, level, plus, sphere, tag } from './scene';

const SHOT = [
  tag('PhysicsModel', { name: 'slug', mass: 5 }, sphere(0.3)),
  tag('Prefab', { name: 'shot', physicsModel: 'slug' }),
];

/** Bodies that fall on some ground, some of them jointed and some with parts. */
function heap(random, count) {
  const origin = random.pick([0, 1e9]);
  const at = (...position) => plus(position, [origin, 0, 0]);
  const motion = random.pick([{ type: 'static' }, { type: 'kinematic' }]);
  const spin = motion.type === 'static' ? {} : { angularVelocity: [0, 5, 0] };
  const { shape } = random.pick(Object.values(GROUNDS));
  const bodies = Array.from({ length: count }, (_, index) => {
    const position = at(
      1.7 * (index % 3),
      1 + 1.7 * Math.floor(index / 9),
      1.7 * (Math.floor(index / 3) % 3),
    );
    const placement = { position, rotation: [37 * index, 11 * index, 0] };
    return body(`b${index}`, { mass: random.pick([1, 3, 500]) }, placement, anyShape(random));
  });
  const wing = tag('PhysicsEntity', { physicsModel: 'slug', position: [0, 0, 1] });
  return level(
    EARTH,
    MESHES,
    SHOT,
    body('ground', motion, { position: at(0, 0, 0), ...spin }, shape),
    bodies,
    tag('PhysicsEntity', { physicsModel: 'slug', position: at(-2, 1, 0) }, wing),
    tag('Joint', { a: 'b0', b: 'b1' }),
    tag('Joint', { type: 'hinge', a: 'b3', b: 'b4', max: 40, motorSpeed: 30, motorForce: 20 }),
    tag('Joint', { type: 'slider', a: 'b4', b: 'b5', stiffness: 300, damping: 5 }),
    tag('Joint', { type: 'rope', a: 'ground', b: 'b6', anchorA: [0, 5, 0], breakForce: 200 }),
    tag('Joint', { type: 'ball', a: 'b7', b: 'b8' }),
  );
}

/** Enough alike on flat ground to go to Rapier, and to be left there as a pile. */
function pile() {
  const crates = Array.from({ length: 50 }, (_, index) =>
    crate(`b${index}`, [
      1.001 * (index % 5),
      0.51 + Math.floor(index / 25),
      1.001 * (Math.floor(index / 5) % 5),
    ]),
  );
  return level(EARTH, SHOT, floor(), crates);
}

/** Mostly predicted bodies, which meet now and then. */
function belt(random) {
  const lumps = [box([1, 2, 1]), sphere(0.7, { position: [1.5, 0, 0] })];
  return level(
    { seed: Math.floor(1000 * random.next()) },
    SHOT,
    tag('PhysicsModel', { name: 'rock', restitution: 0.8 }, lumps),
    tag(
      'Scatter',
      { count: 150, radius: 45, speed: '0 5', spin: '0 60' },
      tag('PhysicsEntity', { physicsModel: 'rock' }),
    ),
    ['b0', 'b1', 'b2'].map((name, index) => body(name, {}, { position: [60, 5 * index, 0] })),
  );
}

/** A tick, after what a game might do to the bodies. It goes by the tick alone. */
function play(simulation) {
  const { world } = simulation;
  const target = world.find('b2');
  if (world.tick % 50 === 30) {
    const bodies = world.query(RigidBody);
    world.destroy(bodies[3 + (world.tick % (bodies.length - 3))]);
  }
  if (target && world.tick % 40 < 5) addForce(world, target, [20, 0, 5]);
  if (target && world.tick % 70 === 10) {
    const position = plus(positionOf(world, target), [-20, 1, 0]);
    spawnAt(world, world.prefabs.get('shot'), { position, velocity: [90, 0, 0] });
  }
  simulation.tick();
  return simulation.hash();
}

async function expectToRestore(xml, random, ticks) {
  const { simulation } = await startFlight(xml);
  const snapshots = [];
  const hashes = Array.from({ length: ticks }, (_, tick) => {
    if (random.next() < 4 / ticks || tick === ticks - 20) snapshots.push(simulation.snapshot());
    return play(simulation);
  });

  const other = (await startFlight(xml)).simulation;
  for (const snapshot of snapshots.toReversed()) {
    expect(WorldPhysics.fits(snapshot.resources.get('Physics'), other.world)).toBe(true);
    // Back in the same world, and on or back in another.
    for (const target of [simulation, other]) {
      target.restore(target === other ? structuredClone(snapshot) : snapshot);
      const expected = hashes.slice(snapshot.tick, snapshot.tick + 30);
      expect(
        expected.map(() => play(target)),
        `from tick ${snapshot.tick}`,
      ).toEqual(expected);
    }
  }
  return snapshots.map((snapshot) => snapshot.resources.get('Physics').fields);
}

test.each(seeds(6))('a heap with joints and parts, seed %i', async (seed) => {
  const random = new Random(seed);
  await expectToRestore(heap(random, 12), random, 120);
});

test.each(seeds(1))('a heap too large to solve directly, seed %i', async (seed) => {
  const random = new Random(seed);
  await expectToRestore(heap(random, 45), random, 80);
});

test.each(seeds(2))('a pile, seed %i', async (seed) => {
  const kinds = await expectToRestore(pile(), new Random(seed), 150);
  expect(kinds.some(({ Pile, RapierSolver }) => Pile && RapierSolver)).toBe(true);
});

test.each(seeds(3))('a belt, across two predictions, seed %i', async (seed) => {
  const random = new Random(seed);
  await expectToRestore(belt(random), random, 300);
});

test('the version of the saved state goes with its fields', async () => {
  const fields = {};
  const sleepers = [0, 1, 2, 3].map((x) => crate(`c${x}`, [3 * x, 0.5, 0]));
  for (const xml of [heap(new Random(1), 12), pile(), level(EARTH, floor(), sleepers)]) {
    const { simulation } = await startFlight(xml);
    while (simulation.world.tick < 55) play(simulation);
    Object.assign(fields, simulation.snapshot().resources.get('Physics').fields);
  }
  const lines = Object.entries(fields).map(([name, keys]) => `${name}: ${keys.join(' ')}\n`);
  // If a release has had this version, give new fields a new one.
  await expect(lines.sort().join('')).toMatchFileSnapshot(`state-${VERSION}.txt`);
});
