/** Bodies and their points of contact as the solver follows them through one step. */
import { TICK_SECONDS } from '../../ecs';
import { rotate, unrotate } from '../../math/rotation';
import { mat3, quat, readQuat, readVec3, vec3, writeQuat, writeVec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Pair, SolverBody } from '../contact-graph';
import { squareTo } from '../geometry/faces';
import { pushWithDrag } from '../integration/integrate';
import { BodyState, createSpareMotion } from '../integration/motion';
import { tumble } from '../integration/rotation';
import { Constraint, FREEDOMS } from './constraint';

/** What all of a step's bodies share. Places count from `origin`, so that they keep their digits. */
export const step = { time: NaN, seconds: NaN, origin: vec3.create() };

const turning = createSpareMotion();
const push = { force: vec3.create(), torque: vec3.create() };
const arm = vec3.create();
const spare = vec3.create();

/** A member of the island, or an immovable that one is near. */
export class StepBody {
  solverBody!: SolverBody;
  /** Where its unknowns begin; -1 for an immovable. */
  column = -1;
  mass = NaN;
  readonly moments = new Float64Array(9);
  readonly inverseMoments = new Float64Array(9);
  /** At the start of the step. After `kick`, it has the motion that it would have half way. */
  readonly start = new BodyState();
  readonly end = new BodyState();
  /** The spin that it last drifted with. */
  readonly meanSpin = vec3.create();
  /** What its forces add to its velocity in half of the step. */
  readonly gain = vec3.create();

  private readonly torque = vec3.create();

  read(solverBody: SolverBody, time: number): void {
    const { start } = this;
    this.solverBody = solverBody;
    this.column = -1;
    this.mass = solverBody.mass;
    solverBody.stateAt(start, time);
    vec3.subtract(start.position, start.position, step.origin);
    vec3.add(start.center, start.position, this.armAt(start));

    vec3.zero(this.gain);
    vec3.zero(this.torque);
    if (!solverBody.isFree) return;
    pushWithDrag(push, solverBody.motion, solverBody.row, solverBody.inertia, step.seconds);
    for (let axis = 0; axis < 3; axis++) {
      this.gain[axis] = (push.force[axis] * step.seconds) / (2 * this.mass);
      this.torque[axis] = push.torque[axis];
    }
  }

  /** Takes it to keep its motion, as a neighbour that another solver moves. */
  coast(): void {
    vec3.zero(this.gain);
    vec3.zero(this.torque);
  }

  /** About what its torque adds in half of the step to the speed of a point this far out. */
  spinGain(lever: number): number {
    return (vec3.length(this.torque) * step.seconds) / (2 * this.mass * lever);
  }

  /** Gives the solver body its state at the end of the step. */
  write(): void {
    const { solverBody } = this;
    const end = this.placeEnd();
    writeVec3(
      solverBody.motion.position,
      solverBody.row,
      vec3.add(spare, end.position, step.origin),
    );
    writeQuat(solverBody.motion.rotation, solverBody.row, end.rotation);
    solverBody.setMotion(end.velocity, end.spin);
  }

  /** A drift moves only its centre of mass. This sets the `position` of `end` too. */
  placeEnd(): BodyState {
    const { end } = this;
    vec3.subtract(end.position, end.center, this.armAt(end));
    return end;
  }

  /** Sets `moments` for one of its states. */
  weigh({ rotation }: BodyState): void {
    const { inertia, scale } = this.solverBody;
    for (let row = 0; row < 3; row++) {
      vec3.zero(spare)[row] = this.mass * scale * scale;
      writeVec3(this.moments, row, inertia.times(spare, spare, rotation));
    }
    mat3.invert(this.inverseMoments, this.moments);
  }

  /** Adds half of the step's force and torque to one of its states. */
  kick({ velocity, spin, rotation }: BodyState): void {
    const { inertia, mass, scale, isFree } = this.solverBody;
    if (!isFree) return;
    inertia.inverseTimes(spare, this.torque, rotation);
    for (let axis = 0; axis < 3; axis++) {
      velocity[axis] += this.gain[axis];
      spin[axis] += (spare[axis] * step.seconds) / (2 * mass * scale * scale);
    }
  }

  /** Sets `end` to where it coasts to, if the solver makes these changes at the start. */
  drift(changes: Float64Array): void {
    const { start, end, solverBody } = this;
    vec3.copy(end.velocity, start.velocity);
    vec3.copy(end.spin, start.spin);
    this.takeChanges(changes);
    vec3.copy(this.meanSpin, end.spin);
    for (let axis = 0; axis < 3; axis++)
      end.center[axis] = start.center[axis] + end.velocity[axis] * step.seconds;

    writeQuat(turning.rotation, 0, start.rotation);
    writeVec3(turning.angularVelocity, 0, end.spin);
    const { inertia } = solverBody;
    tumble(turning, 0, solverBody.isFree ? inertia : inertia.steady, step.seconds);
    readQuat(end.rotation, turning.rotation, 0);
    readVec3(end.spin, turning.angularVelocity, 0);
  }

