import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { readVec3, vec3 } from '../../math/vector';
import type { Geometry } from '../../meshes/mesh';
import { DETAIL_PIXELS } from './detail-levels';

/** How far a surface may move, in pixels, when a coarser level takes over. */
const PIXELS_OF_ERROR = 0.9;

/** Makes a tilt of the normals count a little as error, which keeps creases where they are. */
const NORMAL_WEIGHTS = [0.02, 0.02, 0.02];

/**
 * Plates and windows that are each too small to see still add up to a hull's colour. A level that
 * keeps less than this share of the area is made again, with half the error.
 */
const LEAST_AREA = 0.8;
const ATTEMPTS = 4;

/** A restart shows the same geometry again. */
const known = new WeakMap<Geometry, Uint32Array[]>();

/** The triangles of each level of detail. All levels use the same vertices. */
export async function simplify(geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
  await MeshoptSimplifier.ready;
  if (known.has(geometry)) return known.get(geometry)!;

  const levels = [geometry.indices];
  const leastArea = LEAST_AREA * areaOf(geometry);
  for (const largestPixels of DETAIL_PIXELS.slice(0, -1)) {
    const finer = { ...geometry, indices: levels.at(-1)! };
    levels.push(coarsen(finer, (meshRadius * PIXELS_OF_ERROR) / largestPixels, leastArea));
  }
  known.set(geometry, levels);
  return levels;
}

function coarsen(geometry: Geometry, metresOfError: number, leastArea: number): Uint32Array {
  const { positions, normals } = geometry;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [indices] = MeshoptSimplifier.simplifyWithAttributes(
      geometry.indices,
      positions,
      3,
      normals,
      3,
      NORMAL_WEIGHTS,
      null,
      0,
      metresOfError / 2 ** attempt,
      // Flat-shaded models are all seams, and without `Permissive` no seam may go.
      ['ErrorAbsolute', 'Permissive'],
    );
    if (areaOf({ ...geometry, indices }) >= leastArea) return indices;
  }
  return geometry.indices;
}

function areaOf({ positions, indices }: Geometry): number {
  const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    readVec3(a, positions, indices[at]);
    vec3.subtract(b, readVec3(b, positions, indices[at + 1]), a);
    vec3.subtract(c, readVec3(c, positions, indices[at + 2]), a);
    area += vec3.length(vec3.cross(a, b, c)) / 2;
  }
  return area;
}
