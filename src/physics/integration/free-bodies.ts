/**
 * Integrates the bodies that are near no other, each with the quickest integrator that suits it.
 *
 * The kind of integrator is chosen afresh whenever a body's slack is spent, and when that is must
 * not matter. So a kind is chosen only from what integrating with it leaves unchanged.
 */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import type { Bodies } from '../bodies';
import { integrate } from './integrate';
import { isZero, repairIfBroken, type Motion } from './motion';
import { MAX_ANGLE, stretch, tumble, turn, wobble } from './rotation';

/** Static, or moved already. */
const SKIPPED = 0;
/** Takes the whole of `integrate`, and keeps no slack. */
const GENERAL = 1;
/** With no drag or torque, and a gentle, steady spin about its origin. */
const BALL = 2;
/** With no drag or torque, but its spin wobbles, or swings its origin round. */
const TUMBLER = 3;

const GENTLE_SPIN = MAX_ANGLE / TICK_SECONDS;

export class FreeBodies {
  /** By body. */
  private kinds = new Uint8Array(0);

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
  ) {}

  /** Integrates every body but those in `done` through the tick, and clears all forces. */
  run(done: readonly { entity: Entity }[], hasWeights: boolean): void {
    const { bodies } = this;
    const { motion, slack } = bodies;
    this.updateKinds(done);

    // Gravity aside, a body that has been pushed has no slack.
    let hasForces = hasWeights;
    const { items, length } = slack.spent;
    for (let index = 0; index < length; index++) {
      const body = items[index];
      if (this.kinds[body] === GENERAL) this.integrateOne(body);
      else if (this.kinds[body] !== SKIPPED) hasForces ||= !isZero(motion.force, body);
    }
    integrateSimple(bodies.all, this.kinds, bodies, hasForces);

    motion.force.fill(0);
    motion.torque.fill(0);
  }

  private updateKinds(done: readonly { entity: Entity }[]): void {
    const { slack } = this.bodies;
    // Growing leaves every body's slack spent, so no integrator kind is lost.
    if (this.kinds.length < slack.left.length) this.kinds = new Uint8Array(slack.left.length);

    chooseKinds(this.kinds, this.bodies);
    for (const { entity } of done) {
      this.kinds[entity] = SKIPPED;
      slack.revoke(entity);
    }
  }

  private integrateOne(body: Entity): void {
    const { motion, slack } = this.bodies;
    const isFinite = integrate(motion, body, this.bodies.inertiaOf(body), TICK_SECONDS);
    if (!isFinite) repairIfBroken(this.world, motion, body);
    slack.revoke(body);
  }
}

/** Sets the integrator kind of each body whose slack is spent. */
function chooseKinds(kinds: Uint8Array, { motion, model, inertias, slack }: Bodies): void {
  const { type, mass, drag, angularDrag, velocity, angularVelocity, torque } = motion;
  const { items, length } = slack.spent;
  for (let index = 0; index < length; index++) {
    const body = items[index];
    const x = angularVelocity[3 * body];
    const y = angularVelocity[3 * body + 1];
    const z = angularVelocity[3 * body + 2];
    const squaredSpin = x * x + y * y + z * z;
    const isResisted = drag[body] !== 0 || angularDrag[body] !== 0 || !isZero(torque, body);
    const isSound = mass[body] > 0 && squaredSpin < Infinity;
    const { isRound, isCentered } = inertias[model[body]];

    // `integrate` halts a static body, and copes with numbers that are not sound.
    if (type[body] === STATIC) {
      kinds[body] = squaredSpin === 0 && isZero(velocity, body) ? SKIPPED : GENERAL;
    } else if (type[body] !== DYNAMIC || isResisted || !isSound) {
      kinds[body] = GENERAL;
    } else if (isRound && isCentered) {
      kinds[body] = squaredSpin <= GENTLE_SPIN * GENTLE_SPIN ? BALL : GENERAL;
    } else {
      kinds[body] = TUMBLER;
    }
  }
}

/**
 * The cases of `integrate` that nearly all of a large level falls under, balls and tumblers,
 * written out. `hasForces` is false if none of them is pushed. Asking `bodies` for the list here
 * would use up the inlining that the loop needs.
 */
function integrateSimple(
  all: Uint32Array,
  kinds: Uint8Array,
  bodies: Bodies,
  hasForces: boolean,
): void {
  const { motion } = bodies;
  const { length } = all;
  for (let index = 0; index < length; index++) {
    const body = all[index] | 0;
    const kind = kinds[body];
    // Those that are skipped or general come before the rest.
    if (kind < BALL) continue;

    if (hasForces) accelerate(motion, body);
    else coast(motion, body);

    if (kind === BALL) spinBall(motion, body);
    else spinTumbler(bodies, body);
  }
}

function spinBall({ rotation, angularVelocity }: Motion, body: Entity): void {
  const x = angularVelocity[3 * body];
  const y = angularVelocity[3 * body + 1];
  const z = angularVelocity[3 * body + 2];
  const squaredAngle = (x * x + y * y + z * z) * (TICK_SECONDS * TICK_SECONDS);
  if (squaredAngle === 0) return;

  const half = TICK_SECONDS * stretch(squaredAngle);
  turn(rotation, body, x * half, y * half, z * half);
}

function spinTumbler({ motion, model, inertias }: Bodies, body: Entity): void {
  const inertia = inertias[model[body]];
  const isDone = wobble(motion, body, inertia, TICK_SECONDS, MAX_ANGLE);
  if (!isDone) tumble(motion, body, inertia, TICK_SECONDS);
}

function coast({ position, velocity }: Motion, body: Entity): void {
  const at = 3 * body;
  position[at] += velocity[at] * TICK_SECONDS;
  position[at + 1] += velocity[at + 1] * TICK_SECONDS;
  position[at + 2] += velocity[at + 2] * TICK_SECONDS;
}

function accelerate({ position, velocity, force, mass }: Motion, body: Entity): void {
  const at = 3 * body;
  const gain = TICK_SECONDS / mass[body];
  const gainX = force[at] * gain;
  const gainY = force[at + 1] * gain;
  const gainZ = force[at + 2] * gain;
  const x = velocity[at];
  const y = velocity[at + 1];
  const z = velocity[at + 2];
  position[at] += (x + gainX / 2) * TICK_SECONDS;
  position[at + 1] += (y + gainY / 2) * TICK_SECONDS;
  position[at + 2] += (z + gainZ / 2) * TICK_SECONDS;
  velocity[at] = x + gainX;
  velocity[at + 1] = y + gainY;
  velocity[at + 2] = z + gainZ;
}
