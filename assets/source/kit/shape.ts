/** A shape is a list of flat, convex faces. The nose is +X, up is +Y, and units are metres. */
import { fromEuler, rotate } from '../../../src/math/rotation';
import { radians } from '../../../src/math/scalar';
import { quat, vec3 } from '../../../src/math/vector';
import type { ReadonlyVec3 } from '../../../src/math/vector';
import type { Finish } from './finishes';

export type Point = ReadonlyVec3;

export interface Corner {
  readonly position: Point;
  readonly normal: Point;
  /** Multiplies the colour of the finish. */
  readonly shade: number;
}

export interface Face {
  /** Counter-clockwise from outside. */
  readonly corners: readonly Corner[];
  readonly finish: Finish;
}

export type Shape = readonly Face[];

/** Points closer than this are one point. */
const WELD_DISTANCE = 1e-6;

/** One face, or none if the points have collapsed to a line, as at the tip of a cone. */
export function polygon(points: readonly Point[], finish: Finish): Shape {
  const distinct = points.filter(
    (point, index) => vec3.distance(point, points.at(index - 1)!) > WELD_DISTANCE,
  );
  if (distinct.length < 3) return [];
  const normal = vec3.normalize(vec3.create(), areaVector(distinct));
  return [{ corners: distinct.map((position) => ({ position, normal, shade: 1 })), finish }];
}

/** Points along the normal, and is twice as long as the area. */
export function areaVector(points: readonly Point[]): vec3 {
  const sum = vec3.create();
  points.forEach((point, index) => {
    vec3.add(sum, sum, vec3.cross(vec3.create(), points.at(index - 1)!, point));
  });
  return sum;
}

export function pointsOf(face: Face): Point[] {
  return face.corners.map((corner) => corner.position);
}

export function mapCorners(shape: Shape, change: (corner: Corner) => Partial<Corner>): Shape {
  return shape.map((face) => ({
    ...face,
    corners: face.corners.map((corner) => ({ ...corner, ...change(corner) })),
  }));
}

export function moved(offset: Point, shape: Shape): Shape {
  return mapCorners(shape, ({ position }) => ({
    position: vec3.add(vec3.create(), position, offset),
  }));
}

/** Turns about X, then Y, then Z, in degrees. */
export function turned(angles: Point, shape: Shape): Shape {
  const rotation = fromEuler(quat.create(), Array.from(angles, radians));
  return mapCorners(shape, ({ position, normal }) => ({
    position: rotate(vec3.create(), position, rotation),
    normal: rotate(vec3.create(), normal, rotation),
  }));
}

/** The left-hand twin of a right-hand part. */
export function mirrored(shape: Shape): Shape {
  const reflect = ([x, y, z]: Point): Point => [x, y, -z];
  return mapCorners(shape, ({ position, normal }) => ({
    position: reflect(position),
    normal: reflect(normal),
  })).map((face) => ({ ...face, corners: face.corners.toReversed() }));
}

export function bothSides(shape: Shape): Shape {
  return [...shape, ...mirrored(shape)];
}

/** Copies spaced evenly round the X axis, the first turned by `startAngle` degrees. */
export function around(count: number, shape: Shape, startAngle = 0): Shape {
  return repeat(count, (index) => turned([startAngle + (360 * index) / count, 0, 0], shape));
}

export function repeat<Item>(count: number, make: (index: number) => readonly Item[]): Item[] {
  return Array.from({ length: count }, (_, index) => make(index)).flat();
}

export function boundsOf(shape: Shape): { min: vec3; max: vec3 } {
  const min = vec3.fromValues(Infinity, Infinity, Infinity);
  const max = vec3.negate(vec3.create(), min);
  for (const point of shape.flatMap(pointsOf)) {
    vec3.min(min, min, point);
    vec3.max(max, max, point);
  }
  return { min, max };
}
