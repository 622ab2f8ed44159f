import { defineResource, type World } from '../ecs';

/** How one seat has done, through all its ships and whoever flew them. */
export interface Score {
  points: number;
  kills: number;
  deaths: number;
}

const NOTHING: Readonly<Score> = { points: 0, kills: 0, deaths: 0 };

const Scores = defineResource({ name: 'Scores', create: () => new Map<number, Readonly<Score>>() });

/** A seat's score so far. */
export function scoreOf(world: World, seat: number): Readonly<Score> {
  return world.resource(Scores).get(seat) ?? NOTHING;
}

/** Adds to a seat's score: `addScore(world, seat, { points: 5 })`. */
export function addScore(world: World, seat: number, gain: Partial<Score>): void {
  const score = { ...scoreOf(world, seat) };
  for (const key of ['points', 'kills', 'deaths'] as const) score[key] += gain[key] ?? 0;
  world.resource(Scores).set(seat, score);
}
