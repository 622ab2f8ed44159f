/** Winning and losing, with or without a mission. */
import { defineEvent, defineResource, type World } from '../ecs';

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

const Ending = defineResource<{ result?: Result }>({ name: 'Ending', create: () => ({}) });

/** Wins or loses the level, with a reason for the result screen. Only the first ending counts. */
export function endLevel(world: World, outcome: Result['outcome'], reason: string): void {
  if (resultOf(world)) return;
  world.resource(Ending).result = { outcome, reason, time: world.time };
  world.outcome = outcome;
  world.emit(MissionEnded, { outcome, reason });
}

/** What `endLevel` was told; `undefined` until then. */
export function resultOf(world: World): Result | undefined {
  return world.resource(Ending).result;
}
