import * as v from 'valibot';
import { readStored, writeStored } from './storage';

const VERSION = 1;

const seconds = v.pipe(v.number(), v.finite(), v.minValue(0));

const finishSchema = v.object({
  /** Tells one edition of a level from another. Times from two of them cannot be compared. */
  levelHash: v.string(),
  time: seconds,
  splits: v.array(seconds),
});

export type Finish = v.InferOutput<typeof finishSchema>;

/** The best finish in the edition of the level that was last won. */
export function bestFinish(levelPath: string): Finish | undefined {
  const stored = v.safeParse(finishSchema, readStored(`best:${levelPath}`, VERSION));
  return stored.success ? stored.output : undefined;
}

export function finishToBeat(levelPath: string, levelHash: string): Finish | undefined {
  const best = bestFinish(levelPath);
  return best?.levelHash === levelHash ? best : undefined;
}

/** Keeps the finish if it is the best so far, and says whether it is. */
export function offerFinish(levelPath: string, finish: Finish): boolean {
  const isBest = finish.time < (finishToBeat(levelPath, finish.levelHash)?.time ?? Infinity);
  if (isBest) writeStored(`best:${levelPath}`, VERSION, finish);
  return isBest;
}
