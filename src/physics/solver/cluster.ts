import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Appointment } from '../contacts/agenda';
import { State } from '../contacts/mover';
import type { Mover } from '../contacts/mover';
import { Double } from './double';
import { isLoneRocker, stepWithoutGain } from './energy-check';
import { fitFrame, spreadOf } from './fit-frame';
import { formUnder, toGroundState } from './ground';
import type { Form } from './ground';
import { Loan } from './loan';
import { RapierWorld } from './rapier-world';
import type { Effort } from './rapier-world';

/** With more members than this, timing each touch costs too much, and slow ones are left to Rapier. */
export const CROWD = 32;

/** Rapier divides by the length of a step. Anything shorter than this is flown without it. */
const SHORTEST_STEP = 1e-7;

/** Rapier's own defaults. */
const USUAL: Effort = { substeps: 4, iterations: 1, hertz: 30 };
/** A small cluster's step is mostly fixed cost, so it can afford to bear 100 times its weight. */
const CAREFUL: Effort = { substeps: 8, iterations: 2, hertz: 120 };

const state = new State();

/** Dynamic movers in lasting contact, lent to a Rapier world of their own with what they lean on. */
export class Cluster {
  readonly rapier = new RapierWorld();
  members: Mover[] = [];
  /** What its members are held against and cannot move. */
  readonly supports: Mover[] = [];
  /** True if it holds bodies that must pass through each other, or bounce without Rapier. */
  hasExceptions = false;
  /** While clusters are being worked out, the largest group that has some of its members. */
  heirs: readonly Mover[] | undefined = undefined;
  /** The time within the tick that its members have reached. */
  clock = 0;
  appointment: Appointment | undefined = undefined;

  private readonly loans = new Map<Mover, Loan>();
  private readonly doubles = new Map<Mover, Double>();

  /** `number` tells clusters apart, so that they need not all do a chore in the same tick. */
  constructor(readonly number: number) {}

  get isCrowd(): boolean {
    return this.members.length > CROWD;
  }

  addSupport(mover: Mover): void {
    if (!this.supports.includes(mover)) this.supports.push(mover);
  }

  /** True if a member is still where Rapier put it. */
  isAsLeft(member: Mover): boolean {
    return this.loans.get(member)?.isInPlace() ?? false;
  }

  stepTo(time: number): void {
    const seconds = time - this.clock;
    if (seconds < SHORTEST_STEP) {
      for (const member of this.members) member.flyTo(time);
    } else {
      if (isLoneRocker(this)) stepWithoutGain(this, seconds);
      else this.step(seconds);
      for (const member of this.members) member.clock = time;
    }
    this.clock = time;
  }

  /** Takes the doubles of movers that have left or changed out of Rapier. */
  dropLeavers(): void {
    for (const { mover, double } of this.loans.values()) {
      if (mover.cluster === this && double.revision === mover.revision) continue;
      double.remove();
      this.loans.delete(mover);
    }
    if (this.doubles.size === 0) return;

    for (const [mover, double] of this.doubles) {
      if (this.supports.includes(mover) && double.revision === mover.revision) continue;
      double.remove();
      this.doubles.delete(mover);
    }
  }

  /** Runs Rapier once, and leaves the clocks alone. */
  step(seconds: number): void {
    const { isCrowd, rapier } = this;
    // Unfiltered contacts are cheaper, but let a crate creep ten times as fast in a drum.
    const isFiltered = !isCrowd || this.hasExceptions;
    const focus = fitFrame(rapier.frame, this);

    for (const member of this.members) {
      const loan =
        this.loans.get(member) ?? this.loans.set(member, new Loan(rapier, member)).get(member)!;
      loan.double.setMode(isFiltered, isCrowd);
      loan.beforeStep(seconds);
    }
    if (this.supports.length > 0) this.placeSupports(focus);

    rapier.step(seconds, isCrowd ? USUAL : CAREFUL, !this.isOneHeldPair());
    for (const member of this.members) this.loans.get(member)!.afterStep(seconds);
  }

  /** Then Rapier has nothing to ask about, as with two rocks that grind past each other. */
  private isOneHeldPair(): boolean {
    const { members, supports } = this;
    if (members.length + supports.length !== 2) return false;

    const { parts } = members[0];
    const { parts: others } = members.length === 2 ? members[1] : supports[0];
    return parts.length + others.length === 2 && parts[0].pairWith(others[0])?.isHeld === true;
  }

  private placeSupports(focus: ReadonlyVec3): void {
    const spread = spreadOf(this.members, focus);
    const { velocity } = this.rapier.frame;
    for (const support of this.supports) {
      support.stateAt(state, this.clock);
      const double = this.doubleOf(support, formUnder(support, state, focus, spread));
      const isStill =
        vec3.exactEquals(state.velocity, velocity) && vec3.exactEquals(state.spin, ZERO);
      double.setFixed(this.isCrowd && isStill);
      double.setState(double.form === 'plane' ? toGroundState(state, support, focus) : state);
    }
  }

  private doubleOf(support: Mover, form: Form): Double {
    const known = this.doubles.get(support);
    if (known?.form === form) return known;

    known?.remove();
    const double = new Double(this.rapier, support, form);
    this.doubles.set(support, double);
    return double;
  }
}
