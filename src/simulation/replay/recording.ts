/** The file that stores a flight: its inputs, and state hashes to check a replay against. */
import * as v from 'valibot';
import { CONTROLS } from '../../ecs/controls';
import { INPUT_STEPS } from '../../ecs/input';
import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Level } from '../../level/level';
import { Hasher } from '../../math/hasher';

const FORMAT = 'driftwing-recording';
const VERSION = 2;

/** The longest flight: a day. */
export const MAX_SECONDS = 86_400;

function wholeNumberUpTo(max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));
}

const tick = wholeNumberUpTo(MAX_SECONDS * TICKS_PER_SECOND);

const edit = v.looseObject({
  entity: v.number(),
  tag: v.string(),
  index: v.number(),
  field: v.string(),
  value: v.string(),
});

const recordingSchema = v.object({
  level: v.object({
    /** Within the game, or else only the file's name. */
    path: v.string(),
    /** For a level outside the game, a short digest of each folder on the way to it. */
    folders: v.optional(v.array(v.string())),
    name: v.string(),
    hash: v.string(),
  }),
  autopilot: v.boolean(),
  ticks: tick,
  /** For each control, its changes: the ticks since the change before, and the new value. */
  controls: v.record(v.picklist(CONTROLS), v.array(v.tuple([tick, wholeNumberUpTo(INPUT_STEPS)]))),
  edits: v.array(v.tuple([tick, v.array(edit)])),
  hashes: v.array(v.tuple([tick, v.string()])),
});

/** A flight's inputs, with state hashes to check a replay against. */
export type Recording = v.InferOutput<typeof recordingSchema>;

/** Where a recording's level is. */
export type LevelLocation = Pick<Recording['level'], 'path' | 'folders'>;

const envelopeSchema = v.looseObject({ format: v.literal(FORMAT), version: v.number() });

/** The text of a `.flight.json` file. */
export function writeRecording(recording: Recording): string {
  const file = { format: FORMAT, version: VERSION, checksum: checksumOf(recording), ...recording };
  return `${JSON.stringify(file)}\n`;
}

const OPENING = new RegExp(String.raw`^\s*\{\s*"format"\s*:\s*"${FORMAT}"`);

/** Tells a recording, even a damaged one, by the start of its file. */
export function isRecording(start: string): boolean {
  return OPENING.test(start);
}

/** Throws an error that tells the player what is wrong with the file. */
export function readRecording(text: string): Recording {
  // Trimming also drops the byte-order mark that some editors add.
  const envelope = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson(), envelopeSchema), text);
  if (!envelope.success) {
    const isCutShort = text.includes(FORMAT);
    throw new Error(
      isCutShort ? 'This recording is damaged.' : 'This is not a recording of a flight.',
    );
  }

  const { format: _, version, checksum, ...body } = envelope.output;
  if (version > VERSION) {
    throw new Error(
      `This recording is from a newer game: it has format ${version}, and this reads ${VERSION}.`,
    );
  }

  const recording = v.safeParse(recordingSchema, body, { abortEarly: true });
  if (!recording.success) {
    throw new Error(`This recording is damaged at "${v.getDotPath(recording.issues[0])}".`);
  }
  if (checksum !== checksumOf(body)) {
    throw new Error('This recording is damaged: it does not match its checksum.');
  }
  // Format 1 hashed less of the state, so its hashes cannot be compared with today's.
  return version === 1 ? { ...recording.output, hashes: [] } : recording.output;
}

/** Tells a damaged file from a changed game: either would make a replay differ. */
function checksumOf(body: object): string {
  const hasher = new Hasher();
  hasher.addText(JSON.stringify(body));
  return hasher.digest();
}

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
