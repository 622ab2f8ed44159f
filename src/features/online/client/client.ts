/** A player or a watcher in a room. The page and `driftwing join` both fly through this. */
import type { Controls } from '../../../ecs/input';
import type { Level } from '../../../level/level';
import type { Flight } from '../../../simulation/flight';
import { game } from '../../../simulation/game-setup';
import { levelEdition } from '../../../simulation/level-identity';
import { PROTOCOL_VERSION } from '../protocol/limits';
import type { Dial } from '../protocol/line';
import { cleanName, type Hello, type Member, type RelayMessage } from '../protocol/messages';
import { Connection } from './connection';
import { Follower, type FlightListener } from './follower';
import { RelayClock } from './relay-clock';
import { describeDesync, failure, refusal, type Desync, type Ending, type Status } from './status';

/** With no `update` for this long, as in a hidden tab, confirmed ticks are flown as they arrive. */
const IDLE_MILLISECONDS = 500;

/** Every member is optional. */
export interface ClientListener extends FlightListener {
  /** `status`, `members` or `seat` has changed. */
  onChange?(): void;
  /** Everyone hears of it, whoever's world it is. */
  onDesync?(desync: Desync): void;
}

export interface ClientOptions {
  readonly dial: Dial;
  /** The room's code: see `randomCode`. */
  readonly room: string;
  /** False to join only a room that is there. */
  readonly mayCreate?: boolean;
  /** The level that the room starts with. */
  readonly level: Level;
  /** Loads a level that a `<GoTo>` leads to, by its `Exit.path`. */
  openLevel(path: string): Promise<Level>;
  /** A digest of the game's code. */
  readonly codeEdition: string;
  readonly name: string;
  /** A `randomCode` to keep secret. With the same one, a reloaded page gets its seat back. */
  readonly token: string;
  /** Another, which the player's tabs or processes share. With it a new one gets a kept seat back. */
  readonly ownerKey: string;
  /** True to take no seat. */
  readonly watches?: boolean;
  /** The match starts by itself once so many have joined. */
  readonly startAt?: number;
  /** A snapshot from after this tick is of no use. */
  readonly lastTick?: number;
  /** Milliseconds, as `performance.now` gives them. */
  now(): number;
  /** The player's controls. It is called once for each tick. */
  sample(): Controls;
  readonly listener?: ClientListener;
}

/** 20 letters and digits that nobody can guess, for a room or a token. */
export function randomCode(): string {
  const alphabet = 'abcdefghijkmnpqrstuvwxyz23456789';
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('');
}

export class OnlineClient {
  /** Everyone in the room, this client too. */
  members: readonly Member[] = [];
  /** Set once `status` is `ended`. */
  ending?: Ending;

  private readonly connection: Connection;
  private readonly clock = new RelayClock();
  private readonly follower: Follower;
  private readonly listener: ClientListener;
  /** By member. */
  private readonly desyncCounts = new Map<number, number>();
  private name: string;
  private id?: number;
  private isConnected = false;
  private hasStarted = false;
  private updatedAt: number;
  private lastStatus: Status = 'connecting';

  /** It starts to connect at once. */
  constructor(private readonly options: ClientOptions) {
    const { dial, room, mayCreate = true, now } = options;
    this.listener = options.listener ?? {};
    this.name = cleanName(options.name);
    this.updatedAt = now();
    this.connection = new Connection(dial, room, mayCreate, now, {
      hello: () => this.hello(),
      roundTrip: () => this.clock.roundTrip,
      onMessage: (message) => this.receive(message),
      onDrop: () => this.noteDrop(),
      onGiveUp: (cause, hasBeenOpen) => this.leave(failure(cause, hasBeenOpen)),
    });
    this.follower = new Follower(options, this.listener, {
      send: (message) => this.connection.send(message),
      onChange: () => this.noteStatus(),
      onFailure: (ending) => this.leave(ending),
    });
    this.connection.update();
  }

  get status(): Status {
    if (this.ending) return 'ended';
    if (!this.isConnected) return this.id === undefined ? 'connecting' : 'reconnecting';
    return this.hasStarted ? this.follower.status : 'lobby';
  }

  /** This client's own entry among the `members`. */
  get me(): Member | undefined {
    return this.members.find(({ id }) => id === this.id);
  }

  /** Counts from 0. A watcher has `null`. */
  get seat(): number | null {
    return this.me?.seat ?? null;
  }

  /** The flight to draw. Only this client may tick it. */
  get predicted(): Flight | undefined {
    return this.follower.shared?.predicted;
  }

  /** What all agree on: the outcome, the score and the recording. After the end, it can be flown on alone. */
  get confirmed(): Flight | undefined {
    return this.follower.shared?.confirmed;
  }

