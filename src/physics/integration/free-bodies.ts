/**
 * Integrates the bodies that are near no other, each with the quickest integrator that suits it.
 *
 * The kind of integrator is chosen afresh whenever a body's slack is spent, and when that is must
 * not matter. So a kind is chosen only from what integrating with it leaves unchanged.
 */
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import { ID_MASK } from '../../ecs/entity';
import type { Bodies } from '../bodies';
import { IdList } from '../id-list';
import { integrate } from './integrate';
import { isZero, repairIfBroken, type Motion } from './motion';
import { Partition } from './partition';
import { applyTurns, drift, isUnit, MAX_ANGLE, tumble, wobble, writeTurn } from './rotation';

/** Static, moved already, or no body. */
const SKIPPED = 0;
/** Takes the whole of `integrate`, and keeps no slack. */
const GENERAL = 1;
/** This and the next two have no drag or torque. This one does not spin. */
const DRIFTER = 2;
/** It has a gentle, steady spin about its origin. */
const BALL = 3;
/** Its spin wobbles, or swings its origin round. Add its model to this. */
const TUMBLER = 4;

const GENTLE_SPIN = MAX_ANGLE / TICK_SECONDS;

/** With more than this share of the rows to see to, it is quicker to do them all. */
const FEW = 1 / 16;

const tooFast = new IdList();

export class FreeBodies {
  /** A loop over one kind has no branch for the processor to guess. */
  private readonly kinds = new Partition();
  /** By model: the kind of a body that spins freely. */
  private readonly spinningKinds: number[] = [];
  /** By body: a ball's turn in each tick. */
  private turns = new Float64Array(0);
  private lastBodies: Uint32Array = new Uint32Array(0);

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
  ) {}

  /** Integrates every body but those in `done` through the tick, and clears all forces. */
  run(done: readonly { entity: Entity }[], isGravityEverywhere: boolean): void {
    const { bodies, kinds } = this;
    const { motion } = bodies;
    this.updateKinds(done);
    this.integrateGeneral();

    // Unless gravity is everywhere, few have a force, and bodies drift as they are turned.
    const driftSeconds = isGravityEverywhere ? 0 : TICK_SECONDS;
    if (isGravityEverywhere) {
      accelerate(bodies, kinds.listOf);
    } else {
      kickPushed(bodies, kinds.listOf);
      driftAll(motion, kinds.lists[DRIFTER]);
    }
    applyTurns(motion, kinds.lists[BALL], this.turns, driftSeconds);
    this.turnTumblers(driftSeconds);
    clearForces(bodies, isGravityEverywhere);
  }

  private updateKinds(done: readonly { entity: Entity }[]): void {
    const { bodies, kinds } = this;
    const { all, slack } = bodies;
    this.makeRoom();
    // Listing them afresh drops those that have gone, and puts the rest in the order of their rows.
    const isStale = all !== this.lastBodies || kinds.swaps > FEW * all.length;
    if (slack.isAllSpent && isStale) kinds.clear();
    this.lastBodies = all;
    for (let index = 0; index < slack.others.length; index++)
      kinds.assign(slack.others.items[index], SKIPPED);

    this.chooseKinds();
    for (const { entity } of done) {
      kinds.assign(entity, SKIPPED);
      slack.revoke(entity);
    }
  }

  private makeRoom(): void {
    const { spinningKinds } = this;
    const { inertias, slack } = this.bodies;
    for (let model = spinningKinds.length; model < inertias.length; model++) {
      const { isRound, isCentered } = inertias[model];
      spinningKinds.push(isRound && isCentered ? BALL : TUMBLER + model);
    }
    const ids = slack.left.length;
    this.kinds.reserve(TUMBLER + inertias.length, ids);
    // Growing leaves every body's slack spent, so no turn is lost.
    if (this.turns.length < 4 * ids) this.turns = new Float64Array(4 * ids);
  }

  /** Sets the integrator kind of each body whose slack is spent. */
  private chooseKinds(): void {
    const { kinds, turns, spinningKinds } = this;
    const { motion, model, slack } = this.bodies;
    const { type, mass, drag, angularDrag, velocity, angularVelocity, torque, rotation } = motion;
    const { items, length } = slack.spent;
    for (let index = 0; index < length; index++) {
      const body = items[index] & ID_MASK;
      const x = angularVelocity[3 * body];
      const y = angularVelocity[3 * body + 1];
      const z = angularVelocity[3 * body + 2];
      const squaredSpin = x * x + y * y + z * z;
      const isResisted = drag[body] !== 0 || angularDrag[body] !== 0 || !isZero(torque, body);
      const isSound = mass[body] > 0 && squaredSpin < Infinity && isUnit(rotation, body);

      // `integrate` halts a static body, and copes with numbers that are not sound.
      let kind = spinningKinds[model[body]];
      if (type[body] === STATIC) {
        kind = squaredSpin === 0 && isZero(velocity, body) ? SKIPPED : GENERAL;
      } else if (type[body] !== DYNAMIC || isResisted || !isSound) {
        kind = GENERAL;
      } else if (squaredSpin === 0) {
        kind = DRIFTER;
      } else if (squaredSpin > GENTLE_SPIN * GENTLE_SPIN && kind === BALL) {
        kind = GENERAL;
      }
      // Only a ball needs it, but that is quicker than a branch that cannot be guessed.
      writeTurn(turns, motion, body);
      if (kinds.listOf[body] !== kind) kinds.assign(body, kind);
    }
  }

  private turnTumblers(driftSeconds: number): void {
    const { motion, inertias } = this.bodies;
    for (let model = 0; model < inertias.length; model++) {
      const rows = this.kinds.lists[TUMBLER + model];
      if (rows.length === 0) continue;
      wobble(motion, rows, inertias[model], TICK_SECONDS, driftSeconds, tooFast);
      while (tooFast.length > 0) tumble(motion, tooFast.pop(), inertias[model], TICK_SECONDS);
    }
  }

  /** In order of id, which is that of their faults. */
  private integrateGeneral(): void {
    const { world, bodies, kinds } = this;
    const { motion, slack } = bodies;
    if (kinds.lists[GENERAL].length === 0) return;
    const { items, length } = slack.spent;
    for (let index = 0; index < length; index++) {
      const body = items[index];
      if (kinds.listOf[body] !== GENERAL) continue;
      const isFinite = integrate(motion, body, bodies.inertiaOf(body), TICK_SECONDS);
      if (!isFinite) repairIfBroken(world, motion, body);
      slack.revoke(body);
    }
  }
}

