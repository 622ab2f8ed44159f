import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import { composePoses, createPose, invertPose } from '../../math/pose';
import type { ReadonlyPose } from '../../math/pose';
import { quat, vec3, writeQuat, writeVec3 } from '../../math/vector';
import { combineMasses, transformMass } from '../../shapes/mass-properties';
import type { MassProperties } from '../../shapes/mass-properties';
import type { Bodies } from '../bodies';
import { pushWithDrag } from '../flight/fly';
import { createSpareMotion } from '../flight/motion';
import { Rotor } from '../flight/rotor';
import { Mover, State } from './mover';
import type { Part } from './part';

const whole = new State();
const member = new State();
const pose = createPose();
const push = { force: vec3.create(), torque: vec3.create() };
const arm = vec3.create();
const spare = vec3.create();

/**
 * Bodies that fixed joints hold together, flown as one. A solver's joint would stretch under a
 * heavy body; this holds exactly, whatever the masses.
 */
export class Weld {
  readonly mover: Mover;

  /** What the mover's mass was last worked out from. */
  private form = '';

  constructor(
    private readonly bodies: Bodies,
    private readonly parts: Part[],
  ) {
    this.mover = new Mover(parts);
    this.mover.motion = createSpareMotion();
    this.place(this.read(parts[0]));
    const toLocal = invertPose(createPose(), member);
    for (const part of parts) {
      part.offset = composePoses(createPose(), toLocal, this.read(part));
      part.mover = this.mover;
    }
    this.weigh();
    this.scatterPoses();
  }

  dissolve(): void {
    for (const part of this.parts) {
      part.offset = undefined;
      part.mover = new Mover([part]);
      part.moveAlone(this.bodies);
    }
  }

  /** Takes up the pose, motion and forces that the bodies have at the start of a tick. */
  gather(): void {
    this.weigh();
    const { anchor } = this;
    const leader = anchor ?? this.parts.find((part) => this.hasBeenMoved(part));
    if (leader)
      this.place(composePoses(pose, this.read(leader), invertPose(createPose(), leader.offset!)));

    this.mover.motion.type[0] = anchor?.type ?? DYNAMIC;
    if (anchor) this.copyMotionOf(anchor);
    else this.sumMomentaAndForces();
    this.scatter();
    vec3.copy(this.mover.searchedVelocity, whole.velocity);
  }

  /** Gives each body its share of the mover's pose and motion. */
  scatter(): void {
    const { motion } = this.bodies;
    this.scatterPoses();
    for (const part of this.parts) {
      writeVec3(motion.velocity, part.entity, whole.velocityAt(spare, this.read(part).center));
      writeVec3(motion.angularVelocity, part.entity, whole.spin);
    }
  }

  /** The body that nothing can push, if there is one. A static one holds even a kinematic one. */
  private get anchor(): Part | undefined {
    const { parts } = this;
    return parts.find(({ type }) => type === STATIC) ?? parts.find(({ type }) => type !== DYNAMIC);
  }

  private scatterPoses(): void {
    const { motion } = this.bodies;
    this.mover.stateAt(whole, 0);
    for (const part of this.parts) {
      const { position, rotation } = part.poseIn(whole, pose);
      writeVec3(motion.position, part.entity, position);
      writeQuat(motion.rotation, part.entity, rotation);
    }
  }

  private read({ entity }: Part): State {
    return member.read(this.bodies.motion, entity, this.bodies.rotorOf(entity));
  }

  private place({ position, rotation }: ReadonlyPose): void {
    writeVec3(this.mover.motion.position, 0, position);
    writeQuat(this.mover.motion.rotation, 0, rotation);
  }

  private hasBeenMoved(part: Part): boolean {
    const expected = part.poseIn(this.mover.stateAt(whole, 0), pose);
    const { position, rotation } = this.read(part);
    return (
      !vec3.exactEquals(position, expected.position) ||
      !quat.exactEquals(rotation, expected.rotation)
    );
  }

  /** With a body that nothing can push, the whole turns about that body's centre of mass. */
  private weigh(): void {
    const { mass } = this.bodies.motion;
    const form = this.parts
      .flatMap(({ entity, scale, type }) => [mass[entity], scale, type])
      .join();
    if (form === this.form) return;

    const lumpOf = ({ model, scale, entity, offset }: Part): MassProperties => {
      const centerOfMass = vec3.scale(vec3.create(), model.centerOfMass, scale);
      const unitInertia = vec3.scale(vec3.create(), model.unitInertia, scale * scale);
      return transformMass({ ...model, mass: mass[entity], centerOfMass, unitInertia }, offset!);
    };
    const { anchor } = this;
    const lump = combineMasses((anchor ? [anchor] : this.parts).map(lumpOf));
    this.mover.rotor = new Rotor(lump);
    this.mover.motion.mass[0] = lump.mass;
    this.mover.revision++;
    this.form = form;
  }

  private copyMotionOf(anchor: Part): void {
    const { velocity, spin } = this.read(anchor);
    writeVec3(this.mover.motion.velocity, 0, velocity);
    writeVec3(this.mover.motion.angularVelocity, 0, spin);
  }

  private sumMomentaAndForces(): void {
    const { motion } = this.bodies;
    const { center, rotation } = this.mover.stateAt(whole, 0);
    // Sums are taken against one body's velocity, so that a large common one costs no digits.
    const common = vec3.clone(this.read(this.parts[0]).velocity);
    const momentum = { force: vec3.create(), torque: vec3.create() };
    const load = { force: vec3.create(), torque: vec3.create() };

    for (const part of this.parts) {
      const { entity, scale } = part;
      const rotor = this.bodies.rotorOf(entity);
      vec3.subtract(arm, this.read(part).center, center);
      pushWithDrag(push, motion, entity, rotor, TICK_SECONDS);
      addPush(load);

      vec3.scale(push.force, vec3.subtract(spare, member.velocity, common), motion.mass[entity]);
      rotor.timesInertia(spare, member.spin, member.rotation);
      vec3.scale(push.torque, spare, motion.mass[entity] * scale * scale);
      addPush(momentum);
    }

    const { motion: own, mass, rotor } = this.mover;
    rotor.overInertia(spare, momentum.torque, rotation);
    writeVec3(own.angularVelocity, 0, vec3.scale(spare, spare, 1 / mass));
    writeVec3(own.velocity, 0, vec3.scaleAndAdd(spare, common, momentum.force, 1 / mass));
    writeVec3(own.force, 0, load.force);
    writeVec3(own.torque, 0, load.torque);
  }
}

/** Adds `push`, which acts at the end of `arm`. Momenta add up as forces do. */
function addPush(sum: typeof push): void {
  vec3.add(sum.force, sum.force, push.force);
  vec3.add(sum.torque, sum.torque, push.torque);
  vec3.add(sum.torque, sum.torque, vec3.cross(spare, arm, push.force));
}
