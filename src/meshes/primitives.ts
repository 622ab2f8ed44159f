/** Simple shapes about the origin. Long ones, and the hole of a torus, lie along X. */
import { cos, sin } from '../math/scalar';
import { mat4, NOSE, RIGHT, UP, vec3, type ReadonlyVec3 } from '../math/vector';
import { mergeGeometries, transformGeometry } from './geometry';
import type { Geometry } from './mesh';

/** Steps in a full turn: the outline then strays by 0.2% of the radius, under a pixel on screen. */
const SEGMENTS = 48;

/** A point of the outline that is spun about X, and the direction of the surface there. */
interface OutlinePoint {
  x: number;
  radius: number;
  normalX: number;
  normalOut: number;
}

/** Its poles lie on Y, so that a map of a world stands upright on it. */
export function sphereGeometry(radius: number): Geometry {
  const xOntoY = mat4.fromValues(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  return transformGeometry(spin(arc(0, 0, radius, 0, Math.PI)), xOntoY);
}

/** `height` lies between the centres of the caps. */
export function capsuleGeometry(radius: number, height: number): Geometry {
  const front = arc(height / 2, 0, radius, 0, Math.PI / 2);
  return spin([...front, ...arc(-height / 2, 0, radius, Math.PI / 2, Math.PI)]);
}

export function torusGeometry(radius: number, tubeRadius: number): Geometry {
  return spin(arc(0, radius, tubeRadius, 0, 2 * Math.PI));
}

/** A cone if `frontRadius` is 0. */
export function cylinderGeometry(radius: number, height: number, frontRadius = radius): Geometry {
  const [front, back] = [height / 2, -height / 2];
  const sides = [line(front, frontRadius, back, radius), line(back, radius, back, 0)];
  if (frontRadius > 0) sides.push(line(front, 0, front, frontRadius));
  return mergeGeometries(sides.map(spin));
}

/** `size` gives the full edges. */
export function boxGeometry(size: ReadonlyVec3): Geometry {
  const normals = [NOSE, UP, RIGHT].flatMap((axis) => [axis, vec3.negate(vec3.create(), axis)]);
  return mergeGeometries(normals.map((normal) => boxFace(normal, size)));
}

function boxFace(normal: ReadonlyVec3, size: ReadonlyVec3): Geometry {
  const up = normal[1] === 0 ? UP : NOSE;
  const right = vec3.cross(vec3.create(), up, normal);
  return grid(1, 1, (column, row) => {
    const position = vec3.scale(vec3.create(), normal, 0.5);
    vec3.scaleAndAdd(position, position, right, column - 0.5);
    vec3.scaleAndAdd(position, position, up, 0.5 - row);
    return { position: vec3.multiply(position, position, size), normal };
  });
}

function arc(x: number, out: number, radius: number, from: number, to: number): OutlinePoint[] {
  const steps = Math.round((SEGMENTS * (to - from)) / (2 * Math.PI));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = from + ((to - from) * step) / steps;
    const [normalX, normalOut] = [cos(angle), sin(angle)];
    return { x: x + radius * normalX, radius: out + radius * normalOut, normalX, normalOut };
  });
}

function line(fromX: number, fromRadius: number, toX: number, toRadius: number): OutlinePoint[] {
  const [normalX, normalOut] = vec3.normalize([0, 0, 0], [toRadius - fromRadius, fromX - toX, 0]);
  return [
    { x: fromX, radius: fromRadius, normalX, normalOut },
    { x: toX, radius: toRadius, normalX, normalOut },
  ];
}

/** The outline runs from front to back. */
function spin(outline: readonly OutlinePoint[]): Geometry {
  return grid(SEGMENTS, outline.length - 1, (column, row) => {
    const { x, radius, normalX, normalOut } = outline[row];
    // The last column repeats the first exactly, so that the seam is closed.
    const angle = (2 * Math.PI * (column % SEGMENTS)) / SEGMENTS;
    const [y, z] = [cos(angle), sin(angle)];
    return {
      position: [x, radius * y, radius * z],
      normal: [normalX, normalOut * y, normalOut * z],
    };
  });
}

/** A sheet of quads. Seen from outside, columns run to the right and rows down, as in an image. */
function grid(
  columns: number,
  rows: number,
  vertexAt: (column: number, row: number) => { position: ReadonlyVec3; normal: ReadonlyVec3 },
): Geometry {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const { position, normal } = vertexAt(column, row);
      positions.push(...position);
      normals.push(...normal);
      uvs.push(column / columns, row / rows);
      if (row === rows || column === columns) continue;

      const corner = row * (columns + 1) + column;
      const below = corner + columns + 1;
      indices.push(corner, below, corner + 1, corner + 1, below, below + 1);
    }
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    uvs: Float32Array.from(uvs),
    indices: Uint32Array.from(indices),
  };
}
