/** All that the relay's logic and the client know of a network. */

/** One end of a connection. It delivers every message, in order, until it closes. */
export interface Line {
  send(bytes: Uint8Array): void;
  /** What has been sent is still delivered. */
  close(): void;
}

/** What a line tells its owner. */
export interface LineListener {
  onMessage(bytes: Uint8Array): void;
  onClose(): void;
}

/** Opens a line to a room, which it makes if there is none and `mayCreate` is true. */
export type Dial = (room: string, mayCreate: boolean, listener: LineListener) => Promise<Line>;

/** A `Dial` throws this if the relay has answered, so that asking again is of no use. */
export class TurnedAway extends Error {}
