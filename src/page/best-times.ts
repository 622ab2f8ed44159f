import * as v from 'valibot';
import { readStored, writeStored } from './storage';

const VERSION = 2;

/** Equal times can differ by a rounding error, if their races began at different moments. */
const TIE_SECONDS = 1e-6;

const seconds = v.pipe(v.number(), v.finite(), v.minValue(0));

const finishSchema = v.object({
  /** Tells one edition of a level from another. Times from two of them cannot be compared. */
  levelHash: v.string(),
  time: seconds,
  splits: v.array(seconds),
});

export type Finish = v.InferOutput<typeof finishSchema>;

/** Version 1 timed a race from the start of the level. Its splits were right. */
function migrate(data: unknown): Finish | undefined {
  if (!v.is(finishSchema, data)) return undefined;
  return { ...data, time: data.splits.at(-1) ?? data.time };
}

/** The best finish in the edition of the level that was last won. */
export function bestFinish(levelPath: string): Finish | undefined {
  const stored = v.safeParse(finishSchema, readStored(`best:${levelPath}`, VERSION, migrate));
  return stored.success ? stored.output : undefined;
}

export function finishToBeat(levelPath: string, levelHash: string): Finish | undefined {
  const best = bestFinish(levelPath);
  return best?.levelHash === levelHash ? best : undefined;
}

/** What became of a run: it is the new best, it is no faster than the best, or storage refused it. */
export type Offer = 'kept' | 'beaten' | 'refused';

/** Keeps the finish if it is the best so far. */
export function offerFinish(levelPath: string, finish: Finish): Offer {
  const best = finishToBeat(levelPath, finish.levelHash);
  if (best && best.time <= finish.time + TIE_SECONDS) return 'beaten';
  return writeStored(`best:${levelPath}`, VERSION, finish) ? 'kept' : 'refused';
}
