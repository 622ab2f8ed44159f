/** Whether a triangle mesh closes round a point. To physics it is a surface, with no inside. */
import { atan2 } from '../../math/scalar';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { boundsOf, gather, type Bounds } from '../../meshes/geometry';
import type { Triangles } from '../../shapes/shape';

/** True if walls stand nearly all round the point, whichever way they face. */
export function surrounds(mesh: Triangles, point: ReadonlyVec3): boolean {
  // An endless floor gives a half.
  return Math.abs(windingNumber(mesh, point)) > 0.75;
}

/** True inside the material of a closed surface. A room's walls, or a cavity's, face inwards. */
export function contains(mesh: Triangles, point: ReadonlyVec3): boolean {
  const near = closedPartsOf(mesh).filter(({ center, halfSize }) =>
    [0, 1, 2].every((axis) => Math.abs(point[axis] - center[axis]) <= halfSize[axis]),
  );
  return near.reduce((sum, part) => sum + windingNumber(part, point), 0) > 0.5;
}

/**
 * The share of the view that the backs of triangles fill, less that of their fronts: 1 inside a
 * closed surface and 0 outside. Each solid angle is by Van Oosterom and Strackee's formula.
 */
function windingNumber({ positions, indices }: Triangles, point: ReadonlyVec3): number {
  const readDirection = (out: vec3, corner: number): vec3 =>
    vec3.normalize(out, vec3.subtract(out, readVec3(out, positions, indices[corner]), point));

  const [a, b, c, normal] = [vec3.create(), vec3.create(), vec3.create(), vec3.create()];
  let sum = 0;
  for (let first = 0; first < indices.length; first += 3) {
    readDirection(a, first);
    readDirection(b, first + 1);
    readDirection(c, first + 2);
    const volume = vec3.dot(a, vec3.cross(normal, b, c));
    sum += 2 * atan2(volume, 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
  }
  return sum / (4 * Math.PI);
}

// Closed parts

type Part = Triangles & Bounds;

const closedParts = new WeakMap<Triangles, Part[]>();

function closedPartsOf(mesh: Triangles): Part[] {
  if (!closedParts.has(mesh)) closedParts.set(mesh, findClosedParts(mesh));
  return closedParts.get(mesh)!;
}

/** A connected part is closed if its triangles run along each edge as often one way as the other. */
function findClosedParts({ positions, indices }: Triangles): Part[] {
  const welded = weld(positions);
  const corners = indices.map((vertex) => welded[vertex]);
  const parts = new DisjointSets(welded.length);
  const balances = new Map<number, number>();
  corners.forEach((from, corner) => {
    const to = corners[corner % 3 === 2 ? corner - 2 : corner + 1];
    const edge = Math.min(from, to) * welded.length + Math.max(from, to);
    balances.set(edge, (balances.get(edge) ?? 0) + Math.sign(to - from));
    parts.join(from, to);
  });

  const open = new Set<number>();
  for (const [edge, balance] of balances) {
    if (balance !== 0) open.add(parts.find(edge % welded.length));
  }

  const closed = new Map<number, number[]>();
  for (const vertex of corners) {
    const part = parts.find(vertex);
    if (!open.has(part)) (closed.get(part) ?? closed.set(part, []).get(part)!).push(vertex);
  }
  return [...closed.values()].map((vertices) => {
    const own = Uint32Array.from(vertices);
    return { positions, indices: own, ...boundsOf(gather(positions, 3, own)) };
  });
}

/** As a share of the mesh's size. */
const WELD_TOLERANCE = 1e-5;

/** For each vertex, the first at its place: seams and sharp edges have several. */
function weld(positions: Float32Array): Uint32Array {
  const cell = WELD_TOLERANCE * vec3.length(boundsOf(positions).halfSize);
  const firsts = new Map<string, number>();
  return new Uint32Array(positions.length / 3).map((_, vertex) => {
    const key = [0, 1, 2].map((axis) => Math.round(positions[3 * vertex + axis] / cell)).join();
    if (!firsts.has(key)) firsts.set(key, vertex);
    return firsts.get(key)!;
  });
}

class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count).map((_, index) => index);
  }

  find(item: number): number {
    const { parents } = this;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  join(a: number, b: number): void {
    this.parents[this.find(a)] = this.find(b);
  }
}
