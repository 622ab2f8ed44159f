/** Finds the sets of dynamic solver bodies that must be solved together. */
import { TICKS_PER_SECOND } from '../../ecs/system';
import { Island } from '../contact-graph';
import { Work } from '../contact-state/island-state';
import type { Link, Pair, Pile, SolverBody, SolverFactory } from '../contact-graph';
import type { PairCache } from '../narrow-phase/pair-cache';
import { LARGE_ISLAND, staysWithRapier, suitsRapier, turnsOrCurves } from './solver-choice';

/** This many empty islands are kept, so that a brief contact makes no garbage. */
const SPARES_KEPT = 32;
/** In metres. Within a cell of this size, 32 bits place bodies to some microns. */
const CELL = 64;

/** Decides which solver bodies go to a contact solver, and which of them share one. */
export class Islands {
  /** But for those that are asleep. */
  all: Island[] = [];
  readonly work = new Work();

  private readonly spares: Island[] = [];
  private made = 0;

  constructor(private readonly createSolver: SolverFactory) {}

  /** At the start of a tick, before piles are made, as only Rapier can solve those. */
  beginTick(): void {
    const { work } = this;
    work.impacts = work.steps = work.iterations = 0;
    for (const island of this.all) {
      island.tangledTicks = Math.max(island.tangledTicks - 1, 0);
      if (!staysWithRapier(island)) island.setLarge(suitsRapier(island));
    }
  }

  /** Follows the solved pairs and the links at the start of a tick. Members stay in their island if they can. */
  regroup(pairCache: PairCache, piles: readonly Pile[], links: readonly Link[]): void {
    const before = this.all;
    const groups = groupByContact(pairCache, piles, links);
    if (groups.length + before.length === 0) return;

    for (const island of before) island.successor = largestGroupFrom(island);
    const homes = groups.map((group) => largestHome(group, group) ?? this.takeSpare());
    for (const island of before) empty(island);
    for (let index = 0; index < homes.length; index++) moveIn(homes[index], groups[index]);
    for (const pair of pairCache.pairs) note(pair);
    for (const { members, walls } of piles) {
      for (const wall of walls) members[0].solverBody.island!.addImmovable(wall.solverBody);
    }

    this.all = homes;
    for (const home of homes) {
      // A pile is taken apart once a second, which is often enough to look it over.
      const hasPile = piles.some(({ members }) => members[0].solverBody.island === home);
      home.setLarge(hasPile || suitsRapier(home));
    }
    for (const island of before) {
      island.solver.dropLeavers();
      if (island.members.length === 0) this.retire(island);
    }
  }

  /** Takes in a newly solved pair within a tick. Whatever is dynamic must have reached `time`. */
  join(pair: Pair, time: number): void {
    this.merge(
      [pair.a.solverBody, pair.b.solverBody].filter((each) => each.isDynamic),
      time,
    );
    note(pair);
  }

  /** Hands some dynamic bodies to Rapier at once, with their slow pairs. They must have reached `time`. */
  mergeLarge(pack: SolverBody[], time: number, delegate: (pair: Pair) => void): void {
    const home = this.merge(pack, time);
    // It takes a moment for their contacts to begin, and to be counted.
    home.tangledTicks = Math.max(home.tangledTicks, TICKS_PER_SECOND);
    home.setLarge(true);
    for (const { pairs } of home.members.flatMap(({ fixtures }) => fixtures)) {
      for (const pair of pairs) {
        if (!pair.isPiled) delegate(pair);
        note(pair);
      }
    }
    suitsRapier(home);
  }

  dispose(): void {
    for (const island of [...this.all, ...this.spares]) island.solver.dispose?.();
  }

  private merge(dynamic: SolverBody[], time: number): Island {
    const home = largestHome(dynamic) ?? this.takeSpare();
    if (!this.all.includes(home)) this.all.push(home);
    home.time = time;

    for (const solverBody of dynamic) {
      const { island } = solverBody;
      if (island === home) continue;
      const newcomers = island?.members ?? [solverBody];
      if (island?.isLarge) home.setLarge(true);
      if (island) empty(island);
      for (const newcomer of newcomers) {
        home.members.push(newcomer);
        newcomer.island = home;
      }
      for (const { pairs } of newcomers.flatMap(({ fixtures }) => fixtures)) pairs.forEach(note);
    }
    return home;
  }

  private takeSpare(): Island {
    return this.spares.pop() ?? new Island(this.made++, this.work, this.createSolver);
  }

  private retire(island: Island): void {
    island.setLarge(false);
    island.tangledTicks = island.stillTicks = 0;
    if (this.spares.length < SPARES_KEPT) this.spares.push(island);
  }
}

function largestGroupFrom({ members }: Island): readonly SolverBody[] | undefined {
  let largest: SolverBody[] | undefined;
  for (const { group } of members) {
    if (group && group.length > (largest?.length ?? 0)) largest = group;
  }
  return largest;
}

