/**
 * The gap between two convex shapes, by the method of Gilbert, Johnson and Keerthi. Rapier's own is
 * in 32 bits: it is millimetres off for a capsule, and metres off beside a box of a kilometre.
 */
import { untransformPoint } from '../../math/pose';
import { rotate, unrotate } from '../../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { ConvexShape, PosedShape, Proximity } from './convex';

/** A point of the difference of two shapes, and the point of the first shape that it came from. */
interface Vertex {
  readonly point: vec3;
  readonly source: vec3;
  /** Its share in the simplex's nearest point. */
  weight: number;
}

const edge = vec3.create();
const otherEdge = vec3.create();
const normal = vec3.create();
const spare = vec3.create();

/** Up to four vertices, and the point between them that is nearest to the origin. */
class Simplex {
  readonly nearest = vec3.create();
  /** Of `nearest`. */
  squaredDistance = NaN;
  count = 0;

  private readonly vertices: Vertex[] = Array.from({ length: 4 }, () => ({
    point: vec3.create(),
    source: vec3.create(),
    weight: NaN,
  }));

  /** The vertex to fill in before `grow`. */
  get next(): Vertex {
    return this.vertices[this.count];
  }

  /** Takes in `next`, and drops the vertices that the new nearest point does not need. */
  grow(): void {
    const { vertices, count, next } = this;
    this.squaredDistance = Infinity;
    this.offer(next.point, next, next, 0, 0);
    for (let one = 0; one < count; one++) {
      this.tryEdge(vertices[one]);
      for (let other = 0; other < one; other++) this.tryFace(vertices[one], vertices[other]);
    }
    if (count === 3 && this.holdsOrigin()) {
      vec3.zero(this.nearest);
      this.squaredDistance = 0;
    }

    this.count = 0;
    for (let index = 0; index <= count; index++) {
      const vertex = vertices[index];
      if (vertex.weight === 0) continue;
      vertices[index] = vertices[this.count];
      vertices[this.count++] = vertex;
    }
  }

  /** The point of the first shape that `nearest` comes from. */
  source(out: vec3): vec3 {
    vec3.zero(out);
    for (let index = 0; index < this.count; index++) {
      vec3.scaleAndAdd(out, out, this.vertices[index].source, this.vertices[index].weight);
    }
    return out;
  }

  private tryEdge(end: Vertex): void {
    const { point } = this.next;
    vec3.subtract(edge, end.point, point);
    const share = -vec3.dot(point, edge) / vec3.squaredLength(edge);
    if (share > 0 && share < 1)
      this.offer(vec3.scaleAndAdd(spare, point, edge, share), end, end, share, 0);
  }

  private tryFace(one: Vertex, other: Vertex): void {
    const { point } = this.next;
    vec3.subtract(edge, one.point, point);
    vec3.subtract(otherEdge, other.point, point);
    const area = vec3.squaredLength(vec3.cross(normal, edge, otherEdge));
    const share = vec3.dot(vec3.cross(spare, otherEdge, point), normal) / area;
    const otherShare = vec3.dot(vec3.cross(spare, point, edge), normal) / area;
    if (!(share > 0 && otherShare > 0 && share + otherShare < 1)) return;
    vec3.scale(spare, normal, vec3.dot(point, normal) / area);
    this.offer(spare, one, other, share, otherShare);
  }

  private offer(point: vec3, one: Vertex, other: Vertex, share: number, otherShare: number): void {
    const squaredDistance = vec3.squaredLength(point);
    if (squaredDistance >= this.squaredDistance) return;

    this.squaredDistance = squaredDistance;
    vec3.copy(this.nearest, point);
    for (let index = 0; index < 4; index++) this.vertices[index].weight = 0;
    other.weight = otherShare;
    one.weight = share;
    this.next.weight = 1 - share - otherShare;
  }

  /** The origin is inside if the four tetrahedra it makes with the faces all turn the same way. */
  private holdsOrigin(): boolean {
    const { vertices } = this;
    vec3.cross(edge, vertices[0].point, vertices[1].point);
    vec3.cross(otherEdge, vertices[2].point, vertices[3].point);
    const first = vec3.dot(edge, vertices[2].point);
    return (
      first * vec3.dot(edge, vertices[3].point) < 0 &&
      first * vec3.dot(otherEdge, vertices[0].point) > 0 &&
      first * vec3.dot(otherEdge, vertices[1].point) < 0
    );
  }
}

