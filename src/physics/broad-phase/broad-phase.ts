import { Attached } from '../../components/attached';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import type { Bodies } from '../bodies';
import type { Island, Pile } from '../contact-graph';
import { AGE_ZERO, findPairs, finish, GROWTH, ROW, Trace } from '../geometry/bvh';
import { IdList } from '../id-list';
import { repairIfBroken } from '../integration/motion';
import { findMoved } from './prediction';
import { Predictor } from './predictor';
import { mostStraying, SweptSpheres, ticksApart } from './swept-spheres';
import { touchesSwept, writeSweptSphere } from './swept-spheres';

/** When more than this share of the bodies have moved, the prediction costs more than it saves. */
const MOSTLY = 0.3;

/** A moved body is predicted afresh once in this share of a span, as that costs several look-ups. */
const AMENDING = { share: 1 / 15, mostTicks: 8 };

const sweeps = new Float64Array(2 * ROW);
const trace = new Trace();
const found = new IdList();
const inPile = new IdList();
const everyBody = new IdList();

/**
 * Finds the bodies whose bounding spheres are near each other, or near a trace.
 *
 * Most bodies keep to a prediction that is made every few seconds, and their pairs are listed with
 * it. The _moved_ bodies (hit, steered, spawned or teleported since then) go into a small BVH in
 * each tick, until they coast again and the prediction is amended. Each pile is looked up as one
 * sphere, as its members need not be paired with each other, nor with its walls.
 */
export class BroadPhase {
  /**
   * The ids of the bodies that may meet in this tick, two by two. History decides only their order,
   * and whether those are left out that the narrow phase has certified.
   */
  readonly pairs = new IdList();

  /** For each of the first few of `pairs`, its number in the prediction. */
  private readonly sources = new IdList();
  private readonly predictor = new Predictor();
  private readonly moved = new SweptSpheres();
  /** The moved bodies, and then each pile. */
  private readonly sets = [this.moved];
  /** 1 for each body that is in one of `sets`. */
  private isMoved = new Uint8Array(0);
  private areSetsStale = true;
  /** False while every body is taken as moved. */
  private usesPrediction = true;

  constructor(
    private readonly world: World,
    readonly bodies: Bodies,
    private readonly islandOf: (body: Entity) => Island | undefined,
  ) {}

  get tick(): number {
    return this.world.tick;
  }

  /**
   * True if a torque steers the body, a parent carries it or a large island jostles it. The room that
   * a fighter's prediction would need costs queries more than it saves.
   */
  isUnpredictable(body: Entity): boolean {
    const { torque } = this.bodies.motion;
    if (torque[3 * body] !== 0 || torque[3 * body + 1] !== 0 || torque[3 * body + 2] !== 0)
      return true;
    return this.world.has(body, Attached) || this.islandOf(body)?.isLarge === true;
  }

  /** True if the body leans on another, so that its force says nothing about its path. */
  isInIsland(body: Entity): boolean {
    return this.islandOf(body) !== undefined;
  }

  /** Fills `pairs` from the state at the start of a tick. */
  listPairs(piles: readonly Pile[]): void {
    const isPredictionNew = this.predictor.advance(this);
    this.usesPrediction = this.listMoved(piles, isPredictionNew);
    this.predictor.prepareNext(this, this.moved.ids.length / (this.bodies.all.length || 1));
    this.moved.read(this.bodies, false);
    this.sets.length = 1;
    this.areSetsStale = false;

    this.pairs.length = this.sources.length = 0;
    if (this.usesPrediction) this.pairPredictedTogether();
    this.pairMovedTogether();
    for (const pile of piles) this.pairPile(pile);
    if (!this.usesPrediction) return;
    this.pairMovedWithPredicted();
    this.amendSomeMoved();
  }

  /** True if `certify` is of any use for the one of `pairs` with this number. */
  canCertify(pair: number): boolean {
    return pair < this.sources.length;
  }

  /** Leaves it out for some ticks after this one, while both bodies have slack. */
  certify(pair: number, ticks: number): void {
    const { certificates, ticks: span } = this.predictor.current;
    if (ticks > 0)
      certificates.give(this.sources.items[pair], Math.min(ticks, span), this.bodies.slack);
  }

  /** For a world that has been restored, perhaps to another tick. */
  jump(): void {
    this.predictor.jumpTo(this.tick + 1);
  }

  /** For a body that has left its path during the tick. */
  markMoved(body: Entity): void {
    if (this.isMoved[body] === 1) return;
    this.isMoved[body] = 1;
    this.moved.ids.push(body);
  }

  /** From now on, traces go by where the bodies have ended up. */
  endTick(): void {
    this.areSetsStale = true;
  }

  /** Adds to `out` the bodies whose spheres the trace touches, and perhaps some near misses. */
  findAlong(path: Trace, out: IdList): void {
    if (this.areSetsStale) for (const spheres of this.sets) spheres.read(this.bodies, true);
    this.areSetsStale = false;

    if (this.usesPrediction) this.findPredicted(path, out);
    for (const spheres of this.sets) spheres.findAlong(path, out);
  }

  /** After a tick and a trace: true if traces find the body as it now stands and moves. */
  knows(body: Entity): boolean {
    if (this.isMoved[body] === 1) return this.moved.holds(this.bodies, body);
    const isLookedUp = this.usesPrediction && this.isMoved[body] === 0;
    return isLookedUp && this.predictor.current.holds(this.bodies, body);
  }

