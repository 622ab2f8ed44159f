import fc from 'fast-check';
import quickhull from 'quickhull3d';
import { expect, test } from 'vitest';
import { vec3 } from '../../src/math/vector';
import { asteroidGeometry } from '../../src/meshes/asteroid';

const forSeeds = (check) =>
  fc.assert(
    fc.property(fc.integer(), (seed) => check(asteroidGeometry(seed))),
    { seed: 1, numRuns: 8 },
  );

function triples(numbers) {
  return Array.from({ length: numbers.length / 3 }, (_, row) =>
    numbers.slice(3 * row, 3 * row + 3),
  );
}

function volumeOf(points, triangles) {
  const sixfold = triangles.map(([a, b, c]) =>
    vec3.dot(points[a], vec3.cross([], points[b], points[c])),
  );
  return sixfold.reduce((sum, part) => sum + part) / 6;
}

test('the farthest vertex is at radius 1', () => {
  forSeeds(({ positions }) => {
    expect(Math.max(...triples(positions).map(vec3.length))).toBeCloseTo(1, 6);
  });
});

test('the surface is closed: every edge is walked once each way', () => {
  const edges = triples(asteroidGeometry(1).indices).flatMap(([a, b, c]) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const walked = new Set(edges.map(String));
  expect(walked.size).toBe(edges.length);
  expect(edges.filter(([from, to]) => !walked.has(`${to},${from}`))).toEqual([]);
});

test('normals are of unit length and point outwards', () => {
  forSeeds(({ positions, normals }) => {
    const points = triples(positions);
    const faulty = triples(normals).filter(
      (normal, index) =>
        Math.abs(vec3.length(normal) - 1) > 1e-6 || vec3.dot(normal, points[index]) <= 0,
    );
    expect(faulty).toEqual([]);
  });
});

test('the rock fills most of its convex hull, so collisions look right', () => {
  forSeeds(({ positions, indices }) => {
    const points = triples(positions);
    const share = volumeOf(points, triples(indices)) / volumeOf(points, quickhull(points));
    expect(share).toBeGreaterThan(0.85);
  });
});

test('a seed always gives the same rock, and the next seed a plainly different one', () => {
  expect(asteroidGeometry(5)).toEqual(asteroidGeometry(5));

  const [first, second] = [5, 6].map((seed) => triples(asteroidGeometry(seed).positions));
  const gaps = first.map((point, index) => vec3.distance(point, second[index]));
  expect(Math.max(...gaps)).toBeGreaterThan(0.15);
});
