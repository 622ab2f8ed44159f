/** Turns a glTF primitive, however it is packed, into plain triangles. */
import { Primitive } from '@gltf-transform/core';
import type { Accessor, TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { cos, sin } from '../../math/scalar';
import { gather, withFlatNormals } from '../geometry';
import type { Geometry } from '../mesh';

/** Gives `undefined` for points and lines, which have no surface. */
export function geometryOf(primitive: Primitive): Geometry | undefined {
  const positions = floatsOf(primitive.getAttribute('POSITION'), 3);
  if (!positions) return undefined;

  const vertexCount = positions.length / 3;
  const listed = primitive.getIndices()?.getArray() ?? Array(vertexCount).keys();
  const corners = toTriangles(Uint32Array.from(listed), primitive.getMode());
  if (corners.length === 0) return undefined;
  if (corners.some((index) => index >= vertexCount) || !positions.every(Number.isFinite)) {
    throw new Error('it is damaged: a vertex is missing or not a number');
  }

  // Primitives may share one list of vertices, and those unused would spoil bounds and hulls.
  const used = Uint32Array.from(new Set(corners));
  const newIndices = new Uint32Array(vertexCount);
  used.forEach((vertex, index) => (newIndices[vertex] = index));
  const keep = (values: Float32Array | undefined, width: number): Float32Array | undefined =>
    values && gather(values, width, used);

  const normals = keep(floatsOf(primitive.getAttribute('NORMAL'), 3), 3);
  const geometry = {
    positions: gather(positions, 3, used),
    indices: corners.map((vertex) => newIndices[vertex]),
    uvs: keep(uvsOf(primitive), 2),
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

/** All of a surface's pictures share one set of coordinates: those of the first that it has. */
function uvsOf(primitive: Primitive): Float32Array | undefined {
  const material = primitive.getMaterial();
  const info: TextureInfo | null | undefined =
    material?.getBaseColorTextureInfo() ??
    material?.getEmissiveTextureInfo() ??
    material?.getNormalTextureInfo() ??
    material?.getMetallicRoughnessTextureInfo();
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  const set = transform?.getTexCoord() ?? info?.getTexCoord() ?? 0;
  const uvs = floatsOf(primitive.getAttribute(`TEXCOORD_${set}`), 2);
  if (uvs && transform) applyTransform(uvs, transform);
  return uvs;
}

function applyTransform(uvs: Float32Array, transform: Transform): void {
  const [scale, offset] = [transform.getScale(), transform.getOffset()];
  const [sine, cosine] = [sin(transform.getRotation()), cos(transform.getRotation())];
  for (let i = 0; i < uvs.length; i += 2) {
    const [u, v] = [uvs[i] * scale[0], uvs[i + 1] * scale[1]];
    uvs[i] = offset[0] + cosine * u + sine * v;
    uvs[i + 1] = offset[1] - sine * u + cosine * v;
  }
}
