import { vec3, ZERO } from '../../math/vector';
import type { Appointment } from '../contacts/agenda';
import { State } from '../contacts/mover';
import type { Mover } from '../contacts/mover';
import { Double } from './double';
import { withoutGain } from './energy-check';
import { fitFrame } from './fit-frame';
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
  readonly supports = new Set<Mover>();
  /** True if it holds bodies that must pass through each other, or bounce without Rapier. */
  hasExceptions = false;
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

  /** True if a member is still where Rapier put it. */
  isAsLeft(member: Mover): boolean {
    return this.loans.get(member)?.isInPlace() ?? false;
  }

  stepTo(time: number): void {
    const seconds = time - this.clock;
    if (seconds < SHORTEST_STEP) {
      for (const member of this.members) member.flyTo(time);
    } else {
      withoutGain(this, seconds, () => this.step(seconds));
      for (const member of this.members) member.clock = time;
    }
    this.clock = time;
  }

  /** Takes the doubles of movers that have left or changed out of Rapier. */
  dropLeavers(): void {
    this.loans.forEach(({ mover, double }) => {
      if (mover.cluster === this && double.revision === mover.revision) return;
      double.remove();
      this.loans.delete(mover);
    });
    this.doubles.forEach((double, mover) => {
      if (this.supports.has(mover) && double.revision === mover.revision) return;
      double.remove();
      this.doubles.delete(mover);
    });
  }

  private step(seconds: number): void {
    const { isCrowd, rapier } = this;
    const isFiltered = !isCrowd || this.hasExceptions;
    const { focus, spread } = fitFrame(rapier.frame, this);

    for (const member of this.members) {
      const loan =
        this.loans.get(member) ?? this.loans.set(member, new Loan(rapier, member)).get(member)!;
      loan.double.setMode(isFiltered, isCrowd);
      loan.beforeStep(seconds);
    }
    for (const support of this.supports) {
      support.stateAt(state, this.clock);
      const double = this.doubleOf(support, formUnder(support, state, focus, spread));
      const isStill =
        vec3.exactEquals(state.velocity, rapier.frame.velocity) &&
        vec3.exactEquals(state.spin, ZERO);
      double.setFixed(isCrowd && isStill);
      double.setState(double.form === 'plane' ? toGroundState(state, support, focus) : state);
    }

    rapier.step(seconds, isCrowd ? USUAL : CAREFUL);
    this.loans.forEach((loan) => loan.afterStep(seconds));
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
