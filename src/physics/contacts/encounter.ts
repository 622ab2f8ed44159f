import type { Shape } from '../../components/shapes/shape';
import { TICK_SECONDS } from '../../ecs';
import { createPose } from '../../math/pose';
import { NO_ROTATION, vec3, ZERO } from '../../math/vector';
import { Proximity, Solid } from '../geometry/solid';
import { Gap, measureSolids } from '../geometry/solid-distance';
import { State } from './mover';
import type { Pair } from './pair';

/** Where no step is sure to be safe, one may go this share of the safe depth, and then go back. */
const STRIDE = 0.1;

const BOUNDS: readonly Shape[] = [
  { kind: 'sphere', radius: 1, position: ZERO, rotation: NO_ROTATION },
];

const poseA = createPose();
const poseB = createPose();
const solidA = new Solid();
const solidB = new Solid();
const gap = new Gap();
const velocity = vec3.create();
const acceleration = vec3.create();
const slip = vec3.create();
const spare = vec3.create();

/** How a pair stands at one instant, and how soon that can change. */
export class Encounter {
  pair!: Pair;
  /** Within the tick. */
  time = NaN;
  readonly a = new State();
  readonly b = new State();
  /** The least distance between their shapes. */
  distance = Infinity;
  /** True if they touch and are not on their way apart. */
  isHit = false;
  /** Where they hit, or else where they are nearest. The normal leads from `a` to `b`. */
  readonly contact = new Proximity();
  /** True if a sphere makes that contact, so that it is a single point. */
  isPointlike = false;
  /** How many pairs of their shapes touch. */
  touchCount = 0;
  /** The speed at which the gap at `contact` shrinks. */
  closing = NaN;
  /** What their forces add to that speed in a tick. */
  pressing = NaN;
  /** Seconds that can pass before they need to be measured again. */
  step = NaN;
  /** True if they cannot touch during the rest of the tick. */
  isClear = false;

  private tolerance = NaN;

  measure(pair: Pair, time: number): this {
    this.setTime(pair, time);
    return this.measureShapes();
  }

  /** Sets `a` and `b` to how the pair will stand at a time within the tick. */
  setTime(pair: Pair, time: number): void {
    this.pair = pair;
    this.time = time;
    pair.a.mover.stateAt(this.a, time);
    pair.b.mover.stateAt(this.b, time);
  }

  /** Works out the rest from `a` and `b`, and tells `onTouch` of each pair of shapes that touch. */
  measureShapes(onTouch?: (gap: Proximity) => void): this {
    const { pair } = this;
    const { a, b } = pair;
    vec3.subtract(velocity, this.a.velocity, this.b.velocity);
    vec3.subtract(acceleration, a.mover.acceleration(acceleration), b.mover.acceleration(spare));
    this.tolerance = pair.tolerance;
    this.distance = this.step = Infinity;
    this.touchCount = 0;
    this.isHit = false;
    this.isClear = true;

    const isSimple = pair.kind === 'simple';
    const placeOfA = a.poseIn(this.a, poseA);
    const placeOfB = b.poseIn(this.b, poseB);
    for (const shapeOfA of isSimple ? BOUNDS : a.model.shapes) {
      solidA.place(shapeOfA, placeOfA, isSimple ? a.scale * a.model.radius : a.scale);
      for (const shapeOfB of isSimple ? BOUNDS : b.model.shapes) {
        solidB.place(shapeOfB, placeOfB, isSimple ? b.scale * b.model.radius : b.scale);
        this.measureSolids();
        if (gap.distance > this.tolerance) continue;
        this.touchCount++;
        onTouch?.(gap);
      }
    }
    return this;
  }

  private measureSolids(): void {
    const { pair } = this;
    const remaining = TICK_SECONDS - this.time;
    const speed = vec3.length(velocity);
    const wander =
      vec3.length(acceleration) * remaining +
      swingSpeed(this.a, solidA, solidB, speed) +
      swingSpeed(this.b, solidB, solidA, speed);

    // A mesh is searched only nearby, since every triangle within the limit is tested.
    const isConvex = solidA.shape.kind !== 'triangles' && solidB.shape.kind !== 'triangles';
    const travel = (speed + wander) * remaining;
    gap.limit = (isConvex ? travel : Math.min(travel, pair.size)) + 2 * pair.partingGap;
    measureSolids(gap, solidA, solidB);

    // Between convex shapes, only motion along the normal can close the gap.
    const fastest = wander + (isConvex ? Math.max(0, vec3.dot(velocity, gap.normal)) : speed);
    const closing = this.closingSpeed();
    this.takeContact(closing);
    if (Math.max(gap.distance - this.tolerance, 0) >= fastest * remaining) return;

    // Steps aim just short of touching, where the normal is still clear.
    const room = Math.max(gap.distance - this.tolerance / 2, 0);
    const stride = Math.max(STRIDE * pair.safeDepth, this.tolerance) / fastest;
    const expected = closing > 0 ? room / closing : Infinity;
    const safe = room / fastest;
    this.step = Math.min(this.step, Math.max(safe, Math.min(stride, expected)));
    this.isClear = false;
  }

  private closingSpeed(): number {
    if (this.pair.kind === 'simple') return vec3.dot(velocity, gap.normal);
    vec3.subtract(slip, this.a.velocityAt(slip, gap.point), this.b.velocityAt(spare, gap.point));
    return vec3.dot(slip, gap.normal);
  }

  private takeContact(closing: number): void {
    const { kind } = this.pair;
    const pressing = kind === 'physical' ? vec3.dot(acceleration, gap.normal) * TICK_SECONDS : 0;
    const isHit =
      gap.distance <= this.tolerance &&
      (closing + Math.max(0, pressing) > 0 ||
        kind === 'sensor' ||
        kind === 'explode' ||
        (kind === 'physical' && gap.distance < -this.pair.partingGap));

    const isBetter = isHit
      ? !this.isHit || closing > this.closing
      : !this.isHit && gap.distance < this.distance;
    this.distance = Math.min(this.distance, gap.distance);
    if (!isBetter) return;
    this.isHit = isHit;
    this.closing = closing;
    this.pressing = pressing;
    this.contact.copy(gap);
    this.isPointlike = solidA.shape.kind === 'sphere' || solidB.shape.kind === 'sphere';
  }
}

/** The most speed that spin gives to a solid's surface, where the other solid can come within a tick. */
function swingSpeed(state: State, solid: Solid, other: Solid, speed: number): number {
  const spin = vec3.length(state.spin);
  if (spin === 0) return 0;

  const own = solid.shape.kind === 'sphere' ? 0 : solid.size;
  const others = other.size + speed * TICK_SECONDS;
  const toOwn = vec3.distance(state.center, solid.position) + own;
  return spin * Math.min(toOwn, vec3.distance(state.center, other.position) + others);
}
