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
    const groups = groupByContact(roster, heaps);
    if (groups.length + before.length === 0) return;

    for (const cluster of before) cluster.heirs = largestGroupFrom(cluster);
    const homes = groups.map((group) => largestHome(group, group) ?? this.takeSpare());
    for (const cluster of before) empty(cluster);
    for (let index = 0; index < homes.length; index++) moveIn(homes[index], groups[index]);
    for (const pair of roster.pairs) note(pair);
    for (const { members, walls } of heaps) {
      for (const wall of walls) members[0].mover.cluster!.addSupport(wall.mover);
    }

    this.all = homes;
    for (const cluster of before) {
      cluster.dropLeavers();
      if (cluster.members.length === 0) this.retire(cluster);
    }
  }

  /** Lends a newly held pair within a tick. Whatever is dynamic must have reached `time`. */
  join(pair: Pair, time: number): void {
    const movers = [pair.a.mover, pair.b.mover].filter((mover) => mover.isDynamic);
    const home = largestHome(movers) ?? this.takeSpare();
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

function largestGroupFrom({ members }: Cluster): readonly Mover[] | undefined {
  let largest: Mover[] | undefined;
  for (const { group } of members) {
    if (group && group.length > (largest?.length ?? 0)) largest = group;
  }
  return largest;
}

/** Of the clusters that the movers are in; with `heirs`, of those that go to that group. */
function largestHome(movers: readonly Mover[], heirs?: readonly Mover[]): Cluster | undefined {
  let largest: Cluster | undefined;
  for (const { cluster } of movers) {
    if (!cluster || (heirs && cluster.heirs !== heirs)) continue;
    if (cluster.members.length > (largest?.members.length ?? 0)) largest = cluster;
  }
  return largest;
}

function empty(cluster: Cluster): void {
  for (const member of cluster.members) member.cluster = undefined;
  cluster.members = [];
  cluster.supports.length = 0;
  cluster.hasExceptions = false;
  cluster.appointment = undefined;
}

function moveIn(cluster: Cluster, group: Mover[]): void {
  cluster.clock = 0;
  cluster.members = group;
  for (const mover of group) {
    mover.cluster = cluster;
    mover.group = undefined;
  }
}

function enrol(cluster: Cluster, mover: Mover): void {
  cluster.members.push(mover);
  mover.cluster = cluster;
}

/** Tells the pair's clusters what it means for them. */
function note({ a, b, kind, isHeld }: Pair): void {
  const cluster = a.mover.cluster ?? b.mover.cluster;
  if (!cluster || a.mover === b.mover) return;

  if (isHeld && !a.mover.isDynamic) cluster.addSupport(a.mover);
  if (isHeld && !b.mover.isDynamic) cluster.addSupport(b.mover);
  if (kind !== 'physical' && kind !== 'sensor') cluster.hasExceptions = true;
}
