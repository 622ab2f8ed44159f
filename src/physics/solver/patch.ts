/** Finds the points at which a pair touches, or may come to within a step. */
import { createPose } from '../../math/pose';
import { clamp } from '../../math/scalar';
import { quat, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Pair } from '../contact-graph';
import { PosedShape } from '../geometry/convex';
import { Gap, measureGap, visitTriangles } from '../geometry/distance';
import { clearanceOver, Face, faceTowards, squareTo, vertexOf } from '../geometry/faces';
import { ContactPoint, step, type StepBody } from './contact-point';

/** The most points that a pair keeps. */
const MAX_POINTS = 16;
/** In tolerances. Resting above the tolerance, a corner does not catch on a seam. */
const SKIN = { smooth: 0.5, seamed: 5 };
/** Normals that agree to this cosine belong to the same contact. */
const SAME_SIDE = 0.99;
/** A sphere is ground to what is smaller by this factor: if it is immovable, and if not. */
const GROUND_RATIO = { immovable: 2, dynamic: 8 };

/** A dynamic body is a deck to what is smaller by this factor. */
const DECK_RATIO = 4;

const spares: ContactPoint[] = [];

/** A list of points that makes no garbage. */
export class Points {
  readonly items: ContactPoint[] = [];
  count = 0;

  add(point: ContactPoint): void {
    this.items[this.count++] = point;
  }

  /** The last takes its place. */
  take(index: number): ContactPoint {
    const point = this.items[index];
    this.items[index] = this.items[--this.count];
    return point;
  }

  clear(): void {
    while (this.count > 0) spares.push(this.items[--this.count]);
  }
}

const found = new Points();
const poseA = createPose();
const poseB = createPose();
const posedA = new PosedShape();
const posedB = new PosedShape();
const triangle = new PosedShape();
const gap = new Gap();
const faceA = new Face();
const faceB = new Face();
const onA = vec3.create();
const onB = vec3.create();
const along = vec3.create();
const spare = vec3.create();

/** One pair's contact patch, as a few points. It is kept from step to step, for its forces. */
export class Patch {
  pair!: Pair;
  a!: StepBody;
  b!: StepBody;
  readonly points = new Points();
  /** The gap that the two rest at. */
  skin = NaN;
  /** True if it bore a load in the last step. */
  wasLoaded = false;
  /** The step that it was last used in, and the sum of its bodies' revisions then. */
  usedAt = 0;
  revision = 0;

  /** Points with a wider gap than this are left out. Set it before `update`. */
  margin = NaN;

  /** True while the shape that is measured from belongs to `b`. */
  private isFlipped = false;

  update(): void {
    const { pair } = this;
    this.skin = pair.tolerance * (hasSeams(pair) ? SKIN.seamed : SKIN.smooth);
    this.findPoints();
    this.inherit();
    this.keepBest();
    for (let index = 0; index < this.points.count; index++)
      this.findDrift(this.points.items[index]);
  }

  /**
   * For a pair whose time of impact says that it does not meet in this step. A point that would
   * close as they now move is then one that passes by, such as a corner that is just missed.
   */
  dropPassing(): void {
    const { points } = this;
    for (let index = points.count - 1; index >= 0; index--) {
      const point = points.items[index];
      point.linearize(point.a.start, point.b.start);
      point.measureSpeeds(point.a.start, point.b.start);
      const endGap = point.gap + point.bias[0] * step.seconds;
      if (endGap < Math.min(point.gap, 0) - this.pair.tolerance) spares.push(points.take(index));
    }
  }

  private findDrift({ drift, point, isFlipped }: ContactPoint): void {
    const { a, b } = this.pair;
    vec3.zero(drift);
    a.addDrift(drift, this.a.start, point, isFlipped ? 1 : -1);
    b.addDrift(drift, this.b.start, point, isFlipped ? -1 : 1);
  }

