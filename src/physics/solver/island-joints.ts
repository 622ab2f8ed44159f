/** The joints of the step in hand, taken together. */
import { vec3 } from '../../math/vector';
import type { SolverBody } from '../contact-graph';
import type { Constraint } from './constraint';
import { step, type StepBody } from './contact-point';
import { findRocking, findSwaying, missingInertia } from './geometric-stiffness';
import { StepJoint } from './step-joint';

/** A step is solved again, up to this often, if a load has grown by more than this factor. */
const SURPRISE = { tries: 3, factor: 2 };

const torque = vec3.create();

export class IslandJoints {
  readonly all: StepJoint[] = [];
  /** The bounding radius of the largest jointed body that moves; 0 with no joints. */
  size = 0;

  private readonly pool: StepJoint[] = [];

  gather(members: readonly SolverBody[], solver: { stepBodyOf(body: SolverBody): StepBody }): void {
    const { all, pool } = this;
    all.length = this.size = 0;
    for (let index = 0; index < members.length; index++) {
      const { links } = members[index];
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        const [a, b] = [link.a.solverBody, link.b.solverBody];
        if (!link.isActive || members[index] !== (a.isDynamic ? a : b)) continue;
        const joint = (pool[all.length] ??= new StepJoint());
        joint.begin(link, solver.stepBodyOf(a), solver.stepBodyOf(b));
        all.push(joint);
        this.size = Math.max(this.size, link.lever);
      }
    }
  }

  isAnyStrained(): boolean {
    return this.all.some((joint) => joint.isStrained());
  }

  hasAnySlipped(): boolean {
    return this.all.some(({ hasSlipped }) => hasSlipped);
  }

  /** `radii` is how far a joint may be put right in this step, in those of its larger body. */
  posePushOut(radii: number): void {
    for (const joint of this.all) joint.posePushOut(radii * joint.link.lever);
  }

  /** Puts their rows after the first `count` of a list, and gives its new count. */
  listRows(list: Constraint[], count: number): number {
    for (const { rows, count: own } of this.all) {
      for (let index = 0; index < own; index++) list[count++] = rows[index];
    }
    return count;
  }

  /** After a step has been solved so many times: true if what it found calls for another go. */
  callForRetry(tries: number): boolean {
    if (this.all.length === 0) return false;
    return (tries < SURPRISE.tries && this.takeUpLoads()) || this.breakWeakest();
  }

  /** Runs `work` with the step's impulses as forces on the bodies, and then takes those off. */
  whilePushing(work: () => void): void {
    const sides = this.all
      .flatMap((joint) => [joint.a, joint.b])
      .filter(({ column }) => column >= 0);
    const kept = sides.map(({ solverBody: { motion, row } }) =>
      [motion.force, motion.torque].map((column) => column.slice(3 * row, 3 * row + 3)),
    );
    for (const joint of this.all) {
      addPush(joint, joint.a, -1 / step.seconds);
      addPush(joint, joint.b, 1 / step.seconds);
    }
    work();
    sides.forEach(({ solverBody: { motion, row } }, index) => {
      motion.force.set(kept[index][0], 3 * row);
      motion.torque.set(kept[index][1], 3 * row);
    });
  }

  /** A chain that snaps taut needs its damping in that very step. */
  private takeUpLoads(): boolean {
    const surprised = this.all.filter(({ link, load }) => load > SURPRISE.factor * link.load);
    for (const { link, load } of surprised) link.load = load;
    return surprised.some(flutters);
  }

  /** The step is then solved without it, so that a thread does not stop a freighter as it snaps. */
  private breakWeakest(): boolean {
    const weakest = this.all.reduce((one, other) => (other.strain > one.strain ? other : one));
    if (!(weakest.strain > 1)) return false;
    weakest.addToLink();
    weakest.link.isBroken = true;
    return true;
  }
}

function flutters({ link, a, b }: StepJoint): boolean {
  for (const { column, solverBody } of [a, b]) {
    if (column < 0) continue;
    findRocking(solverBody);
    if (missingInertia(step.seconds) > 0) return true;
  }
  findSwaying(link);
  return link.isTether && missingInertia(step.seconds) > 0;
}

function addPush(
  { impulse, angularImpulse, point }: StepJoint,
  body: StepBody,
  rate: number,
): void {
  if (body.column < 0) return;
  const { motion, row } = body.solverBody;
  vec3.cross(torque, vec3.subtract(torque, point, body.end.center), impulse);
  for (let axis = 0; axis < 3; axis++) {
    motion.force[3 * row + axis] += rate * impulse[axis];
    motion.torque[3 * row + axis] += rate * (torque[axis] + angularImpulse[axis]);
  }
}
