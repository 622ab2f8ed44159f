/**
 * A burst keeps no particles. Each frame works them out from its age and its seed, so it stands
 * still in a pause and looks the same however the frames fell.
 */
import type { Whereabouts } from '../../../components/effect-events';
import type { Random } from '../../../math/random';
import type { ReadonlyVec3 } from '../../../math/vector';
import type { Glows } from '../batches/glows';
import type { Shards } from '../batches/shards';
import type { Sprites } from '../batches/sprites';

export interface Burst extends Whereabouts {
  seconds: number;
  /** About how far it spreads, in metres. */
  size: number;
  draw(moment: Moment): void;
}

/** What a burst draws one frame with. */
export interface Moment {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** From 0 to 1 over the burst's life. */
  age: number;
  /** Gives the same numbers in every frame. */
  random: Random;
  /** The share of its particles that the quality setting allows. */
  density: number;
  glows: Glows;
  shockwaves: Glows;
  fireballs: Sprites;
  shards: Shards;
  /** Lights what is round the burst. */
  shine(color: ReadonlyVec3, range: number): void;
}

/** From 0 to 1, fast at first. Things thrown outwards read as violent if they slow down. */
export function easeOut(age: number): number {
  return 1 - (1 - age) ** 3;
}
