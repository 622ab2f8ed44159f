import { expect, test } from 'vitest';
import { createPose } from '../../src/math/pose';
import { convexHull } from '../../src/meshes/geometry';
import * as primitives from '../../src/meshes/primitives';
import { distanceToShape } from '../../src/physics/geometry/distance';
import { expectNear } from '../support/expect-near';
import { normalAgreement, volumeOf } from './measure';

const { PI } = Math;

test.each([
  ['sphere', primitives.sphereGeometry(2), (4 / 3) * PI * 8],
  ['box', primitives.boxGeometry([1, 2, 3]), 6],
  ['capsule', primitives.capsuleGeometry(1, 3), 3 * PI + (4 / 3) * PI],
  ['cylinder', primitives.cylinderGeometry(2, 3), 12 * PI],
  ['cone', primitives.cylinderGeometry(2, 3, 0), 4 * PI],
  ['torus', primitives.torusGeometry(3, 1), 6 * PI * PI],
])('a %s has its volume, and faces outwards', (_, geometry, volume) => {
  expectNear(volumeOf(geometry), volume, 0.01 * volume);
  expect(normalAgreement(geometry)).toBeGreaterThan(0.99);
});

test('a hull keeps the outer corners alone, and closes holes', () => {
  const cube = primitives.boxGeometry([2, 2, 2]).positions;
  const hull = convexHull(Float32Array.from([0.5, 0, 0, ...cube]));
  expect(hull.positions).toHaveLength(3 * 8);
  expectNear(volumeOf(hull), 8, 1e-9);

  // Pappus: a disc of radius 3, and round it a half circle whose centroid is 4 / 3π further out.
  const filled = 2 * PI * 9 + PI * PI * (3 + 4 / (3 * PI));
  expectNear(volumeOf(convexHull(primitives.torusGeometry(3, 1).positions)), filled, 0.01 * filled);
});

test.each([
  ['a point', [1, 2, 3]],
  ['a line', [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]],
  ['a tilted plane', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0.1, 0.2, 0.7]],
])('%s has no hull', (_, positions) => {
  expect(convexHull(Float32Array.from(positions))).toBeUndefined();
});

test.each([
  [[3, 0.2, 0.1], 2],
  [[4, 5, 0], 5],
  [[2, 3, 3], 3],
  [[0.1, -0.75, 0], -0.25],
])("%j is %d from a cube's surface, as a box and as a hull", (point, distance) => {
  const hull = { kind: 'hull', ...convexHull(primitives.boxGeometry([2, 2, 2]).positions) };
  for (const shape of [hull, { kind: 'box', halfSize: [1, 1, 1] }]) {
    expectNear(distanceToShape(point, { ...shape, ...createPose() }), distance, 1e-9);
  }
});
