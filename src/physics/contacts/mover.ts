import { DYNAMIC } from '../../components/rigid-body';
import { transformPoint } from '../../math/pose';
import { quat, readQuat, readVec3, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { fly } from '../flight/fly';
import { copyToSpare, createSpareMotion } from '../flight/motion';
import type { Motion } from '../flight/motion';
import type { Rotor } from '../flight/rotor';
import type { Cluster } from '../solver/cluster';
import type { Part } from './part';

const spare = createSpareMotion();
const arm = vec3.create();

/** A mover at one instant. */
export class State {
  readonly position = vec3.create();
  readonly rotation = quat.create();
  /** Of mass. */
  readonly center = vec3.create();
  readonly velocity = vec3.create();
  readonly spin = vec3.create();

  read(motion: Motion, row: number, rotor: Rotor): this {
    readVec3(this.position, motion.position, row);
    readQuat(this.rotation, motion.rotation, row);
    readVec3(this.velocity, motion.velocity, row);
    readVec3(this.spin, motion.angularVelocity, row);
    if (rotor.isCentered) vec3.copy(this.center, this.position);
    else transformPoint(this.center, vec3.scale(arm, rotor.center, motion.scale[row]), this);
    return this;
  }

  velocityAt(out: vec3, point: ReadonlyVec3): vec3 {
    vec3.cross(arm, this.spin, vec3.subtract(arm, point, this.center));
    return vec3.add(out, this.velocity, arm);
  }
}

/**
 * What moves as one rigid thing: a body, or several that joints hold together.
 * Within a tick each mover has its own clock, and is only brought on when something happens to it.
 */
export class Mover {
  motion!: Motion;
  row = 0;
  rotor!: Rotor;
  /** The time within the tick that its row stands for. */
  clock = 0;
  /** Set while it is lent to Rapier. */
  cluster: Cluster | undefined = undefined;
  /** Those that it must be solved with, while clusters are being worked out. */
  group: Mover[] | undefined = undefined;
  /** Goes up when its shapes or their surfaces change. */
  revision = 0;
  /** True while all that is near it is too slight to move it, as a lander is to a planet. */
  isImmense = false;
  /** Its velocity when its neighbours were last looked up. */
  readonly searchedVelocity = vec3.create();

  constructor(readonly parts: Part[]) {}

  /** True if forces move it. */
  get isFree(): boolean {
    return this.motion.type[this.row] === DYNAMIC;
  }

  /** True if contacts move it. */
  get isDynamic(): boolean {
    return this.isFree && !this.isImmense;
  }

  get mass(): number {
    return this.motion.mass[this.row];
  }

  /** Its mass as an impact feels it. */
  get weight(): number {
    return this.isDynamic ? this.mass : Infinity;
  }

  get scale(): number {
    return this.motion.scale[this.row];
  }

  flyTo(time: number): void {
    if (time <= this.clock) return;
    fly(this.motion, this.row, this.rotor, time - this.clock);
    this.clock = time;
  }

  /** Looks ahead without moving it. */
  stateAt(out: State, time: number): State {
    if (time <= this.clock) return out.read(this.motion, this.row, this.rotor);

    copyToSpare(spare, this.motion, this.row);
    if (this.cluster) {
      // Its contacts are taken to balance the forces on it.
      spare.force.fill(0);
      spare.torque.fill(0);
      spare.drag[0] = 0;
    }
    fly(spare, 0, this.rotor, time - this.clock);
    return out.read(spare, 0, this.rotor);
  }

  /** What `stateAt` reckons with. */
  acceleration(out: vec3): vec3 {
    if (!this.isFree || this.cluster) return vec3.zero(out);

    const { force, velocity, drag, mass } = this.motion;
    for (let axis = 0; axis < 3; axis++) {
      const i = 3 * this.row + axis;
      out[axis] = force[i] / mass[this.row] - drag[this.row] * velocity[i];
    }
    return out;
  }
}
