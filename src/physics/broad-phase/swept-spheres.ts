/** Spheres that hold bodies throughout one tick. */
import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import {
  AGE_ZERO,
  buildBvh,
  Bvh,
  finish,
  GROWTH,
  RADIUS,
  refitAll,
  ROW,
  VELOCITY,
} from '../geometry/bvh';
import type { Aged, Trace } from '../geometry/bvh';
import { IdList } from '../id-list';
import type { Motion } from '../integration/motion';

/** How far a body may be nudged within a tick before its neighbours must be looked up again. */
export function marginOf(boundingRadius: number): number {
  return Math.min(boundingRadius / 16, 0.25);
}

/**
 * Writes the body's sphere to a row, with age 0 standing for the body's present state. It is round
 * the centre of mass, and so lies within any prediction that the body keeps to.
 */
export function writeSweptSphere(
  out: Float64Array,
  row: number,
  bodies: Bodies,
  body: Entity,
): void {
  const { position, velocity, scale } = bodies.motion;
  const arm = bodies.inertiaOf(body).armOf(bodies.motion, body);
  for (let axis = 0; axis < 3; axis++) {
    const i = 3 * body + axis;
    out[ROW * row + axis] = position[i] + arm[axis];
    out[ROW * row + VELOCITY + axis] = velocity[i];
  }

  const boundingRadius = bodies.boundingRadii[bodies.model[body]] * scale[body];
  out[ROW * row + RADIUS] = boundingRadius + marginOf(boundingRadius);
  out[ROW * row + GROWTH] = mostAcceleration(bodies.motion, body) * TICK_SECONDS;
}

/** A bound on what its force and drag give to a body. */
export function mostAcceleration(motion: Motion, body: Entity): number {
  const { velocity, force, mass, drag, type } = motion;
  if (type[body] !== DYNAMIC) return 0;
  const at = 3 * body;
  const push = Math.abs(force[at]) + Math.abs(force[at + 1]) + Math.abs(force[at + 2]);
  const speed = Math.abs(velocity[at]) + Math.abs(velocity[at + 1]) + Math.abs(velocity[at + 2]);
  return push / mass[body] + drag[body] * speed;
}

/** The speed, for each metre from the origin, that rounding positions can amount to. */
export const ROUNDING = (4 * Number.EPSILON) / TICK_SECONDS;

/**
 * A bound on the speed at which a body strays from its swept sphere while it has slack. That counts
 * twice: as a change of velocity, and for what its force adds to a later swept sphere.
 */
export function mostStraying({ motion: { position }, slack }: Bodies, body: Entity): number {
  const at = 3 * body;
  const far = Math.abs(position[at]) + Math.abs(position[at + 1]) + Math.abs(position[at + 2]);
  return 2 * slack.left[body] + ROUNDING * far;
}

/** The share of its margin that a sphere gives up in `touchesSwept`. */
const LEEWAY = 0.01;

/**
 * The last word on whether a trace meets a body's swept sphere. It is a little stricter than a BVH,
 * so that rounding cannot make the answer depend on which of those found the body.
 */
export function touchesSwept(trace: Trace, spheres: Float64Array, row: number): boolean {
  const { radius } = trace;
  trace.radius -= LEEWAY * marginOf(spheres[ROW * row + RADIUS]);
  const touches = trace.touches(spheres, row, AGE_ZERO);
  trace.radius = radius;
  return touches;
}

/** The whole ticks until two spheres touch, up to `most`. It is 0 if they may do so already. */
export function ticksApart(
  spheres: Float64Array,
  one: number,
  other: number,
  { age }: Aged,
  most: number,
): number {
  const a = ROW * one;
  const b = ROW * other;
  const growth = spheres[a + GROWTH] + spheres[b + GROWTH];
  const radii = spheres[a + RADIUS] + spheres[b + RADIUS] + growth * (age + TICK_SECONDS);

  // They touch when |offset + speed·t| = radii + growth·t, or square·t² − 2·closing·t + gap = 0.
  let square = -growth * growth;
  let closing = radii * growth;
  let gap = -radii * radii;
  for (let axis = 0; axis < 3; axis++) {
    const speed = spheres[b + VELOCITY + axis] - spheres[a + VELOCITY + axis];
    const offset = spheres[b + axis] - spheres[a + axis] + speed * age;
    square += speed * speed;
    closing -= offset * speed;
    gap += offset * offset;
  }
  if (!(gap > 0)) return 0;
  // With no root it is NaN, and with none ahead not above 0.
  const rate = closing + Math.sqrt(closing * closing - square * gap);
  return rate > 0 ? Math.min(Math.floor(gap / rate / TICK_SECONDS), most) | 0 : most;
}

