/** A save as a file: a line of text that says what it is, and then its data, packed. */
import * as v from 'valibot';
import { game } from '../game-setup';
import { levelIdentitySchema } from '../level-identity';
import { MAX_UNPACKED_MEGABYTES, pack, TooLarge, unpack } from '../packing';
import { variablesSchema } from '../variables';
import { checkState, InvalidState } from './check-state';
import type { Save } from './save';
import { checksumOf, SAVE_FORMAT, SAVE_VERSION, withHeader } from './save-header';

/** A larger file is no save, and need not be read to know it. */
export const MAX_SAVE_BYTES = (MAX_UNPACKED_MEGABYTES + 1) * 1e6;

/** The version, and a checksum of all that follows. */
const HEADER = new RegExp(String.raw`^${SAVE_FORMAT} (\d{1,9})(?: ([0-9a-f]{16})\n)?`);
const MAX_HEADER_BYTES = 64;

const saveSchema = v.object({
  game: v.string(),
  progress: v.object({ level: levelIdentitySchema, variables: variablesSchema }),
  entry: variablesSchema,
  autopilot: v.boolean(),
  state: v.unknown(),
});

/** The bytes of a `.save` file. Throws if the world is too large for one. */
export function writeSave(save: Save): Uint8Array<ArrayBuffer> {
  return withHeader(pack(save));
}

/** Tells a save, even a damaged one, by the start of its file. */
export function isSave(start: string): boolean {
  return start.startsWith(SAVE_FORMAT);
}

/** Throws an error that tells the player what is wrong with the file. */
export function readSave(file: Uint8Array, maxUnpackedMegabytes?: number): Save {
  const start = String.fromCharCode(...file.subarray(0, MAX_HEADER_BYTES));
  if (!isSave(start)) throw new Error('This is not a saved game.');

  const [header = '', version, checksum] = HEADER.exec(start) ?? [];
  if (Number(version) > SAVE_VERSION) {
    throw new Error(
      `This save is from a newer game: it has format ${version}, and this reads ${SAVE_VERSION}.`,
    );
  }
  const body = file.subarray(header.length);
  if (Number(version) !== SAVE_VERSION || checksum !== checksumOf(body)) {
    throw new Error('This save is damaged or cut short: it does not match its checksum.');
  }

  const save = readBody(body, maxUnpackedMegabytes);
  if (save.game !== game.id) {
    throw new Error(`This save is from another game: "${save.game}", and this is "${game.id}".`);
  }
  return save;
}

function checkSave(data: unknown): Save {
  const { output, issues } = v.safeParse(saveSchema, data, { abortEarly: true });
  if (issues) throw new InvalidState(v.getDotPath(issues[0]) ?? 'its start');
  return { ...output, state: checkState(output.state) };
}

function readBody(body: Uint8Array, maxMegabytes?: number): Save {
  try {
    const data = unpack(body, maxMegabytes) as Partial<Save>;
    return { ...checkSave(data), checkpoint: data.checkpoint && checkSave(data.checkpoint) };
  } catch (cause) {
    const { message } = cause as Error;
    if (cause instanceof TooLarge) throw new Error(`This save is refused: ${message}.`, { cause });
    const where = cause instanceof InvalidState ? ` at "${message}"` : '';
    throw new Error(`This save is damaged${where}.`, { cause });
  }
}
