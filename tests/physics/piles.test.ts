import { describe, expect, test } from 'vitest';
import { positionOf, teleport } from '../../src/components/body';
import { Collider } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { physicsCounts } from '../../src/physics/debug';
import { rayCast } from '../../src/physics/queries';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { body, collisions, EARTH, floor, level, SMOOTH, sphere, tag } from './scene';

const SIDE = 7;
const GAP = 0.02;

/** Balls of 1 m that rest on a smooth floor in rows, 2 cm apart. `b3_0` ends the middle row. */
async function startRack(...extras) {
  const balls = Array.from({ length: SIDE * SIDE }, (_, index) => {
    const [row, place] = [Math.floor(index / SIDE), index % SIDE];
    const position = [place * (1 + GAP), 0.5, (row - 3) * (1 + GAP)];
    return tag('PhysicsEntity', { name: `b${row}_${place}`, physicsModel: 'ball', position });
  });
  const model = tag('PhysicsModel', { name: 'ball', friction: 0, restitution: 0 }, sphere(0.5));
  const ground = floor({ friction: 0, restitution: 0 });
  const flight = await startFlight(level(EARTH, ground, model, balls, extras));
  flight.run(0.5);
  expect(physicsCounts(flight.world)).toMatchObject({ inIslands: 49, islands: 1, nearPairs: 0 });
  const bodyOf = (name) => flight.world.get(flight.world.find(name), RigidBody);
  return { ...flight, bodyOf };
}

function expectRowInOrder(entities) {
  for (let place = 1; place < SIDE; place++) {
    const gap = entities[`b3_${place}`].position[0] - entities[`b3_${place - 1}`].position[0];
    expect(gap).toBeGreaterThan(0.9);
  }
}

describe('in a pile, whose pairs are not watched', () => {
  test('every contact is counted, and none is reported twice', async () => {
    const { world, run } = await startRack();
    expect(collisions(run(2.5))).toHaveLength(49);
    expect(physicsCounts(world).contacts).toBe(49);
  });

  test('a slow push is passed along a row, and each touch is reported', async () => {
    const { run, bodyOf } = await startRack();
    bodyOf('b3_0').velocity = [1.4, 0, 0];
    const report = run(0.45);
    for (let place = 0; place < SIDE; place++) {
      expectNear(report.entities[`b3_${place}`].velocity, [1.4 / SIDE, 0, 0], 0.01);
    }
    expect(collisions(report, 'b3_6').map(({ entity }) => entity)).toEqual(['floor', 'b3_5']);
  });

  test('a member that is made fast passes through none of the others', async () => {
    const { run, bodyOf } = await startRack();
    bodyOf('b3_0').velocity = [7000, 0, 0];
    const { entities } = run(1 / 60);
    const row = Array.from({ length: SIDE }, (_, place) => entities[`b3_${place}`]);
    expectNear(
      row.reduce((sum, { velocity }) => sum + velocity[0], 0),
      7000,
      1,
    );
    expectRowInOrder(entities);
  });

  test('a fast body from outside hits the first member in its way', async () => {
    const shot = body('shot', SMOOTH, { position: [-20, 500, 0] }, sphere(0.5));
    const { world, run, bodyOf } = await startRack(shot);
    teleport(world, world.find('shot'), [-20, 0.51, 0]);
    bodyOf('shot').velocity = [3000, 0, 0];
    const [first] = collisions(run(1 / 60), 'shot');
    expect([first.entity, first.other]).toContain('b3_0');
  });

  test('a member that a huge force hits passes through none of the others', async () => {
    const { run, bodyOf } = await startRack();
    bodyOf('b3_0').force = [1e5 * bodyOf('b3_0').mass, 0, 0];
    expectRowInOrder(run(3 / 60).entities);
  });

  test.each(['b3_3', 'floor'])(
    'a hop is reported after a write to the surface of %s',
    async (name) => {
      const { world, run, bodyOf } = await startRack();
      run(0.55);
      world.get(world.find(name), Collider).friction = 0.01;
      run(0.05);
      bodyOf('b3_3').velocity = [0, 3, 0];
      expect(collisions(run(0.8), 'b3_3')).toHaveLength(2);
    },
  );

  test('a NaN in one member hides no other from a ray', async () => {
    const { world, bodyOf } = await startRack();
    bodyOf('b0_0').velocity = [NaN, 0, 0];
    const hit = rayCast(world, { origin: [0, 10, 0], direction: [0, -1, 0] });
    expect(world.nameOf(hit.entity)).toBe('b3_0');
  });

  test('a ray finds a member', async () => {
    const { world } = await startRack();
    const hit = rayCast(world, { origin: [2 * (1 + GAP), 10, 0], direction: [0, -1, 0] });
    expect(world.nameOf(hit.entity)).toBe('b3_2');
    expectNear(hit.distance, 9, 0.01);
  });

  test('a member that is teleported far away keeps its digits', async () => {
    const { world, run } = await startRack();
    teleport(world, world.find('b3_3'), [1e9 + 0.25, 100, 0]);
    expectNear(run(0.25).entities.b3_3.position, [1e9 + 0.25, 100 - 4.9 / 16, 0], 1e-5);
  });

  test('a member that stops colliding falls through the floor, and the rest stay', async () => {
    const { world, run } = await startRack();
    world.get(world.find('b3_3'), Collider).collidesWith = 0;
    const { entities } = run(0.25);
    expectNear(entities.b3_3.position[1], 0.5 - 4.9 / 16, 0.01);
    expectNear(entities.b3_2.position[1], 0.5, 0.01);
  });

  test('all fall when the floor goes, and are then in no island', async () => {
    const { world, run } = await startRack();
    world.destroy(world.find('floor'));
    world.flush();
    expectNear(run(0.25).entities.b3_3.velocity, [0, -9.8 / 4, 0], 0.01);
    run(3);
    expect(physicsCounts(world).contacts).toBe(0);
  });

  test('a floor that starts to rise carries them', async () => {
    const { run, bodyOf } = await startRack();
    Object.assign(bodyOf('floor'), { type: 'kinematic', velocity: [0, 2, 0] });
    expectNear(run(1).entities.b3_3.position[1], 2.5, 0.02);
  });

  test('a member that jumps off leaves the island within a second', async () => {
    const { world, run, bodyOf } = await startRack();
    bodyOf('b3_3').velocity = [0, 12, 0];
    run(1.2);
    expect(physicsCounts(world).inIslands).toBe(48);
    expectNear(positionOf(world, world.find('b3_3'))[1], 0.5 + 12 * 1.2 - 4.9 * 1.44, 0.05);
  });
});
