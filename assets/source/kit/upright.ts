/** Solids for what stands on the ground, whose axis is Y where a ship's is X. */
import { rotate, rotationBetween } from '../../../src/math/rotation';
import { NOSE, quat, vec3 } from '../../../src/math/vector';
import { smooth } from './details';
import type { Finish } from './finishes';
import { mapCorners, moved, repeat, turned } from './shape';
import type { Point, Shape } from './shape';
import { circle, lathe, loft } from './solids';
import type { ProfilePoint } from './solids';

/** Stands a solid that lies along X on its end. */
export function upright(shape: Shape): Shape {
  return turned([0, 0, 90], shape);
}

/** Spins an outline of heights and radii about Y. With 4 or 8 sides, a face looks along +X. */
export function column(sides: number, profile: readonly ProfilePoint[]): Shape {
  return turned([0, 180 / sides, 0], upright(lathe(sides, profile)));
}

/** Copies spaced evenly round the Y axis, the first turned by `startAngle` degrees. */
export function ringOf(count: number, shape: Shape, startAngle = 0): Shape {
  return repeat(count, (index) => turned([0, startAngle + (360 * index) / count, 0], shape));
}

/** A round tube between two points. */
export function strut(from: Point, to: Point, radius: number, finish: Finish): Shape {
  const way = vec3.subtract(vec3.create(), to, from);
  const tube = loft([circle(0, radius, 6), circle(vec3.length(way), radius, 6)], finish);
  const turn = rotationBetween(quat.create(), NOSE, vec3.normalize(way, way));
  const aimed = mapCorners(tube, ({ position, normal }) => ({
    position: rotate(vec3.create(), position, turn),
    normal: rotate(vec3.create(), normal, turn),
  }));
  return moved(from, aimed);
}

/** An upright tank with round ends and a band round its middle. `length` is between the ends' centres. */
export function tank(radius: number, length: number, finish: Finish, band: Finish): Shape {
  const cap: [number, number][] = [
    [1, 0],
    [0.87, 0.5],
    [0.5, 0.87],
    [0, 1],
  ];
  const end = (sign: number): ProfilePoint[] =>
    cap.map(([height, share]) => [sign * (length / 2 + height * radius), share * radius, finish]);
  const middle: ProfilePoint[] = [
    [-0.2 * length, radius, band],
    [0.2 * length, radius, finish],
  ];
  return smooth(column(12, [...end(-1), ...middle, ...end(1).reverse()]));
}

/** A shallow dish that looks up, with its feed. */
export function dish(radius: number, finish: Finish, feed: Finish): Shape {
  const bowl = column(12, [
    [-0.08 * radius, 0, finish],
    [0, 0.55 * radius, finish],
    [0.26 * radius, radius, finish],
    [0.3 * radius, radius, finish],
    [0.08 * radius, 0.55 * radius, finish],
    [0, 0, finish],
  ]);
  return [...smooth(bowl), ...strut([0, 0, 0], [0, 0.7 * radius, 0], 0.05 * radius, feed)];
}
