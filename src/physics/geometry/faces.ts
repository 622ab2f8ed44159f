/** The flat faces of convex shapes, and clipping one to another. */
import { transformPoint } from '../../math/pose';
import { rotate, unrotate } from '../../math/rotation';
import { readVec3, UP, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import type { ConvexShape, PosedShape } from './convex';

/** Points within this share of a shape's size of a plane lie in it. Hulls come in 32 bits. */
const COPLANAR = 3e-7;

/** Three corners of each face of a box, as `convexOf` numbers them. */
const BOX_FACES = [0, 1, 2, 4, 6, 5, 0, 4, 1, 2, 3, 6, 0, 2, 4, 1, 5, 3];

const local = vec3.create();
const edge = vec3.create();
const side = vec3.create();
const spare = vec3.create();

/** A convex polygon, counter-clockwise about its normal; or else a segment, a point or a plane. */
export class Face {
  readonly normal = vec3.create();
  /** A plane has one too, which is no corner. */
  corners: vec3[] = [vec3.create()];
  count = 0;
  /** False for the core of a sphere or a capsule, which has no normal. */
  isFlat = false;

  private others: vec3[] = [];

  /** Gives the new corner, to be filled in. */
  addCorner(): vec3 {
    if (this.corners.length === this.count) this.corners.push(vec3.create());
    return this.corners[this.count++];
  }

  heightOf(point: ReadonlyVec3): number {
    return vec3.dot(vec3.subtract(spare, point, this.corners[0]), this.normal);
  }

  /** True if the point is straight above or below it. */
  covers(point: ReadonlyVec3): boolean {
    for (let index = 0; index < this.count; index++) {
      vec3.subtract(spare, point, this.corners[index]);
      if (vec3.dot(spare, this.outwardsAt(index)) > 0) return false;
    }
    return true;
  }

  /** Keeps the part that another face covers, by the method of Sutherland and Hodgman. */
  clipTo(other: Face): void {
    for (let index = 0; index < other.count; index++) {
      const outwards = other.outwardsAt(index);
      const limit = vec3.dot(outwards, other.corners[index]);
      const { corners, count } = this;
      this.corners = this.others;
      this.others = corners;
      this.count = 0;
      for (let i = 0; i < count; i++) {
        const next = corners[(i + 1) % count];
        const beyond = vec3.dot(outwards, corners[i]) - limit;
        const nextBeyond = vec3.dot(outwards, next) - limit;
        if (beyond <= 0) vec3.copy(this.addCorner(), corners[i]);
        if (beyond * nextBeyond < 0)
          vec3.lerp(this.addCorner(), corners[i], next, beyond / (beyond - nextBeyond));
      }
    }
    if (this.corners.length === 0) this.corners.push(vec3.create());
  }

  /** Square to the edge that begins at a corner. Good until the next call. */
  private outwardsAt(index: number): vec3 {
    vec3.subtract(edge, this.corners[(index + 1) % this.count], this.corners[index]);
    return vec3.cross(side, edge, this.normal);
  }
}

/** The planes of a box or a hull. A plane's polygon is worked out when it is first asked for. */
class Polyhedron {
  readonly normals: vec3[] = [];
  readonly offsets: number[] = [];

  private readonly polygons: number[][] = [];

  constructor(
    private readonly convex: ConvexShape,
    indices: ArrayLike<number>,
  ) {
    for (let first = 0; first < indices.length; first += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => this.vertex(indices[first + corner]));
      const normal = vec3.cross(b, vec3.subtract(b, b, a), vec3.subtract(c, c, a));
      if (vec3.squaredLength(normal) === 0) continue;
      if (vec3.dot(normal, vec3.subtract(c, a, convex.middle)) < 0) vec3.negate(normal, normal);
      this.normals.push(vec3.normalize(normal, normal));
      this.offsets.push(vec3.dot(normal, a));
    }
  }

  /** Of the planes through the vertex that is furthest along a direction, the one that faces it. */
  planeFacing(direction: ReadonlyVec3): number {
    const { normals, offsets, convex } = this;
    convex.support(spare, direction);
    let best = 0;
    let most = -Infinity;
    for (let plane = 0; plane < normals.length; plane++) {
      const along = vec3.dot(normals[plane], direction);
      if (along <= most) continue;
      if (offsets[plane] - vec3.dot(normals[plane], spare) > COPLANAR * convex.size) continue;
      most = along;
      best = plane;
    }
    return best;
  }

  polygonOf(plane: number): number[] {
    return (this.polygons[plane] ??= this.outline(plane));
  }

  /** The convex hull of the vertices in a plane, by Andrew's monotone chain. */
  private outline(plane: number): number[] {
    const { points, size } = this.convex;
    const across = squareTo(vec3.create(), this.normals[plane]);
    const up = vec3.cross(vec3.create(), this.normals[plane], across);
    const flat: { index: number; x: number; y: number }[] = [];
    for (let index = 0; index < points.length / 3; index++) {
      const depth =
        this.offsets[plane] - vec3.dot(readVec3(spare, points, index), this.normals[plane]);
      if (depth <= COPLANAR * size)
        flat.push({ index, x: vec3.dot(spare, across), y: vec3.dot(spare, up) });
    }
    flat.sort((one, other) => one.x - other.x || one.y - other.y);

    return [flat, [...flat].reverse()].flatMap((sorted) => {
      const chain: typeof flat = [];
      for (const next of sorted) {
        while (chain.length > 1) {
          const [a, b] = chain.slice(-2);
          if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x)) break;
          chain.pop();
        }
        chain.push(next);
      }
      return chain.slice(0, -1).map(({ index }) => index);
    });
  }

  private vertex(index: number): vec3 {
    return readVec3(vec3.create(), this.convex.points, index);
  }
}

