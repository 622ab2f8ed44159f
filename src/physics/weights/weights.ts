/** Gravity on every body. */
import { Gravity } from '../../components/gravity';
import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import { ID_MASK } from '../../ecs/entity';
import { vec3, ZERO } from '../../math/vector';
import type { Bodies } from '../bodies';
import { addPulls, HALF_TICK, UniformGravity, wellsAfter, type Well } from '../gravity';
import { isZero } from '../integration/motion';
import { WellGrid } from './well-grid';

/** A body that coasts out of range of all wells is looked at once in this many ticks. */
const LOOK_TICKS = 64;
/** The share of a position that rounding can amount to in that time. */
const ROUNDING = 4 * LOOK_TICKS * Number.EPSILON;

const center = new Float64Array(3);
const pull = new Float64Array(3);
const reach = new Float64Array(3);

export class Weights {
  private readonly grid = new WellGrid();
  /** By body: 1 if no well reaches it before its next look, so long as it has slack and they stand still. */
  private isClear = new Uint8Array(0);
  /** The last round in which `isClear` was kept up. */
  private clearRound = NaN;
  private isEverywhere = false;

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
  ) {}

  /**
   * Adds each dynamic body's weight to its force. Taking the pull half way through the tick makes
   * integration a leapfrog step, under which orbits neither grow nor shrink. The pull uses up slack.
   * Gives true if any body may have been pulled. Otherwise those that were count as pushed.
   */
  add(): boolean {
    const { world, bodies } = this;
    const uniform = world.resource(UniformGravity);
    const hasUniform = !vec3.exactEquals(uniform, ZERO);
    if (hasUniform) addUniformPull(bodies, uniform);

    const wells = wellsAfter(world, HALF_TICK).filter(canPull);
    this.isEverywhere = hasUniform || wells.length === 1 || wells.some(hasNoLimit);
    if (wells.length === 1) pullByOne(bodies, wells[0]);
    else if (wells.length > 1) this.pullByMany(this.takeUp(wells));
    return this.isEverywhere;
  }

  /** Brings the grid and `isClear` up to date. Gives true if the wells are as they were in the last tick. */
  private takeUp(wells: readonly Well[]): boolean {
    const { all, slack } = this.bodies;
    const areStill = !this.grid.update(wells, all.length) && this.clearRound === slack.round - 1;
    this.clearRound = slack.round;
    if (this.isClear.length < slack.left.length) this.isClear = new Uint8Array(slack.left.length);
    if (areStill && !slack.isAllSpent) this.callForLooks();
    else this.isClear.fill(0);
    return areStill;
  }

  /** At the bodies that are pushed, have no slack, or whose turn it is. */
  private callForLooks(): void {
    const { isClear } = this;
    const { pushed, left, round } = this.bodies.slack;
    for (let index = 0; index < pushed.length; index++) isClear[pushed.items[index]] = 0;
    for (let id = left.indexOf(0); id >= 0; id = left.indexOf(0, id + 1)) isClear[id] = 0;
    for (let id = round % LOOK_TICKS; id < isClear.length; id += LOOK_TICKS) isClear[id] = 0;
  }

  private pullByMany(areStill: boolean): void {
    const { isClear } = this;
    const { all } = this.bodies;
    const { length } = all;
    for (let index = 0; index < length; index++) {
      const body = all[index] & ID_MASK;
      if (isClear[body] === 0) this.pullOn(body, areStill);
    }
  }

  private pullOn(body: Entity, areStill: boolean): void {
    const { motion, slack } = this.bodies;
    const { position, velocity, force, mass, type } = motion;
    if (type[body] !== DYNAMIC) return;

    const inertia = this.bodies.inertiaOf(body);
    const arm = inertia.armOf(motion, body);
    for (let axis = 0; axis < 3; axis++)
      center[axis] = position[3 * body + axis] + velocity[3 * body + axis] * HALF_TICK + arm[axis];
    // A well does not pull its own body. At its very centre, it has no pull anyway.
    if (!inertia.isCentered && this.world.has(body, Gravity))
      addPulls(vec3.zero(pull), this.grid.wells, center, body);
    else this.grid.pullAt(pull, center);

    const size = Math.abs(pull[0]) + Math.abs(pull[1]) + Math.abs(pull[2]);
    if (size !== 0) {
      for (let axis = 0; axis < 3; axis++) force[3 * body + axis] += mass[body] * pull[axis];
      slack.spend(body, size * TICK_SECONDS);
      if (!this.isEverywhere) slack.pushed.push(body);
    } else if (areStill) {
      this.lookAhead(body);
    }
  }

  /** For a body that is at `center`. */
  private lookAhead(body: Entity): void {
    const { velocity, force } = this.bodies.motion;
    if (!isZero(force, body)) return;
    for (let axis = 0; axis < 3; axis++) {
      const travel = Math.abs(velocity[3 * body + axis]) * LOOK_TICKS * TICK_SECONDS;
      reach[axis] = travel + ROUNDING * Math.abs(center[axis]);
    }
    if (this.grid.isClear(center, reach)) this.isClear[body] = 1;
  }
}

/** One whose numbers are not finite must not pass a NaN on to every body. */
function canPull({ position, coreCubed }: Well): boolean {
  return coreCubed > 0 && Number.isFinite(coreCubed + position[0] + position[1] + position[2]);
}

function hasNoLimit({ rangeSquared }: Well): boolean {
  return rangeSquared === Infinity;
}

function addUniformPull({ all, motion, slack }: Bodies, pull: Float64Array): void {
  const { force, mass, type } = motion;
  const gain = (Math.abs(pull[0]) + Math.abs(pull[1]) + Math.abs(pull[2])) * TICK_SECONDS;
  for (let index = 0; index < all.length; index++) {
    const body = all[index] & ID_MASK;
    if (type[body] !== DYNAMIC) continue;
    for (let axis = 0; axis < 3; axis++) force[3 * body + axis] += mass[body] * pull[axis];
    slack.spend(body, gain);
  }
}

/** Most levels have one well. Written out for that, it takes far less time. */
function pullByOne({ all, motion, model, inertias, slack }: Bodies, well: Well): void {
  const { position, velocity, force, mass, type } = motion;
  const { left } = slack;
  const { strength, rangeSquared, coreCubed, entity } = well;
  const wellX = well.position[0];
  const wellY = well.position[1];
  const wellZ = well.position[2];
  const { length } = all;
  for (let index = 0; index < length; index++) {
    const body = all[index] & ID_MASK;
    if (type[body] !== DYNAMIC || body === entity) continue;

    const at = 3 * body;
    let x = wellX - (position[at] + velocity[at] * HALF_TICK);
    let y = wellY - (position[at + 1] + velocity[at + 1] * HALF_TICK);
    let z = wellZ - (position[at + 2] + velocity[at + 2] * HALF_TICK);
    const inertia = inertias[model[body]];
    if (!inertia.isCentered) {
      const arm = inertia.armOf(motion, body);
      x -= arm[0];
      y -= arm[1];
      z -= arm[2];
    }
    const squared = x * x + y * y + z * z;
    if (!(squared <= rangeSquared)) continue;
    const factor = strength / Math.max(squared * Math.sqrt(squared), coreCubed);
    const weight = mass[body] * factor;
    force[at] += x * weight;
    force[at + 1] += y * weight;
    force[at + 2] += z * weight;
    const rest =
      left[body] - (Math.abs(x) + Math.abs(y) + Math.abs(z)) * TICK_SECONDS * Math.abs(factor);
    left[body] = rest > 0 ? rest : 0;
  }
}
