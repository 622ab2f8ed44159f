/** The shapes that a `<Scatter>` can fill, in its own axes. */
import type { Random } from '../../math/random';
import { cbrt, cos, sin } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { ScatterNode } from '../elements/scatter';

type Sizes = ScatterNode['values'];

interface Region {
  /** From its centre to its furthest point. */
  reach(sizes: Sizes): number;
  /** With `margin` added on every side. */
  volume(sizes: Sizes, margin: number): number;
  /** Any point is as likely as any other. */
  sample(out: vec3, sizes: Sizes, random: Random): vec3;
}

const square = (value: number): number => value * value;
const cube = (value: number): number => value * value * value;

export const REGIONS: Record<Sizes['shape'], Region> = {
  sphere: {
    reach: ({ radius }) => radius,
    volume: ({ radius, innerRadius }, margin) =>
      (4 / 3) * Math.PI * (cube(radius + margin) - cube(Math.max(0, innerRadius - margin))),
    sample(out, { radius, innerRadius }, random) {
      const distance = cbrt(random.between(cube(innerRadius), cube(radius)));
      return vec3.scale(out, random.direction(out), distance);
    },
  },
  box: {
    reach: ({ size }) => vec3.length(size) / 2,
    volume: ({ size }, margin) =>
      (size[0] + 2 * margin) * (size[1] + 2 * margin) * (size[2] + 2 * margin),
    sample(out, { size }, random) {
      for (let axis = 0; axis < 3; axis++) out[axis] = size[axis] * random.between(-0.5, 0.5);
      return out;
    },
  },
  ring: {
    reach: ({ radius, thickness }) => vec3.length([radius, thickness / 2, 0]),
    volume({ radius, innerRadius, thickness }, margin) {
      const area = Math.PI * (square(radius + margin) - square(Math.max(0, innerRadius - margin)));
      return area * (thickness + 2 * margin);
    },
    sample(out, { radius, innerRadius, thickness }, random) {
      const distance = Math.sqrt(random.between(square(innerRadius), square(radius)));
      const angle = random.between(0, 2 * Math.PI);
      const height = thickness * random.between(-0.5, 0.5);
      return vec3.set(out, distance * cos(angle), height, distance * sin(angle));
    },
  },
};
