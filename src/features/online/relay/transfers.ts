/** Passes one peer's world to those who need one. The relay keeps none of its bytes. */
import { MAX_SNAPSHOT_BYTES } from '../protocol/limits';
import type { Ballots } from './ballots';
import type { Peer } from './peer';

/** A donor is given up on after this long with no piece, and after this long in all. */
const PAUSE_MILLISECONDS = 5000;
const TOTAL_MILLISECONDS = 60_000;

/** How long a snapshot waits for the others to vouch for its tick. */
const VERDICT_MILLISECONDS = 1000;

/** One peer can make the others save their worlds no more often than this. */
const REST_MILLISECONDS = 1000;

/** A world that goes wrong again so soon has a lasting cause. Its rest doubles, up to a limit. */
const RELAPSE_MILLISECONDS = 2000;
const MAX_REST_MILLISECONDS = 30_000;

interface Transfer {
  readonly request: number;
  readonly donor: Peer;
  readonly receivers: Set<Peer>;
  readonly startedAt: number;
  deadline: number;
  /** Known once the last piece has come. */
  tick?: number;
}

interface Need {
  /** The donors that it has had its chance with. */
  readonly tried: Set<Peer>;
  isWaiting: boolean;
  servedAt: number;
  /** How long after `servedAt` it can be served again. */
  rest: number;
}

export interface TransferListener {
  /** False if it is too old to go on from. */
  onSnapshot(peer: Peer, tick: number, digests: readonly number[], now: number): boolean;
  onNoDonor(peer: Peer, now: number): void;
}

/** A piece that comes late, even from an earlier match, is known by its number. */
let requests = 0;

export class Transfers {
  private readonly needs = new Map<Peer, Need>();
  private current?: Transfer;

  constructor(
    private readonly peers: readonly Peer[],
    private readonly ballots: Ballots,
    private readonly listener: TransferListener,
  ) {}

  want(peer: Peer, now: number): void {
    const { servedAt = -Infinity, rest: before = 0 } = this.needs.get(peer) ?? {};
    const isRelapse = now - servedAt < RELAPSE_MILLISECONDS;
    const rest = isRelapse ? Math.min(2 * before, MAX_REST_MILLISECONDS) : REST_MILLISECONDS;
    this.needs.set(peer, { tried: new Set(), isWaiting: true, servedAt, rest });
  }

  /** After a snapshot that it could not use, the peer gets one from a donor that it has not tried. */
  retry(peer: Peer): void {
    const need = this.needs.get(peer) ?? { tried: new Set<Peer>(), rest: REST_MILLISECONDS };
    this.needs.set(peer, { ...need, isWaiting: true, servedAt: -Infinity });
  }

  forget(peer: Peer): void {
    this.needs.delete(peer);
    this.current?.receivers.delete(peer);
  }

  piece(donor: Peer, request: number, bytes: Uint8Array, now: number): void {
    const transfer = this.uploadBy(donor, request);
    if (!transfer) return;
    transfer.deadline = Math.min(now + PAUSE_MILLISECONDS, transfer.startedAt + TOTAL_MILLISECONDS);
    for (const peer of transfer.receivers) peer.send({ type: 'piece', request, bytes });
  }

  uploaded(donor: Peer, request: number, tick: number, now: number): void {
    const transfer = this.uploadBy(donor, request);
    if (transfer) Object.assign(transfer, { tick, deadline: now + VERDICT_MILLISECONDS });
  }

  update(now: number): void {
    const { current } = this;
    if (!current) return this.startNext(now);

    const isVouchedFor = current.tick !== undefined && this.ballots.isDecided(current.tick);
    const hasFailed = current.tick === undefined && !current.donor.line;
    if (isVouchedFor || hasFailed || now >= current.deadline) this.finish(current, now);
  }

  private uploadBy(donor: Peer, request: number): Transfer | undefined {
    const { current } = this;
    const isAwaited = current?.donor === donor && current.request === request;
    return isAwaited && current.tick === undefined ? current : undefined;
  }

  private startNext(now: number): void {
    const waiting = [...this.needs].filter(
      ([, { isWaiting, servedAt, rest }]) => isWaiting && now - servedAt >= rest,
    );
    if (waiting.length === 0) return;

    const [[first, need]] = waiting;
    const donor = this.chooseDonor(need, now);
    if (!donor) {
      Object.assign(need, { isWaiting: false, servedAt: now });
      return this.listener.onNoDonor(first, now);
    }

    const request = (requests = (requests + 1) >>> 0);
    const receivers = new Set(
      waiting.flatMap(([peer, { tried }]) => (tried.has(donor) ? [] : peer)),
    );
    const deadline = now + PAUSE_MILLISECONDS;
    this.current = { request, donor, receivers, startedAt: now, deadline };
    // It may still be sending one that came too late.
    donor.uploadBytesLeft = 2 * MAX_SNAPSHOT_BYTES;
    donor.send({ type: 'upload', request });
  }

  /** The one that is furthest on, and of those the nearest. */
  private chooseDonor({ tried }: Need, now: number): Peer | undefined {
    return this.peers
      .filter((peer) => peer.hasGoodWorld(now) && !tried.has(peer))
      .sort((a, b) => b.lastCheckTick - a.lastCheckTick || a.ping - b.ping)[0];
  }

  private finish({ donor, receivers, tick }: Transfer, now: number): void {
    this.current = undefined;
    const digests = tick === undefined ? undefined : this.ballots.reportOf(donor, tick);
    for (const peer of receivers) {
      const need = this.needs.get(peer)!;
      need.tried.add(donor);
      if (digests && this.listener.onSnapshot(peer, tick!, digests, now))
        Object.assign(need, { isWaiting: false, servedAt: now });
    }
  }
}
