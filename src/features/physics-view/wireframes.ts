/** Simple collision shapes as line segments, in their body's axes at scale 1. */
import { transformPoint } from '../../math/pose';
import { NOSE, RIGHT, UP, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';

export type Segment = readonly [from: ReadonlyVec3, to: ReadonlyVec3];
type Primitive = Exclude<Shape, Triangles>;

const CIRCLE_STEPS = 32;
/** An endless plane is shown as this many squares each way, each this many metres wide. */
const GRID = { squares: 20, metres: 4 };

const wireframes = new WeakMap<Shape, readonly Segment[]>();

export function wireframeOf(shape: Primitive): readonly Segment[] {
  const place = (point: ReadonlyVec3): vec3 => transformPoint(vec3.create(), point, shape);
  if (!wireframes.has(shape)) {
    wireframes.set(
      shape,
      segmentsOf(shape).map(([from, to]) => [place(from), place(to)]),
    );
  }
  return wireframes.get(shape)!;
}

/** Begins towards `across` and bends towards `along`, which are unit vectors at right angles. */
export function arc(
  center: ReadonlyVec3,
  radius: number,
  across: ReadonlyVec3,
  along: ReadonlyVec3,
  turns = 1,
): Segment[] {
  function pointAt(step: number): vec3 {
    const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
    const point = vec3.scaleAndAdd(vec3.create(), center, across, radius * Math.cos(angle));
    return vec3.scaleAndAdd(point, point, along, radius * Math.sin(angle));
  }
  return Array.from({ length: CIRCLE_STEPS * turns }, (_, step) => [
    pointAt(step),
    pointAt(step + 1),
  ]);
}

function segmentsOf(shape: Primitive): Segment[] {
  switch (shape.kind) {
    case 'sphere':
      return [
        arc(ZERO, shape.radius, NOSE, UP),
        arc(ZERO, shape.radius, UP, RIGHT),
        arc(ZERO, shape.radius, RIGHT, NOSE),
      ].flat();
    case 'capsule':
      return capsule(shape.radius, shape.halfHeight);
    case 'box':
      return box(shape.halfSize);
    case 'plane':
      return grid();
  }
}

function capsule(radius: number, halfHeight: number): Segment[] {
  return [1, -1].flatMap((side): Segment[] => {
    const center = [0, side * halfHeight, 0];
    const rim = side * radius;
    return [
      ...arc(center, radius, NOSE, RIGHT),
      ...arc(center, radius, NOSE, [0, side, 0], 0.5),
      ...arc(center, radius, RIGHT, [0, side, 0], 0.5),
      [vec3.fromValues(rim, -halfHeight, 0), vec3.fromValues(rim, halfHeight, 0)],
      [vec3.fromValues(0, -halfHeight, rim), vec3.fromValues(0, halfHeight, rim)],
    ];
  });
}

/** A corner's number has a bit for each axis, and an edge joins two that differ in one bit. */
function box(halfSize: ReadonlyVec3): Segment[] {
  const corner = (bits: number): number[] =>
    Array.from(halfSize, (half, axis) => (bits & (1 << axis) ? half : -half));
  return [0, 3, 5, 6].flatMap((bits) =>
    [1, 2, 4].map((bit): Segment => [corner(bits), corner(bits ^ bit)]),
  );
}

function grid(): Segment[] {
  const half = (GRID.squares * GRID.metres) / 2;
  const offsets = Array.from({ length: GRID.squares + 1 }, (_, line) => line * GRID.metres - half);
  return offsets.flatMap((offset): Segment[] => [
    [vec3.fromValues(offset, 0, -half), vec3.fromValues(offset, 0, half)],
    [vec3.fromValues(-half, 0, offset), vec3.fromValues(half, 0, offset)],
  ]);
}