/** A convex shape as another one sees it: placed in that one's own axes, at that one's scale. */
export class RelativeShape {
  convex!: ConvexShape;
  readonly position = vec3.create();
  readonly rotation = quat.create();
  scale = NaN;
  /** A gap wider than this may be given as less than it is, though not as less than this. */
  limit = NaN;

  place(base: PosedShape, other: PosedShape): void {
    const { position, rotation } = this;
    this.convex = other.convex;
    this.scale = other.scale / base.scale;
    untransformPoint(position, other.position, base);
    for (let axis = 0; axis < 3; axis++) position[axis] /= base.scale;
    quat.multiply(rotation, quat.conjugate(rotation, base.rotation), other.rotation);
  }
}

const MAX_ROUNDS = 64;
/** The iteration ends when the distance is known to this share of itself. */
const PRECISION = 1e-10;
/** Convex shapes nearer than this share of their size have no clear direction between them. */
const TOUCHING = 1e-10;
/** Shapes that overlap are measured with one shrunk to these shares, until they do not. */
const SHRINKINGS = [0.999, 0.98, 0.5, 0];

const simplex = new Simplex();
const toward = vec3.create();
const local = vec3.create();
const extreme = vec3.create();

/** Gives false, and leaves `out` unset, if the shapes, less their radii, touch or overlap. */
export function measureApart(
  out: Proximity,
  convex: ConvexShape,
  other: RelativeShape,
  share = 1,
): boolean {
  const radii = convex.radius + other.convex.radius * other.scale;
  const touching = TOUCHING * (convex.size + other.convex.size * other.scale);
  vec3.normalize(toward, vec3.subtract(toward, other.position, convex.middle));
  let distance = Infinity;
  simplex.count = 0;

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { point, source } = simplex.next;
    convex.support(source, toward);
    vec3.subtract(point, supportAgainst(other, toward, share), source);
    const least = point[0] * toward[0] + point[1] * toward[1] + point[2] * toward[2];
    if (round > 0 && least >= distance * (1 - PRECISION)) break;

    simplex.grow();
    if (least - radii > other.limit) {
      distance = least;
      break;
    }
    const nearer = Math.sqrt(simplex.squaredDistance);
    if (nearer <= touching) return false;
    if (nearer >= distance) break;
    distance = nearer;
    vec3.normalize(toward, simplex.nearest);
  }

  out.distance = distance - radii;
  vec3.copy(out.normal, toward);
  vec3.scaleAndAdd(out.point, simplex.source(out.point), out.normal, convex.radius);
  return true;
}

/** In the axes of `convex`. An overlap's depth is exact while it is shallow, and rough after. */
export function measureConvex(
  out: Proximity,
  convex: ConvexShape,
  other: RelativeShape,
): Proximity {
  if (measureApart(out, convex, other)) return out;

  if (!measureShrunk(out, convex, other)) {
    out.aim(convex.middle, other.position);
    vec3.scaleAndAdd(out.point, convex.support(out.point, out.normal), out.normal, convex.radius);
  }
  vec3.subtract(extreme, supportAgainst(other, out.normal, 1), out.point);
  out.distance = Math.min(0, vec3.dot(extreme, out.normal)) - other.convex.radius * other.scale;
  return out;
}

function measureShrunk(out: Proximity, convex: ConvexShape, other: RelativeShape): boolean {
  return SHRINKINGS.some((share) => measureApart(out, convex, other, share));
}

/** The other shape's point that lies furthest against a direction. */
export function supportAgainst(other: RelativeShape, direction: ReadonlyVec3, share: number): vec3 {
  const { convex, position, rotation, scale } = other;
  convex.support(extreme, vec3.negate(local, unrotate(local, direction, rotation)));
  if (share !== 1) vec3.lerp(extreme, convex.middle, extreme, share);
  return vec3.scaleAndAdd(extreme, position, rotate(extreme, extreme, rotation), scale);
}
