import fc from 'fast-check';
import { expect, test } from 'vitest';
import { angularVelocityOf, positionOf, radiusOf, velocityOf } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { SphereGrid } from '../../src/level/build/sphere-grid';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { expectErrors, level, worldOf } from './support';

const ROCK = '<PhysicsModel name="rock" density="3"/>';
const scatter = (attributes, inside = '<PhysicsEntity physicsModel="rock"/>') =>
  `<Scatter ${attributes}>${inside}</Scatter>`;

async function bodiesIn(body, settings) {
  const world = await worldOf(level(ROCK + body, settings));
  return Array.from(world.query(RigidBody), (entity) => ({
    name: world.nameOf(entity),
    position: positionOf(world, entity),
    radius: radiusOf(world, entity),
    velocity: velocityOf(world, entity),
    spin: angularVelocityOf(world, entity),
    mass: world.get(entity, RigidBody).mass,
  }));
}

function expectSpread(values, least, greatest) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const slack = (greatest - least) / 10;
  expect(low).toBeGreaterThanOrEqual(least - 1e-9);
  expect(low).toBeLessThan(least + slack);
  expect(high).toBeLessThanOrEqual(greatest + 1e-9);
  expect(high).toBeGreaterThan(greatest - slack);
}

const gapBetween = (a, b) => vec3.distance(a.position, b.position) - a.radius - b.radius;

test('sizes, speeds and spins fill their ranges, and mass follows size', async () => {
  const bodies = await bodiesIn(
    scatter('count="500" scale="1 4" speed="2 5" spin="0 180" velocity.x="100"'),
  );
  expect(bodies).toHaveLength(500);
  expectSpread(
    bodies.map(({ radius }) => radius),
    1,
    4,
  );
  expectSpread(
    bodies.map(({ velocity }) => vec3.distance(velocity, [100, 0, 0])),
    2,
    5,
  );
  expectSpread(
    bodies.map(({ spin }) => vec3.length(spin)),
    0,
    Math.PI,
  );
  for (const { mass, radius } of bodies) expectNear(mass, 4 * Math.PI * radius ** 3, 1e-9);
});

test('a sphere is filled evenly, round its hole', async () => {
  const bodies = await bodiesIn(
    scatter('count="2000" radius="200" innerRadius="100" position.y="50"'),
  );
  const distances = bodies.map(({ position }) => vec3.distance(position, [0, 50, 0]));
  expectSpread(distances, 100, 200);
  const inner = distances.filter((distance) => distance < 150).length / 2000;
  expectNear(inner, (1.5 ** 3 - 1) / (2 ** 3 - 1), 0.04);
});

test('a box and a ring keep to their sizes, turned with their group', async () => {
  const box = await bodiesIn(scatter('count="300" shape="box" size="200 40 80"'));
  [100, 20, 40].forEach((half, axis) => {
    expectSpread(
      box.map(({ position }) => position[axis]),
      -half,
      half,
    );
  });

  const ring = scatter('count="300" shape="ring" radius="300" innerRadius="200" thickness="20"');
  const bodies = await bodiesIn(`<Group rotation="0 0 90">${ring}</Group>`);
  expectSpread(
    bodies.map(({ position: [x] }) => x),
    -10,
    10,
  );
  expectSpread(
    bodies.map(({ position: [, y, z] }) => Math.hypot(y, z)),
    200,
    300,
  );
});

test('nothing overlaps, across scatters, and placed bodies keep their clearance', async () => {
  const [moon, ...rocks] = await bodiesIn(`<PhysicsEntity physicsModel="rock" scale="20"/>
    ${scatter('count="600" radius="50" scale="0.2 3" clearance="5"')}
    ${scatter('count="600" radius="50" scale="1 2" clearance="5"')}`);
  const gaps = rocks.map((rock, index) =>
    Math.min(...rocks.slice(0, index).map((other) => gapBetween(rock, other))),
  );
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
  expectNear(Math.min(...rocks.map((rock) => gapBetween(rock, moon))), 5.25, 0.25);
});

test.each(['<Plane/>', '<Box size="900 100 900" position.y="-50"/>'])(
  'copies fill the room above %s, not just that outside its bounding sphere',
  async (floor) => {
    const [, ...rocks] =
      await bodiesIn(`<PhysicsModel name="floor" type="static">${floor}</PhysicsModel>
      <PhysicsEntity physicsModel="floor"/>${scatter('count="300" shape="box" size="80 80 80"')}`);
    expectSpread(
      rocks.map(({ position }) => position[1]),
      1,
      40,
    );
  },
);

