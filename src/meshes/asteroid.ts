/** A seeded rock: a lumpy ball with slabs chipped off it and craters sunk into it. */
import { createNoise3D } from 'simplex-noise';
import { Random } from '../math/random';
import { clamp } from '../math/scalar';
import { vec3, type ReadonlyVec3 } from '../math/vector';
import { PLAIN_MATERIAL, type Geometry, type Material } from './mesh';

/** The rock's colours are in its vertices. */
export const ASTEROID_MATERIAL: Material = {
  ...PLAIN_MATERIAL,
  color: [1, 1, 1],
  metalness: 0,
  roughness: 0.95,
  stony: true,
};

/** 2,048 triangles: the fewest at which a crater is still round. */
const SUBDIVISIONS = 4;
const CHIP_COUNT = 22;
const CRATER_COUNT = 12;
/** As a share of a crater's width. Shallow, so that the convex hull stays close to the surface. */
const CRATER_DEPTH = 0.36;
/** How far a crater's raised rim reaches, in crater radii. */
const RIM_RADIUS = 1.45;

const SLATE: ReadonlyVec3 = [0.085, 0.088, 0.1];
const RUST: ReadonlyVec3 = [0.17, 0.115, 0.078];

type Noise = (direction: ReadonlyVec3, frequency: number) => number;

interface Landform {
  direction: ReadonlyVec3;
  size: number;
}

/** The farthest vertex is at radius 1. */
export function asteroidGeometry(seed: number): Geometry {
  const random = new Random(seed);
  const simplex = createNoise3D(() => random.next());
  const noise: Noise = ([x, y, z], frequency) =>
    simplex(x * frequency, y * frequency, z * frequency);
  const chips = randomLandforms(random, CHIP_COUNT, 0.66, 0.95);
  const craters = randomLandforms(random, CRATER_COUNT, 0.17, 0.5);
  const stretch = [1, random.between(0.7, 0.95), random.between(0.8, 1)];
  const rustiness = random.between(0.1, 0.7);

  const { directions, indices } = geodesicSphere(SUBDIVISIONS);
  const points: vec3[] = [];
  const colors: number[] = [];
  for (const direction of directions) {
    const relief = craterRelief(craters, direction) + crags(noise, direction);
    const radius = chippedRadius(chips, direction) + 0.04 * noise(direction, 1.1) + relief;
    const point = vec3.scale(vec3.create(), direction, radius);
    points.push(vec3.multiply(point, point, stretch));

    const color = vec3.lerp(vec3.create(), SLATE, RUST, rustiness + 0.4 * noise(direction, 1.6));
    // Hollows are darker and ridges paler, as they see less and more of the sky.
    const shade = clamp(1 + 5 * relief + 0.16 * noise(direction, 11), 0.4, 1.5);
    colors.push(...vec3.scale(color, color, shade), 1);
  }

  const farthest = Math.max(...points.map(vec3.length));
  return {
    positions: Float32Array.from(points.flatMap((point) => [...point]).map((x) => x / farthest)),
    normals: smoothNormals(points, indices),
    colors: Float32Array.from(colors),
    indices,
  };
}

/** Small ones are the commonest. */
function randomLandforms(random: Random, count: number, min: number, max: number): Landform[] {
  return Array.from({ length: count }, () => ({
    direction: random.direction(vec3.create()),
    size: min + (max - min) * random.next() * random.next(),
  }));
}

/** Each chip is a plane that cuts the ball, which leaves facets and keeps it convex. */
function chippedRadius(chips: readonly Landform[], direction: ReadonlyVec3): number {
  let radius = 1;
  for (const chip of chips) {
    const cosine = vec3.dot(direction, chip.direction);
    if (radius * cosine > chip.size) radius = chip.size / cosine;
  }
  return radius;
}

function craterRelief(craters: readonly Landform[], direction: ReadonlyVec3): number {
  let height = 0;
  for (const crater of craters) {
    const distance = vec3.distance(direction, crater.direction) / crater.size;
    if (distance > RIM_RADIUS) continue;
    const bowl = distance * distance - 0.75;
    const rim = (RIM_RADIUS - distance) * (RIM_RADIUS - distance) * 1.25;
    height += CRATER_DEPTH * crater.size * Math.min(bowl, rim);
  }
  return height;
}

/** Folding noise at zero turns its rolling hills into sharp ridges. */
function crags(noise: Noise, direction: ReadonlyVec3): number {
  return 0.045 * (0.35 - Math.abs(noise(direction, 2.3))) + 0.013 * noise(direction, 6.5);
}

function smoothNormals(points: readonly vec3[], indices: Uint32Array): Float32Array {
  const sums = points.map(() => vec3.create());
  const [edge, face] = [vec3.create(), vec3.create()];
  for (let first = 0; first < indices.length; first += 3) {
    const corners = indices.subarray(first, first + 3);
    vec3.subtract(edge, points[corners[1]], points[corners[0]]);
    vec3.cross(face, edge, vec3.subtract(face, points[corners[2]], points[corners[0]]));
    for (const corner of corners) vec3.add(sums[corner], sums[corner], face);
  }
  return Float32Array.from(sums.flatMap((sum) => [...vec3.normalize(sum, sum)]));
}

// prettier-ignore
const OCTAHEDRON = {
  corners: [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
  faces: [[0, 2, 4], [2, 1, 4], [1, 3, 4], [3, 0, 4], [2, 0, 5], [1, 2, 5], [3, 1, 5], [0, 3, 5]],
};

/** A unit sphere with no seam and no crowded poles. Each subdivision splits a triangle in four. */
function geodesicSphere(subdivisions: number): { directions: vec3[]; indices: Uint32Array } {
  const directions = OCTAHEDRON.corners.map(vec3.clone);
  const midpoints = new Map<number, number>();

  function midpoint(from: number, to: number): number {
    const edge = Math.min(from, to) * 0x10000 + Math.max(from, to);
    if (!midpoints.has(edge)) {
      const sum = vec3.add(vec3.create(), directions[from], directions[to]);
      midpoints.set(edge, directions.push(vec3.normalize(sum, sum)) - 1);
    }
    return midpoints.get(edge)!;
  }

  let faces = OCTAHEDRON.faces;
  for (let level = 0; level < subdivisions; level++) {
    faces = faces.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [midpoint(a, b), midpoint(b, c), midpoint(c, a)];
      return [
        [a, ab, ca],
        [b, bc, ab],
        [c, ca, bc],
        [ab, bc, ca],
      ];
    });
  }
  return { directions, indices: Uint32Array.from(faces.flat()) };
}
