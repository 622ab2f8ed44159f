/** Continuous collision detection: a tick's impacts and island steps, in order of time. */
import { TICK_SECONDS, type World } from '../ecs';
import { vec3 } from '../math/vector';
import type { BroadPhase } from './broad-phase/broad-phase';
import { Pair } from './contact-graph';
import { sharePile } from './islands/piles';
import type { Fixture, Island, SolverBody, ToiEvent } from './contact-graph';
import { isStruck, respond } from './impulses/response';
import { guardWalls } from './islands/guard';
import type { Islands } from './islands/islands';
import { Packs } from './islands/packs';
import type { Sleep } from './islands/sleep';
import { stepIsland, stepLengthOf, timeToSink } from './islands/step';
import { Deflections } from './narrow-phase/deflections';
import { Measurement } from './narrow-phase/measurement';
import type { PairCache } from './narrow-phase/pair-cache';

/** Keeps a pair with absurd numbers from stalling the tick. */
const SHORTEST_STEP = 1e-5 * TICK_SECONDS;
/** A driven body that will be back against the other this soon has not left it. */
const RETURN_SECONDS = 0.25;
/** Enough to halve a tick down to its last bit. */
const MAX_HALVINGS = 52;

const measured = new Measurement();
const spare = vec3.create();

export class ToiSolver {
  private readonly queue = new ToiQueue();
  private readonly deflections: Deflections;
  private readonly packs = new Packs();
  /** What has changed in the present instant, and so needs new plans. */
  private readonly knocked = new Set<SolverBody>();
  private readonly stepped = new Set<Island>();

  constructor(
    private readonly world: World,
    private readonly pairCache: PairCache,
    private readonly islands: Islands,
    private readonly sleep: Sleep,
    broadPhase: BroadPhase,
  ) {
    this.deflections = new Deflections(broadPhase, pairCache);
  }

  /** Takes every solver body in the pair cache to the end of the tick. */
  run(): void {
    const { pairCache, islands, queue } = this;
    for (const pair of pairCache.pairs) this.scheduleImpact(pair, 0);
    for (const island of islands.all) this.scheduleStep(island);

    for (let first = queue.next(); first; first = queue.next()) this.playInstant(first);
    for (const { solverBody } of pairCache.fixtures) {
      if (!solverBody.isAsleep) solverBody.endTick();
    }
    this.deflections.endTick();
    this.packs.endTick();
  }

  /** Plans once for all that happens at one time, which may be thousands of impacts. */
  private playInstant(first: ToiEvent): void {
    const { time } = first;
    for (let next: ToiEvent | undefined = first; next; next = this.queue.next(time)) {
      if (next.subject instanceof Pair) this.touch(next.subject, time);
      else this.step(next.subject, time);
    }
    if (this.knocked.size + this.stepped.size > 0) this.replan(time);
  }

  private replanPair(pair: Pair, now: number): void {
    pair.event = undefined;
    if (pair.isDelegated || sharePile(pair.a, pair.b)) delegateIfSlow(pair);
    if (staysInContact(pair, now) && pair.isSolved && isStruck(measured))
      this.queue.schedule(pair, now);
    this.scheduleImpact(pair, now);
  }

  private scheduleImpact(pair: Pair, now: number): void {
    const isSettled = pair.isSolved || (pair.kind === 'sensor' && pair.isTouching);
    if (isSettled || pair.kind === 'none' || leaveToSolver(pair, pair.island)) return;

    const time = timeOfImpact(pair, now);
    if (time <= TICK_SECONDS) this.queue.schedule(pair, time);
  }