const polyhedra = new WeakMap<Shape, Polyhedron>();

function polyhedronOf({ shape, convex }: PosedShape): Polyhedron {
  let polyhedron = polyhedra.get(shape);
  if (!polyhedron) {
    polyhedron = new Polyhedron(convex, 'indices' in shape ? shape.indices : BOX_FACES);
    polyhedra.set(shape, polyhedron);
  }
  return polyhedron;
}

/** A unit vector at a right angle to another. */
export function squareTo(out: vec3, unit: ReadonlyVec3): vec3 {
  if (Math.abs(unit[0]) < 0.6) vec3.set(out, 0, unit[2], -unit[1]);
  else vec3.set(out, -unit[2], 0, unit[0]);
  return vec3.normalize(out, out);
}

/** One of a shape's points, less its radius, in world axes. */
export function vertexOf(out: vec3, posed: PosedShape, index: number): vec3 {
  readVec3(out, posed.convex.points, index);
  for (let axis = 0; axis < 3; axis++) out[axis] *= posed.scale;
  return transformPoint(out, out, posed);
}

/** The face that looks most along a direction. A mesh's `convex` must be one of its triangles. */
export function faceTowards(out: Face, posed: PosedShape, direction: ReadonlyVec3): Face {
  const { kind } = posed.shape;
  out.count = 0;
  out.isFlat = kind !== 'sphere' && kind !== 'capsule';
  if (kind === 'plane') {
    vec3.copy(out.corners[0], posed.position);
    rotate(out.normal, UP, posed.rotation);
  } else if (kind === 'box' || kind === 'hull') {
    const polyhedron = polyhedronOf(posed);
    const plane = polyhedron.planeFacing(unrotate(local, direction, posed.rotation));
    const polygon = polyhedron.polygonOf(plane);
    for (let i = 0; i < polygon.length; i++) vertexOf(out.addCorner(), posed, polygon[i]);
    rotate(out.normal, polyhedron.normals[plane], posed.rotation);
  } else {
    for (let i = 0; i < posed.convex.points.length / 3; i++) vertexOf(out.addCorner(), posed, i);
    if (kind === 'triangles') turnTowards(out, direction);
  }
  return out;
}

function turnTowards({ corners, normal }: Face, direction: ReadonlyVec3): void {
  vec3.subtract(edge, corners[1], corners[0]);
  vec3.cross(normal, edge, vec3.subtract(side, corners[2], corners[0]));
  vec3.normalize(normal, normal);
  if (vec3.dot(normal, direction) >= 0) return;

  vec3.negate(normal, normal);
  const second = corners[1];
  corners[1] = corners[2];
  corners[2] = second;
}

const lowest = vec3.create();

/** How far a convex shape is above the plane of a face. */
export function clearanceOver(face: Face, posed: PosedShape): number {
  const { convex, scale } = posed;
  convex.support(lowest, vec3.negate(local, unrotate(local, face.normal, posed.rotation)));
  for (let axis = 0; axis < 3; axis++) lowest[axis] *= scale;
  return face.heightOf(transformPoint(lowest, lowest, posed)) - convex.radius * scale;
}
