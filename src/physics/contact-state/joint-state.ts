/** The part of a `Link` that knows nothing of its bodies. */
import { isTether, type JointType } from '../../components/joint';
import { createPose } from '../../math/pose';
import { vec3 } from '../../math/vector';

/** A joint as its entity describes it in this tick, and what it bears. Angles are in radians. */
export class JointState {
  type: JointType = 'fixed';
  /** In each fixture's axes: the anchor, with X along the axis. As the joint was made, they were one. */
  readonly frameA = createPose();
  readonly frameB = createPose();
  min = NaN;
  max = NaN;
  /** Where its spring is at rest; a rope's length. */
  rest = NaN;
  stiffness = NaN;
  damping = NaN;
  motorSpeed = NaN;
  motorForce = NaN;
  breakForce = NaN;
  breakTorque = NaN;

  /** As of the last step: how far it has travelled, the force that it bore, and each row's share. */
  travel = NaN;
  load = 0;
  readonly forces = new Float64Array(10);
  /** What it has given to `b` in this tick. */
  readonly impulse = vec3.create();
  readonly angularImpulse = vec3.create();
  isBroken = false;

  get isTether(): boolean {
    return isTether(this.type);
  }

  /** True if its travel is an angle. */
  get isAngular(): boolean {
    return this.type === 'hinge' || this.type === 'ball';
  }

  get isSprung(): boolean {
    return this.stiffness > 0 && this.type !== 'fixed' && this.type !== 'ball';
  }
}
