import type { Level } from '../../level/level';
import { Hasher } from '../../math/hasher';

const CARRIAGE_RETURN = 13;

/** Sums up the contents of a level's files, wherever they are and whatever their line ends. */
export function levelHash(level: Level): string {
  const digests = [...level.files.values()].map((bytes) => {
    const hasher = new Hasher();
    hasher.addNumbers(bytes.filter((byte) => byte !== CARRIAGE_RETURN));
    return hasher.digest();
  });

  const hasher = new Hasher();
  for (const digest of digests.sort()) hasher.addText(digest);
  return hasher.digest();
}
