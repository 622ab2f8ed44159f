/**
 * An island that is in equilibrium on still ground is not solved again until something changes.
 * The direct solver is exact, so sleep waits for a true standstill, and not for a low speed.
 */
import { TICK_SECONDS } from '../../ecs';
import { quat, readQuat, readVec3, vec3, writeVec3, ZERO } from '../../math/vector';
import type { Fixture, Island, Pair, SolverBody } from '../contact-graph';
import { halt } from '../integration/motion';
import type { PairCache } from '../narrow-phase/pair-cache';
import type { Islands } from './islands';

/** A member is still if it has at most this share of the speed that the forces give in a tick. */
const STILL = 1e-7;
/** An island falls asleep once all have been still for this many ticks. */
const STILL_TICKS = 3;
/** It wakes when the force or torque on a member has changed by this share of the force. */
const SAME_PUSH = 1e-9;

const spare = vec3.create();

export class Sleep {
  /** Each sleeping island, with the marks of its members and of the immovables beside them. */
  readonly sleepers = new Map<Island, Mark[]>();

  constructor(
    private readonly pairCache: PairCache,
    private readonly islands: Islands,
  ) {}

  /** At the start of a tick, once forces and joints are known. */
  wakeDisturbed(): void {
    if (this.sleepers.size > 0) this.sleepers.forEach(this.keepOrWake, this);
  }

  /** Before islands are regrouped: a large one may have taken in a pair with a sleeper. */
  wakeSolved(): void {
    if (this.sleepers.size === 0) return;
    for (const { a, b, isSolved } of this.pairCache.pairs) {
      if (!isSolved) continue;
      this.wakeStruck(a.solverBody);
      this.wakeStruck(b.solverBody);
    }
  }

  /** Within a tick. If it is asleep, its island wakes as of the start of the tick. */
  wakeStruck({ island }: SolverBody): void {
    if (!island?.isAsleep) return;
    for (const mark of this.sleepers.get(island)!) mark.returnPush();
    this.wake(island);
  }

  /** Once every island has reached the end of the tick, and before forces are cleared. */
  endTick(): void {
    const { islands, sleepers } = this;
    const before = sleepers.size;
    for (const island of islands.all) {
      island.stillTicks = isStill(island) ? island.stillTicks + 1 : 0;
      if (island.stillTicks >= STILL_TICKS) this.fallAsleep(island);
    }
    if (sleepers.size === before) return;
    islands.all = islands.all.filter(({ isAsleep }) => !isAsleep);
    this.pairCache.dropSleeping();
  }

  private keepOrWake(marks: Mark[], island: Island): void {
    for (let index = 0; index < marks.length; index++) {
      if (!marks[index].holds()) return this.wake(island);
    }
    for (let index = 0; index < marks.length; index++) marks[index].takePush();
  }

  private fallAsleep(island: Island): void {
    island.isAsleep = true;
    island.time = island.impacts = island.interruptions = island.stillTicks = 0;
    const marked = new Set(island.members);
    for (const { motion, row, fixture } of island.members) {
      halt(motion, row);
      for (const pair of fixture.pairs) {
        const other = pair.other(fixture).solverBody;
        pair.isAsleep = other.isAsleep || standsFast(other);
        if (standsFast(other)) marked.add(other);
      }
    }
    this.sleepers.set(
      island,
      Array.from(marked, ({ fixture }) => new Mark(fixture)),
    );
  }

  private wake(island: Island): void {
    island.isAsleep = false;
    this.sleepers.delete(island);
    this.islands.all.push(island);
    for (const { fixture } of island.members) {
      for (const pair of fixture.pairs) this.pairCache.wake(pair);
    }
  }
}

function isStill({ members, isLarge, impacts }: Island): boolean {
  if (isLarge || impacts > 0 || members.length === 0) return false;
  let push = 0;
  for (const { motion, row, mass } of members)
    push = Math.max(push, vec3.length(readVec3(spare, motion.force, row)) / mass);

  for (const member of members) {
    if (!member.isSingle || speedOf(member) > STILL * push * TICK_SECONDS) return false;
    // An overlap is undone with no speed.
    const allowed = STILL * push * TICK_SECONDS * TICK_SECONDS + member.rounding;
    if (member.lastMove(member.fixture.boundingRadius) > allowed) return false;
  }
  return members.every(({ fixture }) => fixture.pairs.every(allowsSleep));
}

/** The most that any point of it has. */
function speedOf({ motion, row, fixture }: SolverBody): number {
  const spin = vec3.length(readVec3(spare, motion.angularVelocity, row));
  return vec3.length(readVec3(spare, motion.velocity, row)) + spin * fixture.boundingRadius;
}

/** A member may lean only on other members, and on what stands fast. */
function allowsSleep({ a, b, isSolved, isDelegated }: Pair): boolean {
  if (!isSolved || a.solverBody.island === b.solverBody.island) return true;
  return !isDelegated && (standsFast(a.solverBody) || standsFast(b.solverBody));
}

/** True if it is static, or is kinematic and has no motion. */
function standsFast(solverBody: SolverBody): boolean {
  return !solverBody.isFree && !solverBody.fixture.offset && !solverBody.isMoving;
}

/** How a body stood when an island fell asleep. */
export class Mark {
  private readonly solverBody: SolverBody;
  private readonly revision: number;
  private readonly layers: number;
  private readonly collidesWith: number;
  private readonly root: number;
  private readonly mass: number;
  private readonly position = vec3.create();
  private readonly rotation = quat.create();
  private readonly force = vec3.create();
  private readonly torque = vec3.create();

  constructor(private readonly fixture: Fixture) {
    const { motion, row, revision, mass } = (this.solverBody = fixture.solverBody);
    this.revision = revision;
    this.layers = fixture.layers;
    this.collidesWith = fixture.collidesWith;
    this.root = fixture.root;
    this.mass = mass;
    readVec3(this.position, motion.position, row);
    readQuat(this.rotation, motion.rotation, row);
    readVec3(this.force, motion.force, row);
    readVec3(this.torque, motion.torque, row);
  }

  /** True if nothing that matters to a contact has changed. */
  holds(): boolean {
    const { fixture, solverBody } = this;
    const isSameBody =
      fixture.isListed &&
      fixture.solverBody === solverBody &&
      solverBody.revision === this.revision &&
      fixture.layers === this.layers &&
      fixture.collidesWith === this.collidesWith &&
      fixture.root === this.root;
    if (!isSameBody || solverBody.isMoving || !solverBody.isAt(this.position, this.rotation))
      return false;
    return !solverBody.isFree || (solverBody.isSingle && this.hasSameLoad());
  }

  /** Its contacts cancel its force, so the broad phase should expect it to stay where it is. */
  takePush(): void {
    const { motion, row } = this.solverBody;
    writeVec3(motion.force, row, ZERO);
  }

  returnPush(): void {
    const { motion, row } = this.solverBody;
    writeVec3(motion.force, row, this.force);
  }

  private hasSameLoad(): boolean {
    const { motion, row, mass } = this.solverBody;
    const change =
      vec3.distance(readVec3(spare, motion.force, row), this.force) +
      vec3.distance(readVec3(spare, motion.torque, row), this.torque) / this.fixture.boundingRadius;
    return mass === this.mass && change <= SAME_PUSH * vec3.length(this.force);
  }
}
