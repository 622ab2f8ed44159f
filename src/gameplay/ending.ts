/** Winning and losing, with or without a mission. */
import { Player } from '../components/player';
import { defineEvent, defineResource, type World } from '../ecs';
import type { Outcome } from '../ecs/world';

/** How a level ended, why, and when. */
export interface Result {
  readonly outcome: 'win' | 'lose';
  readonly reason: string;
  readonly time: number;
}

/** Sent when the level is won or lost. */
export const MissionEnded = defineEvent<Omit<Result, 'time'>>('mission', {
  reported: ['outcome', 'reason'],
  types: { outcome: 'text', reason: 'text' },
});

const Ending = defineResource<{ result?: Result; winners?: readonly number[] }>({
  name: 'Ending',
  create: () => ({}),
});

/** Wins or loses the level, with a reason for the result screen. Only the first ending counts. */
export function endLevel(world: World, outcome: Result['outcome'], reason: string): void {
  if (resultOf(world)) return;
  const winners = winnersOf(world);
  if (outcome === 'win' && winners?.every((seat) => !world.input.isTaken(seat))) {
    const ships = winners.map((seat) => world.elements(Player)[seat]?.values.entity);
    return endLevel(world, 'lose', `${ships.join(' and ') || 'Nobody'} won.`);
  }
  world.resource(Ending).result = { outcome, reason, time: world.time };
  world.outcome = outcome;
  world.emit(MissionEnded, { outcome, reason });
}

/** What `endLevel` was told; `undefined` until then. */
export function resultOf(world: World): Result | undefined {
  return world.resource(Ending).result;
}

/** Makes a win of the level one for these seats alone. If none of them has a player, it is a loss. */
export function setWinners(world: World, seats: readonly number[]): void {
  if (!resultOf(world)) world.resource(Ending).winners = [...seats];
}

/** What `setWinners` was last told; `undefined` if all win or lose together. */
export function winnersOf(world: World): readonly number[] | undefined {
  return world.resource(Ending).winners;
}

/** How the level stands for the player in one seat. */
export function outcomeFor(world: World, seat: number): Outcome {
  const isBeaten = world.outcome === 'win' && winnersOf(world)?.includes(seat) === false;
  return isBeaten ? 'lose' : world.outcome;
}