  private findPoints(): void {
    const { pair } = this;
    const placeOfA = pair.a.poseIn(this.a.start, poseA, step.time);
    const placeOfB = pair.b.poseIn(this.b.start, poseB, step.time);
    const shapesOfA = pair.shapesOf(pair.a);
    const shapesOfB = pair.shapesOf(pair.b);
    for (let i = 0; i < shapesOfA.length; i++) {
      posedA.place(shapesOfA[i], placeOfA, pair.scaleOf(pair.a));
      for (let j = 0; j < shapesOfB.length; j++) {
        posedB.place(shapesOfB[j], placeOfB, pair.scaleOf(pair.b));
        const order = rankOf(posedA) - rankOf(posedB);
        this.isFlipped = order > 0 || (order === 0 && posedB.size > posedA.size);
        if (this.isFlipped) this.addShapes(posedB, posedA);
        else this.addShapes(posedA, posedB);
      }
    }
  }

  /** The first is a plane, or else a mesh, or else the larger. */
  private addShapes(base: PosedShape, other: PosedShape): void {
    gap.limit = this.margin;
    if (base.shape.kind === 'triangles') {
      gap.limit = Math.min(this.margin, this.pair.size);
      triangle.shape = base.shape;
      triangle.scale = base.scale;
      vec3.copy(triangle.position, base.position);
      quat.copy(triangle.rotation, base.rotation);
      visitTriangles(gap, base, other, (convex) => {
        triangle.convex = convex;
        this.addConvex(triangle, other);
      });
    } else if (measureGap(gap, base, other).distance < this.margin) {
      this.addConvex(base, other);
    }
  }

  /** `gap` leads from the first to the second. */
  private addConvex(base: PosedShape, other: PosedShape): void {
    faceTowards(faceA, base, gap.normal);
    faceTowards(faceB, other, vec3.negate(spare, gap.normal));
    if (gap.distance < -other.size) {
      // Deep inside, only the way out is known.
      vec3.scaleAndAdd(onA, other.position, gap.normal, -gap.distance);
      this.add(false, true, onA, 0, other.position, 0, gap.normal);
    } else if (this.isGround(base, other)) {
      for (let index = 0; index < other.convex.points.length / 3; index++)
        this.addToCore(false, base, vertexOf(onB, other, index), other);
      flatten(faceA, Math.sqrt((base.size * this.pair.partingGap) / 2));
      this.addClipped(false, faceA, faceB, other);
    } else if (faceA.isFlat || faceB.isFlat) {
      this.addFlat(base, other);
    } else {
      this.addRound(base, other);
    }
  }

  /**
   * A face on a large sphere touches at one point, about which it would rock too fast for steps.
   * Real bodies give a little, so the sphere counts as flat as far as it is within the slop.
   */
  private isGround(base: PosedShape, other: PosedShape): boolean {
    if (base.shape.kind !== 'sphere' || other.shape.kind === 'sphere') return false;
    const { column } = this.isFlipped ? this.b : this.a;
    return base.size > other.size * (column < 0 ? GROUND_RATIO.immovable : GROUND_RATIO.dynamic);
  }

  private addFlat(base: PosedShape, other: PosedShape): void {
    const overA = faceA.isFlat ? clearanceOver(faceA, other) : -Infinity;
    const canTurn = faceB.isFlat && base.shape.kind !== 'plane';
    const overB = canTurn ? clearanceOver(faceB, base) : -Infinity;
    const slop = this.pair.tolerance / 100;
    const isTurned = overB > overA + slop;
    const reference = isTurned ? faceB : faceA;
    const incident = isTurned ? base : other;

    const first = found.count;
    const least = this.addClipped(isTurned, reference, isTurned ? faceA : faceB, incident);
    if (least <= gap.distance + slop || (found.count === first && this.skims(base, other))) return;

    // Their nearest points are on edges, and belong to the one that is flat.
    const isOnB = !faceA.isFlat;
    if (isOnB) gap.reverse();
    const rounded = isOnB ? base : other;
    const radius = rounded.convex.radius * rounded.scale;
    vec3.scaleAndAdd(onB, gap.point, gap.normal, gap.distance + radius);
    this.add(isOnB, true, gap.point, 0, onB, radius, gap.normal);
  }

