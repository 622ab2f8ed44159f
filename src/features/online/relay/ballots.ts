/** Decides whose world is right at each checked tick. The relay has none of its own to go by. */
import type { Peer } from './peer';

/** Once two worlds differ, those who have yet to report get this long. */
const WAIT_MILLISECONDS = 250;

/** A slow client reports late, and is held to what was decided. */
const KEPT_BALLOTS = 40;

type Digests = readonly number[];

interface Ballot {
  readonly tick: number;
  /** Those that are not yet known to be wrong. */
  readonly reports: Map<Peer, Digests>;
  verdict?: Digests;
  disputedAt?: number;
}

export class Ballots {
  private readonly ballots = new Map<number, Ballot>();

  constructor(
    private readonly peers: readonly Peer[],
    private readonly onDesync: (peer: Peer, now: number) => void,
  ) {}

  report(peer: Peer, tick: number, digests: Digests, now: number): void {
    const ballot: Ballot = this.ballots.get(tick) ?? { tick, reports: new Map() };
    this.ballots.set(tick, ballot);
    if (this.ballots.size > KEPT_BALLOTS) this.ballots.delete(Math.min(...this.ballots.keys()));

    const [other = digests] = ballot.reports.values();
    // Equal reports share one array, which tells them apart from the rest at a glance.
    const known = [...ballot.reports.values(), ballot.verdict].find((each) =>
      isSame(each, digests),
    );
    ballot.reports.set(peer, known ?? digests);
    if (!isSame(other, digests)) ballot.disputedAt ??= now;
    this.judge(ballot, now);
  }

  update(now: number): void {
    for (const ballot of this.ballots.values()) {
      if (!ballot.verdict && ballot.disputedAt !== undefined) this.judge(ballot, now);
    }
  }

  isDecided(tick: number): boolean {
    return this.ballots.get(tick)?.verdict !== undefined;
  }

  /** What the peer reported, unless it has been outvoted. */
  reportOf(peer: Peer, tick: number): Digests | undefined {
    return this.ballots.get(tick)?.reports.get(peer);
  }

  private judge(ballot: Ballot, now: number): void {
    const { tick, reports } = ballot;
    const verdict = (ballot.verdict ??= this.decide(ballot, now));
    if (!verdict) return;

    for (const [peer, digests] of reports) {
      if (digests === verdict) continue;
      reports.delete(peer);
      if (peer.inSyncSince === undefined) continue;
      const news = { type: 'desync', tick, member: peer.id } as const;
      peer.send({ ...news, digests: verdict });
      for (const [other, its] of reports) if (its === verdict) other.send({ ...news, digests });
      this.onDesync(peer, now);
    }
  }

  /** The most votes win. In a tie, as with two players, so does the world that has been right longest. */
  private decide({ reports, disputedAt }: Ballot, now: number): Digests | undefined {
    const voters = this.voters(now);
    const votes = voters.flatMap((peer) => (reports.has(peer) ? [reports.get(peer)!] : []));
    const countOf = (digests: Digests): number => votes.filter((each) => each === digests).length;
    const [leader] = [...new Set(votes)].sort((a, b) => countOf(b) - countOf(a));

    const isOverdue = disputedAt !== undefined && now - disputedAt >= WAIT_MILLISECONDS;
    const isDecided = 2 * countOf(leader) > voters.length || votes.length === voters.length;
    return isDecided || isOverdue ? leader : undefined;
  }

  /** Watchers cost nothing to add, so they vote only when nobody plays. */
  private voters(now: number): Peer[] {
    const able = this.peers.filter((peer) => peer.hasGoodWorld(now));
    const seated = able.filter(({ seat }) => seat !== null);
    return (seated.length > 0 ? seated : able).sort((a, b) => a.inSyncSince! - b.inSyncSince!);
  }
}

function isSame(a: Digests | undefined, b: Digests): boolean {
  return a?.length === b.length && a.every((digest, index) => digest === b[index]);
}
