import { readStored, writeStored } from './storage';

const VERSION = 1;

/** In seconds. A level is known by its path. */
export function bestTime(levelPath: string): number | undefined {
  const time = readStored(`best:${levelPath}`, VERSION);
  return typeof time === 'number' && time >= 0 ? time : undefined;
}

/** Keeps the time if it is the best so far, and says whether it is. */
export function offerTime(levelPath: string, time: number): boolean {
  const isBest = time < (bestTime(levelPath) ?? Infinity);
  if (isBest) writeStored(`best:${levelPath}`, VERSION, time);
  return isBest;
}
