/**
 * Rapier keeps a contact's arms in its own axes from step to step, so a body that is carried round
 * creeps outwards by about a hundredth of its radius a second. Seen from its support, it is at rest.
 */
import { fromAxisAngle, rotate, unrotate } from '../../math/rotation';
import { quat, vec3, ZERO } from '../../math/vector';
import type { SolverBody } from '../contact-graph';
import { BodyState } from '../integration/motion';

const seen = new BodyState();
const turn = quat.create();
const arm = vec3.create();
const speed = vec3.create();
const spare = vec3.create();

/** Axes that turn with a support. They share `origin` and `velocity` with a local space. */
export class TurningFrame {
  readonly rotation = quat.create();
  readonly spin = vec3.create();
  /** What they turn about. It moves at `velocity`. */
  readonly pivot = vec3.create();

  constructor(
    private readonly origin: vec3,
    private readonly velocity: vec3,
  ) {}

  get isTurning(): boolean {
    return !vec3.exactEquals(this.spin, ZERO);
  }

  /** Keeps a support's motion for the next step. */
  follow({ center, velocity, spin }: BodyState): void {
    vec3.copy(this.pivot, center);
    vec3.copy(this.velocity, velocity);
    vec3.copy(this.spin, spin);
  }

  stop(): void {
    vec3.zero(this.spin);
    quat.identity(this.rotation);
  }

  advance(seconds: number): void {
    const { origin, pivot, rotation } = this;
    if (this.isTurning) {
      rotate(arm, vec3.subtract(arm, origin, pivot), this.turnIn(seconds));
      vec3.add(origin, pivot, arm);
      quat.normalize(rotation, quat.multiply(rotation, turn, rotation));
    }
    vec3.scaleAndAdd(origin, origin, this.velocity, seconds);
    vec3.scaleAndAdd(pivot, pivot, this.velocity, seconds);
  }

  /** A state as it would be if the frame stopped and turned back. Good until the next call. */
  enter(state: BodyState): BodyState {
    if (!this.isTurning) return state;
    const { origin, rotation } = this;
    unrotate(seen.center, vec3.subtract(arm, state.center, origin), rotation);
    vec3.add(seen.center, seen.center, origin);
    quat.multiply(seen.rotation, quat.conjugate(turn, rotation), state.rotation);
    unrotate(seen.velocity, this.speedOf(state), rotation);
    vec3.add(seen.velocity, seen.velocity, this.velocity);
    unrotate(seen.spin, vec3.subtract(spare, state.spin, this.spin), rotation);
    return seen;
  }

  /** Undoes `enter`, in place. */
  leave(state: BodyState): void {
    const { origin, rotation, spin } = this;
    const { center, velocity } = state;
    vec3.add(center, origin, rotate(arm, vec3.subtract(arm, center, origin), rotation));
    quat.multiply(state.rotation, rotation, state.rotation);
    rotate(speed, vec3.subtract(speed, velocity, this.velocity), rotation);
    vec3.cross(spare, spin, vec3.subtract(arm, center, this.pivot));
    vec3.add(velocity, this.velocity, vec3.add(speed, speed, spare));
    vec3.add(state.spin, spin, rotate(spare, state.spin, rotation));
  }

  /** Takes a push into the frame as of half way through a step, with the fictitious forces. */
  enterPush(
    { force, torque }: { force: vec3; torque: vec3 },
    { mass, scale, inertia }: SolverBody,
    state: BodyState,
    seconds: number,
  ): void {
    const { spin } = this;
    unrotate(force, force, this.turnIn(seconds / 2));
    unrotate(torque, torque, turn);

    this.speedOf(state);
    vec3.cross(spare, spin, vec3.scaleAndAdd(arm, arm, speed, seconds / 2));
    vec3.scaleAndAdd(force, force, vec3.cross(spare, spin, spare), -mass);
    vec3.scaleAndAdd(speed, speed, vec3.cross(spare, spin, speed), -seconds);
    vec3.scaleAndAdd(force, force, vec3.cross(spare, spin, speed), -2 * mass);

    // Euler's equations for the whole spin, less Rapier's own for the part that it sees.
    const size = mass * scale * scale;
    const own = vec3.subtract(speed, state.spin, spin);
    vec3.cross(spare, state.spin, inertia.times(spare, state.spin, state.rotation));
    vec3.scaleAndAdd(torque, torque, spare, -size);
    vec3.cross(spare, own, inertia.times(spare, own, state.rotation));
    vec3.scaleAndAdd(torque, torque, spare, size);
    inertia.times(spare, vec3.cross(spare, spin, own), state.rotation);
    vec3.scaleAndAdd(torque, torque, spare, -size);

    unrotate(force, force, this.rotation);
    unrotate(torque, torque, this.rotation);
  }

  /** Over the frame, in world axes. It leaves the way from the pivot in `arm`. */
  private speedOf({ center, velocity }: BodyState): vec3 {
    vec3.cross(speed, this.spin, vec3.subtract(arm, center, this.pivot));
    return vec3.subtract(speed, vec3.subtract(spare, velocity, this.velocity), speed);
  }

  private turnIn(seconds: number): quat {
    fromAxisAngle(turn, vec3.normalize(spare, this.spin), vec3.length(this.spin) * seconds);
    return turn;
  }
}