/** Of the islands that they are in; with `successor`, of those that go to that group. */
function largestHome(group: SolverBody[], successor?: SolverBody[]): Island | undefined {
  let largest: Island | undefined;
  for (const { island } of group) {
    if (!island || (successor && island.successor !== successor)) continue;
    if (island.members.length > (largest?.members.length ?? 0)) largest = island;
  }
  return largest;
}

function empty(island: Island): void {
  for (const member of island.members) member.island = undefined;
  island.members = [];
  island.immovables.length = 0;
  island.hasExceptions = false;
  island.impacts = island.interruptions = 0;
  island.event = undefined;
}

function moveIn(island: Island, group: SolverBody[]): void {
  island.time = 0;
  island.members = group;
  for (const solverBody of group) {
    solverBody.island = island;
    solverBody.group = undefined;
  }
}

/** Tells the pair's islands what it means for them. */
function note({ a, b, kind, isSolved }: Pair): void {
  const island = a.solverBody.island ?? b.solverBody.island;
  if (!island || a.solverBody === b.solverBody) return;

  if (isSolved && !a.solverBody.isDynamic) island.addImmovable(a.solverBody);
  if (isSolved && !b.solverBody.isDynamic) island.addImmovable(b.solverBody);
  if (kind !== 'physical' && kind !== 'sensor') island.hasExceptions = true;
}

/** Each solver body's `group` must be unset beforehand, and is left set. */
function groupByContact(
  { fixtures, pairs }: PairCache,
  piles: readonly Pile[],
  links: readonly Link[],
): SolverBody[][] {
  for (const { members } of piles) {
    for (const { solverBody } of members) unite(members[0].solverBody, solverBody);
  }
  // Here V8 would make an object for each step of a `for...of`.
  for (let index = 0; index < pairs.length; index++) {
    const { a, b, isSolved } = pairs[index];
    if (isSolved) uniteDynamic(a.solverBody, b.solverBody);
  }
  for (const { a, b, isActive } of links) {
    if (isActive) uniteDynamic(a.solverBody, b.solverBody);
  }

  const groups: SolverBody[][] = [];
  for (const fixture of fixtures) {
    const { group } = fixture.solverBody;
    if (group && group[0].fixture === fixture) groups.push(group);
  }
  return groups.length > LARGE_ISLAND ? mergeNeighbours(groups) : groups;
}

function uniteDynamic(a: SolverBody, b: SolverBody): void {
  const one = a.isDynamic ? a : b;
  if (one.isDynamic) unite(one, b.isDynamic ? b : one);
}

/** Puts two, or one that is given twice, in the same group. The smaller group joins the larger. */
function unite(one: SolverBody, other: SolverBody): void {
  if (sizeOfGroup(one) < sizeOfGroup(other)) return unite(other, one);

  if (!one.group) {
    one.group = other.group = one === other ? [one] : [one, other];
  } else if (!other.group) {
    enlist(one.group, other);
  } else if (other.group !== one.group) {
    for (const solverBody of other.group) enlist(one.group, solverBody);
  }
}

function sizeOfGroup({ group }: SolverBody): number {
  return group?.length ?? 0;
}

function enlist(group: SolverBody[], solverBody: SolverBody): void {
  group.push(solverBody);
  solverBody.group = group;
}

/** A step has a fixed cost, so many small groups close by on one immovable share an island. */
function mergeNeighbours(groups: readonly SolverBody[][]): SolverBody[][] {
  const cells = new Map<string | number, SolverBody[][]>();
  groups.forEach((group, index) => {
    const key = cellOf(group) ?? index;
    (cells.get(key) ?? cells.set(key, []).get(key)!).push(group);
  });
  const few = LARGE_ISLAND / 4;
  return [...cells.values()].flatMap((cell) => (cell.length > few ? [merge(cell)] : cell));
}

function merge([first, ...rest]: SolverBody[][]): SolverBody[] {
  for (const solverBody of rest.flat()) enlist(first, solverBody);
  return first;
}

function cellOf(group: readonly SolverBody[]): string | undefined {
  if (group.some(({ links }) => links.length > 0)) return undefined;
  for (const { fixture, motion, row } of group) {
    const pair = fixture.pairs.find(
      (each) => each.isSolved && !each.other(fixture).solverBody.isDynamic,
    );
    if (!pair) continue;

    const { entity, solverBody: immovable } = pair.other(fixture);
    if (turnsOrCurves(immovable)) return undefined;
    const cell = [0, 1, 2].map((axis) => {
      const offset =
        motion.position[3 * row + axis] - immovable.motion.position[3 * immovable.row + axis];
      return Math.round(offset / CELL);
    });
    return `${entity} ${cell}`;
  }
  return undefined;
}