  /** True if it rests level with a face that lies ahead. That face's edge must not trip it. */
  private skims(base: PosedShape, other: PosedShape): boolean {
    if (!faceA.isFlat || gap.distance <= 1.001 * this.skin) return false;
    faceTowards(faceA, base, gap.normal);
    if (base.shape.kind !== 'triangles') {
      // The face that looks at it is the side of a step. Its height above that leads to the top.
      vec3.scaleAndAdd(along, gap.normal, faceA.normal, -vec3.dot(gap.normal, faceA.normal));
      if (this.isLevelWith(faceA, other)) return true;
      faceTowards(faceA, base, vec3.normalize(along, along));
    }
    return this.isLevelWith(faceA, other);
  }

  private isLevelWith(face: Face, other: PosedShape): boolean {
    return Math.abs(clearanceOver(face, other) - this.skin) <= this.skin / 2;
  }

  /** Adds what lies over the reference face, and gives the least gap of that. */
  private addClipped(isTurned: boolean, reference: Face, face: Face, incident: PosedShape): number {
    const { convex, scale } = incident;
    const radius = convex.radius * scale;
    const isWhole = face.count === convex.points.length / 3;
    face.clipTo(reference);
    // Its other vertices may come down within the step.
    for (let index = 0; !isWhole && index < convex.points.length / 3; index++) {
      const isNear = reference.heightOf(vertexOf(onB, incident, index)) < this.margin;
      if (isNear && reference.covers(onB)) vec3.copy(face.addCorner(), onB);
    }

    let least = Infinity;
    for (let index = 0; index < face.count; index++) {
      const corner = face.corners[index];
      const height = reference.heightOf(corner);
      // What is further under than the shapes overlap has passed by on the outside.
      if (height - radius < Math.min(gap.distance, 1.5 * gap.distance) - this.pair.tolerance)
        continue;
      least = Math.min(least, height - radius);
      vec3.scaleAndAdd(onA, corner, reference.normal, -height);
      this.add(isTurned, true, onA, 0, corner, radius, reference.normal);
    }
    return least;
  }

  /** Spheres and capsules: the nearest points, and each end of one against the other. */
  private addRound(base: PosedShape, other: PosedShape): void {
    if (faceA.count === 2 && faceB.count === 2) {
      const radius = other.convex.radius * other.scale;
      vec3.scaleAndAdd(onB, gap.point, gap.normal, gap.distance + radius);
      this.addToCore(false, base, onB, other);
    }
    for (let end = 0; end < 2; end++) {
      if (end < faceB.count && faceB.count <= faceA.count)
        this.addToCore(false, base, faceB.corners[end], other);
      if (end < faceA.count && faceB.count === 2)
        this.addToCore(true, other, faceA.corners[end], base);
    }
  }

  /** A point of one shape against the centre of a sphere or the axis of a capsule. */
  private addToCore(
    isTurned: boolean,
    round: PosedShape,
    point: ReadonlyVec3,
    { convex, scale }: PosedShape,
  ): void {
    vertexOf(onA, round, 0);
    vec3.zero(along);
    if (round.shape.kind === 'capsule') {
      vec3.subtract(along, vertexOf(along, round, 1), onA);
      const share = vec3.dot(vec3.subtract(spare, point, onA), along) / vec3.squaredLength(along);
      vec3.scaleAndAdd(onA, onA, along, clamp(share || 0, 0, 1));
      if (share > 0 && share < 1) vec3.normalize(along, along);
      else vec3.zero(along);
    }
    const radius = round.convex.radius * round.scale;
    this.add(isTurned, false, onA, radius, point, convex.radius * scale, along);
  }

  private add(
    isTurned: boolean,
    isOnPlane: boolean,
    coreA: ReadonlyVec3,
    radiusA: number,
    coreB: ReadonlyVec3,
    radiusB: number,
    direction: ReadonlyVec3,
  ): void {
    const point = spares.pop() ?? new ContactPoint();
    point.isFlipped = isTurned !== this.isFlipped;
    point.isOnPlane = isOnPlane;
    point.radiusA = radiusA;
    point.radiusB = radiusB;
    this.attach(point);
    point.anchor(coreA, coreB, direction);
    if (point.gap < this.margin) found.add(point);
    else spares.push(point);
  }

  private attach(point: ContactPoint): void {
    point.a = point.isFlipped ? this.b : this.a;
    point.b = point.isFlipped ? this.a : this.b;
  }