  private touch(pair: Pair, time: number): void {
    const { world, knocked } = this;
    if (world.isLeaving(pair.a.entity) || world.isLeaving(pair.b.entity)) return;

    const { island } = pair;
    if (island && time > island.time && leaveToSolver(pair, island)) return;

    const one = pair.a.solverBody;
    const other = pair.b.solverBody;
    const isOneMoved = pair.kind !== 'sensor' && one.isDynamic;
    const isOtherMoved = pair.kind !== 'sensor' && other.isDynamic;
    if (isOneMoved) this.advance(one, time);
    if (isOtherMoved) this.advance(other, time);
    pair.touches++;
    this.islands.work.impacts++;
    if (island) island.impacts++;
    // What the contact solver does to an island can only be guessed beforehand.
    measured.measure(pair, time);
    const willBeReplanned =
      (isOneMoved && knocked.has(one)) || (isOtherMoved && knocked.has(other));
    if (!measured.isHit && willBeReplanned) return;
    if (!pair.isSolved && measured.distance > 2 * pair.tolerance)
      return this.scheduleImpact(pair, time);

    respond(world, measured);
    if (pair.isSolved) this.islands.join(pair, time);
    if (isOneMoved) knocked.add(one);
    if (isOtherMoved) knocked.add(other);
    if (pair.isSolved && !pair.island!.isLarge) this.mergePack(isOneMoved ? one : other, time);
  }

  private mergePack(first: SolverBody, time: number): void {
    const pack = this.packs.around(first);
    if (!pack) return;
    for (const solverBody of pack) this.advance(solverBody, time);
    this.islands.mergeLarge(pack, time, (pair) => {
      delegateIfSlow(pair);
      if (pair.isDelegated) pair.event = undefined;
    });
  }

  private advance(solverBody: SolverBody, time: number): void {
    const { island } = solverBody;
    if (!island) return solverBody.advanceTo(time);
    if (island.isAsleep) {
      this.sleep.wakeStruck(solverBody);
      this.stepped.add(island);
    }
    if (time <= island.time) return;
    island.interruptions++;
    this.step(island, time);
  }

  private step(island: Island, time: number): void {
    const from = island.time;
    if (time > from) {
      stepIsland(this.world, island, time);
      guardWalls(island, from, this.deflections);
      for (let pair = island.blocked.pop(); pair; pair = island.blocked.pop()) {
        // One that had already touched is being pressed on.
        pair.persist();
        this.queue.schedule(pair, time);
      }
    }
    if (time >= TICK_SECONDS) return;

    this.stepped.add(island);
    for (const member of island.members) {
      if (this.deflections.isDeflected(member, time)) this.knocked.add(member);
    }
  }

  private replan(now: number): void {
    const { knocked, stepped } = this;
    for (const solverBody of knocked) {
      this.deflections.follow(solverBody, now);
      if (solverBody.island) stepped.add(solverBody.island);
    }
    for (const solverBody of knocked) {
      for (const fixture of solverBody.fixtures) this.replanPairsOf(fixture, now);
      knocked.delete(solverBody);
    }
    for (const island of stepped) {
      // One that has merged into another is empty.
      if (island.members.length > 0) this.scheduleStep(island);
      stepped.delete(island);
    }
  }

  private replanPairsOf(fixture: Fixture, now: number): void {
    for (const pair of fixture.pairs) {
      // A pair of two knocked solver bodies waits for the second.
      if (!pair.isPiled && !this.knocked.has(pair.other(fixture).solverBody))
        this.replanPair(pair, now);
    }
  }

  /** Divides the rest of the tick evenly, since each step is warm-started from the last. */
  private scheduleStep(island: Island): void {
    const remaining = TICK_SECONDS - island.time;
    const steps = Math.ceil(remaining / stepLengthOf(island));
    this.queue.schedule(island, steps > 1 ? island.time + remaining / steps : TICK_SECONDS);
  }
}

/** A busy island's solver stops its members at each other and at walls, and then says so. */
function leaveToSolver(pair: Pair, island: Island | undefined): boolean {
  if (!island?.isBusy || !pair.isSolid) return false;
  const { solverBody: other } = pair.a.solverBody.island === island ? pair.b : pair.a;
  if (other.isDynamic && other.island !== island) return false;
  if (!island.isLarge || pair.isSolved) return true;

  // Rapier knows only real shapes, and the walls that it is given.
  if (pair.kind !== 'physical') return false;
  pair.delegate();
  if (!other.isDynamic) island.addImmovable(other);
  return true;
}

