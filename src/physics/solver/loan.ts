import { rotate } from '../../math/rotation';
import { vec3, writeQuat, writeVec3, ZERO } from '../../math/vector';
import type { quat } from '../../math/vector';
import { State } from '../contacts/mover';
import type { Mover } from '../contacts/mover';
import { pushWithDrag } from '../flight/fly';
import { Double } from './double';
import type { RapierWorld } from './rapier-world';

/** Metres from the frame's origin, beyond which 32 bits begin to lose slow motion. */
const FAR = 32;
/** What a step can lose to rounding, as a share of the distance from the origin. */
const ROUNDING = 5e-7;

const push = { force: vec3.create(), torque: vec3.create() };
const spare = vec3.create();

/**
 * A dynamic mover while Rapier moves it. Rapier is told only what has changed since it last had its
 * say, which is both quick and how a controller's writes are obeyed.
 */
export class Loan {
  readonly double: Double;

  /** What Rapier has. */
  private readonly known = new State();
  private readonly knownPush = { force: vec3.create(), torque: vec3.create() };
  private knownMass: number;
  private frameRevision = -1;

  constructor(
    private readonly rapier: RapierWorld,
    readonly mover: Mover,
  ) {
    this.double = new Double(rapier, mover, 'solid');
    this.knownMass = mover.mass;
  }

  beforeStep(seconds: number): void {
    const { mover, double, known, knownPush } = this;
    const isStale =
      this.frameRevision !== this.rapier.frame.revision || this.knownMass !== mover.mass;
    if (isStale) double.weigh();
    this.frameRevision = this.rapier.frame.revision;
    this.knownMass = mover.mass;

    if (isStale || !this.isInPlace()) double.setState(mover.stateAt(known, 0));
    else if (!this.hasKnownMotion()) double.setMotion(mover.stateAt(known, 0));

    pushWithDrag(push, mover.motion, mover.row, mover.rotor, seconds);
    const isSamePush =
      vec3.exactEquals(push.force, knownPush.force) &&
      vec3.exactEquals(push.torque, knownPush.torque);
    const isNone = vec3.exactEquals(push.force, ZERO) && vec3.exactEquals(push.torque, ZERO);
    if (isSamePush && (isNone || !isStale)) return;
    double.setPush(push);
    vec3.copy(knownPush.force, push.force);
    vec3.copy(knownPush.torque, push.torque);
  }

  afterStep(seconds: number): void {
    const { mover, known } = this;
    const { motion, row, rotor } = mover;
    vec3.scaleAndAdd(spare, known.center, known.velocity, seconds / 2);
    this.double.getState(known);
    this.keepSlowMotion(vec3.scaleAndAdd(spare, spare, known.velocity, seconds / 2));

    if (rotor.isCentered) vec3.zero(spare);
    else rotate(spare, rotor.center, known.rotation);
    writeVec3(
      motion.position,
      row,
      vec3.scaleAndAdd(known.position, known.center, spare, -mover.scale),
    );
    writeQuat(motion.rotation, row, known.rotation);
    writeVec3(motion.velocity, row, known.velocity);
    writeVec3(motion.angularVelocity, row, known.spin);
  }

  isInPlace(): boolean {
    const { motion, row } = this.mover;
    const { position, rotation } = this.known;
    return holds(motion.position, row, position) && holds(motion.rotation, row, rotation);
  }

  private hasKnownMotion(): boolean {
    const { motion, row } = this.mover;
    const { velocity, spin } = this.known;
    return holds(motion.velocity, row, velocity) && holds(motion.angularVelocity, row, spin);
  }

  /** Far out in a large cluster, where its velocity leads is believed if Rapier cannot tell better. */
  private keepSlowMotion(expected: vec3): void {
    const { center } = this.known;
    const distance = vec3.distance(center, this.rapier.frame.origin);
    if (distance < FAR || vec3.distance(center, expected) > ROUNDING * distance) return;
    this.double.setCenter(vec3.copy(center, expected));
  }
}

function holds(column: Float64Array, row: number, value: vec3 | quat): boolean {
  for (let part = 0; part < value.length; part++) {
    if (column[value.length * row + part] !== value[part]) return false;
  }
  return true;
}