  /**
   * Hands each old point's force to the new one nearest to it. One that bears a load and has no
   * heir stays, as when a body lies across two faces and the other is now the nearer.
   */
  private inherit(): void {
    const { points, pair } = this;
    const reach = pair.partingGap * pair.partingGap;
    const fresh = found.count;
    this.wasLoaded = false;
    while (points.count > 0) {
      const old = points.take(0);
      if (vec3.exactEquals(old.force, ZERO)) {
        spares.push(old);
        continue;
      }
      this.wasLoaded = true;
      this.attach(old);
      old.place(old.a.start, old.b.start);
      let heir: ContactPoint | undefined;
      let least = Infinity;
      for (let index = 0; index < fresh; index++) {
        const distance = vec3.squaredDistance(found.items[index].point, old.point);
        if (distance >= least || !isSameSide(found.items[index], old)) continue;
        heir = found.items[index];
        least = distance;
      }

      const isHeld = old.isOnPlane && old.slid < reach / 16 && old.gap < pair.partingGap;
      // Its anchors do not follow a moving part.
      if (least > reach && isHeld && !pair.hasMovingPart) {
        // Its anchor on A stays, so that it goes once it has slid far enough.
        found.add(old);
        continue;
      }
      const sign = heir?.isFlipped === old.isFlipped ? 1 : -1;
      if (heir) vec3.scaleAndAdd(heir.force, heir.force, old.force, sign);
      spares.push(old);
    }
  }

  /** Takes the nearest point, and then those that are near and far from all that are taken. */
  private keepBest(): void {
    const { points, pair } = this;
    if (found.count === 0) return;
    let nearest = 0;
    for (let index = 1; index < found.count; index++) {
      if (found.items[index].gap < found.items[nearest].gap) nearest = index;
    }
    const leastGap = found.items[nearest].gap;
    for (let index = 0; index < found.count; index++) found.items[index].apart = Infinity;

    for (let best = nearest; best >= 0 && points.count < MAX_POINTS;) {
      const taken = found.take(best);
      points.add(taken);
      best = -1;
      let most = 0;
      for (let index = 0; index < found.count; index++) {
        const each = found.items[index];
        const distance = isSameSide(each, taken)
          ? vec3.distance(each.point, taken.point)
          : pair.size;
        if (distance < pair.partingGap / 2) {
          const sign = each.isFlipped === taken.isFlipped ? 1 : -1;
          vec3.scaleAndAdd(taken.force, taken.force, each.force, sign);
          spares.push(found.take(index--));
          continue;
        }
        each.apart = Math.min(each.apart, distance);
        const worth = each.apart / (each.gap - leastGap + pair.partingGap);
        if (worth <= most) continue;
        most = worth;
        best = index;
      }
    }
    found.clear();
  }
}

function rankOf({ shape }: PosedShape): number {
  return shape.kind === 'plane' ? 0 : shape.kind === 'triangles' ? 1 : 2;
}

/** True if the larger body may be a floor of several pieces, or one of several that make a floor. */
function hasSeams({ a, b, size }: Pair): boolean {
  const { model, offset, solverBody, boundingRadius } = a.boundingRadius > b.boundingRadius ? a : b;
  const isPieced = model.shapes.length > 1 || offset !== undefined;
  if (solverBody.isDynamic) return isPieced && boundingRadius > DECK_RATIO * size;
  return model.shapes.length > 1 || !['sphere', 'plane'].includes(model.shapes[0].kind);
}

function isSameSide(one: ContactPoint, other: ContactPoint): boolean {
  const along = vec3.dot(one.normal, other.normal);
  return (one.isFlipped === other.isFlipped ? along : -along) > SAME_SIDE;
}

/** Makes a face the square that touches a sphere at `gap`, and reaches this far each way. */
function flatten(face: Face, reach: number): void {
  vec3.copy(face.normal, gap.normal);
  squareTo(along, gap.normal);
  face.count = 0;
  for (let corner = 0; corner < 4; corner++) {
    vec3.scaleAndAdd(face.addCorner(), gap.point, along, reach);
    vec3.cross(along, gap.normal, along);
  }
}
