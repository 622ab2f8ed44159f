/** How saves and recordings say which level they belong to. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { basename, extname, isAbsolute } from 'pathe';
import * as v from 'valibot';
import { nodesOf } from '../ecs/element';
import { LevelSettings } from '../elements/level';
import type { Level } from '../level/level';
import { Hasher } from '../math/hasher';

export const levelIdentitySchema = v.object({
  /** Within the game, or else only the file's name. */
  path: v.string(),
  /** For a level outside the game, a short digest of each folder on the way to it. */
  folders: v.optional(v.array(v.string())),
  name: v.string(),
  hash: v.string(),
});

export type LevelIdentity = v.InferOutput<typeof levelIdentitySchema>;

/** Where a level is. */
export type LevelLocation = Pick<LevelIdentity, 'path' | 'folders'>;

/** Turns the path that a level was loaded from into one that a file may hold. */
export type Locate = (path: string) => LevelLocation;

/** The folders of a level outside the game may bear its author's name. */
export const withoutOwner: Locate = (path) => ({
  path: isAbsolute(path) || path.startsWith('../') ? basename(path) : path,
});

export function identify(level: Level, locate: Locate): LevelIdentity {
  const { name } = nodesOf(level.elements, LevelSettings)[0].values;
  return { ...locate(level.path), name, hash: levelHash(level) };
}

/** A level's file name, without folder or ending. */
export function fileStem(path: string): string {
  return basename(path, extname(path));
}

/** Which of the levels is the one meant, though it may have been edited, moved or renamed. */
export function findLevel(levels: readonly Level[], wanted: LevelIdentity): Level | undefined {
  const known = levels.map((level) => ({ level, ...identify(level, withoutOwner) }));
  const tests: ((each: LevelIdentity) => boolean)[] = [
    ({ path, hash }) => path === wanted.path && hash === wanted.hash,
    ({ hash }) => hash === wanted.hash,
    ({ path }) => path === wanted.path,
    ({ path }) => fileStem(path) === fileStem(wanted.path),
    ({ name }) => name !== '' && name === wanted.name,
  ];
  return tests.flatMap((test) => known.filter(test))[0]?.level;
}

const CARRIAGE_RETURN = 13;

const hashes = new WeakMap<Level, string>();

/** Sums up the contents of a level's files, wherever they are and whatever their line ends. */
export function levelHash(level: Level): string {
  if (!hashes.has(level)) hashes.set(level, hashFiles([...level.files.values()]));
  return hashes.get(level)!;
}

const editions = new WeakMap<Level, string>();

/** As `levelHash`, but also whatever their encoding. That one is in stored files, and cannot change. */
export function levelEdition(level: Level): string {
  if (!editions.has(level)) editions.set(level, hashFiles([...level.files.values()].map(toUtf8)));
  return editions.get(level)!;
}

/** A file with no byte-order mark is in UTF-8 already, or is no text. */
function toUtf8(bytes: Uint8Array): Uint8Array {
  return getBOMEncoding(bytes) ? new TextEncoder().encode(legacyHookDecode(bytes)) : bytes;
}

function hashFiles(files: readonly Uint8Array[]): string {
  const digests = files.map((bytes) => {
    const hasher = new Hasher();
    hasher.addNumbers(bytes.filter((byte) => byte !== CARRIAGE_RETURN));
    return hasher.digest();
  });

  const hasher = new Hasher();
  for (const digest of digests.sort()) hasher.addText(digest);
  return hasher.digest();
}
