import { expect, test } from 'vitest';
import { Random } from '../../src/math/random';
import { vec3 } from '../../src/math/vector';
import { ConvexShape } from '../../src/physics/geometry/convex';
import { distanceToShape } from '../../src/physics/geometry/distance';

const HERE = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const OCTAHEDRON = {
  positions: Float32Array.of(1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1),
  indices: Uint32Array.of(0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5),
};
const TO_FACE = 1 / Math.sqrt(3);

test.each([
  ['sphere', { radius: 1 }, [0, 3, 4], 4],
  ['sphere', { radius: 1 }, [0, 0, 0], -1],
  ['box', { halfSize: [1, 2, 3] }, [4, 6, 0], 5],
  ['box', { halfSize: [1, 2, 3] }, [0, 1.5, 0], -0.5],
  ['capsule', { radius: 1, halfHeight: 2 }, [3, 6, 0], 4],
  ['plane', {}, [9, -2, 9], -2],
  ['hull', OCTAHEDRON, [1, 1, 1], 2 * TO_FACE],
  ['hull', OCTAHEDRON, [0, 0, 0], -TO_FACE],
  ['triangles', OCTAHEDRON, [3, 0, 0], 2],
  ['triangles', OCTAHEDRON, [0, 0, 0], TO_FACE],
  ['triangles', OCTAHEDRON, [0.5, 0.25, 0.25], 0],
])('case %#: the distance to a %s follows its pose and scale', (kind, size, point, distance) => {
  const shape = { kind, ...size, ...HERE };
  expect(distanceToShape(point, shape)).toBeCloseTo(distance, 9);

  // The shape is 1 m along its body's X, which a quarter turn about Z takes to Y.
  const pose = { position: [10, 0, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
  const [x, y, z] = point;
  const placed = [10 - 2 * y, 2 * (x + 1), 2 * z];
  const offset = { ...shape, position: [1, 0, 0] };
  expect(distanceToShape(placed, offset, pose, 2)).toBeCloseTo(2 * distance, 9);
});

test.each([
  ['a ball of 2,000 points', (random) => Array.from({ length: 2000 }, () => random.direction([]))],
  [
    'a thin rod of 300, far from its origin',
    (random) =>
      Array.from({ length: 300 }, () => random.direction([])).map(([x, y, z]) => [
        90 * x + 500,
        y,
        z / 10,
      ]),
  ],
  [
    'a drum of 64, whose faces tie',
    () =>
      Array.from({ length: 64 }, (_, i) => [
        Math.cos(((i >> 1) * Math.PI) / 16),
        i & 1,
        Math.sin(((i >> 1) * Math.PI) / 16),
      ]),
  ],
])('the support of %s is the first of its furthest points', (_, pointsOf) => {
  const random = new Random(3);
  const points = pointsOf(random);
  const convex = new ConvexShape(Float64Array.from(points.flat()));
  // Those of the lattice lie on the edges of the cube map's cells.
  const onLattice = () => [0, 1, 2].map(() => random.pick([-2, -1, 0, 0, 1, 2]));
  for (let count = 0; count < 1000; count++) {
    const direction = count % 2 ? random.direction([]) : onLattice();
    const reaches = points.map((point) => vec3.dot(point, direction));
    expect(convex.support([], direction)).toEqual(points[reaches.indexOf(Math.max(...reaches))]);
  }
});
