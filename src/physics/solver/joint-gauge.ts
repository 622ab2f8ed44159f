/** Measures a joint: how far it is off in each way that it holds, and how far it has travelled. */
import { composePoses, createPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { atan2 } from '../../math/scalar';
import { NOSE, RIGHT, UP, vec3, writeVec3 } from '../../math/vector';
import type { Link } from '../contact-graph';
import type { BodyState } from '../integration/motion';

/**
 * A joint's coordinates. Three are along the axes of its frame on A, of which the first is its
 * `axis`, and three are about them. `TRAVEL` is the one that limits, springs and motors act on.
 */
export const ALONG = 0;
export const ABOUT = 3;
export const TRAVEL = 6;

const AXES = [NOSE, UP, RIGHT];

const frameA = createPose();
const frameB = createPose();
const axisOfB = vec3.create();
const upOfB = vec3.create();
const between = vec3.create();
const arm = vec3.create();
const spare = vec3.create();

export class JointGauge {
  /** In metres. An angle is multiplied by the link's `lever`. */
  readonly values = new Float64Array(TRAVEL + 1);
  /** The direction that each grows along, or about. */
  readonly directions = Array.from(this.values, () => vec3.create());
  /** B's anchor, where the joint's force acts on both bodies. */
  readonly point = vec3.create();

  private link!: Link;
  private a!: BodyState;
  private b!: BodyState;

  /** The states are those of the solver bodies, at a time within the tick. */
  measure(link: Link, a: BodyState, b: BodyState, time: number): this {
    const { values, directions } = this;
    this.link = link;
    this.a = a;
    this.b = b;
    composePoses(frameA, link.a.poseIn(a, frameA, time), link.frameA);
    composePoses(frameB, link.b.poseIn(b, frameB, time), link.frameB);
    vec3.subtract(between, vec3.copy(this.point, frameB.position), frameA.position);
    for (let axis = 0; axis < 3; axis++) {
      rotate(directions[ALONG + axis], AXES[axis], frameA.rotation);
      values[ALONG + axis] = vec3.dot(between, directions[ALONG + axis]);
    }

    rotate(axisOfB, NOSE, frameB.rotation);
    rotate(upOfB, UP, frameB.rotation);
    this.keepSquare(ABOUT, upOfB, directions[2]);
    this.keepSquare(ABOUT + 1, axisOfB, directions[2]);
    this.keepSquare(ABOUT + 2, axisOfB, directions[1]);
    this.measureTravel();
    return this;
  }

  isAngular(coordinate: number): boolean {
    return coordinate === TRAVEL ? this.link.isAngular : coordinate >= ABOUT;
  }

  /** Writes the first row of a Jacobian: how fast the coordinate grows with each body's motion. */
  differentiate(jacobian: Float64Array, coordinate: number, sign: number): void {
    const isAngular = this.isAngular(coordinate);
    vec3.scale(spare, this.directions[coordinate], isAngular ? sign * this.link.lever : sign);
    for (let side = 1; side >= 0; side--) {
      if (isAngular) {
        jacobian.fill(0, 6 * side, 6 * side + 3);
        writeVec3(jacobian, 2 * side + 1, spare);
      } else {
        vec3.subtract(arm, this.point, (side === 0 ? this.a : this.b).center);
        writeVec3(jacobian, 2 * side, spare);
        writeVec3(jacobian, 2 * side + 1, vec3.cross(arm, arm, spare));
      }
      vec3.negate(spare, spare);
    }
  }

  /** How fast a coordinate grows. */
  rateOf(coordinate: number): number {
    const { link, a, b, point } = this;
    if (this.isAngular(coordinate)) {
      vec3.subtract(spare, link.b.spinIn(spare, b), link.a.spinIn(arm, a));
      return link.lever * vec3.dot(spare, this.directions[coordinate]);
    }
    vec3.subtract(spare, link.b.velocityIn(spare, b, point), link.a.velocityIn(arm, a, point));
    return vec3.dot(spare, this.directions[coordinate]);
  }

  /** An axis of each body is to stay at a right angle to the other. */
  private keepSquare(coordinate: number, ofB: vec3, ofA: vec3): void {
    this.values[coordinate] = this.link.lever * vec3.dot(ofB, ofA);
    vec3.cross(this.directions[coordinate], ofB, ofA);
  }

  private measureTravel(): void {
    const { link, values, directions } = this;
    const [axis, up, right] = directions;
    const direction = vec3.copy(directions[TRAVEL], axis);
    if (link.type === 'hinge') {
      const angle = atan2(vec3.dot(upOfB, right), vec3.dot(upOfB, up));
      const turns = Math.round((link.travel - angle) / (2 * Math.PI));
      values[TRAVEL] = link.lever * (angle + 2 * Math.PI * turns);
    } else if (link.type === 'ball') {
      const sine = vec3.length(vec3.cross(spare, axis, axisOfB));
      if (sine > 0) vec3.scale(direction, spare, 1 / sine);
      values[TRAVEL] = link.lever * atan2(sine, vec3.dot(axis, axisOfB));
    } else if (link.isTether) {
      values[TRAVEL] = vec3.length(between);
      if (values[TRAVEL] > 0) vec3.scale(direction, between, 1 / values[TRAVEL]);
    } else {
      values[TRAVEL] = values[ALONG];
    }
  }
}
