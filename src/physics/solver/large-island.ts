/** Holds the joints of a large island, whose own solver knows only contacts. */
import type { ContactSolver, Island, Pair, SolverBody } from '../contact-graph';
import { DirectSolver } from './solver';

/**
 * The direct solver moves the jointed members, among neighbours that it takes to coast. The other
 * solver then moves the rest, and feels the jointed ones with the forces that their joints bore.
 */
export class LargeIslandSolver implements ContactSolver {
  private readonly joints: DirectSolver;

  constructor(
    private readonly island: Island,
    private readonly contacts: ContactSolver,
  ) {
    this.joints = new DirectSolver(island);
  }

  get isAtRest(): boolean | undefined {
    return this.contacts.isAtRest;
  }

  step(seconds: number): void {
    const jointed = this.island.members.filter(({ links }) => links.length > 0);
    if (jointed.length === 0) this.contacts.step(seconds);
    else this.joints.stepAround(jointed, seconds, this.contacts);
  }

  dropLeavers(): void {
    this.joints.dropLeavers();
    this.contacts.dropLeavers();
  }

  reportContacts(onBegin: (pair: Pair, impulse: number) => void): void {
    this.contacts.reportContacts?.(onBegin);
  }

  forEachInPlace(visit: (member: SolverBody) => void): void {
    this.contacts.forEachInPlace?.(visit);
  }

  dispose(): void {
    this.contacts.dispose?.();
  }
}