  private findPredicted(path: Trace, out: IdList): void {
    let kept = out.length;
    this.predictor.current.bvh.findAlong(path, out);
    for (let i = kept; i < out.length; i++) {
      if (this.isAsPredicted(out.items[i])) out.items[kept++] = out.items[i];
    }
    out.length = kept;
  }

  /** Gives false if there are so many that every body is taken as one. */
  private listMoved(piles: readonly Pile[], isPredictionNew: boolean): boolean {
    const { bodies } = this;
    const { all, slack, motion } = bodies;
    // Columns never shrink, so this has room for every id that a prediction can hold.
    const room = motion.mass.length;
    this.isMoved = this.isMoved.length < room ? new Uint8Array(room) : this.isMoved.fill(0);
    for (const { spheres } of piles) {
      for (let i = 0; i < spheres.ids.length; i++) this.isMoved[spheres.ids.items[i]] = 1;
    }

    const { ids } = this.moved;
    ids.length = found.length = 0;
    slack.listSpent(all);
    // Slack is good only for the prediction that it was given under.
    if (isPredictionNew) everyBody.copy(all);
    findMoved(bodies, isPredictionNew ? everyBody : slack.spent, this.predictor.current, found);
    for (let index = 0; index < found.length; index++) this.markMoved(found.items[index]);
    for (let index = 0; index < ids.length; index++) {
      repairIfBroken(this.world, motion, ids.items[index]);
    }

    if (ids.length <= MOSTLY * all.length) return true;
    for (const body of all) this.markMoved(body);
    return false;
  }

  private amendSomeMoved(): void {
    const { items, length } = this.moved.ids;
    const period = Math.min(
      Math.round(AMENDING.share * this.predictor.current.ticks),
      AMENDING.mostTicks,
    );
    for (let index = 0; index < length; index++) {
      const body = items[index];
      const isDue = (body + this.tick) % period === 0;
      if (isDue && !this.isInIsland(body)) this.predictor.current.amend(this, body);
    }
  }

  /** A prediction also holds bodies that have since gone. */
  private isAsPredicted(body: Entity): boolean {
    return this.isMoved[body] === 0 && this.bodies.has(body);
  }

  private groupMoved(): void {
    const { ids, bvh } = this.moved;
    for (let row = 0; row < ids.length; row++)
      bvh.groups[row] = this.bodies.groupOf(ids.items[row]);
  }

  private pairMovedTogether(): void {
    const { moved } = this;
    this.groupMoved();
    found.length = 0;
    finish(findPairs(moved.bvh, TICK_SECONDS, found));
    const ids = moved.ids.items;
    for (let i = 0; i < found.length; i += 2)
      this.pairIfNear(ids[found.items[i]], ids[found.items[i + 1]]);
  }

  /** Pairs its members with all that has been added so far, and then adds it. */
  private pairPile(pile: Pile): void {
    const { spheres } = pile;
    spheres.read(this.bodies, false);
    found.length = 0;
    this.findAlong(trace.follow(spheres.bounds, 0, AGE_ZERO, TICK_SECONDS), found);
    this.sets.push(spheres);

    for (let index = 0; index < found.length; index++) {
      const body = found.items[index];
      if (pile.isWall(body)) continue;
      writeSweptSphere(sweeps, 0, this.bodies, body);
      inPile.length = 0;
      spheres.findAlong(trace.follow(sweeps, 0, AGE_ZERO, TICK_SECONDS), inPile);
      for (let i = 0; i < inPile.length; i++) this.pairIfNear(body, inPile.items[i]);
    }
  }

  private pairMovedWithPredicted(): void {
    const { ids, bvh } = this.moved;
    for (let index = 0; index < ids.length; index++) {
      // The BVH's order keeps neighbours together, and so what they read in the cache.
      const row = bvh.rows.items[index];
      found.length = 0;
      this.findPredicted(trace.follow(bvh.spheres, row, AGE_ZERO, TICK_SECONDS), found);
      for (let i = 0; i < found.length; i++) this.pairIfNear(ids.items[row], found.items[i]);
    }
  }

  private pairPredictedTogether(): void {
    const { current } = this.predictor;
    const { bodies } = this;
    found.length = 0;
    current.findNear(this, found);
    for (let index = 0; index < found.length; index++) {
      const pair = found.items[index];
      const a = current.pairs.items[2 * pair];
      const b = current.pairs.items[2 * pair + 1];
      if (!this.isAsPredicted(a) || !this.isAsPredicted(b)) continue;
      if (this.pairIfNear(a, b)) {
        this.sources.push(pair);
        continue;
      }

      sweeps[GROWTH] += mostStraying(bodies, a) + mostStraying(bodies, b);
      const ticks = ticksApart(sweeps, 0, 1, AGE_ZERO, current.ticks) - 1;
      if (ticks > 0) current.certificates.give(pair, ticks, bodies.slack);
    }
  }

  /** Gives true if it has paired them. It leaves their swept spheres in `sweeps`. */
  private pairIfNear(a: Entity, b: Entity): boolean {
    if (a > b) return this.pairIfNear(b, a);
    const { bodies } = this;
    writeSweptSphere(sweeps, 0, bodies, a);
    writeSweptSphere(sweeps, 1, bodies, b);
    trace.follow(sweeps, 0, AGE_ZERO, TICK_SECONDS);
    const isNear = touchesSwept(trace, sweeps, 1) && bodies.groupOf(a) !== bodies.groupOf(b);
    if (isNear) this.pairs.pushPair(a, b);
    return isNear;
  }
}
