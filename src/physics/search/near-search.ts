import { Collider } from '../../components/collider';
import { defineResource, TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { WorldBodies } from '../bodies';
import type { Bodies } from '../bodies';
import { repairIfBroken } from '../faults';
import { IdList } from '../id-list';
import { Forecaster } from './forecaster';
import { finish } from './job';
import type { Outlook } from './predict';
import { NEWBORN, ROW, Trace } from './spheres';
import { findStrays } from './strays';
import { Swarm } from './swarm';
import { writeSweep } from './sweep';
import { findPairs } from './tree-pairs';

/** When more than this share of the bodies stray, the forecast costs more than it saves. */
const MOSTLY = 0.3;

/** Each stray gets a new forecast once in this many ticks, as one costs several look-ups. */
const AMENDING_TICKS = 8;

const sweeps = new Float64Array(2 * ROW);
const trace = new Trace();
const found = new IdList();
const inHeap = new IdList();

/** Bodies that need not be paired with each other, nor with their walls. */
export interface Unpaired {
  readonly swarm: Swarm;
  isWall(body: Entity): boolean;
}

/**
 * Finds the bodies whose bounding spheres are near each other, or near a trace.
 *
 * Most bodies keep to a forecast that is made every four seconds, and their pairs are listed with it.
 * The strays (hit, steered, spawned or teleported since then) go into a small tree in each tick,
 * until they coast again and the forecast is amended. Each heap is looked up as one sphere.
 */
export class NearSearch implements Outlook {
  readonly bodies: Bodies;
  /** The ids of the bodies that may meet in this tick, two by two. */
  readonly pairs = new IdList();
  /** These two are set by the contact stage, which knows. */
  isSupported: (body: Entity) => boolean = () => false;
  isCrowded: (body: Entity) => boolean = () => false;

  private readonly forecaster = new Forecaster();
  private readonly strays = new Swarm();
  /** The strays, and then each heap. */
  private readonly swarms = [this.strays];
  /** 1 for each body that is in a swarm. */
  private isOffCourse = new Uint8Array(0);
  private areSwarmsStale = true;

  constructor(private readonly world: World) {
    this.bodies = world.resource(WorldBodies);
    for (const body of this.bodies.all) this.strays.ids.push(body);
  }

  get tick(): number {
    return this.world.tick;
  }

  isUnpredictable(body: Entity): boolean {
    return this.world.controllers.on(body).length > 0 || this.isCrowded(body);
  }

  /** Fills `pairs` from the state at the start of a tick. */
  beginTick(heaps: readonly Unpaired[]): void {
    this.forecaster.advance(this);
    const usesForecast = this.listStrays(heaps);
    this.forecaster.prepareNext();
    this.strays.read(this.bodies, false);
    this.swarms.length = 1;
    this.areSwarmsStale = false;

    this.pairs.length = 0;
    this.pairStraysTogether();
    for (const heap of heaps) this.pairHeap(heap);
    if (!usesForecast) return;
    this.pairStraysWithOthers();
    this.pairOthersTogether();
    this.amendSomeStrays();
  }

  /** For a body that has left its course during the tick. */
  takeAsStray(body: Entity): void {
    if (this.isOffCourse[body] === 1) return;
    this.isOffCourse[body] = 1;
    this.strays.ids.push(body);
  }

  /** From now on, traces go by where the bodies have ended up. */
  endTick(): void {
    this.areSwarmsStale = true;
  }

  /** Adds to `out` the bodies whose spheres the trace touches, and perhaps some that it just misses. */
  findAlong(path: Trace, out: IdList): void {
    if (this.areSwarmsStale) for (const swarm of this.swarms) swarm.read(this.bodies, true);
    this.areSwarmsStale = false;

    this.findOnCourse(path, out);
    for (const swarm of this.swarms) swarm.findAlong(path, out);
  }

  private findOnCourse(path: Trace, out: IdList): void {
    let kept = out.length;
    this.forecaster.current.tree.findAlong(path, out);
    for (let i = kept; i < out.length; i++) {
      if (this.isOnCourse(out.items[i])) out.items[kept++] = out.items[i];
    }
    out.length = kept;
  }

  /** Gives false if there are so many that every body is taken as one. */
  private listStrays(heaps: readonly Unpaired[]): boolean {
    const { bodies } = this;
    const { all, leeway, motion } = bodies;
    // Columns never shrink, so this has room for every id that a forecast can hold.
    const room = motion.mass.length;
    this.isOffCourse =
      this.isOffCourse.length < room ? new Uint8Array(room) : this.isOffCourse.fill(0);
    for (const { swarm } of heaps) {
      for (let i = 0; i < swarm.ids.length; i++) this.isOffCourse[swarm.ids.items[i]] = 1;
    }

    const { ids } = this.strays;
    ids.length = found.length = 0;
    leeway.listSpent(all);
    findStrays(bodies, this.forecaster.current.tree, found);
    for (let index = 0; index < found.length; index++) this.takeAsStray(found.items[index]);
    for (let index = 0; index < ids.length; index++) {
      repairIfBroken(this.world, motion, ids.items[index]);
    }

    if (ids.length <= MOSTLY * all.length) return true;
    for (const body of all) this.takeAsStray(body);
    return false;
  }

  private amendSomeStrays(): void {
    const { items, length } = this.strays.ids;
    for (let index = 0; index < length; index++) {
      const body = items[index];
      const isDue = (body + this.tick) % AMENDING_TICKS === 0;
      if (isDue && !this.isSupported(body)) this.forecaster.current.amend(this, body);
    }
  }

  /** A forecast also holds bodies that have since been destroyed. */
  private isOnCourse(body: Entity): boolean {
    return this.isOffCourse[body] === 0 && this.world.has(body, Collider);
  }

  private pairStraysTogether(): void {
    const { pairs, strays } = this;
    finish(findPairs(strays.tree, TICK_SECONDS, pairs));
    for (let i = 0; i < pairs.length; i++) pairs.items[i] = strays.ids.items[pairs.items[i]];
  }

  /** Pairs its members with all that is in the search so far, and then adds it. */
  private pairHeap(heap: Unpaired): void {
    const { swarm } = heap;
    swarm.read(this.bodies, false);
    found.length = 0;
    this.findAlong(trace.follow(swarm.bounds, 0, NEWBORN, TICK_SECONDS), found);
    this.swarms.push(swarm);

    for (let index = 0; index < found.length; index++) {
      const body = found.items[index];
      if (heap.isWall(body)) continue;
      writeSweep(sweeps, 0, this.bodies, body);
      inHeap.length = 0;
      swarm.findAlong(trace.follow(sweeps, 0, NEWBORN, TICK_SECONDS), inHeap);
      for (let i = 0; i < inHeap.length; i++) this.pairs.pushPair(body, inHeap.items[i]);
    }
  }

  private pairStraysWithOthers(): void {
    const { ids, tree } = this.strays;
    for (let index = 0; index < ids.length; index++) {
      // The tree's order keeps neighbours together, and so what they read in the cache.
      const row = tree.rows.items[index];
      found.length = 0;
      this.findOnCourse(trace.follow(tree.spheres, row, NEWBORN, TICK_SECONDS), found);
      for (let i = 0; i < found.length; i++) this.pairIfNear(ids.items[row], found.items[i]);
    }
  }

  private pairOthersTogether(): void {
    found.length = 0;
    this.forecaster.current.findNear(this.tick, found);
    const { items, length } = found;
    for (let i = 0; i < length; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (this.isOnCourse(a) && this.isOnCourse(b)) this.pairIfNear(a, b);
    }
  }

  private pairIfNear(a: Entity, b: Entity): void {
    writeSweep(sweeps, 0, this.bodies, a);
    writeSweep(sweeps, 1, this.bodies, b);
    trace.follow(sweeps, 0, NEWBORN, TICK_SECONDS);
    if (trace.touches(sweeps, 1, NEWBORN)) this.pairs.pushPair(a, b);
  }
}

export const WorldSearch = defineResource({ create: (world) => new NearSearch(world) });
