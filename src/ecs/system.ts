import type { Place } from './element';
import type { World } from './world';

/** The simulation's fixed rate: 60. */
export const TICKS_PER_SECOND = 60;
/** The length of a tick. */
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;

/** Something that a level asks for and a run has not done. */
export interface Unfinished {
  readonly place: Place;
  readonly message: string;
}

/** Work for the whole world, done once in each tick. A feature lists its systems. */
export interface System {
  /** The stats panel calls it this. */
  readonly name: string;
  /** True to run after the other systems, wherever its feature is listed. */
  readonly runsLast?: boolean;
  /** Runs once, when the level's entities are in place. */
  start?(world: World): void;
  /** Runs in each tick. */
  update?(world: World): void;
  /** Takes over the player's part, if it knows how. */
  engageAutopilot?(world: World): void;
  unfinished?(world: World): Unfinished[];
}
