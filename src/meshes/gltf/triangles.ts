/** Primitives, however they are packed, as plain triangles. */
import { Primitive } from '@gltf-transform/core';
import type { Accessor, Node } from '@gltf-transform/core';
import { cos, sin } from '../../math/scalar';
import { gather, withFlatNormals } from '../geometry';
import type { Geometry } from '../mesh';
import { applyMorphs, applySkin, skinOf } from './deform';
import type { UvSource } from './materials';

/** Gives `undefined` for points and lines, which have no area. */
export function geometryOf(
  primitive: Primitive,
  node: Node,
  uvSources: readonly UvSource[],
): Geometry | undefined {
  const positions = floatsOf(primitive.getAttribute('POSITION'), 3);
  if (!positions) return undefined;

  const vertexCount = positions.length / 3;
  const listed = primitive.getIndices()?.getArray() ?? Array(vertexCount).keys();
  const corners = toTriangles(Uint32Array.from(listed), primitive.getMode());
  if (corners.length === 0) return undefined;

  const vertices = { positions, normals: floatsOf(primitive.getAttribute('NORMAL'), 3) };
  applyMorphs(vertices, primitive, node);
  const skin = skinOf(primitive, node);
  const isMirrored = skin && applySkin(vertices, primitive, skin);
  if (isMirrored) corners.reverse();
  if (corners.some((index) => index >= vertexCount) || !positions.every(Number.isFinite)) {
    throw new Error('it is damaged: a vertex is missing or not a number');
  }

  // Primitives may share one list of vertices, and those unused would spoil bounds and hulls.
  const used = Uint32Array.from(new Set(corners));
  const newIndices = new Uint32Array(vertexCount);
  used.forEach((vertex, index) => (newIndices[vertex] = index));
  const keep = (values: Float32Array | undefined, width: number): Float32Array | undefined =>
    values && gather(values, width, used);

  const normals = keep(vertices.normals, 3);
  const uvs = uvSetsOf(primitive, uvSources).map((set) => gather(set, 2, used));
  const geometry = {
    positions: gather(positions, 3, used),
    indices: corners.map((vertex) => newIndices[vertex]),
    uvs: uvs.at(0),
    moreUvs: uvs.slice(1),
    colors: keep(floatsOf(primitive.getAttribute('COLOR_0'), 4), 4),
  };
  return normals ? { ...geometry, normals } : withFlatNormals(geometry);
}

function toTriangles(vertices: Uint32Array, mode: number): Uint32Array {
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  if (mode === TRIANGLES) return vertices.subarray(0, vertices.length - (vertices.length % 3));

  const corners: number[] = [];
  for (let i = 0; i + 2 < vertices.length; i++) {
    // Every other triangle of a strip winds the opposite way.
    const odd = i % 2;
    if (mode === TRIANGLE_STRIP) corners.push(i, i + 1 + odd, i + 2 - odd);
    if (mode === TRIANGLE_FAN) corners.push(i + 1, i + 2, 0);
  }
  return Uint32Array.from(corners, (corner) => vertices[corner]);
}

/** Undoes quantization. A colour with no alpha gets 1. */
function floatsOf(accessor: Accessor | null, width: number): Float32Array | undefined {
  if (!accessor) return undefined;
  const floats = new Float32Array(width * accessor.getCount());
  const element = [1, 1, 1, 1];
  for (let row = 0; row < accessor.getCount(); row++) {
    accessor.getElement(row, element);
    for (let i = 0; i < width; i++) floats[width * row + i] = element[i];
  }
  return floats;
}

/** The primitive's first set stands in for one that it lacks. With no sets, it has none. */
function uvSetsOf(primitive: Primitive, sources: readonly UvSource[]): Float32Array[] {
  const first = primitive.listSemantics().find((name) => name.startsWith('TEXCOORD_'));
  if (!first) return [];
  return sources.map((source) => {
    const set =
      primitive.getAttribute(`TEXCOORD_${source.texCoord}`) ?? primitive.getAttribute(first);
    return transformUvs(floatsOf(set, 2)!, source);
  });
}

function transformUvs(uvs: Float32Array, { scale, rotation, offset }: UvSource): Float32Array {
  const [sine, cosine] = [sin(rotation), cos(rotation)];
  for (let i = 0; i < uvs.length; i += 2) {
    const [u, v] = [uvs[i] * scale[0], uvs[i + 1] * scale[1]];
    uvs[i] = offset[0] + cosine * u + sine * v;
    uvs[i + 1] = offset[1] - sine * u + cosine * v;
  }
  return uvs;
}
