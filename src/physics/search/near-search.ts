import { Collider } from '../../components/collider';
import { defineResource, TICK_SECONDS } from '../../ecs';
import type { Entity, World } from '../../ecs';
import { WorldBodies } from '../bodies';
import type { Bodies } from '../bodies';
import { repairIfBroken } from '../faults';
import { buildTree } from './build-tree';
import { Forecaster } from './forecaster';
import { IdList } from '../id-list';
import { finish } from './job';
import type { Outlook } from './predict';
import { SphereTree } from './sphere-tree';
import { NEWBORN, ROW, Trace, VELOCITY } from './spheres';
import { findStrays } from './strays';
import { writeSweep } from './sweep';
import { findPairs } from './tree-pairs';

/** When more than this share of the bodies stray, as in a heap, the forecast costs more than it saves. */
const MOSTLY = 0.3;

/** Each stray gets a new forecast once in this many ticks, as one costs several look-ups. */
const AMENDING_TICKS = 8;

const sweeps = new Float64Array(2 * ROW);
const trace = new Trace();
const found = new IdList();

/**
 * Finds the bodies whose bounding spheres are near each other, or near a trace.
 *
 * Most bodies keep to a forecast that is made every four seconds, and their pairs are listed with it.
 * The strays (hit, steered, spawned or teleported since then) go into a small tree in each tick,
 * until they coast again and the forecast is amended.
 */
export class NearSearch implements Outlook {
  readonly bodies: Bodies;
  /** The ids of the bodies that may meet in this tick, two by two. */
  readonly pairs = new IdList();
  /** Set by the contact stage, which knows. */
  isSupported: (body: Entity) => boolean = () => false;

  private readonly forecaster = new Forecaster();
  private isStray = new Uint8Array(0);
  private readonly strays = new IdList();
  /** A row is an index into `strays`. */
  private readonly strayTree = new SphereTree();
  private isStrayTreeStale = true;

  constructor(private readonly world: World) {
    this.bodies = world.resource(WorldBodies);
    this.takeAllAsStrays();
  }

  get tick(): number {
    return this.world.tick;
  }

  isSteered(body: Entity): boolean {
    return this.world.controllers.on(body).length > 0;
  }

  /** Fills `pairs` from the state at the start of a tick. */
  beginTick(): void {
    this.forecaster.advance(this);
    this.listStrays();
    this.forecaster.prepareNext();
    this.plantStrays(0);

    this.pairs.length = 0;
    this.pairStraysTogether();
    if (this.strays.length === this.bodies.all.length) return;
    this.pairStraysWithOthers();
    this.pairOthersTogether();
    this.amendSomeStrays();
  }

  /** From now on, traces go by where the bodies have ended up. `moved` have left their courses. */
  endTick(moved: Iterable<Entity>): void {
    for (const body of moved) {
      if (this.isStray[body] === 1) continue;
      this.isStray[body] = 1;
      this.strays.push(body);
    }
    this.isStrayTreeStale = true;
  }

  /** Adds to `out` the bodies whose spheres the trace touches, and perhaps some that it just misses. */
  findAlong(path: Trace, out: IdList): void {
    if (this.isStrayTreeStale) this.plantStrays(TICK_SECONDS);
    this.findOnCourse(path, out);

    const first = out.length;
    this.strayTree.findAlong(path, out);
    for (let i = first; i < out.length; i++) out.items[i] = this.strays.items[out.items[i]];
  }

  private findOnCourse(path: Trace, out: IdList): void {
    let kept = out.length;
    this.forecaster.current.tree.findAlong(path, out);
    for (let i = kept; i < out.length; i++) {
      if (this.isOnCourse(out.items[i])) out.items[kept++] = out.items[i];
    }
    out.length = kept;
  }

  private listStrays(): void {
    const { bodies, strays } = this;
    // Columns never shrink, so this has room for every id that a forecast can hold.
    const ids = bodies.motion.mass.length;
    this.isStray = this.isStray.length < ids ? new Uint8Array(ids) : this.isStray.fill(0);

    strays.length = 0;
    findStrays(bodies, this.forecaster.current.tree, strays);
    if (strays.length > MOSTLY * bodies.all.length) this.takeAllAsStrays();
    for (let index = 0; index < strays.length; index++) {
      this.isStray[strays.items[index]] = 1;
      repairIfBroken(this.world, bodies.motion, strays.items[index]);
    }
  }

  private amendSomeStrays(): void {
    const { strays, tick } = this;
    for (let index = 0; index < strays.length; index++) {
      const body = strays.items[index];
      const isDue = (body + tick) % AMENDING_TICKS === 0;
      if (isDue && !this.isSupported(body)) this.forecaster.current.amend(this, body);
    }
  }

  private takeAllAsStrays(): void {
    this.strays.length = 0;
    for (const body of this.bodies.all) this.strays.push(body);
  }

  /** A forecast also holds bodies that have since been destroyed. */
  private isOnCourse(body: Entity): boolean {
    return this.isStray[body] === 0 && this.world.has(body, Collider);
  }

  /** `elapsed` is how far into the tick the columns are. */
  private plantStrays(elapsed: number): void {
    const { strays, strayTree } = this;
    strayTree.reset(strays.length);
    const { spheres } = strayTree;
    for (let row = 0; row < strays.length; row++) {
      writeSweep(spheres, row, this.bodies, strays.items[row]);
      for (let i = ROW * row; i < ROW * row + 3; i++) spheres[i] -= spheres[i + VELOCITY] * elapsed;
      strayTree.rows.push(row);
    }
    finish(buildTree(strayTree, TICK_SECONDS));
    this.isStrayTreeStale = false;
  }

  private pairStraysTogether(): void {
    const { pairs, strays } = this;
    finish(findPairs(this.strayTree, TICK_SECONDS, pairs));
    for (let i = 0; i < pairs.length; i++) pairs.items[i] = strays.items[pairs.items[i]];
  }

  private pairStraysWithOthers(): void {
    const { strays, strayTree } = this;
    for (let index = 0; index < strays.length; index++) {
      // The tree's order keeps neighbours together, and so what they read in the cache.
      const row = strayTree.rows.items[index];
      found.length = 0;
      this.findOnCourse(trace.follow(strayTree.spheres, row, NEWBORN, TICK_SECONDS), found);
      for (let i = 0; i < found.length; i++) this.pairIfNear(strays.items[row], found.items[i]);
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
