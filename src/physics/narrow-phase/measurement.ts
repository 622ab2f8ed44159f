import { TICK_SECONDS } from '../../ecs';
import { createPose } from '../../math/pose';
import { vec3 } from '../../math/vector';
import type { Pair } from '../contact-graph';
import { PosedShape, Proximity } from '../geometry/convex';
import { Gap, isMeasuredFrom, measureGap } from '../geometry/distance';
import { clearShare, Sweep } from '../geometry/mesh-sweep';
import { BodyState } from '../integration/motion';

/** Where no step is sure to be safe, one may go this share of the safe depth, and then go back. */
const STRIDE = 0.1;

const poseA = createPose();
const poseB = createPose();
const posedA = new PosedShape();
const posedB = new PosedShape();
const gap = new Gap();
const sweep = new Sweep();
/** Speeds along the normal of `gap`: of the centres, of the surfaces, and a tick's gain. */
const rates = { approach: NaN, closing: NaN, pressing: NaN };
const velocity = vec3.create();
const acceleration = vec3.create();
const slip = vec3.create();
const spare = vec3.create();

/** How a pair stands at one instant, and how soon that can change. */
export class Measurement {
  pair!: Pair;
  /** Within the tick. */
  time = NaN;
  readonly a = new BodyState();
  readonly b = new BodyState();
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

  /** Of one body's centre against the other's. */
  private speed = NaN;
  /** The most that forces can add to that in the rest of the tick, and then spin too. */
  private drift = NaN;
  private wander = NaN;

  measure(pair: Pair, time: number): this {
    this.setTime(pair, time);
    return this.measureShapes();
  }

  /** Sets `a` and `b` to how the pair will stand at a time within the tick. */
  setTime(pair: Pair, time: number): void {
    this.pair = pair;
    this.time = time;
    pair.a.solverBody.stateAt(this.a, time);
    pair.b.solverBody.stateAt(this.b, time);
  }

  /** Works out the rest from `a` and `b`, and tells `onTouch` of each pair of shapes that touch. */
  measureShapes(onTouch?: (gap: Proximity) => void): this {
    const { pair } = this;
    const { a, b } = pair;
    vec3.subtract(velocity, this.a.velocity, this.b.velocity);
    a.solverBody.acceleration(acceleration);
    vec3.subtract(acceleration, acceleration, b.solverBody.acceleration(spare));
    this.speed = vec3.length(velocity);
    this.drift = vec3.length(acceleration) * (TICK_SECONDS - this.time);
    this.distance = this.step = Infinity;
    this.touchCount = 0;
    this.isHit = false;
    this.isClear = true;

    const placeOfA = a.poseIn(this.a, poseA, this.time);
    const placeOfB = b.poseIn(this.b, poseB, this.time);
    for (const shapeOfA of pair.shapesOf(a)) {
      posedA.place(shapeOfA, placeOfA, pair.scaleOf(a));
      for (const shapeOfB of pair.shapesOf(b)) {
        posedB.place(shapeOfB, placeOfB, pair.scaleOf(b));
        this.measurePosedShapes();
        if (gap.distance > pair.tolerance) continue;
        this.touchCount++;
        onTouch?.(gap);
      }
    }
    return this;
  }