  takeChanges(changes: Float64Array): void {
    const { column, end } = this;
    if (column < 0) return;
    for (let axis = 0; axis < 3; axis++) {
      end.velocity[axis] += changes[column + axis];
      end.spin[axis] += changes[column + 3 + axis];
    }
  }

  /** Applies an impulse at the end, along the half of a Jacobian's row that begins at `from`. */
  push(jacobian: Float64Array, from: number, impulse: number): void {
    if (this.column < 0) return;
    const { end, inverseMoments } = this;
    for (let i = 0; i < 3; i++) {
      end.velocity[i] += (impulse * jacobian[from + i]) / this.mass;
      for (let j = 0; j < 3; j++)
        end.spin[i] += impulse * inverseMoments[3 * i + j] * jacobian[from + 3 + j];
    }
  }

  /** Moves and turns it at the start, with no change to its motion. */
  shift(changes: Float64Array, share: number): void {
    const { column, start } = this;
    for (let axis = 0; axis < 3; axis++) {
      start.center[axis] += share * changes[column + axis];
      turning.rotation[axis] = (share * changes[column + 3 + axis]) / 2;
    }
    turning.rotation[3] = 1;
    quat.multiply(start.rotation, turning.rotation, start.rotation);
    quat.normalize(start.rotation, start.rotation);
    vec3.subtract(start.position, start.center, this.armAt(start));
  }

  /** From its origin to its centre of mass. */
  private armAt({ rotation }: BodyState): vec3 {
    const { inertia, scale } = this.solverBody;
    if (inertia.isCentered) return vec3.zero(arm);
    for (let axis = 0; axis < 3; axis++) arm[axis] = inertia.center[axis] * scale;
    return rotate(arm, arm, rotation);
  }
}

const coreA = vec3.create();
const coreB = vec3.create();
const between = vec3.create();
const slip = vec3.create();

/**
 * A point of body B against a plane, point or line of body A. Each is fixed in its body and may be
 * grown by a radius, so the gap can be found again at any pose without looking at the shapes.
 */
export class ContactPoint extends Constraint {
  a!: StepBody;
  b!: StepBody;
  /** True if `a` is the second body of its pair. */
  isFlipped = false;
  /** From each body's centre of mass, in its own axes. */
  readonly anchorA = vec3.create();
  readonly anchorB = vec3.create();
  radiusA = NaN;
  radiusB = NaN;
  /** In A's axes: the plane's normal, or else the line's direction, which is zero for a point. */
  readonly direction = vec3.create();
  isOnPlane = false;
  /** The least gap that it may end the step with. */
  leastGap = NaN;
  /** The speed at which it is struck in this step, if it is, and the impulse that has stopped that. */
  blow = NaN;
  absorbed = NaN;
  restitution = NaN;
  /** The velocity that moving parts give to B's surface against A's, beyond that of the bodies. */
  readonly drift = vec3.create();
  /** The force on B when it was last solved, which is where the next solve starts. */
  readonly force = vec3.create();

  /** These are as of the last `place`. The normal leads from A to B, and the point is on B. */
  gap = NaN;
  readonly point = vec3.create();
  readonly normal = vec3.create();
  /** The square of how far B's anchor has slid along the plane from A's. */
  slid = NaN;

  /** Its distance from the points that its patch has chosen so far. */
  apart = NaN;

  /** The normal and two tangents, as of the last `linearize`. */
  private readonly axes = [vec3.create(), vec3.create(), vec3.create()];
  /** From A's anchor to B's at the start of the step, in A's axes. */
  private readonly offset = vec3.create();

  /** Fixes it to two points in world axes, at the start of the step. */
  anchor(onA: ReadonlyVec3, onB: ReadonlyVec3, direction: ReadonlyVec3): void {
    const { a, b } = this;
    unrotate(this.anchorA, vec3.subtract(spare, onA, a.start.center), a.start.rotation);
    unrotate(this.anchorB, vec3.subtract(spare, onB, b.start.center), b.start.rotation);
    unrotate(this.direction, direction, a.start.rotation);
    vec3.zero(this.force);
    this.place(a.start, b.start);
  }

