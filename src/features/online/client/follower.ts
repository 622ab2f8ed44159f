/** A client's part in a match: it gets a world, keeps up with the relay's ticks, and vouches for them. */
import type { GameEvent } from '../../../ecs/events';
import type { Controls } from '../../../ecs/input';
import { TICKS_PER_SECOND } from '../../../ecs/system';
import type { Level } from '../../../level/level';
import { Flight } from '../../../simulation/flight';
import { packControls, type PackedControls } from '../protocol/inputs';
import { CHECK_TICKS, MAX_SNAPSHOT_BYTES, PIECE_BYTES } from '../protocol/limits';
import type { Begin, ClientMessage, Hello, RelayMessage } from '../protocol/messages';
import type { ClientOptions } from './client';
import { Inputs } from './inputs';
import { BrokenWorld } from './prediction';
import { SharedFlight, type ViewListener } from './shared-flight';
import { concatenate, digestsOf, openSnapshot, packSnapshot, splitSnapshot } from './snapshots';
import { tagsThatDiffer, type Digests, type Route } from './snapshots';
import { refusal, type Ending } from './status';

/** The longest that one call spends on catching up, so that the page still answers. */
const CATCH_UP_MILLISECONDS = 100;

/** Ticks older than this are not checked, and their digests are not kept. */
const CHECKED_TICKS = 10 * TICKS_PER_SECOND;

/** Why there is a new flight to draw. */
export type FlightCause = 'start' | 'joined' | 'goTo';

export interface FlightListener extends ViewListener {
  /** There is a new `predicted` flight. The one before it is the listener's to dispose of. */
  onFlight?(predicted: Flight, cause: FlightCause): void;
  /** After each tick of the `confirmed` flight, with what really happened in it. */
  onConfirmed?(events: readonly GameEvent[]): void;
  /** A peer's snapshot was refused, and another is asked for. */
  onBadSnapshot?(error: Error): void;
}

interface Owner {
  send(message: ClientMessage): void;
  onChange(): void;
  onFailure(ending: Ending): void;
}

export class Follower {
  /** It stays, standing still, until there is another. */
  shared?: SharedFlight;

  private begun?: Begin;
  private inputs?: Inputs;
  /** False while `shared` is not the world that `inputs` are for. */
  private isFlying = false;
  private isOutvoted = false;
  private isFromPeer = false;
  /** True once a tick has thrown, so that neither flight can be used again. */
  private isBroken = false;
  /** Goes up with each new world, so that a level that loads too late is ignored. */
  private generation = 0;
  private seat: number | null = null;
  private sampledTick = -Infinity;
  private deadline = Infinity;
  private readonly checks = new Map<number, Digests>();
  /** The way to each level that the match has been to, by its path. */
  private readonly routes = new Map<string, Route>();
  private uploadRequest?: number;
  private download = { request: 0, pieces: [] as Uint8Array[], bytes: 0 };

  constructor(
    private readonly options: ClientOptions,
    private readonly listener: FlightListener,
    private readonly owner: Owner,
  ) {
    this.routes.set(options.level.path, []);
  }

  get status(): 'joining' | 'playing' | 'mending' {
    if (this.isOutvoted) return 'mending';
    return this.isFlying ? 'playing' : 'joining';
  }

  /** What a new line can go on from. */
  get holds(): Hello['holds'] {
    const { begun, inputs } = this;
    return this.isFlying && !this.isOutvoted
      ? { epoch: begun!.epoch, tick: inputs!.received }
      : undefined;
  }

  sitIn(seat: number | null): void {
    if (seat !== this.seat) this.inputs?.sitIn(seat);
    this.seat = seat;
  }

  begin(message: Begin): void {
    const { epoch, from, tick, inputs, digests = [] } = message;
    if (from !== 'held') {
      this.stop();
      this.inputs = new Inputs(tick, inputs);
      this.checks.clear();
      this.uploadRequest = undefined;
    }
    const isSameMatch = epoch === this.begun?.epoch;
    this.begun = message;
    this.inputs!.sitIn(this.seat);
    this.sampledTick = -Infinity;

    if (from === 'held') this.isOutvoted = false;
    else if (from === 'snapshot') void this.adoptSnapshot(tick, digests, isSameMatch);
    else this.adopt(new Flight(this.options.level), 0, 'start');
  }

  receive(message: RelayMessage & { type: 'ticks' | 'upload' | 'piece' }): void {
    if (message.type === 'ticks') return this.inputs?.receive(message.bytes);
    if (message.type === 'upload') return void (this.uploadRequest = message.request);

    const { request, bytes } = message;
    if (request !== this.download.request) this.download = { request, pieces: [], bytes: 0 };
    this.download.bytes += bytes.length;
    if (this.download.bytes <= MAX_SNAPSHOT_BYTES) this.download.pieces.push(bytes);
  }

  /** Gives the tags that differ. */
  noteDesync(tick: number, others: readonly number[], isOwn: boolean): string[] {
    const tags = tagsThatDiffer(this.checks.get(tick) ?? new Map(), others);
    // Only the first level is compared on joining.
    if (isOwn && tags.includes('level')) this.owner.onFailure(refusal('level'));
    this.isOutvoted ||= isOwn;
    return tags;
  }

  /** Samples the controls once for each tick, however often it is called. */
  sendControls(tick: number, sample: () => Controls): void {
    if (!this.isFlying || this.seat === null || tick <= this.sampledTick) return;
    this.sampledTick = tick;
    this.sendChange(tick, packControls(sample()));
  }