test('the same seeds give the same field, and another seed of either kind another', async () => {
  const field = (own, settings) => bodiesIn(scatter(`count="20" speed="1" ${own}`), settings);
  expect(await field('')).toEqual(await field(''));
  expect(await field('seed="2"')).not.toEqual(await field(''));
  expect(await field('', 'seed="2"')).not.toEqual(await field(''));
});

test('two like scatters can share a region', async () => {
  const field = scatter('count="6000" radius="500"');
  expect((await worldOf(level(ROCK + field + field))).entities.count).toBe(12_000);
});

test('templates are mixed, with their own scale, controllers and children', async () => {
  const templates = `<PhysicsEntity physicsModel="rock" controller="c" scale="2"/>
    <PhysicsEntity physicsModel="rock"><Entity position.y="3" scale="0.5"/></PhysicsEntity>`;
  const world = await worldOf(
    level(`${ROCK}<CruiseController name="c"/>${scatter('count="400"', templates)}`),
  );
  const scales = Array.from(world.query(Transform), (entity) => world.get(entity, Transform).scale);
  const countOf = (scale) => scales.filter((each) => each === scale).length;
  expectNear(countOf(2), 200, 40);
  expect(world.controllers.all).toHaveLength(countOf(2));
  expect([countOf(1), countOf(0.5)]).toEqual([400 - countOf(2), 400 - countOf(2)]);
});

test('orbit gives each copy the velocity of a circle round the well', async () => {
  const rocks =
    await bodiesIn(`<Entity name="sun" position.x="50"><Gravity strength="1e6"/></Entity>
    ${scatter('count="50" shape="ring" radius="900" innerRadius="400" position.x="50" orbit="sun"')}`);
  for (const { position, velocity } of rocks) {
    const arm = vec3.subtract([], position, [50, 0, 0]);
    expectNear(vec3.squaredLength(velocity) * vec3.length(arm), 1e6, 1e-6);
    expectNear(vec3.dot(arm, velocity), 0, 1e-9);
    expect(vec3.cross([], arm, velocity)[1]).toBeGreaterThan(0);
  }
});

test.each([
  [scatter('count="1000000" radius="10"'), /do not fit.*30%/],
  [`<PhysicsEntity physicsModel="rock" scale="500"/>${scatter('count="5"')}`, /room for 0/],
  [scatter('count="5"', ''), /needs an entity/],
  [scatter('count="5" shape="box" radius="9"'), /radius has no effect/],
  [scatter('count="5" innerRadius="200"'), /more than the radius/],
  [scatter('count="5"', '<Entity name="a"/>'), /cannot share a name/],
  [scatter('count="5"', '<Entity position.x="1"/>'), /set by the <Scatter>/],
  [`<Entity name="a"/>${scatter('count="5" orbit="a"')}`, /<Gravity>/],
])('refuses %s', (body, pattern) => expectErrors(level(ROCK + body), [[2, pattern]]));

test('the grid finds the spheres that a search of them all finds', () => {
  const coordinate = fc.integer({ min: -400, max: 400 }).map((tenths) => 1e9 + tenths / 10);
  const sphere = fc.record({
    position: fc.tuple(coordinate, coordinate, coordinate),
    radius: fc.constantFrom(0, 0.01, 2.1, 3, 3.9, 4, 30, Infinity),
  });
  const property = fc.property(fc.array(sphere, { minLength: 150, maxLength: 200 }), (spheres) => {
    const grid = new SphereGrid(spheres.length);
    spheres.forEach((next, count) => {
      const found = new Set();
      grid.some(next.position, next.radius, (index) => !found.add(index));
      const touching = spheres
        .slice(0, count)
        .flatMap((other, index) => (gapBetween(next, other) < 0 ? [index] : []));
      expect([...found].sort((a, b) => a - b)).toEqual(touching);
      grid.add(next.position, next.radius);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  ['keep out of a closed triangle mesh that the region is larger than', 60, false],
  ['fill a closed triangle mesh that holds the region', 20, true],
])('copies %s', async (_, radius, areInside) => {
  const world = await worldOf(
    level(`<Mesh name="cube" primitive="box" size="30 30 30"/>
      <PhysicsModel name="shell" type="static"><TriangleMesh mesh="cube"/></PhysicsModel>
      <PhysicsEntity name="shell" physicsModel="shell" position="500 0 0" scale="2"/>
      ${ROCK}<Scatter count="200" radius="${radius}" position="500 0 0"><PhysicsEntity physicsModel="rock"/></Scatter>`),
  );
  const rocks = [...world.query(RigidBody)].filter((each) => !world.nameOf(each));
  const offsets = rocks.map((rock) => vec3.subtract([], positionOf(world, rock), [500, 0, 0]));
  const inside = offsets.filter((offset) => offset.every((part) => Math.abs(part) < 30));
  expect([rocks.length, inside.length]).toEqual([200, areInside ? 200 : 0]);
});
