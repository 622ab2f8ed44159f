/** A world on its way to a peer: a save, and the way to its level. */
import { decodeFirst, encode } from 'cborg';
import * as v from 'valibot';
import { rememberPoses, Transform } from '../../../components/transform';
import { digestParts } from '../../../ecs/snapshot';
import type { Level } from '../../../level/level';
import { Flight } from '../../../simulation/flight';
import { identify, levelEdition, withoutOwner } from '../../../simulation/level-identity';
import { TooLarge } from '../../../simulation/packing';
import { readSave, writeSave } from '../../../simulation/saves/save-file';
import {
  MAX_CHECKED_TAGS,
  MAX_SNAPSHOT_BYTES,
  MAX_UNPACKED_SNAPSHOT_MEGABYTES,
} from '../protocol/limits';

/** The exits that lead from the room's level to another, by index. So a peer can name no file. */
export type Route = readonly number[];

const routeSchema = v.pipe(v.array(v.pipe(v.number(), v.integer())), v.maxLength(1000));

/** A world's state in 32 bits for each tag and resource, so that a difference can be named. */
export type Digests = ReadonlyMap<string, number>;

export function digestsOf({ world, level }: Flight): Digests {
  const all = [['level', levelEdition(level)], ...digestParts(world)];
  const digests = all.map(([tag, hash]): [string, number] => [tag, parseInt(hash.slice(-8), 16)]);
  const rest = digests.splice(MAX_CHECKED_TAGS - 1);
  if (rest.length > 0) digests.push(['other tags', rest.reduce((sum, [, x]) => sum ^ x, 0) >>> 0]);
  return new Map(digests);
}

/** The tags of which the other world has no equal. */
export function tagsThatDiffer(own: Digests, other: readonly number[]): string[] {
  return [...own].filter(([, digest]) => !other.includes(digest)).map(([tag]) => tag);
}

/** Gives nothing for a world that is too large. */
export function packSnapshot(flight: Flight, route: Route): Uint8Array | undefined {
  const save = { ...flight.save(undefined, { isHashed: false }), checkpoint: undefined };
  // These are a third of the bytes, and the next tick writes them anew.
  const { columns } = save.state.snapshot.parts.get(Transform.tag)?.table ?? {};
  for (const key of Object.keys(Transform.state)) (columns?.[key] as Float64Array)?.fill(0);
  try {
    const bytes = concatenate([encode(route), writeSave(save)]);
    return bytes.length <= MAX_SNAPSHOT_BYTES ? bytes : undefined;
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

export function splitSnapshot(bytes: Uint8Array): { route: Route; file: Uint8Array } {
  const [route, file] = decodeFirst(bytes);
  return { route: v.parse(routeSchema, route), file };
}

/** Throws unless the file is a sound save of the very world that the room has agreed on. */
export function openSnapshot(level: Level, file: Uint8Array, agreed: readonly number[]): Flight {
  const read = readSave(file, MAX_UNPACKED_SNAPSHOT_MEGABYTES);
  // The peer's file may be in another encoding. The digests tell whether it is the same level.
  const progress = { ...read.progress, level: identify(level, withoutOwner) };
  const save = { ...read, progress, autopilot: false, checkpoint: undefined };
  const flight = new Flight(level, { save });
  try {
    if (flight.notes.length > 0) throw new Error(flight.notes.join(' '));
    if ([...digestsOf(flight).values()].join() !== agreed.join())
      throw new Error('It is not the world that the room has agreed on.');
  } catch (error) {
    flight.dispose();
    throw error;
  }
  rememberPoses.update!(flight.world);
  return flight;
}
