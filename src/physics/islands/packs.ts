/**
 * Bodies that are packed tight become one large island as soon as one of them comes to rest. Left to
 * grow by one impact at a time, that island would be solved again for each of thousands.
 */
import { TICK_SECONDS } from '../../ecs';
import type { Pair, SolverBody } from '../contact-graph';
import { isTooTangled } from './solver-choice';
import { timeToSink } from './step';

export class Packs {
  /** Those that have been looked over in this tick. */
  private readonly seen = new Set<SolverBody>();

  endTick(): void {
    if (this.seen.size > 0) this.seen.clear();
  }

  /** All that are packed with a body, if the direct solver could not afford them once they touch. */
  around(first: SolverBody): SolverBody[] | undefined {
    const { seen } = this;
    if (seen.has(first)) return undefined;

    const pack = [first];
    let contacts = 0;
    seen.add(first);
    // The list grows as it is gone through.
    for (const { fixtures } of pack) {
      for (const fixture of fixtures) {
        for (const pair of fixture.pairs) {
          const { solverBody: other } = pair.other(fixture);
          if (!other.isDynamic || !isPacked(pair)) continue;
          contacts += 1 / 2;
          if (!seen.has(other)) pack.push(other);
          seen.add(other);
        }
      }
    }
    return isTooTangled(pack.length, contacts) ? pack : undefined;
  }
}

function isPacked(pair: Pair): boolean {
  const isClose = pair.isClose || pair.isTouching;
  return isClose && pair.kind === 'physical' && timeToSink(pair) >= TICK_SECONDS;
}
