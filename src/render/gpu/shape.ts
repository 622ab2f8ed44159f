import { Buffer, BUFFER_TYPE, Geometry } from 'pixi.js';
import type { IArrayBuffer } from 'pixi.js';

/** The vertices that one instance is made of. */
export interface Shape {
  readonly attributes: Readonly<Record<string, { size: number; data: Float32Array }>>;
  readonly indices?: Uint32Array;
}

export const QUAD: Shape = {
  attributes: { a_Corner: { size: 2, data: Float32Array.of(-1, -1, 1, -1, 1, 1, -1, 1) } },
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/** Makes each row a point, whose vertex shader sets `gl_PointSize`. */
export const POINT: Shape = { attributes: {} };

/** Shapes that share an array share its buffer, which pixi.js frees with its last user. */
const buffers = new WeakMap<Float32Array | Uint32Array, Buffer>();

/** pixi.js takes typed arrays, but its types date from when those passed for `ArrayBuffer`s. */
export function asBufferData(data: Float32Array | Uint32Array): IArrayBuffer {
  return data as unknown as IArrayBuffer;
}

function bufferOf(data: Float32Array | Uint32Array): Buffer {
  const buffer = buffers.get(data) ?? new Buffer(asBufferData(data));
  if (data instanceof Uint32Array) buffer.type = BUFFER_TYPE.ELEMENT_ARRAY_BUFFER;
  buffers.set(data, buffer);
  return buffer;
}

export function createGeometry({ attributes, indices }: Shape): Geometry {
  const geometry = new Geometry();
  for (const [name, { size, data }] of Object.entries(attributes)) {
    geometry.addAttribute(name, bufferOf(data), size);
  }
  return indices ? geometry.addIndex(bufferOf(indices)) : geometry;
}

export function vertexCountOf({ attributes, indices }: Shape): number {
  const [{ data, size }] = Object.values(attributes);
  return indices?.length ?? data.length / size;
}
