import { vec3 } from '../../math/vector';

/** A point of the difference of two shapes, and the point of the first shape that it came from. */
export interface Corner {
  readonly point: vec3;
  readonly source: vec3;
  /** Its share in the simplex's nearest point. */
  weight: number;
}

const edge = vec3.create();
const otherEdge = vec3.create();
const normal = vec3.create();
const spare = vec3.create();

/** Up to four corners, and the point between them that is nearest to the origin. */
export class Simplex {
  readonly nearest = vec3.create();
  /** Of `nearest`. */
  squaredDistance = NaN;
  count = 0;

  private readonly corners: Corner[] = Array.from({ length: 4 }, () => ({
    point: vec3.create(),
    source: vec3.create(),
    weight: NaN,
  }));

  /** The corner to fill in before `grow`. */
  get next(): Corner {
    return this.corners[this.count];
  }

  /** Takes in `next`, and drops the corners that the new nearest point does not need. */
  grow(): void {
    const { corners, count, next } = this;
    this.squaredDistance = Infinity;
    this.offer(next.point, next, next, 0, 0);
    for (let one = 0; one < count; one++) {
      this.tryEdge(corners[one]);
      for (let other = 0; other < one; other++) this.tryFace(corners[one], corners[other]);
    }
    if (count === 3 && this.holdsOrigin()) {
      vec3.zero(this.nearest);
      this.squaredDistance = 0;
    }

    this.count = 0;
    for (let index = 0; index <= count; index++) {
      const corner = corners[index];
      if (corner.weight === 0) continue;
      corners[index] = corners[this.count];
      corners[this.count++] = corner;
    }
  }

  /** The point of the first shape that `nearest` comes from. */
  source(out: vec3): vec3 {
    vec3.zero(out);
    for (let index = 0; index < this.count; index++) {
      vec3.scaleAndAdd(out, out, this.corners[index].source, this.corners[index].weight);
    }
    return out;
  }

  private tryEdge(end: Corner): void {
    const { point } = this.next;
    vec3.subtract(edge, end.point, point);
    const share = -vec3.dot(point, edge) / vec3.squaredLength(edge);
    if (share > 0 && share < 1)
      this.offer(vec3.scaleAndAdd(spare, point, edge, share), end, end, share, 0);
  }

  private tryFace(one: Corner, other: Corner): void {
    const { point } = this.next;
    vec3.subtract(edge, one.point, point);
    vec3.subtract(otherEdge, other.point, point);
    const area = vec3.squaredLength(vec3.cross(normal, edge, otherEdge));
    const share = vec3.dot(vec3.cross(spare, otherEdge, point), normal) / area;
    const otherShare = vec3.dot(vec3.cross(spare, point, edge), normal) / area;
    if (!(share > 0 && otherShare > 0 && share + otherShare < 1)) return;
    this.offer(
      vec3.scale(spare, normal, vec3.dot(point, normal) / area),
      one,
      other,
      share,
      otherShare,
    );
  }

  private offer(point: vec3, one: Corner, other: Corner, share: number, otherShare: number): void {
    const squaredDistance = vec3.squaredLength(point);
    if (squaredDistance >= this.squaredDistance) return;

    this.squaredDistance = squaredDistance;
    vec3.copy(this.nearest, point);
    for (let index = 0; index < 4; index++) this.corners[index].weight = 0;
    other.weight = otherShare;
    one.weight = share;
    this.next.weight = 1 - share - otherShare;
  }

  /** The origin is inside if the four tetrahedra that it makes with the faces all turn the same way. */
  private holdsOrigin(): boolean {
    const { corners } = this;
    vec3.cross(edge, corners[0].point, corners[1].point);
    vec3.cross(otherEdge, corners[2].point, corners[3].point);
    const first = vec3.dot(edge, corners[2].point);
    return (
      first * vec3.dot(edge, corners[3].point) < 0 &&
      first * vec3.dot(otherEdge, corners[0].point) > 0 &&
      first * vec3.dot(otherEdge, corners[1].point) < 0
    );
  }
}