/** Brings each pair's state up to date at the start of a tick. */
export function reviewContacts({ fixtures, pairs }: PairCache): void {
  for (const { solverBody, isDeepInPile } of fixtures) {
    if (!isDeepInPile) solverBody.noteWrites();
  }
  for (const pair of pairs) {
    delegateIfSlow(pair);
    if (isDrivenBack(pair)) pair.persist();
    else staysInContact(pair, 0);
    // Rapier knows nothing of a part's own speed, so a blow in each tick passes that on.
    if (pair.hasMovingPart && pair.island?.isLarge) pair.release();
  }
}

/** A body that is sent straight back into what it has just bounced off is leaning on that. */
function isDrivenBack(pair: Pair): boolean {
  if (!pair.isDriven || !pair.isTouching || pair.isDelegated || !pair.isSolid) return false;
  // The blow may have set it spinning, so that it is another corner that comes down, a little later.
  const { a, b, contact, distance } = measured.measure(pair, 0);
  const approach = vec3.dot(vec3.subtract(spare, a.velocity, b.velocity), contact.normal);
  const isNear = distance < Math.min(approach * RETURN_SECONDS, pair.size);
  return isNear || timeOfImpact(pair, 0) <= TICK_SECONDS;
}

/** Ends a contact that has opened. If it has not, `measured` holds how it stands. */
function staysInContact(pair: Pair, now: number): boolean {
  if (pair.isDelegated || !pair.isTouching) return false;
  if (measured.measure(pair, now).distance > pair.partingGap) pair.separate();
  return pair.isTouching;
}

/** In and beside a large island, the solver takes each pair too slow to sink in within a tick. */
function delegateIfSlow(pair: Pair): void {
  const one = pair.a.solverBody;
  const other = pair.b.solverBody;
  const isNearLarge = one.island?.canDelegate(other) || other.island?.canDelegate(one);
  const isRigid = pair.kind === 'physical' && !pair.hasMovingPart;
  if (isNearLarge && isRigid && timeToSink(pair) >= TICK_SECONDS) pair.delegate();
  else pair.reclaim();
}

/**
 * The time within the tick, from `now` on, at which a pair next hits; Infinity if it does not.
 * This is conservative advancement: each step is as long as the gap allows at the greatest speed.
 */
export function timeOfImpact(pair: Pair, now: number): number {
  let time = now;
  let lastApart = NaN;
  for (;;) {
    const { distance, isHit, isClear, step } = measured.measure(pair, time);
    if (time === now) pair.isClose = distance <= pair.partingGap;
    const hasOvershot = lastApart < time && distance < 0;
    if (hasOvershot) return goBackToTouch(pair, lastApart, time);
    if (isHit) return time;
    if (isClear || !(time < TICK_SECONDS)) return Infinity;

    lastApart = distance > pair.tolerance ? time : NaN;
    time = Math.min(time + Math.max(step, SHORTEST_STEP), TICK_SECONDS);
  }
}

function goBackToTouch(pair: Pair, apart: number, overlapping: number): number {
  for (let count = 0; count < MAX_HALVINGS; count++) {
    const time = (apart + overlapping) / 2;
    const { distance } = measured.measure(pair, time);
    if (distance > 0 && distance <= pair.tolerance) return time;
    if (distance > 0) apart = time;
    else overlapping = time;
  }
  return overlapping;
}

/** What is to happen in this tick, in order of time. A subject's newest event replaces its last. */
class ToiQueue {
  /** Latest first. */
  private readonly events: ToiEvent[] = [];

  schedule(subject: Pair | Island, time: number): void {
    const { events } = this;
    subject.event = { time, subject };

    let low = 0;
    let high = events.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (events[middle].time > time) low = middle + 1;
      else high = middle;
    }
    events.splice(low, 0, subject.event);
  }

  /** Takes out the next event, unless it is later than `limit`. */
  next(limit = Infinity): ToiEvent | undefined {
    const { events } = this;
    while (events.length > 0 && events.at(-1)!.time <= limit) {
      const event = events.pop()!;
      if (event.subject.event === event) return event;
    }
    return undefined;
  }
}
