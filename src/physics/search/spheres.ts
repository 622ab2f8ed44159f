/**
 * Moving spheres, as rows of a Float64Array: the centre and radius at age 0, then how fast each of
 * those four changes. A growing sphere stands for a body whose path is only roughly known.
 */
export const ROW = 8;
export const RADIUS = 3;
export const VELOCITY = 4;
export const GROWTH = 7;

/** A ball that goes in a straight line while time passes, or in no time at all, like a ray. */
export class Trace {
  readonly from = new Float64Array(3);
  readonly travel = new Float64Array(3);
  radius = 0;
  /** When it sets out, in seconds from the start of the tick. */
  start = 0;
  seconds = 0;

  /** Follows one sphere of an array from age 0. */
  follow(spheres: Float64Array, row: number, start: number, seconds: number): this {
    for (let axis = 0; axis < 3; axis++) {
      this.from[axis] = spheres[ROW * row + axis];
      this.travel[axis] = spheres[ROW * row + VELOCITY + axis] * seconds;
    }
    this.radius = spheres[ROW * row + RADIUS] + spheres[ROW * row + GROWTH] * seconds;
    this.start = start;
    this.seconds = seconds;
    return this;
  }

  /** `clock.age` is the sphere's age at the start of the tick. */
  touches(spheres: Float64Array, row: number, clock: { readonly age: number }): boolean {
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

export const NEWBORN = { age: 0 };