/** Building a BVH costs about as much as this many traces that test every sphere. */
const MAX_SCANS = 12;

/** Some bodies that have no prediction, as spheres that hold them for one tick. */
export class SweptSpheres {
  readonly ids = new IdList();
  /** One sphere that holds all of theirs. */
  readonly bounds = new Float64Array(ROW);

  private readonly lazyBvh = new Bvh();
  private isBuilt = false;
  /** The traces that have been tested against every sphere, since they were read. */
  private scans = 0;
  /** By id. It is wrong for a body that is not among `ids`. */
  private rowOf = new Int32Array(0);

  /** A row is an index into `ids`. It is built only if something asks for it. */
  get bvh(): Bvh {
    if (!this.isBuilt) finish(buildBvh(this.lazyBvh, TICK_SECONDS));
    this.isBuilt = true;
    return this.lazyBvh;
  }

  /** Takes the spheres from the columns, which are at the start of the tick or else at its end. */
  read(bodies: Bodies, isAtEnd: boolean): void {
    const { length } = this.ids;
    // In one tick the bodies move too little to be worth sorting again.
    const keepsNodes = isAtEnd && this.isBuilt && length === this.lazyBvh.rows.length;
    if (!keepsNodes) this.lazyBvh.reset(length);
    const room = bodies.motion.mass.length;
    if (this.rowOf.length < room) this.rowOf = new Int32Array(room);
    this.readRows(bodies, isAtEnd);
    enclose(this.bounds, this.lazyBvh.spheres, length);
    if (keepsNodes) refitAll(this.lazyBvh);
    this.isBuilt = keepsNodes;
    this.scans = 0;
  }

  /** Once read at the end of a tick: true if the body is here, and still in its sphere at its speed. */
  holds(bodies: Bodies, body: Entity): boolean {
    const row = this.rowOf[body];
    if (!(row < this.ids.length) || this.ids.items[row] !== body) return false;

    const { spheres } = this.lazyBvh;
    const { position, velocity, scale } = bodies.motion;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const speed = spheres[ROW * row + VELOCITY + axis];
      if (speed !== velocity[3 * body + axis]) return false;
      const offset = spheres[ROW * row + axis] + speed * TICK_SECONDS - position[3 * body + axis];
      squared += offset * offset;
    }
    const radius = bodies.modelOf(body).radius * scale[body];
    return Math.sqrt(squared) + radius <= spheres[ROW * row + RADIUS];
  }

  /** Adds to `out` the bodies whose spheres the trace touches. */
  findAlong(trace: Trace, out: IdList): void {
    // One body's NaN must not hide the others.
    const isBounded = this.bounds[RADIUS] + this.bounds[GROWTH] < Infinity;
    if (isBounded && !trace.touches(this.bounds, 0, AGE_ZERO)) return;

    if (!this.isBuilt && this.scans++ < MAX_SCANS) return this.scan(trace, out);

    const first = out.length;
    this.bvh.findAlong(trace, out);
    for (let i = first; i < out.length; i++) out.items[i] = this.ids.items[out.items[i]];
  }

  private scan(trace: Trace, out: IdList): void {
    const { items } = this.ids;
    const { spheres, rows } = this.lazyBvh;
    for (let row = 0; row < rows.length; row++) {
      if (trace.touches(spheres, row, AGE_ZERO)) out.push(items[row]);
    }
  }

  private readRows(bodies: Bodies, isAtEnd: boolean): void {
    const { items, length } = this.ids;
    const { spheres, rows } = this.lazyBvh;
    for (let row = 0; row < length; row++) {
      writeSweptSphere(spheres, row, bodies, items[row]);
      if (rows.length === row) rows.push(row);
      this.rowOf[items[row]] = row;
      if (!isAtEnd) continue;
      for (let i = ROW * row; i < ROW * row + 3; i++)
        spheres[i] -= spheres[i + VELOCITY] * TICK_SECONDS;
    }
  }
}

/** Writes one sphere that holds the first `count` of some others, at every age from 0 on. */
function enclose(out: Float64Array, spheres: Float64Array, count: number): void {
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
