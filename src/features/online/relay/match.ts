/** One playing of a room's level: its clock, its inputs, and keeping every peer on the same world. */
import { TICKS_PER_SECOND } from '../../../ecs/system';
import { encodeTicks } from '../protocol/inputs';
import { CHECK_TICKS, TICK_MILLISECONDS } from '../protocol/limits';
import { encodeMessage, type Begin, type Hello } from '../protocol/messages';
import { Ballots } from './ballots';
import { InputLog } from './input-log';
import type { Peer } from './peer';
import { Transfers } from './transfers';

/** Time for everyone to hear of the start, and for their first inputs to come back. */
const LEAD_IN_MILLISECONDS = 1000;

/** This early, a newcomer flies the ticks that it has missed rather than wait for a snapshot. */
const SHORT_REPLAY_TICKS = 2 * TICKS_PER_SECOND;

/** And so many if nobody can send one. */
const LONG_REPLAY_TICKS = 600 * TICKS_PER_SECOND;

export class Match {
  readonly inputs: InputLog;
  readonly transfers: Transfers;

  private readonly ballots: Ballots;
  private readonly epoch: number;

  /** `onStranded` is told of a peer that can get no world. */
  constructor(
    readonly number: number,
    private readonly peers: readonly Peer[],
    seatCount: number,
    now: number,
    private readonly onStranded: (peer: Peer) => void,
  ) {
    this.epoch = now + LEAD_IN_MILLISECONDS;
    this.inputs = new InputLog(seatCount);
    this.ballots = new Ballots(peers, (peer, at) => this.mend(peer, at));
    this.transfers = new Transfers(peers, this.ballots, {
      onSnapshot: (peer, tick, digests, at) => this.begin(peer, 'snapshot', tick, at, digests),
      onNoDonor: (peer, at) => this.doWithoutSnapshot(peer, at),
    });
  }

  admit(peer: Peer, now: number, holds?: Hello['holds']): void {
    if (holds?.epoch === this.epoch && this.begin(peer, 'held', holds.tick, now)) return;
    if (this.inputs.tick <= SHORT_REPLAY_TICKS) this.begin(peer, 'start', 0, now);
    else this.transfers.want(peer, now);
  }

  /** Its line has closed. */
  dismiss(peer: Peer): void {
    peer.isFollowing = false;
    peer.inSyncSince = undefined;
    this.transfers.forget(peer);
    if (peer.seat !== null) this.inputs.vacate(peer.seat);
  }

  /** False if no honest client would have sent it. */
  check(peer: Peer, tick: number, digests: readonly number[], now: number): boolean {
    if (tick % CHECK_TICKS !== 0 || tick > this.inputs.tick) return false;
    if (peer.inSyncSince === undefined || tick <= peer.lastCheckTick) return true;
    peer.lastCheckTick = tick;
    this.ballots.report(peer, tick, digests, now);
    return true;
  }

  refuseSnapshot(peer: Peer): void {
    if (!peer.hasSnapshot) return;
    peer.hasSnapshot = peer.isFollowing = false;
    peer.inSyncSince = undefined;
    this.transfers.retry(peer);
  }

  update(now: number): void {
    const before = this.inputs.latest;
    const due = Math.floor((now - this.epoch) / TICK_MILLISECONDS) - this.inputs.tick;
    if (due > 0) {
      const ticks = Array.from({ length: due }, () => this.inputs.confirm());
      const message = encodeMessage({ type: 'ticks', bytes: encodeTicks(before, ticks) });
      for (const peer of this.peers) if (peer.isFollowing) peer.line?.send(message);
    }
    this.ballots.update(now);
    this.transfers.update(now);
  }

  /** It plays on in its own world until the right one comes. */
  private mend(peer: Peer, now: number): void {
    peer.inSyncSince = undefined;
    this.transfers.want(peer, now);
  }

  private doWithoutSnapshot(peer: Peer, now: number): void {
    const isAlone = !this.peers.some((other) => other.hasGoodWorld(now));
    // Those who outvoted it have gone, so its world is the only one.
    if (isAlone && peer.isFollowing) this.begin(peer, 'held', this.inputs.tick, now);
    else if (this.inputs.tick > LONG_REPLAY_TICKS || !this.begin(peer, 'start', 0, now))
      this.onStranded(peer);
  }

  /** False if the inputs since that tick are no longer kept. */
  private begin(
    peer: Peer,
    from: Begin['from'],
    tick: number,
    now: number,
    digests?: readonly number[],
  ): boolean {
    if (!this.inputs.reaches(tick)) return false;
    const [inputs, ...later] = this.inputs.since(tick);
    const { number: match, epoch } = this;
    peer.send({ type: 'begin', match, serial: ++peer.serial, epoch, from, tick, inputs, digests });
    peer.send({ type: 'ticks', bytes: encodeTicks(inputs, later) });
    peer.isFollowing = true;
    if (from !== 'held') peer.hasSnapshot = from === 'snapshot';
    peer.inSyncSince = now;
    peer.lastCheckTick = from === 'snapshot' ? tick : 0;
    return true;
  }
}
