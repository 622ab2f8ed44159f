/** The file that stores a flight: its inputs, and state hashes to check a replay against. */
import * as v from 'valibot';
import { CONTROLS } from '../../ecs/controls';
import { INPUT_STEPS, MAX_SEATS } from '../../ecs/input';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { Hasher } from '../../math/hasher';
import { levelIdentitySchema } from '../level-identity';
import { variablesSchema } from '../variables';
import { recordedEditSchema } from './recorded-edits';

const FORMAT = 'driftwing-recording';
const VERSION = 2;

/** The longest flight: a day. */
export const MAX_SECONDS = 86_400;

function wholeNumberUpTo(max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));
}

const tick = wholeNumberUpTo(MAX_SECONDS * TICKS_PER_SECOND);

/** For each control, its changes: the ticks since the change before, and the new value. */
const controlsSchema = v.record(
  v.picklist(CONTROLS),
  v.array(v.tuple([tick, wholeNumberUpTo(INPUT_STEPS)])),
);

const seatSchema = v.object({
  /** The ticks in which it was taken or left. Leaving lets go of every control. */
  toggles: v.array(tick),
  controls: controlsSchema,
});

const flightSchema = v.object({
  level: levelIdentitySchema,
  autopilot: v.boolean(),
  /** How it began: with these variables, or else from this `.save` file, in base 64. */
  kept: v.optional(variablesSchema),
  set: v.optional(variablesSchema),
  save: v.optional(v.string()),
  /** All ticks count from there. */
  ticks: tick,
  controls: controlsSchema,
  /** In place of `controls`, if a seat was ever taken or left. At the start only the first is taken. */
  seats: v.optional(v.pipe(v.array(seatSchema), v.maxLength(MAX_SEATS))),
  edits: v.array(v.tuple([tick, v.array(recordedEditSchema)])),
  hashes: v.array(v.tuple([tick, v.string()])),
  /** Where the named ships went: see `paths.ts`. */
  paths: v.optional(v.string()),
});

const recordingSchema = v.object({
  ...flightSchema.entries,
  /** The seat of whoever saved it, which a replay watches first. */
  seat: v.optional(wholeNumberUpTo(MAX_SEATS - 1)),
  /** The levels that it went on to. */
  sequels: v.optional(v.array(flightSchema)),
});

/** A flight's inputs, with state hashes to check a replay against. */
export type Recording = v.InferOutput<typeof recordingSchema>;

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
