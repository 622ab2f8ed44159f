/** Measuring, moving, joining and wrapping geometry. */
import quickHull from 'quickhull3d';
import { mat3, mat4, readVec3, vec3, writeVec3, type ReadonlyMat4 } from '../math/vector';
import type { Geometry, Mesh, MeshPart } from './mesh';

export interface Bounds {
  readonly center: vec3;
  readonly halfSize: vec3;
}

export function boundsOf(positions: Float32Array): Bounds {
  const least = vec3.fromValues(Infinity, Infinity, Infinity);
  const greatest = vec3.negate(vec3.create(), least);
  const point = vec3.create();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    vec3.min(least, least, readVec3(point, positions, vertex));
    vec3.max(greatest, greatest, point);
  }
  const center = vec3.lerp(vec3.create(), least, greatest, 0.5);
  return { center, halfSize: vec3.subtract(greatest, greatest, center) };
}

export function transformGeometry(geometry: Geometry, matrix: ReadonlyMat4): Geometry {
  const normalMatrix = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
  const positions = mapVectors(geometry.positions, (position) =>
    vec3.transformMat4(position, position, matrix),
  );
  const normals = mapVectors(geometry.normals, (normal) =>
    vec3.normalize(normal, vec3.transformMat3(normal, normal, normalMatrix)),
  );
  // A mirror turns triangles inside out.
  const indices = mat4.determinant(matrix) < 0 ? geometry.indices.toReversed() : geometry.indices;
  return { ...geometry, positions, normals, indices };
}

export function transformParts(parts: readonly MeshPart[], matrix: ReadonlyMat4): MeshPart[] {
  return parts.map((part) => ({ ...part, geometry: transformGeometry(part.geometry, matrix) }));
}

/** The result has texture coordinates or colours if all the pieces do. */
export function mergeGeometries(pieces: readonly Geometry[]): Geometry {
  function join(pick: (piece: Geometry) => Float32Array | undefined): Float32Array | undefined {
    const arrays = pieces.map(pick);
    return arrays.every((array) => array !== undefined)
      ? concatenate(Float32Array, arrays)
      : undefined;
  }

  let verticesBefore = 0;
  const indices = pieces.map((piece) => {
    const shifted = piece.indices.map((index) => index + verticesBefore);
    verticesBefore += piece.positions.length / 3;
    return shifted;
  });
  return {
    positions: join(({ positions }) => positions)!,
    normals: join(({ normals }) => normals)!,
    uvs: join(({ uvs }) => uvs),
    moreUvs: pieces[0]?.moreUvs?.flatMap((_, set) => join(({ moreUvs }) => moreUvs?.[set]) ?? []),
    colors: join(({ colors }) => colors),
    indices: concatenate(Uint32Array, indices),
  };
}

export function wholeGeometry({ parts }: Pick<Mesh, 'parts'>): Geometry {
  return mergeGeometries(parts.map((part) => part.geometry));
}

/** Gives each triangle vertices of its own, with the normal of its face. */
export function withFlatNormals(geometry: Omit<Geometry, 'normals'>): Geometry {
  const { indices, uvs, moreUvs, colors } = geometry;
  const positions = gather(geometry.positions, 3, indices);
  const normals = new Float32Array(positions.length);
  const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];
  for (let first = 0; first < indices.length; first += 3) {
    readVec3(a, positions, first);
    vec3.subtract(b, readVec3(b, positions, first + 1), a);
    vec3.subtract(c, readVec3(c, positions, first + 2), a);
    const normal = vec3.normalize(a, vec3.cross(a, b, c));
    for (let corner = 0; corner < 3; corner++) writeVec3(normals, first + corner, normal);
  }
  return {
    positions,
    normals,
    indices: indices.map((_, index) => index),
    uvs: uvs && gather(uvs, 2, indices),
    moreUvs: moreUvs?.map((set) => gather(set, 2, indices)),
    colors: colors && gather(colors, 4, indices),
  };
}

/** The rows of `values` that `indices` lists, in that order. */
export function gather(values: Float32Array, width: number, indices: Uint32Array): Float32Array {
  return new Float32Array(width * indices.length).map(
    (_, at) => values[width * indices[Math.floor(at / width)] + (at % width)],
  );
}

function mapVectors(vectors: Float32Array, change: (vector: vec3) => vec3): Float32Array {
  const result = new Float32Array(vectors.length);
  const vector = vec3.create();
  for (let row = 0; row < vectors.length / 3; row++) {
    writeVec3(result, row, change(readVec3(vector, vectors, row)));
  }
  return result;
}

function concatenate<Numbers extends Float32Array | Uint32Array>(
  Type: new (length: number) => Numbers,
  arrays: readonly Numbers[],
): Numbers {
  const result = new Type(arrays.reduce((sum, array) => sum + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    result.set(array, offset);
    offset += array.length;
  }
  return result;
}

// Convex hulls

/** Thinner than this part of its length, a mesh has no depth beyond the rounding of its vertices. */
const FLATNESS = 1e-5;

/** The closed convex surface round some vertices; `undefined` if they all lie in one plane. */
export function convexHull(
  positions: Float32Array,
): Pick<Geometry, 'positions' | 'indices'> | undefined {
  if (isFlat(positions)) return undefined;

  const corners = quickHull(pointsOf(positions) as [number, number, number][]).flat();
  const kept = [...new Set(corners)];
  const newIndices = new Map(kept.map((vertex, index) => [vertex, index]));
  return {
    positions: gather(positions, 3, Uint32Array.from(kept)),
    indices: Uint32Array.from(corners, (vertex) => newIndices.get(vertex)!),
  };
}

export function pointsOf(positions: Float32Array): vec3[] {
  return Array.from({ length: positions.length / 3 }, (_, vertex) =>
    readVec3(vec3.create(), positions, vertex),
  );
}

/** Finds the longest direction and squashes it away, twice; what is left is the thickness. */
function isFlat(positions: Float32Array): boolean {
  const offsets = pointsOf(positions);
  const origin = vec3.clone(offsets[0]);
  for (const offset of offsets) vec3.subtract(offset, offset, origin);

  const [length, , thickness] = [0, 1, 2].map(() => {
    const longest = offsets.reduce((a, b) => (vec3.length(b) > vec3.length(a) ? b : a));
    const extent = vec3.length(longest);
    const along = vec3.normalize(vec3.create(), longest);
    for (const offset of offsets) vec3.scaleAndAdd(offset, offset, along, -vec3.dot(offset, along));
    return extent;
  });
  return !(thickness > length * FLATNESS);
}
