import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Hasher } from '../../math/hasher';
import { readVec3, vec3 } from '../../math/vector';
import type { Geometry } from '../../meshes/mesh';
import { DETAIL_PIXELS } from './detail-levels';

/** How far a surface may move, in pixels, when a coarser level takes over. */
const PIXELS_OF_ERROR = 0.9;

/** Makes a tilt of the normals count a little as error, which keeps creases where they are. */
const NORMAL_WEIGHTS = [0.05, 0.05, 0.05];

/** The triangles that the last level keeps of a model that would not simplify. */
const CRUSHED = { share: 0.15, least: 64 };

/**
 * Plates and windows that are each too small to see still add up to a hull's colour. A level that
 * keeps less than this share of the brightness is made again, with half the error.
 */
const LEAST_BRIGHTNESS = 0.8;
const ATTEMPTS = 4;

/** Green stands for how pale a colour is. Black still counts a little, as it may glow. */
const GREEN = 1;
const LEAST_PALENESS = 0.02;

/** The triangles of each level of detail. All levels use the same vertices. */
export async function simplify(geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
  await MeshoptSimplifier.ready;

  const levels = [geometry.indices];
  const leastBrightness = LEAST_BRIGHTNESS * brightnessOf(geometry);
  for (const largestPixels of DETAIL_PIXELS.slice(0, -1)) {
    const finer = { ...geometry, indices: levels.at(-1)! };
    levels.push(coarsen(finer, (meshRadius * PIXELS_OF_ERROR) / largestPixels, leastBrightness));
  }
  levels.push(crush({ ...geometry, indices: levels.pop()! }));

  return levels;
}

/** The same for two geometries that simplify alike, such as a model before and after a reload. */
export function fingerprintOf({ positions, normals, colors, indices }: Geometry): string {
  const hasher = new Hasher();
  for (const numbers of [positions, normals, colors ?? [], indices]) hasher.addNumbers(numbers);
  return hasher.digest();
}

function coarsen(geometry: Geometry, metresOfError: number, leastBrightness: number): Uint32Array {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [indices] = MeshoptSimplifier.simplifyWithAttributes(
      geometry.indices,
      geometry.positions,
      3,
      geometry.normals,
      3,
      NORMAL_WEIGHTS,
      null,
      0,
      metresOfError / 2 ** attempt,
      // Flat-shaded models are all seams, and without `Permissive` no seam may go.
      ['ErrorAbsolute', 'Permissive'],
    );
    if (brightnessOf({ ...geometry, indices }) >= leastBrightness) return indices;
  }
  return geometry.indices;
}

/** Merges vertices by where they lie, whatever their seams. A few pixels hide the mess. */
function crush({ positions, indices }: Geometry): Uint32Array {
  const triangles = Math.max(CRUSHED.least, Math.ceil((CRUSHED.share * indices.length) / 3));
  if (indices.length <= 3 * triangles) return indices;
  return MeshoptSimplifier.simplifySloppy(indices, positions, 3, null, 3 * triangles, 1)[0];
}

/**
 * Of all the triangles: their area, times how pale they are and how well their normals still fit.
 */
function brightnessOf({ positions, normals, colors, indices }: Geometry): number {
  const [a, b, c, facing, normal] = Array.from({ length: 5 }, vec3.create);
  let brightness = 0;
  for (let at = 0; at < indices.length; at += 3) {
    readVec3(a, positions, indices[at]);
    vec3.subtract(b, readVec3(b, positions, indices[at + 1]), a);
    vec3.subtract(c, readVec3(c, positions, indices[at + 2]), a);
    vec3.cross(facing, b, c);

    for (let corner = at; corner < at + 3; corner++) {
      const vertex = indices[corner];
      const paleness = Math.max(colors?.[4 * vertex + GREEN] ?? 1, LEAST_PALENESS);
      brightness += paleness * vec3.dot(facing, readVec3(normal, normals, vertex));
    }
  }
  return brightness;
}
