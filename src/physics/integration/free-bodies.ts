/**
 * Integrates the bodies that are near no other, each with the quickest integrator that suits it.
 *
 * The kind of integrator is chosen afresh whenever a body's slack is spent, and when that is must
 * not matter. So a kind is chosen only from what integrating with it leaves unchanged.
 */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import type { Bodies } from '../bodies';
import { IdList } from '../id-list';
import { integrate } from './integrate';
import { isZero, repairIfBroken } from './motion';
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
  /** By model: the tumblers that have yet to turn in this tick. */
  private readonly tumblers: IdList[] = [];

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
  ) {}

  /** Integrates every body but those in `done` through the tick, and clears all forces. */
  run(done: readonly { entity: Entity }[], hasWeights: boolean): void {
    const { bodies } = this;
    const { motion, slack } = bodies;
    this.updateKinds(done);
    const { kinds } = this;

    // Gravity aside, a body that has been pushed has no slack.
    let hasForces = hasWeights;
    const { items, length } = slack.spent;
    for (let index = 0; index < length; index++) {
      const body = items[index];
      if (kinds[body] === GENERAL) this.integrateOne(body);
      else if (kinds[body] !== SKIPPED) hasForces ||= !isZero(motion.force, body);
    }
    while (this.tumblers.length < bodies.inertias.length) this.tumblers.push(new IdList());
    integrateSimple(bodies.all, bodies, kinds, hasForces, this.tumblers);
    this.turnTumblers();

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

  private turnTumblers(): void {
    const { motion, inertias } = this.bodies;
    for (let model = 0; model < inertias.length; model++) {
      const rows = this.tumblers[model];
      if (rows.length === 0) continue;
      wobble(motion, rows, inertias[model], TICK_SECONDS, MAX_ANGLE);
      while (rows.length > 0) tumble(motion, rows.pop(), inertias[model], TICK_SECONDS);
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
 * The cases of `integrate` that nearly all of a large level falls under, written out. It only lists
 * the tumblers for turning, as a call here would slow the balls. `hasForces` is false if none of
 * these bodies is pushed.
 */
function integrateSimple(
  all: Uint32Array,
  { motion, model }: Bodies,
  kinds: Uint8Array,
  hasForces: boolean,
  tumblers: readonly IdList[],
): void {
  const { position, velocity, rotation, angularVelocity, force, mass } = motion;
  const { length } = all;
  for (let index = 0; index < length; index++) {
    const body = all[index] | 0;
    const kind = kinds[body];
    // Those that are skipped or general come before the rest.
    if (kind < BALL) continue;

    const x = 3 * body;
    const y = x + 1;
    const z = x + 2;
    let speedX = velocity[x];
    let speedY = velocity[y];
    let speedZ = velocity[z];
    if (hasForces) {
      const gain = TICK_SECONDS / mass[body];
      const gainX = force[x] * gain;
      const gainY = force[y] * gain;
      const gainZ = force[z] * gain;
      velocity[x] = speedX + gainX;
      velocity[y] = speedY + gainY;
      velocity[z] = speedZ + gainZ;
      speedX += gainX / 2;
      speedY += gainY / 2;
      speedZ += gainZ / 2;
    }
    position[x] += speedX * TICK_SECONDS;
    position[y] += speedY * TICK_SECONDS;
    position[z] += speedZ * TICK_SECONDS;

    if (kind === TUMBLER) {
      tumblers[model[body]].push(body);
      continue;
    }

    const spinX = angularVelocity[x];
    const spinY = angularVelocity[y];
    const spinZ = angularVelocity[z];
    const squaredAngle =
      (spinX * spinX + spinY * spinY + spinZ * spinZ) * (TICK_SECONDS * TICK_SECONDS);
    if (squaredAngle === 0) continue;
    const half = TICK_SECONDS * stretch(squaredAngle);
    turn(rotation, body, spinX * half, spinY * half, spinZ * half);
  }
}
