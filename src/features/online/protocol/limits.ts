/** What the relay and its clients hold each other to. `docs/online.md` lists the same figures. */
import { TICK_SECONDS } from '../../../ecs/system';

/** Goes up when a message changes. */
export const PROTOCOL_VERSION = 1;

export const TICK_MILLISECONDS = 1000 * TICK_SECONDS;

/** Players and watchers together. */
export const MAX_MEMBERS = 32;
export const MAX_NAME_LENGTH = 24;
export const ROOM_CODE = /^[\w-]{1,64}$/;

/** How many controls one seat can hold at once. */
export const MAX_HELD_CONTROLS = 32;

/** A client sends about 70 a second. The burst is for those that a stalled line has held back. */
export const MESSAGES_PER_SECOND = 200;
export const MESSAGE_BURST = 2000;

/** Of any message from a client, but for a piece of a snapshot that the relay has asked for. */
export const MAX_MESSAGE_BYTES = 2048;
export const PIECE_BYTES = 16_000;
export const MAX_SNAPSHOT_BYTES = 16e6;
export const MAX_UNPACKED_SNAPSHOT_MEGABYTES = 64;

/** Clients compare their worlds at each multiple of this tick. */
export const CHECK_TICKS = 30;
export const MAX_CHECKED_TAGS = 256;

/** How long a seat is kept for a player who has dropped out. */
export const SEAT_KEPT_MILLISECONDS = 60_000;

/** In one process. */
export const MAX_ROOMS = 1000;

/** What a client may leave unread: a whole snapshot, and the ticks since. */
export const MAX_UNSENT_BYTES = MAX_SNAPSHOT_BYTES + 1e6;
