import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import { placeOf } from '../../ecs/query';
import { buildTree, refit } from './build-tree';
import { IdList } from '../id-list';
import { SLICE } from './job';
import type { Job } from './job';
import { FORECAST_TICKS, LIFETIME, predict } from './predict';
import type { Outlook } from './predict';
import { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, Trace, VELOCITY } from './spheres';
import { findPairs } from './tree-pairs';

/** In a body's sizes: a path that has moved further would stretch the tree's boxes over too much. */
const MAX_SHIFT = 32;

const trace = new Trace();
const found = new IdList();
const before = new Float64Array(ROW);

/** Where every body is expected to be during a span of ticks, and which pairs may then meet. */
export class Forecast {
  /** A body's row is its id. */
  readonly tree = new SphereTree();
  firstTick = 0;

  private readonly pairs = new IdList();
  /** For each pair, the first tick in which it is worth another look. */
  private readonly dueTicks = new IdList();
  /** For each amended body, where its pairs start in the list. Its earlier ones are void. */
  private readonly firstPairs = new Map<Entity, number>();

  *prepare(outlook: Outlook, firstTick: number): Job {
    const { tree } = this;
    const rowCount = (outlook.bodies.all.at(-1) ?? 0) + 1;
    this.firstTick = firstTick;
    this.pairs.length = this.dueTicks.length = 0;
    this.firstPairs.clear();
    tree.reset(rowCount);
    tree.spheres.fill(0);

    for (let first = 0; first < rowCount; first += SLICE / 4) {
      this.predictSome(outlook, first, Math.min(rowCount, first + SLICE / 4));
      yield;
    }
    yield* buildTree(tree, LIFETIME);
    yield* findPairs(tree, LIFETIME, this.pairs);
  }

  /** Forecasts a stray afresh for the rest of the span, unless its new path is far from the old. */
  amend(outlook: Outlook, body: Entity): void {
    const { tree } = this;
    const { spheres } = tree;
    const at = ROW * body;
    if (at >= spheres.length || spheres[at + RADIUS] === 0) return;

    for (let part = 0; part < ROW; part++) before[part] = spheres[at + part];
    if (!predict(spheres, outlook, body, this.firstTick)) return;

    let shift = 0;
    for (let axis = 0; axis < 3; axis++) {
      shift += Math.abs(spheres[at + axis] - before[axis]);
      shift += Math.abs(spheres[at + VELOCITY + axis] - before[VELOCITY + axis]) * LIFETIME;
    }
    const isNearby = shift <= MAX_SHIFT * outlook.bodies.reachOf(body);
    if (isNearby && refit(tree, body, before)) this.listPairsOf(body);
    else spheres.set(before, at);
  }

  /** Lists, two by two, the bodies whose forecasts touch during the present tick. */
  findNear(tick: number, near: IdList): void {
    const { tree, pairs, dueTicks } = this;
    const count = pairs.length / 2;
    while (dueTicks.length < count) dueTicks.push(0);

    const due = dueTicks.items;
    for (let pair = 0; pair < count; pair++) {
      if (due[pair] > tick) continue;
      const a = pairs.items[2 * pair];
      const b = pairs.items[2 * pair + 1];
      trace.follow(tree.spheres, a, tree, TICK_SECONDS);
      if (!trace.touches(tree.spheres, b, tree)) due[pair] = tick + this.ticksApart(a, b);
      else if (this.isVoid(pair, a) || this.isVoid(pair, b)) due[pair] = tick + FORECAST_TICKS;
      else near.pushPair(a, b);
    }
  }

  /** At least how long two forecasts take to touch, if they were to head straight for each other. */
  private ticksApart(a: Entity, b: Entity): number {
    const { spheres, age } = this.tree;
    const atA = ROW * a;
    const atB = ROW * b;
    let squaredDistance = 0;
    let squaredSpeed = 0;
    for (let axis = 0; axis < 3; axis++) {
      const speed = spheres[atB + VELOCITY + axis] - spheres[atA + VELOCITY + axis];
      const offset = spheres[atB + axis] - spheres[atA + axis] + speed * age;
      squaredDistance += offset * offset;
      squaredSpeed += speed * speed;
    }
    const growth = spheres[atA + GROWTH] + spheres[atB + GROWTH];
    const radii = spheres[atA + RADIUS] + spheres[atB + RADIUS] + growth * age;
    const seconds = (Math.sqrt(squaredDistance) - radii) / (Math.sqrt(squaredSpeed) + growth);
    return Math.min(Math.floor(seconds / TICK_SECONDS), FORECAST_TICKS);
  }

  private isVoid(pair: number, body: Entity): boolean {
    return pair < (this.firstPairs.get(body) ?? 0);
  }

  private listPairsOf(body: Entity): void {
    const { tree } = this;
    this.firstPairs.set(body, this.pairs.length / 2);
    found.length = 0;
    tree.findAlong(trace.follow(tree.spheres, body, tree, LIFETIME - tree.age), found);
    for (let index = 0; index < found.length; index++) {
      if (found.items[index] !== body) this.pairs.pushPair(body, found.items[index]);
    }
  }

  private predictSome(outlook: Outlook, first: Entity, end: Entity): void {
    const { all } = outlook.bodies;
    const { spheres, rows } = this.tree;
    let index = placeOf(first, all, all.length);
    for (; index < all.length && all[index] < end; index++) {
      // A body that is left out keeps a radius of 0, and so strays.
      if (predict(spheres, outlook, all[index], this.firstTick)) rows.push(all[index]);
    }
  }
}
