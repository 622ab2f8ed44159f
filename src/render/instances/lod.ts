/** Levels of detail: which LOD an entity is drawn at, and making each from a mesh. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Hasher } from '../../math/hasher';
import { readVec3, vec3 } from '../../math/vector';
import type { Geometry } from '../../meshes/mesh';

/** The least radius, in pixels, at which each LOD is drawn. Below the last, a point is. */
export const LOD_PIXELS = [64, 20, 6, 1.5] as const;

export const MAX_POINT_PIXELS = LOD_PIXELS[LOD_PIXELS.length - 1];

/** A point fainter than this would not change its pixel. */
export const MIN_POINT_PIXELS = 0.06;

export function lodOf(pixels: number): number {
  // From the coarse end, where most entities are.
  let lod: number = LOD_PIXELS.length;
  while (lod > 0 && pixels >= LOD_PIXELS[lod - 1]) lod--;
  return lod;
}

/** How far a surface may move, in pixels, when a coarser LOD takes over. */
const PIXELS_OF_ERROR = 0.9;

/** Makes a tilt of the normals count a little as error, which keeps creases where they are. */
const NORMAL_WEIGHTS = [0.05, 0.05, 0.05];

/** The triangles that the last LOD keeps of a model that would not simplify. */
const SLOPPY = { share: 0.15, least: 64 };

/**
 * Plates and windows that are each too small to see still add up to a hull's colour. A LOD that
 * keeps less than this share of the brightness is made again, with half the error.
 */
const LEAST_BRIGHTNESS = 0.8;
const ATTEMPTS = 4;

/** Green stands for how pale a colour is. Black still counts a little, as it may glow. */
const GREEN = 1;
const LEAST_PALENESS = 0.02;

/** The triangles of each LOD. All LODs use the same vertices. */
export async function generateLods(geometry: Geometry, meshRadius: number): Promise<Uint32Array[]> {
  await MeshoptSimplifier.ready;

  const lods = [geometry.indices];
  const leastBrightness = LEAST_BRIGHTNESS * brightnessOf(geometry);
  for (const largestPixels of LOD_PIXELS.slice(0, -1)) {
    const finer = { ...geometry, indices: lods.at(-1)! };
    lods.push(simplify(finer, (meshRadius * PIXELS_OF_ERROR) / largestPixels, leastBrightness));
  }
  lods.push(simplifySloppily({ ...geometry, indices: lods.pop()! }));

  return lods;
}

/** The same for two geometries that simplify alike, such as a model before and after a reload. */
export function fingerprintOf({ positions, normals, colors, indices }: Geometry): string {
  const hasher = new Hasher();
  for (const numbers of [positions, normals, colors ?? [], indices]) hasher.addNumbers(numbers);
  return hasher.digest();
}

function simplify(geometry: Geometry, metresOfError: number, leastBrightness: number): Uint32Array {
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
function simplifySloppily({ positions, indices }: Geometry): Uint32Array {
  const triangles = Math.max(SLOPPY.least, Math.ceil((SLOPPY.share * indices.length) / 3));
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
