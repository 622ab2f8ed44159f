/** A client's line to its room, which it watches with pings and opens again after a drop. */
import { TurnedAway, type Dial, type Line } from '../protocol/line';
import { decodeFromRelay, encodeMessage } from '../protocol/messages';
import type { ClientMessage, Hello, RelayMessage } from '../protocol/messages';

const PING_MILLISECONDS = 250;

/** Counted, and not timed, so that a client that was itself asleep does not blame the line. */
const MAX_UNANSWERED_PINGS = 20;

const REDIAL_MILLISECONDS = 1000;
const MAX_REDIALS = 10;

/** An attempt that has neither worked nor failed by then has failed. */
const DIAL_MILLISECONDS = 15_000;

export interface ConnectionListener {
  hello(): Hello;
  roundTrip(): number;
  onMessage(message: RelayMessage): void;
  onDrop(): void;
  /** `cause` is why the last attempt failed. */
  onGiveUp(cause: Error, hasBeenOpen: boolean): void;
}

export class Connection {
  private line?: Line;
  /** Goes up whenever a line is given up on, so that nothing more is heard from it. */
  private generation = 0;
  private hasBeenOpen = false;
  private isClosed = false;
  private isDialling = false;
  private dialledAt = -Infinity;
  private redials = 0;
  private pingedAt = -Infinity;
  private unansweredPings = 0;

  constructor(
    private readonly dial: Dial,
    private readonly room: string,
    private readonly mayCreate: boolean,
    private readonly now: () => number,
    private readonly listener: ConnectionListener,
  ) {}

  send(message: ClientMessage): void {
    this.line?.send(encodeMessage(message));
  }

  update(): void {
    if (this.isClosed) return;
    const waited = this.now() - this.dialledAt;
    if (this.line) this.ping();
    else if (!this.isDialling && waited >= REDIAL_MILLISECONDS) this.open();
    else if (waited >= DIAL_MILLISECONDS) this.fail(new Error('it does not answer'));
  }

  close(): void {
    this.isClosed = true;
    this.hangUp();
  }

  private open(): void {
    const { generation } = this;
    const isCurrent = (): boolean => generation === this.generation;
    this.isDialling = true;
    this.dialledAt = this.now();
    // A room that has gone is not made again: its match would be another.
    this.dial(this.room, this.mayCreate && !this.hasBeenOpen, {
      onMessage: (bytes) => isCurrent() && this.receive(bytes),
      onClose: () => isCurrent() && this.fail(new Error('it closed the connection')),
    }).then(
      (line) => (isCurrent() ? this.greet(line) : line.close()),
      (error) => isCurrent() && this.fail(error),
    );
  }

  private greet(line: Line): void {
    this.line = line;
    this.isDialling = false;
    this.unansweredPings = 0;
    this.pingedAt = -Infinity;
    this.send(this.listener.hello());
    this.ping();
  }

  private ping(): void {
    const now = this.now();
    if (now - this.pingedAt < PING_MILLISECONDS) return;
    if (++this.unansweredPings > MAX_UNANSWERED_PINGS)
      return this.fail(new Error('it does not answer'));
    this.pingedAt = now;
    const roundTrip = Math.min(this.listener.roundTrip(), 60_000);
    this.send({ type: 'ping', sentAt: now, roundTrip });
  }

  private receive(bytes: Uint8Array): void {
    this.hasBeenOpen = true;
    this.redials = this.unansweredPings = 0;
    this.listener.onMessage(decodeFromRelay(bytes));
  }

  private fail(cause: Error): void {
    this.hangUp();
    const isHopeless = !this.hasBeenOpen || cause instanceof TurnedAway;
    if (!isHopeless && this.redials++ < MAX_REDIALS) return this.listener.onDrop();
    this.isClosed = true;
    this.listener.onGiveUp(cause, this.hasBeenOpen);
  }

  private hangUp(): void {
    this.generation++;
    this.line?.close();
    this.line = undefined;
    this.isDialling = false;
  }
}
