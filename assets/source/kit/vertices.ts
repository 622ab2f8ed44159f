/** Packs faces into indexed arrays, rounded so that they compress well. */
import type { Face, Point, Shape } from './shape';

export interface Vertices {
  positions: Float32Array<ArrayBuffer>;
  normals: Int8Array<ArrayBuffer>;
  colors: Uint8Array<ArrayBuffer>;
  uvs: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer>;
}

/** Positions are multiples of this share of a tile, which leaves their low bytes zero. */
const STEPS_PER_TILE = 1024;
const SHADE_STEPS = 16;

/** `tileSize` is the metres that the panel texture covers; a power of two rounds best. */
export function packVertices(faces: Shape, tileSize: number): Vertices {
  const step = tileSize / STEPS_PER_TILE;
  const indexByVertex = new Map<string, number>();
  const vertices: { position: number[]; normal: number[]; color: number[]; uv: number[] }[] = [];
  const indices: number[] = [];

  for (const face of faces) {
    const project = projectionOf(face);
    const loop = face.corners.map((corner) => {
      const position = Array.from(corner.position, (part) => Math.round(part / step) * step);
      const shade = Math.round(corner.shade * SHADE_STEPS) / SHADE_STEPS;
      const vertex = {
        position,
        normal: Array.from(corner.normal, (part) => Math.round(127 * part)),
        color: Array.from(face.finish.color, (part) => Math.round(255 * part * shade)),
        uv: project(position).map((part) => part / tileSize),
      };
      const key = JSON.stringify(vertex);
      if (!indexByVertex.has(key)) indexByVertex.set(key, vertices.push(vertex) - 1);
      return indexByVertex.get(key)!;
    });
    for (let last = 2; last < loop.length; last++)
      indices.push(loop[0], loop[last - 1], loop[last]);
  }
  if (vertices.length > 0xffff) throw new Error('a material has too many vertices for 16 bits');

  return {
    positions: Float32Array.from(vertices.flatMap(({ position }) => position)),
    normals: Int8Array.from(vertices.flatMap(({ normal }) => normal)),
    colors: Uint8Array.from(vertices.flatMap(({ color }) => color)),
    uvs: Float32Array.from(vertices.flatMap(({ uv }) => uv)),
    indices: Uint16Array.from(indices),
  };
}

/** Casts the texture along whichever axis the face's first corner most nearly looks down. */
function projectionOf(face: Face): (point: Point) => number[] {
  const facing = Array.from(face.corners[0].normal, Math.abs);
  const axis = facing.indexOf(Math.max(...facing));
  return (point) => [...point].filter((_, index) => index !== axis);
}
