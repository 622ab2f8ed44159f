/**
 * Moving spheres, as rows of a Float64Array: the centre and radius at age 0, then how fast each of
 * those four changes. A growing sphere stands for a body whose path is only roughly known.
 */
export const ROW = 8;
export const RADIUS = 3;
export const VELOCITY = 4;
export const GROWTH = 7;

export interface Clock {
  /** Of some spheres at the start of the tick, in seconds. */
  readonly age: number;
}

export const NEWBORN: Clock = { age: 0 };

/** A ball that goes in a straight line while time passes, or in no time at all, like a ray. */
export class Trace {
  readonly from = new Float64Array(3);
  readonly travel = new Float64Array(3);
  radius = 0;
  /** When it sets out, in seconds from the start of the tick. */
  start = 0;
  seconds = 0;

  /** Follows one sphere of an array from the start of the tick. */
  follow(spheres: Float64Array, row: number, { age }: Clock, seconds: number): this {
    const at = ROW * row;
    for (let axis = 0; axis < 3; axis++) {
      this.from[axis] = spheres[at + axis] + spheres[at + VELOCITY + axis] * age;
      this.travel[axis] = spheres[at + VELOCITY + axis] * seconds;
    }
    this.radius = spheres[at + RADIUS] + spheres[at + GROWTH] * (age + seconds);
    this.start = 0;
    this.seconds = seconds;
    return this;
  }

  touches(spheres: Float64Array, row: number, clock: Clock): boolean {
    const { from, travel, seconds } = this;
    const age = clock.age + this.start;
    const at = ROW * row;
    const vx = spheres[at + VELOCITY];
    const vy = spheres[at + VELOCITY + 1];
    const vz = spheres[at + VELOCITY + 2];

    // The sphere as the ball sees it: at p, and moving by d.
    let px = spheres[at] + vx * age - from[0];
    let py = spheres[at + 1] + vy * age - from[1];
    let pz = spheres[at + 2] + vz * age - from[2];
    const dx = vx * seconds - travel[0];
    const dy = vy * seconds - travel[1];
    const dz = vz * seconds - travel[2];

    const approach = -(px * dx + py * dy + pz * dz);
    if (approach > 0) {
      const nearest = Math.min(1, approach / (dx * dx + dy * dy + dz * dz));
      px += dx * nearest;
      py += dy * nearest;
      pz += dz * nearest;
    }
    const reach = this.radius + spheres[at + RADIUS] + spheres[at + GROWTH] * (age + seconds);
    return px * px + py * py + pz * pz <= reach * reach;
  }
}

/** Writes one sphere that holds the first `count` of some others, at every age from 0 on. */
export function enclose(out: Float64Array, spheres: Float64Array, count: number): void {
  // The centre and radius are worked out in the same way as their rates.
  for (let part = 0; part < ROW; part += VELOCITY) {
    let x = 0;
    let y = 0;
    let z = 0;
    for (let at = part; at < ROW * count; at += ROW) {
      x += spheres[at] / count;
      y += spheres[at + 1] / count;
      z += spheres[at + 2] / count;
    }

    let radius = 0;
    for (let at = part; at < ROW * count; at += ROW) {
      const dx = spheres[at] - x;
      const dy = spheres[at + 1] - y;
      const dz = spheres[at + 2] - z;
      radius = Math.max(radius, Math.sqrt(dx * dx + dy * dy + dz * dz) + spheres[at + RADIUS]);
    }
    out[part] = x;
    out[part + 1] = y;
    out[part + 2] = z;
    out[part + RADIUS] = radius;
  }
}