/** Gives the drifters, balls and tumblers that are pushed the velocity that they end the tick with. */
function kickPushed({ motion, slack }: Bodies, kinds: Int32Array): void {
  const { position, velocity, force, mass } = motion;
  const { items, length } = slack.isAllSpent ? slack.spent : slack.pushed;
  for (let index = 0; index < length; index++) {
    const body = items[index] & ID_MASK;
    if (isZero(force, body) || kinds[body] < DRIFTER) continue;
    const gainPerNewton = TICK_SECONDS / mass[body];
    for (let i = 3 * body; i < 3 * body + 3; i++) {
      const gain = force[i] * gainPerNewton;
      velocity[i] += gain;
      // Drifting at that velocity takes it this much too far.
      position[i] -= gain * (TICK_SECONDS / 2);
      // It may be listed twice.
      force[i] = 0;
    }
  }
}

/** Unless gravity is everywhere, forces are only on what was pushed, or has no slack. */
function clearForces({ motion, slack }: Bodies, isGravityEverywhere: boolean): void {
  const { force, torque } = motion;
  const { spent, pushed } = slack;
  const areMany = slack.isAllSpent || spent.length + pushed.length > FEW * slack.left.length;
  if (areMany || isGravityEverywhere) force.fill(0);
  if (areMany) {
    torque.fill(0);
  } else {
    clearRows(motion, spent);
    clearRows(motion, pushed);
  }
}

function clearRows({ force, torque }: Motion, { items, length }: IdList): void {
  for (let index = 0; index < length; index++) {
    for (let i = 3 * items[index]; i < 3 * items[index] + 3; i++) force[i] = torque[i] = 0;
  }
}

function driftAll({ position, velocity }: Motion, { items, length }: IdList): void {
  for (let index = 0; index < length; index++)
    drift(position, velocity, items[index] & ID_MASK, TICK_SECONDS);
}

/** Moves every drifter, ball and tumbler on under its force. */
function accelerate({ all, motion }: Bodies, kinds: Int32Array): void {
  const { position, velocity, force, mass } = motion;
  const { length } = all;
  for (let index = 0; index < length; index++) {
    const body = all[index] & ID_MASK;
    if (kinds[body] < DRIFTER) continue;

    const x = 3 * body;
    const y = x + 1;
    const z = x + 2;
    const gain = TICK_SECONDS / mass[body];
    const gainX = force[x] * gain;
    const gainY = force[y] * gain;
    const gainZ = force[z] * gain;
    const speedX = velocity[x];
    const speedY = velocity[y];
    const speedZ = velocity[z];
    velocity[x] = speedX + gainX;
    velocity[y] = speedY + gainY;
    velocity[z] = speedZ + gainZ;
    position[x] += (speedX + gainX / 2) * TICK_SECONDS;
    position[y] += (speedY + gainY / 2) * TICK_SECONDS;
    position[z] += (speedZ + gainZ / 2) * TICK_SECONDS;
  }
}
