import type { Heap } from '../contacts/heap';
import type { Mover } from '../contacts/mover';
import type { Pair } from '../contacts/pair';
import type { Roster } from '../contacts/roster';
import { Cluster } from './cluster';
import { groupByContact } from './groups';

/** A Rapier world takes as long to make as three steps, so this many empty ones are kept. */
const SPARES_KEPT = 32;

/** Decides which movers are lent to Rapier, and which of them share a world. */
export class Clusters {
  all: Cluster[] = [];

  private readonly spares: Cluster[] = [];
  private made = 0;

  /** Follows the held pairs at the start of a tick. Movers stay in their world where they can. */
  regroup(roster: Roster, heaps: readonly Heap[]): void {
    const before = this.all;
    const claimed = new Set<Cluster>();
    const groups = groupByContact(roster, heaps).sort((a, b) => b.length - a.length);
    const homes = groups.map((group) => {
      const home = largestHome(group, claimed) ?? this.takeSpare();
      claimed.add(home);
      return home;
    });

    for (const cluster of before) empty(cluster);
    homes.forEach((home, index) => {
      home.clock = 0;
      for (const mover of groups[index]) enrol(home, mover);
    });
    for (const pair of roster.pairs) note(pair);
    for (const { members, walls } of heaps) {
      for (const wall of walls) members[0].mover.cluster!.supports.add(wall.mover);
    }

    this.all = homes;
    for (const cluster of before) {
      cluster.dropLeavers();
      if (!claimed.has(cluster)) this.retire(cluster);
    }
  }

  /** Lends a newly held pair within a tick. Whatever is dynamic must have reached `time`. */
  join(pair: Pair, time: number): void {
    const movers = [pair.a.mover, pair.b.mover].filter((mover) => mover.isDynamic);
    const home = largestHome(movers, new Set()) ?? this.takeSpare();
    if (!this.all.includes(home)) this.all.push(home);
    home.clock = time;

    for (const mover of movers) {
      const { cluster } = mover;
      if (cluster === home) continue;
      const newcomers = cluster?.members ?? [mover];
      if (cluster) empty(cluster);
      for (const newcomer of newcomers) enrol(home, newcomer);
      for (const part of newcomers.flatMap((newcomer) => newcomer.parts)) part.pairs.forEach(note);
    }
    note(pair);
  }

  dispose(): void {
    for (const cluster of [...this.all, ...this.spares]) cluster.rapier.free();
  }

  private takeSpare(): Cluster {
    return this.spares.pop() ?? new Cluster(this.made++);
  }

  private retire(cluster: Cluster): void {
    if (this.spares.length < SPARES_KEPT) this.spares.push(cluster);
    else cluster.rapier.free();
  }
}

function largestHome(movers: readonly Mover[], taken: ReadonlySet<Cluster>): Cluster | undefined {
  let largest: Cluster | undefined;
  for (const { cluster } of movers) {
    if (!cluster || cluster === largest || taken.has(cluster)) continue;
    if (cluster.members.length > (largest?.members.length ?? 0)) largest = cluster;
  }
  return largest;
}

function empty(cluster: Cluster): void {
  for (const member of cluster.members) member.cluster = undefined;
  cluster.members = [];
  cluster.supports.clear();
  cluster.hasExceptions = false;
  cluster.appointment = undefined;
}

function enrol(cluster: Cluster, mover: Mover): void {
  cluster.members.push(mover);
  mover.cluster = cluster;
}

/** Tells the pair's clusters what it means for them. */
function note({ a, b, kind, isHeld }: Pair): void {
  const cluster = a.mover.cluster ?? b.mover.cluster;
  if (!cluster || a.mover === b.mover) return;

  if (isHeld && !a.mover.isDynamic) cluster.supports.add(a.mover);
  if (isHeld && !b.mover.isDynamic) cluster.supports.add(b.mover);
  if (kind !== 'physical' && kind !== 'sensor') cluster.hasExceptions = true;
}
