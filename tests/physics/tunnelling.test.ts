import { describe, expect, test } from 'vitest';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { fly } from '../support/flight';
import { body, box, collisions, level, SMOOTH, sphere, tag, WALL } from './scene';

describe('no tunnelling', () => {
  const slug = (position, velocity, shape = sphere(0.1)) =>
    body('slug', SMOOTH, { position, velocity }, shape);
  const sheet = tag('Mesh', { name: 'sheet', primitive: 'box', size: [0.02, 20, 20] });
  const walls = {
    box: box([0.02, 20, 20]),
    hull: '<Hull mesh="sheet"/>',
    mesh: '<TriangleMesh mesh="sheet"/>',
    plane: '<Plane rotation="0 0 90"/>',
  };
  const slugs = {
    ball: sphere(0.05),
    cube: box([0.1, 0.1, 0.1]),
    dart: tag('Capsule', { radius: 0.02, height: 0.3 }),
  };
  const cases = Object.keys(walls).flatMap((wall) =>
    Object.keys(slugs).map((shot) => [shot, wall]),
  );

  test.each(cases)('a %s at 20 km/s bounces off a thin %s', async (shot, wall) => {
    const report = await fly(
      level(
        {},
        sheet,
        body('wall', WALL, {}, walls[wall]),
        slug([-517, 1, 2], [20_000, 0, 0], slugs[shot]),
      ),
      0.2,
    );
    expectNear(report.entities.slug.velocity, [-20_000, 0, 0], 100);
    expect(collisions(report)).toHaveLength(1);
  });

  test.each(cases.slice(0, 9))(
    'a %s that clears a %s by 3 mm does not hit it',
    async (shot, wall) => {
      const clearance = 10.003 + (shot === 'dart' ? 0.02 : 0.05);
      const report = await fly(
        level(
          {},
          sheet,
          body('wall', WALL, {}, walls[wall]),
          slug([-517, clearance, 2], [2000, 0, 0], slugs[shot]),
        ),
        0.5,
      );
      expect(collisions(report)).toEqual([]);
      expect(report.entities.slug.velocity).toEqual([2000, 0, 0]);
    },
  );

  test.each([
    [1.999, 1],
    [2.001, 0],
  ])('balls that pass %d m apart at 4 km/s touch %d times', async (offset, count) => {
    const report = await fly(
      level(
        {},
        body('a', {}, { position: [-411, 0, 0], velocity: [2000, 0, 0] }),
        body('b', {}, { position: [430, offset, 0], velocity: [-2000, 0, 0] }),
      ),
      0.5,
    );
    expect(collisions(report)).toHaveLength(count);
  });

  test('a ship flies through the hole in a triangle mesh, and not through its rim', async () => {
    const ring = tag('Mesh', { name: 'ring', primitive: 'torus', radius: 10, tubeRadius: 1 });
    const report = await fly(
      level(
        {},
        ring,
        body('ring', WALL, {}, '<TriangleMesh mesh="ring"/>'),
        body('through', {}, { position: [-50, 0, 0], velocity: [900, 0, 0] }, box([4, 2, 6])),
        body('rim', {}, { position: [-50, 10, 0], velocity: [900, 0, 0] }),
      ),
      0.2,
    );
    expect(collisions(report, 'through')).toEqual([]);
    expect(report.entities.rim.velocity[0]).toBeLessThan(0);
  });

  test('a blade that turns past a ball within one tick strikes it', async () => {
    const report = await fly(
      level(
        {},
        body(
          'blade',
          { type: 'kinematic', ...SMOOTH },
          { angularVelocity: [0, 0, 9000] },
          box([20, 0.02, 1]),
        ),
        body('a', SMOOTH, { position: [0, 8, 0] }, sphere(0.05)),
      ),
      1 / 60,
    );
    expectNear(vec3.length(report.entities.a.velocity), 2 * 8 * 50 * Math.PI, 5);
  });

  test.each([
    ['ball', sphere(0.2)],
    ['cube', box([0.4, 0.3, 0.2])],
  ])('a fast %s stays inside a closed mesh', async (_, shape) => {
    const room = tag('Mesh', { name: 'room', primitive: 'box', size: [6, 6, 6] });
    const report = await fly(
      level(
        {},
        room,
        body('room', WALL, {}, '<TriangleMesh mesh="room"/>'),
        slug([0, 0, 0], [700, 410, 130], shape),
      ),
      1,
    );
    expect(Math.max(...report.entities.slug.position.map(Math.abs))).toBeLessThan(3);
    expect(collisions(report).length).toBeGreaterThan(30);
  });
});

describe('a ball that skims a mesh at 20 km/s', () => {
  /** The ball has a radius of 1 m, and the kerb is 0.5 m high. */
  const skim = (clearance) => {
    const xml = level(
      {},
      tag('Mesh', { name: 'slab', primitive: 'box', size: [1000, 2, 40] }),
      tag('Mesh', { name: 'kerb', primitive: 'box', size: [1, 2, 40] }),
      body(
        'ground',
        WALL,
        {},
        tag('TriangleMesh', { mesh: 'slab', position: [0, -1, 0] }),
        tag('TriangleMesh', { mesh: 'kerb', position: [300.5, -0.5, 0] }),
      ),
      body('a', SMOOTH, { position: [-600, 1 + clearance, 0], velocity: [20_000, 0, 0] }),
    );
    return fly(xml, 0.1);
  };

  test('misses a kerb by 3 mm', async () => {
    expect(collisions(await skim(0.503))).toEqual([]);
  });

  test('glances off a kerb that it overlaps by 3 mm', async () => {
    // The normal at the kerb's edge leans back by this sine.
    const sine = Math.sqrt(1 - 0.997 ** 2);
    const expected = [20_000 * (1 - 2 * sine * sine), 20_000 * 2 * sine * 0.997, 0];
    expectNear((await skim(0.497)).entities.a.velocity, expected, 60);
  });
});
