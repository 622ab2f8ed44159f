import { TICK_SECONDS } from '../../ecs';
import type { World } from '../../ecs';
import type { Cluster } from '../solver/cluster';
import type { Clusters } from '../solver/clusters';
import { stepLengthOf, timeToSink } from '../solver/step-length';
import { followCrowd, levelRollingBalls } from './after-step';
import { Agenda } from './agenda';
import type { Appointment } from './agenda';
import type { Detours } from './detours';
import { Encounter } from './encounter';
import { shareHeap } from './heap';
import type { Heap } from './heap';
import type { Mover } from './mover';
import { Pair } from './pair';
import type { Part } from './part';
import { isStruck, respond } from './responses';
import type { Roster } from './roster';
import { timeOfTouch } from './time-of-touch';

/** A body that is crushed between two others bounces without end. Past this, a pair waits a tick. */
const MAX_TOUCHES = 1000;

const encounter = new Encounter();

/** Plays out one tick's touches, and its clusters' steps, in order of time. */
export class Timeline {
  private readonly agenda = new Agenda();
  /** What has changed in the present instant, and so needs new plans. */
  private readonly knocked = new Set<Mover>();
  private readonly stepped = new Set<Cluster>();

  constructor(
    private readonly world: World,
    private readonly roster: Roster,
    private readonly clusters: Clusters,
    private readonly detours: Detours,
  ) {}

  run(heaps: readonly Heap[]): void {
    const { roster, clusters, agenda } = this;
    for (const pair of roster.pairs) {
      sortIntoCrowd(pair);
      staysInContact(pair, 0);
    }
    clusters.regroup(roster, heaps);
    for (const pair of roster.pairs) this.foresee(pair, 0);
    for (const cluster of clusters.all) this.bookStep(cluster);

    for (let first = agenda.next(); first; first = agenda.next()) this.playInstant(first);
  }

  /** Plans once for all that happens at one time: in a crowd, that may be thousands of touches. */
  private playInstant(first: Appointment): void {
    const { time } = first;
    for (let next: Appointment | undefined = first; next; next = this.agenda.next(time)) {
      if (next.subject instanceof Pair) this.touch(next.subject, time);
      else this.step(next.subject, time);
    }
    if (this.knocked.size + this.stepped.size > 0) this.replan(time);
  }

  private replanPair(pair: Pair, now: number): void {
    pair.appointment = undefined;
    if (pair.isInCrowd || shareHeap(pair.a, pair.b)) sortIntoCrowd(pair);
    if (staysInContact(pair, now) && pair.isHeld && isStruck(pair, encounter))
      this.agenda.book(pair, now);
    this.foresee(pair, now);
  }

  private foresee(pair: Pair, now: number): void {
    const isSettled = pair.isHeld || (pair.kind === 'sensor' && pair.isTouching);
    if (isSettled || pair.kind === 'none' || pair.touches >= MAX_TOUCHES) return;

    const time = timeOfTouch(pair, now);
    if (time <= TICK_SECONDS) this.agenda.book(pair, time);
  }

  private touch(pair: Pair, time: number): void {
    const { world, knocked } = this;
    if (world.isLeaving(pair.a.entity) || world.isLeaving(pair.b.entity)) return;

    const { mover: one } = pair.a;
    const { mover: other } = pair.b;
    const isOneMoved = pair.kind !== 'sensor' && one.isDynamic;
    const isOtherMoved = pair.kind !== 'sensor' && other.isDynamic;
    if (isOneMoved) this.bringOn(one, time);
    if (isOtherMoved) this.bringOn(other, time);
    pair.touches++;
    // What Rapier does to a cluster can only be guessed beforehand.
    encounter.measure(pair, time);
    const willBeReplanned =
      (isOneMoved && knocked.has(one)) || (isOtherMoved && knocked.has(other));
    if (!encounter.isHit && willBeReplanned) return;
    if (!pair.isHeld && encounter.distance > 2 * pair.tolerance) return this.foresee(pair, time);

    respond(world, pair, encounter);
    if (pair.isHeld) this.clusters.join(pair, time);
    if (isOneMoved) knocked.add(one);
    if (isOtherMoved) knocked.add(other);
  }

  private bringOn(mover: Mover, time: number): void {
    if (!mover.cluster) mover.flyTo(time);
    else if (time > mover.cluster.clock) this.step(mover.cluster, time);
  }

  private step(cluster: Cluster, time: number): void {
    if (time > cluster.clock) {
      cluster.stepTo(time);
      if (cluster.isCrowd) followCrowd(this.world, cluster);
      else levelRollingBalls(cluster);
    }
    if (time >= TICK_SECONDS) return;

    this.stepped.add(cluster);
    for (const member of cluster.members) {
      if (this.detours.isOffCourse(member, time)) this.knocked.add(member);
    }
  }

  private replan(now: number): void {
    const { knocked, stepped } = this;
    for (const mover of knocked) {
      this.detours.follow(mover, now);
      if (mover.cluster) stepped.add(mover.cluster);
    }
    for (const mover of knocked) {
      for (const part of mover.parts) this.replanPairsOf(part, now);
      knocked.delete(mover);
    }
    for (const cluster of stepped) {
      // One that has merged into another is empty.
      if (cluster.members.length > 0) this.bookStep(cluster);
      stepped.delete(cluster);
    }
  }

  private replanPairsOf(part: Part, now: number): void {
    for (const pair of part.pairs) {
      // A pair of two knocked movers waits for the second.
      if (!pair.isShelved && !this.knocked.has(pair.other(part).mover)) this.replanPair(pair, now);
    }
  }

  /** Divides the rest of the tick evenly, since Rapier starts each step from the last one's impulses. */
  private bookStep(cluster: Cluster): void {
    const remaining = TICK_SECONDS - cluster.clock;
    const steps = Math.ceil(remaining / stepLengthOf(cluster));
    this.agenda.book(cluster, steps > 1 ? cluster.clock + remaining / steps : TICK_SECONDS);
  }
}

/** Ends a contact that has opened. If it has not, `encounter` holds how it stands. */
function staysInContact(pair: Pair, now: number): boolean {
  if (pair.isInCrowd || !pair.isTouching) return false;
  if (encounter.measure(pair, now).distance > pair.partingGap) pair.part();
  return pair.isTouching;
}

/** In and beside a crowd, Rapier takes every pair that is too slow to sink in within a tick. */
function sortIntoCrowd(pair: Pair): void {
  const isNearCrowd = Boolean(pair.a.mover.cluster?.isCrowd || pair.b.mover.cluster?.isCrowd);
  pair.isInCrowd = isNearCrowd && pair.kind === 'physical' && timeToSink(pair) >= TICK_SECONDS;
  pair.isHeld = pair.isInCrowd || (pair.isHeld && pair.isTouching);
}
