/** All that a client and the relay say to each other, over a line that keeps the order. */
import { decode, encode } from 'cborg';
import * as v from 'valibot';
import { MAX_SEATS } from '../../../ecs/input';
import { isPacked, type PackedControls, type TickInputs } from './inputs';
import { MAX_CHECKED_TAGS, MAX_MEMBERS, MAX_MESSAGE_BYTES, MAX_NAME_LENGTH } from './limits';
import { PIECE_BYTES, PROTOCOL_VERSION } from './limits';

function whole(min = 0, max = 2 ** 32 - 1): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

const word = v.pipe(v.string(), v.maxLength(100));

/** One line of text, with nothing that would steer a terminal or turn the text around it. */
export function cleanName(name: string): string {
  const line = name.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim();
  return [...line].slice(0, MAX_NAME_LENGTH).join('').trim() || 'Pilot';
}

const name = v.pipe(
  v.string(),
  v.check((text) => text === cleanName(text)),
);

const secret = v.pipe(word, v.minLength(16));

const editionSchema = v.object({ game: word, code: word, level: word });

/** What must be the same for all in a room: the game's id, and digests of its code and the level. */
export type Edition = v.InferOutput<typeof editionSchema>;

const helloSchema = v.object({
  type: v.literal('hello'),
  version: v.literal(PROTOCOL_VERSION),
  edition: editionSchema,
  seatCount: whole(1, MAX_SEATS),
  name,
  /** A secret of the client's choosing, by which the relay knows it when it comes back. */
  token: secret,
  /** A secret that outlasts the tab or the process. It claims only a seat whose line has closed. */
  ownerKey: secret,
  watches: v.boolean(),
  /** The match starts by itself once so many have joined. */
  startAt: v.optional(whole(1, MAX_MEMBERS)),
  /** After a drop: the match that it has a world of, and the last tick whose inputs it was sent. */
  holds: v.optional(v.object({ epoch: v.number(), tick: whole() })),
});

export type Hello = v.InferOutput<typeof helloSchema>;

const clientSchema = v.variant('type', [
  helloSchema,
  v.object({ type: v.literal('ping'), sentAt: v.number(), roundTrip: whole(0, 60_000) }),
  v.object({ type: v.literal('rename'), name }),
  v.object({ type: v.literal('sit'), seat: v.nullable(whole(0, MAX_SEATS - 1)) }),
  v.object({ type: v.literal('start') }),
  v.object({ type: v.literal('rematch') }),
  v.object({
    type: v.literal('check'),
    serial: whole(),
    tick: whole(),
    digests: v.pipe(v.array(whole()), v.maxLength(MAX_CHECKED_TAGS)),
  }),
  v.object({
    type: v.literal('piece'),
    request: whole(),
    bytes: v.pipe(
      v.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array),
      v.maxLength(PIECE_BYTES),
    ),
  }),
  v.object({ type: v.literal('uploaded'), request: whole(), tick: whole() }),
  v.object({ type: v.literal('badSnapshot') }),
  v.object({ type: v.literal('leave') }),
]);

/** The sender's controls from that tick on. It names no seat: the relay knows whose it is. */
export interface InputMessage {
  readonly type: 'input';
  /** Only its lowest byte is sent. */
  readonly match: number;
  readonly tick: number;
  readonly controls: PackedControls;
}

export type ClientMessage = v.InferOutput<typeof clientSchema> | InputMessage;

/** Someone in a room. */
export interface Member {
  readonly id: number;
  /** Text that a stranger typed. */
  readonly name: string;
  /** Counts from 0. A watcher has `null`. */
  readonly seat: number | null;
  /** The round trip to the relay, in milliseconds. */
  readonly ping: number;
  /** True after a drop, while the seat is kept. */
  readonly isAway: boolean;
  readonly wantsRematch: boolean;
}

/** Why the relay has turned a client away. The first three are parts of the `Edition`. */
export type Refusal =
  keyof Edition | 'version' | 'full' | 'replaced' | 'noSnapshot' | 'nonsense' | 'tooFast';

/** The inputs of the ticks after `tick` follow. `from` says where the world at that tick comes from. */
export interface Begin {
  readonly type: 'begin';
  /** Goes up with each rematch. */
  readonly match: number;
  /** Checks repeat it, which tells them from those of a world that has been replaced. */
  readonly serial: number;
  /** The relay's time at tick 0. */
  readonly epoch: number;
  readonly from: 'start' | 'snapshot' | 'held';
  readonly tick: number;
  readonly inputs: TickInputs;
  /** What a snapshot must come to. */
  readonly digests?: readonly number[];
}

export type RelayMessage =
  | Begin
  | { type: 'ticks'; bytes: Uint8Array }
  | { type: 'members'; you: number; members: Member[]; hasStarted: boolean }
  | { type: 'pong'; sentAt: number; time: number; pings: number[] }
  | { type: 'upload'; request: number }
  | { type: 'piece'; request: number; bytes: Uint8Array }
  /** `digests` are those of the other side. */
  | { type: 'desync'; tick: number; member: number; digests: readonly number[] }
  | { type: 'refused'; reason: Refusal };

/** The two messages that go 60 times a second start with this byte. The rest are CBOR maps. */
const COMPACT = 0;
const INPUT_HEADER_BYTES = 6;

export function encodeMessage(message: ClientMessage | RelayMessage): Uint8Array {
  if (message.type === 'ticks') {
    const bytes = new Uint8Array(1 + message.bytes.length);
    bytes.set(message.bytes, 1);
    return bytes;
  }
  if (message.type === 'input') {
    const { match, tick, controls } = message;
    const header = [COMPACT, match, tick >>> 24, tick >>> 16, tick >>> 8, tick];
    return Uint8Array.from([...header, ...Array.from(controls, (each) => each.charCodeAt(0))]);
  }
  return encode(Object.fromEntries(Object.entries(message).filter(([, x]) => x !== undefined)));
}

export function decodeFromRelay(bytes: Uint8Array): RelayMessage {
  return bytes[0] === COMPACT ? { type: 'ticks', bytes: bytes.subarray(1) } : decode(bytes);
}

/** Gives why it is refused, if it is no message. */
export function decodeFromClient(bytes: Uint8Array): ClientMessage | 'nonsense' | 'version' {
  if (bytes[0] === COMPACT) return decodeInput(bytes) ?? 'nonsense';
  try {
    const data = decode(bytes);
    if (data.type === 'hello' && data.version !== PROTOCOL_VERSION) return 'version';
    const isTooLong = data.type !== 'piece' && bytes.length > MAX_MESSAGE_BYTES;
    return isTooLong ? 'nonsense' : v.parse(clientSchema, data);
  } catch {
    return 'nonsense';
  }
}

function decodeInput(bytes: Uint8Array): InputMessage | undefined {
  if (bytes.length < INPUT_HEADER_BYTES || bytes.length > MAX_MESSAGE_BYTES) return undefined;
  const controls = String.fromCharCode(...bytes.subarray(INPUT_HEADER_BYTES));
  const tick = (bytes[2] << 24) | (bytes[3] << 16) | (bytes[4] << 8) | bytes[5];
  return isPacked(controls) ? { type: 'input', match: bytes[1], tick, controls } : undefined;
}
