/** The part of an `Island` that knows nothing of its members but their number. */

/** Rapier's substeps for an island that needs fine ones, in its usual ones. Sag falls by the square of this. */
const FINE = 8;

/** The members of an island, times the impacts within it that are timed in a tick. */
const MAX_INTERRUPTED = { small: 48, large: 2048 };

/** After this many iterations in all islands together, none with more members has any timed. */
const BUSY_TICK = { iterations: 1500, members: 4 };

/** And the impacts, beyond one for each member, after which its contacts bounce no more. */
const MAX_RINGING = 128;

/** What contacts have cost in this tick. */
export class Work {
  /** Touches that were timed and answered one by one. */
  impacts = 0;
  /** Steps of islands. */
  steps = 0;
  /** Matrices that the direct solver has factored. */
  iterations = 0;
}

/** Which solver an island has, and how much of its budget of work it has used. */
export abstract class IslandState {
  abstract members: readonly unknown[];
  /** True if Rapier solves it, and finds its slow impacts too. */
  isLarge = false;
  /** For how many ticks it has stood still, and whether it is therefore left alone. */
  stillTicks = 0;
  isAsleep = false;
  /** The impacts on its members in this tick, and how many of them have cut a step short. */
  impacts = 0;
  interruptions = 0;

  /** For this many more ticks Rapier has it, since the direct solver could not afford to do better. */
  tangledTicks = 0;
  /** What `suitsRapier` last found: see `islands/solver-choice.ts`. */
  surveyedSize = 0;
  heaviestBorne = Infinity;
  needsFineSteps = false;
  isDemanding = false;
  isUnaffordable = false;

  constructor(readonly work: Work) {}

  get fineness(): number {
    return this.isLarge && this.needsFineSteps ? FINE : 1;
  }

  /** True once impacts have cut its steps short so often that the solver should take the rest. */
  get isBusy(): boolean {
    if (this.isAsleep) return false;
    if (this.work.iterations > BUSY_TICK.iterations && this.members.length > BUSY_TICK.members)
      return true;
    const most = this.isLarge ? MAX_INTERRUPTED.large : MAX_INTERRUPTED.small;
    return this.interruptions * this.members.length * this.fineness >= most;
  }

  /** True once a blow has rung through it for so long that each further contact should last. */
  get hasRungEnough(): boolean {
    return this.isBusy || this.impacts > MAX_RINGING + this.members.length;
  }
}