  releaseControls(): void {
    if (this.inputs?.lastSent) this.sendChange(++this.sampledTick, '');
  }

  advance(tick: number): void {
    this.fly((shared, inputs) => shared.advance(inputs, tick));
  }

  catchUp(): void {
    this.fly((shared, inputs) => shared.catchUp(inputs));
  }

  stop(): void {
    this.isFlying = false;
    this.generation++;
  }

  private fly(work: (shared: SharedFlight, inputs: Inputs) => void): void {
    if (!this.isFlying) return;
    this.deadline = this.options.now() + CATCH_UP_MILLISECONDS;
    try {
      work(this.shared!, this.inputs!);
    } catch (error) {
      if (!(error instanceof BrokenWorld)) throw error;
      this.isBroken = true;
      this.stop();
      // No check of a snapshot can foresee all that its solvers' state will do.
      if (this.isFromPeer) this.refuseSnapshot(error);
      else this.owner.onFailure({ reason: 'failed', message: error.message });
    }
  }

  private refuseSnapshot(error: Error): void {
    this.owner.send({ type: 'badSnapshot' });
    this.listener.onBadSnapshot?.(error);
    this.owner.onChange();
  }

  private sendChange(tick: number, controls: PackedControls): void {
    if (controls === this.inputs!.lastSent?.controls) return;
    this.inputs!.noteSent(tick, controls);
    this.owner.send({ type: 'input', match: this.begun!.match, tick, controls });
  }

  /** With no `cause`, the view keeps its flight. */
  private adopt(flight: Flight, tick: number, cause?: FlightCause): void {
    const { listener } = this;
    this.isFlying = true;
    this.isOutvoted = this.isBroken = false;
    this.isFromPeer = cause === undefined || cause === 'joined';
    if (cause) {
      this.shared?.confirmed.dispose();
      this.shared = new SharedFlight(flight, tick, listener, (events) => this.afterTick(events));
      listener.onFlight?.(this.shared.predicted, cause);
    } else {
      this.shared!.replace(flight, tick);
    }
    if (this.isFlying) this.followExit();
    this.owner.onChange();
  }

  private async adoptSnapshot(
    tick: number,
    agreed: readonly number[],
    isSameMatch: boolean,
  ): Promise<void> {
    // Nothing is wrong with it, but the relay must send the match from its start.
    if (tick > (this.options.lastTick ?? Infinity)) return this.owner.send({ type: 'badSnapshot' });

    const { generation } = this;
    let flight: Flight;
    try {
      const { route, file } = splitSnapshot(concatenate(this.download.pieces.splice(0)));
      let { level } = this.options;
      for (const exit of route) level = await this.leaveBy(level, exit);
      if (generation !== this.generation) return;
      flight = openSnapshot(level, file, agreed);
    } catch (error) {
      if (generation === this.generation) this.refuseSnapshot(error as Error);
      return;
    }
    const isSameLevel = flight.level.path === this.shared?.confirmed.level.path;
    const isMended = isSameMatch && isSameLevel && !this.isBroken;
    this.adopt(flight, tick, isMended ? undefined : 'joined');
  }

  private async leaveBy(level: Level, exit: number): Promise<Level> {
    if (!level.exits[exit]) throw new Error('It is from a level that this one does not lead to.');
    const next = await this.options.openLevel(level.exits[exit].path);
    if (!this.routes.has(next.path)) this.routes.set(next.path, [...this.routeTo(level), exit]);
    return next;
  }

  private routeTo({ path }: Level): Route {
    return this.routes.get(path)!;
  }

  /** False to fly no more ticks for now. */
  private afterTick(events: readonly GameEvent[]): boolean {
    const { tick } = this.shared!;
    const isRecent = this.inputs!.received - tick < CHECKED_TICKS;
    if (tick % CHECK_TICKS === 0 && isRecent) this.check(tick);
    this.listener.onConfirmed?.(events);
    if (this.isFlying) this.followExit();
    return this.isFlying && this.options.now() < this.deadline;
  }

  private check(tick: number): void {
    const digests = digestsOf(this.shared!.confirmed);
    this.checks.set(tick, digests).delete(tick - CHECKED_TICKS);
    const { serial } = this.begun!;
    this.owner.send({ type: 'check', serial, tick, digests: [...digests.values()] });
    if (this.uploadRequest !== undefined) this.upload(this.uploadRequest, tick);
    this.uploadRequest = undefined;
  }

  /** A world that is too large is not sent, and the relay finds another way. */
  private upload(request: number, tick: number): void {
    const { confirmed } = this.shared!;
    const bytes = packSnapshot(confirmed, this.routeTo(confirmed.level));
    for (let at = 0; at < (bytes?.length ?? 0); at += PIECE_BYTES)
      this.owner.send({ type: 'piece', request, bytes: bytes!.subarray(at, at + PIECE_BYTES) });
    this.owner.send({ type: 'uploaded', request, tick });
  }

  /** The relay's clock goes on while the next level loads, and its ticks wait in `inputs`. */
  private followExit(): void {
    const { confirmed, tick } = this.shared!;
    const { level, nextLevel } = confirmed;
    if (nextLevel === undefined) return;

    this.stop();
    this.owner.onChange();
    const { generation } = this;
    const exit = level.exits.findIndex(({ path }) => path === nextLevel);
    this.leaveBy(level, exit).then(
      (next) => generation === this.generation && this.adopt(confirmed.goOn(next), tick, 'goTo'),
      ({ message }) =>
        generation === this.generation && this.owner.onFailure({ reason: 'failed', message }),
    );
  }
}