  /** The confirmed tick, counted over all the levels of the match. */
  get tick(): number {
    return this.follower.shared?.tick ?? 0;
  }

  /** From 0 to 1: how far the frame stands between the last two predicted ticks. */
  get blend(): number {
    const blend = this.clock.position - (this.follower.shared?.predictedTick ?? 0);
    return Math.max(0, Math.min(1, blend));
  }

  /** The ticks between a key and its effect. */
  get inputDelay(): number {
    return this.clock.inputDelay;
  }

  /** Call it in each frame, from the start: it sends the controls, and flies the ticks that are due. */
  update(): void {
    if (this.ending) return;
    const { clock, follower } = this;
    this.updatedAt = this.options.now();
    this.connection.update();
    if (!this.hasStarted || !clock.isSet) return;

    clock.advance(this.updatedAt);
    const tick = Math.floor(clock.position);
    if (this.isConnected) follower.sendControls(tick + clock.inputDelay, this.options.sample);
    follower.advance(tick);
  }

  /** Lets go of every control until the next `update`. Call it when the tab is hidden. */
  releaseControls(): void {
    this.follower.releaseControls();
  }

  rename(name: string): void {
    this.name = cleanName(name);
    this.connection.send({ type: 'rename', name: this.name });
  }

  /** Takes a seat if it is free, or with `null` watches. It also works during a match. */
  sit(seat: number | null): void {
    this.connection.send({ type: 'sit', seat });
  }

  /** Anyone with a seat can. The first tick comes a second later. */
  start(): void {
    this.connection.send({ type: 'start' });
  }

  /** The room's level starts again once more than half of the players have asked. */
  askForRematch(): void {
    this.connection.send({ type: 'rematch' });
  }

  /** Gives up the seat. The flights stay as they are, and are the caller's to dispose of. */
  leave(ending: Ending = { reason: 'left', message: 'You have left the room.' }): void {
    if (this.ending) return;
    this.ending = ending;
    this.connection.send({ type: 'leave' });
    this.connection.close();
    this.follower.stop();
    this.noteStatus();
  }

  private hello(): Hello {
    const { level, codeEdition, token, ownerKey, startAt, watches = false } = this.options;
    return {
      type: 'hello',
      version: PROTOCOL_VERSION,
      edition: { game: game.id.slice(0, 100), code: codeEdition, level: levelEdition(level) },
      seatCount: level.seatCount,
      name: this.name,
      token,
      ownerKey,
      watches: this.me ? this.seat === null : watches,
      startAt,
      holds: this.follower.holds,
    };
  }

  private receive(message: RelayMessage): void {
    const { follower } = this;
    const now = this.options.now();
    switch (message.type) {
      case 'refused':
        return this.leave(refusal(message.reason));
      case 'members':
        this.noteMembers(message);
        break;
      case 'pong':
        this.clock.notePong(message.sentAt, message.time, now);
        this.notePings(message.pings);
        break;
      case 'desync':
        this.noteDesync(message);
        break;
      case 'begin':
        this.clock.startMatch(message.epoch);
        follower.begin(message);
        break;
      default:
        follower.receive(message);
    }

    if (now - this.updatedAt > IDLE_MILLISECONDS) {
      this.connection.update();
      follower.catchUp();
    }
    this.noteStatus();
  }

  private noteMembers({ you, members, hasStarted }: RelayMessage & { type: 'members' }): void {
    Object.assign(this, { id: you, members, hasStarted, isConnected: true });
    this.follower.sitIn(this.seat);
    this.lastStatus = this.status;
    this.listener.onChange?.();
  }

  private notePings(pings: readonly number[]): void {
    // News of a member who has left may come a moment later.
    if (pings.length !== this.members.length) return;
    this.members = this.members.map((member, index) => ({ ...member, ping: pings[index] }));
  }

  private noteDesync({ tick, member, digests }: RelayMessage & { type: 'desync' }): void {
    const isOwn = member === this.id;
    const tags = this.follower.noteDesync(tick, digests, isOwn);
    const name = this.members.find(({ id }) => id === member)?.name ?? 'Someone';
    const count = (this.desyncCounts.get(member) ?? 0) + 1;
    this.desyncCounts.set(member, count);
    this.listener.onDesync?.(describeDesync(tick, tags, isOwn ? undefined : name, count));
  }

  private noteDrop(): void {
    this.isConnected = false;
    this.noteStatus();
  }

  private noteStatus(): void {
    if (this.status === this.lastStatus) return;
    this.lastStatus = this.status;
    this.listener.onChange?.();
  }
}
