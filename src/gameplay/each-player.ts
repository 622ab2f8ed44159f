/** A goal for "the player" in a level with several seats: each player has a run of their own. */
import { PlayerList } from '../components/player';
import { isSeatLost, seatCountOf, takenSeats } from '../components/seated';
import type { ElementNode, World } from '../ecs';
import { ACTOR, PLAYER, type Condition, type Goal, type Verdict } from './conditions';
import type { Step } from './step';

/** How one seat stands with the goal. */
export interface Attempt {
  verdict: Verdict;
  readonly self: Record<string, unknown>;
}

/** True for a goal whose `ACTOR` is left out, in a level with several seats. */
export function isForEachPlayer(world: World, { declaration, values }: ElementNode): boolean {
  const { fields, isShared } = declaration as Condition;
  return fields.entity === ACTOR && values.entity === PLAYER && !isShared && seatCountOf(world) > 1;
}

/** The runs as one goal, by its `players`. `attempts` has one for each seat. */
export function goalForEachPlayer(world: World, step: Step, attempts: readonly Attempt[]): Goal {
  const { node } = step;
  const ships = world.resource(PlayerList).map(({ entity }) => entity);
  const goals = ships.map((entity, seat) => {
    const own = { ...node, values: { ...node.values, entity } };
    return (node.declaration as Condition).begin(world, own, attempts[seat].self, step);
  });
  const needsAll = node.values.players === 'all';

  function openGoal(seat: number): Goal | undefined {
    const canTry = attempts[seat]?.verdict === 'open' && world.find(ships[seat]) !== undefined;
    return canTry ? goals[seat] : undefined;
  }

  /** A player who is out of the game holds nobody up. */
  function verdicts(): Verdict[] {
    return takenSeats(world)
      .filter((seat) => attempts[seat].verdict !== 'open' || !isSeatLost(world, seat))
      .map((seat) => attempts[seat].verdict);
  }

  function judge(): Verdict {
    for (const seat of takenSeats(world)) {
      attempts[seat].verdict = openGoal(seat)?.judge() ?? attempts[seat].verdict;
    }
    const all = verdicts();
    const failure = all.find((verdict) => verdict !== 'open' && verdict !== 'met');
    if (needsAll && failure) return failure;
    if (!needsAll && all.includes('met')) return 'met';
    return all.includes('open') ? 'open' : (all[0] ?? 'open');
  }

  return {
    text: goals[0].text,
    needs: goals[0].needs?.filter((name) => name !== ships[0]),
    start: () => goals.forEach((goal) => goal.start?.()),
    judge,
    markers: (seat) => openGoal(seat)?.markers?.(seat) ?? [],
    order: (seat) => openGoal(seat)?.order?.(seat),
    end: () => goals.forEach((goal) => goal.end?.()),
    progress(seat) {
      if (!needsAll) return goals[seat].progress?.(seat) ?? { done: 0, total: 1 };
      const all = verdicts();
      return { done: all.filter((verdict) => verdict === 'met').length, total: all.length };
    },
  };
}