  private measurePosedShapes(): void {
    const { pair } = this;
    const remaining = TICK_SECONDS - this.time;
    const { speed } = this;
    this.wander = this.drift + pair.a.driftSpeed + pair.b.driftSpeed;
    this.addSwing(this.a, posedA, posedB);
    this.addSwing(this.b, posedB, posedA);
    const { wander } = this;

    // A mesh is looked through only nearby, since every triangle within the limit is tested.
    const isConvex = posedA.shape.kind !== 'triangles' && posedB.shape.kind !== 'triangles';
    const travel = (speed + wander) * remaining;
    gap.limit = (isConvex ? travel : Math.min(travel, pair.size)) + 2 * pair.partingGap;
    measureGap(gap, posedA, posedB);
    measureRates(this);
    this.takeContact();

    // Between convex shapes, only motion along the normal can close the gap.
    const fastest = wander + (isConvex ? Math.max(0, rates.approach) : speed);
    if (Math.max(gap.distance - pair.tolerance, 0) >= fastest * remaining) return;

    // Steps aim just short of touching, where the normal is still clear.
    const room = Math.max(gap.distance - pair.tolerance / 2, 0);
    const stride = Math.max(STRIDE * pair.safeDepth, pair.tolerance) / fastest;
    const expected = rates.closing > 0 ? room / rates.closing : Infinity;
    let safe = room / fastest;
    if (!isConvex && travel > pair.size && gap.distance > pair.tolerance) {
      const clear = this.timeClearOfMesh();
      if (clear >= remaining) return;
      safe = Math.max(safe, clear);
    }
    this.step = Math.min(this.step, Math.max(safe, Math.min(stride, expected)));
    this.isClear = false;
  }

  /** For two shapes of which one is a mesh: seconds in which they cannot touch. */
  private timeClearOfMesh(): number {
    const { pair, wander } = this;
    if (!(this.speed > wander)) return 0;

    // Once it may have strayed by its own size, its straight path says nothing more.
    const seconds = Math.min(TICK_SECONDS - this.time, pair.size / wander);
    const isBMesh = isMeasuredFrom(posedB, posedA);
    vec3.scale(sweep.travel, velocity, isBMesh ? seconds : -seconds);
    sweep.wander = wander * seconds;
    sweep.margin = pair.tolerance;
    return (
      seconds * (isBMesh ? clearShare(posedB, posedA, sweep) : clearShare(posedA, posedB, sweep))
    );
  }

  /** Adds the most speed that spin gives to a surface, where the other can come in a tick. */
  private addSwing({ spin, center }: BodyState, posed: PosedShape, other: PosedShape): void {
    let squaredSpin = 0;
    let toOwn = 0;
    let toOther = 0;
    for (let axis = 0; axis < 3; axis++) {
      const own = posed.position[axis] - center[axis];
      const others = other.position[axis] - center[axis];
      squaredSpin += spin[axis] * spin[axis];
      toOwn += own * own;
      toOther += others * others;
    }
    if (squaredSpin === 0) return;

    toOwn = Math.sqrt(toOwn) + (posed.shape.kind === 'sphere' ? 0 : posed.size);
    toOther = Math.sqrt(toOther) + other.size + this.speed * TICK_SECONDS;
    this.wander += Math.sqrt(squaredSpin) * Math.min(toOwn, toOther);
  }

  private takeContact(): void {
    const { closing, pressing } = rates;
    const { pair } = this;
    const { kind } = pair;
    const isHit =
      gap.distance <= pair.tolerance &&
      (closing + Math.max(0, pressing) > 0 ||
        kind === 'sensor' ||
        kind === 'explode' ||
        (kind === 'physical' && gap.distance < -pair.partingGap));

    const isBetter = isHit
      ? !this.isHit || closing > this.closing
      : !this.isHit && gap.distance < this.distance;
    this.distance = Math.min(this.distance, gap.distance);
    if (!isBetter) return;
    this.isHit = isHit;
    this.closing = closing;
    this.pressing = pressing;
    this.contact.copy(gap);
    this.isPointlike = posedA.shape.kind === 'sphere' || posedB.shape.kind === 'sphere';
  }
}

function measureRates({ pair, a, b }: Measurement): void {
  const { point, normal } = gap;
  if (pair.kind === 'simple') vec3.copy(slip, velocity);
  else vec3.subtract(slip, pair.a.velocityIn(slip, a, point), pair.b.velocityIn(spare, b, point));

  rates.approach = rates.closing = rates.pressing = 0;
  for (let axis = 0; axis < 3; axis++) {
    rates.approach += velocity[axis] * normal[axis];
    rates.closing += slip[axis] * normal[axis];
    rates.pressing += acceleration[axis] * normal[axis] * TICK_SECONDS;
  }
  if (pair.kind !== 'physical') rates.pressing = 0;
}
