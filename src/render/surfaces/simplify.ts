import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Geometry } from '../../meshes/mesh';
import { DETAIL_PIXELS } from '../instances/detail-levels';

/** How far a surface may move, in pixels, when a coarser level takes over. */
const PIXELS_OF_ERROR = 0.9;

/** A tilt of the normals counts as this much movement, in radii: it keeps creases where they are. */
const NORMAL_WEIGHT = 0.02;

/** A restart shows the same geometry again. */
const known = new WeakMap<Geometry, Uint32Array[]>();

/** The triangles of each level of detail. All levels use the same vertices. */
export async function simplify(geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
  await MeshoptSimplifier.ready;
  if (known.has(geometry)) return known.get(geometry)!;

  const levels = [geometry.indices];
  for (const largestPixels of DETAIL_PIXELS.slice(0, -1)) {
    levels.push(coarsen(geometry, levels.at(-1)!, (meshRadius * PIXELS_OF_ERROR) / largestPixels));
  }
  known.set(geometry, levels);
  return levels;
}

function coarsen(
  { positions, normals }: Geometry,
  indices: Uint32Array,
  metresOfError: number,
): Uint32Array {
  if (indices.length === 0) return indices;
  const weights = [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT];
  const [coarser] = MeshoptSimplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    normals,
    3,
    weights,
    null,
    0,
    metresOfError,
    // Flat-shaded models are all seams, and without `Permissive` no seam may go.
    ['ErrorAbsolute', 'Permissive', 'Prune'],
  );
  return coarser;
}