  place(a: BodyState, b: BodyState): void {
    const { normal, point } = this;
    vec3.add(coreA, a.center, rotate(coreA, this.anchorA, a.rotation));
    vec3.add(coreB, b.center, rotate(coreB, this.anchorB, b.rotation));
    vec3.subtract(between, coreB, coreA);
    rotate(normal, this.direction, a.rotation);
    if (!this.isOnPlane) {
      const along = vec3.dot(between, normal);
      for (let axis = 0; axis < 3; axis++) normal[axis] = between[axis] - along * normal[axis];
      if (vec3.squaredLength(normal) === 0) normal[0] = 1;
      vec3.normalize(normal, normal);
    }
    const distance = vec3.dot(between, normal);
    this.gap = distance - this.radiusA - this.radiusB;
    this.slid = vec3.squaredLength(between) - distance * distance;
    for (let axis = 0; axis < 3; axis++) point[axis] = coreB[axis] - this.radiusB * normal[axis];
  }

  /** Places it, and sets its Jacobian. */
  linearize(a: BodyState, b: BodyState): void {
    const { axes, jacobian, point } = this;
    this.place(a, b);
    unrotate(this.offset, between, a.rotation);
    vec3.cross(axes[2], vec3.copy(axes[0], this.normal), squareTo(axes[1], this.normal));
    this.columnA = this.a.column;
    this.columnB = this.b.column;
    vec3.subtract(coreA, point, a.center);
    vec3.subtract(coreB, point, b.center);
    for (let row = 0; row < 3; row++) {
      const first = (2 * FREEDOMS * row) / 3;
      writeVec3(jacobian, first, vec3.negate(spare, axes[row]));
      writeVec3(jacobian, first + 1, vec3.cross(spare, axes[row], coreA));
      writeVec3(jacobian, first + 2, axes[row]);
      writeVec3(jacobian, first + 3, vec3.cross(spare, coreB, axes[row]));
    }
  }

  /** Sets `bias` to the speeds at which B's surface moves over A's. Call it after `linearize`. */
  measureSpeeds(a: BodyState, b: BodyState): void {
    vec3.subtract(slip, b.velocityAt(slip, this.point), a.velocityAt(spare, this.point));
    vec3.add(slip, slip, this.drift);
    for (let row = 0; row < 3; row++) this.bias[row] = vec3.dot(slip, this.axes[row]);
  }

  /**
   * Sets `out` to the mean speeds over the bodies' last drift, along their true, curved paths.
   * They are zero if it ends at its least gap and has not slipped, as seen from A.
   */
  measureDrift(out: Float64Array): void {
    const { a, b, axes } = this;
    this.place(a.end, b.end);
    // A ball that has gone right through another would be clear of it again.
    const hasPassed = !this.isOnPlane && vec3.dot(this.normal, axes[0]) < 0.5;
    const gap = hasPassed ? vec3.dot(between, axes[0]) - this.radiusA - this.radiusB : this.gap;
    out[0] = (gap - this.leastGap) / step.seconds;

    vec3.subtract(slip, unrotate(slip, between, a.end.rotation), this.offset);
    rotate(slip, slip, a.start.rotation);
    vec3.cross(spare, axes[0], vec3.subtract(spare, b.meanSpin, a.meanSpin));
    for (let row = 1; row < 3; row++)
      out[row] =
        vec3.dot(slip, axes[row]) / step.seconds + this.radiusB * vec3.dot(spare, axes[row]);
    for (let row = 0; row < 3; row++) out[row] += vec3.dot(this.drift, axes[row]);
  }

  /** Sets `blow` if it is closing too fast to be settling. */
  noteBlow({ partingGap, restitution }: Pair): void {
    const { a, b } = this;
    this.measureSpeeds(a.start, b.start);
    const closing = -this.bias[0];
    const isFast = closing > partingGap / TICK_SECONDS + 2 * vec3.distance(a.gain, b.gain);
    this.blow = isFast && restitution > 0 ? closing : 0;
    this.restitution = restitution;
  }

  /** Starts `impulse` from the force that it last bore. */
  warmStart(): void {
    for (let row = 0; row < 3; row++)
      this.impulse[row] = (vec3.dot(this.force, this.axes[row]) * step.seconds) / 2;
    if (this.impulse[0] <= 0) this.impulse.fill(0);
  }

  keepForce(): void {
    const { axes, impulse } = this;
    for (let axis = 0; axis < 3; axis++) {
      const sum =
        axes[0][axis] * impulse[0] + axes[1][axis] * impulse[1] + axes[2][axis] * impulse[2];
      this.force[axis] = impulse[0] > 0 ? (2 * sum) / step.seconds : 0;
    }
  }
}
