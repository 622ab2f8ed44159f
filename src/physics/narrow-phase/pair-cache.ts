/** The pairs that the narrow phase follows. */
import { Collider } from '../../components/collider';
import type { Entity, World } from '../../ecs';
import { ID_RANGE } from '../../ecs/entity';
import type { Bodies } from '../bodies';
import type { BroadPhase } from '../broad-phase/broad-phase';
import { touchesSwept, writeSweptSphere } from '../broad-phase/swept-spheres';
import { Fixture, Pair, type Island } from '../contact-graph';
import { sharePile } from '../islands/piles';
import { ROW, type Trace } from '../geometry/bvh';
import type { IdList } from '../id-list';
import { staysClear, staysSeparated, ticksSureToPass } from './culling';
import { compareWithNeighbours, kindOf } from './pair-kind';

/** A pair's two ids in one number each. */
let pairKeys = new Float64Array(0);
const sweep = new Float64Array(ROW);

/** The near pairs and their fixtures, kept from tick to tick while they stay near. */
export class PairCache {
  readonly fixtures: Fixture[] = [];
  /** All but those that are piled or asleep. */
  readonly pairs: Pair[] = [];

  /** By entity: its fixture's place in `fixtures`, counting from 1, or else 0. */
  private places = new Int32Array(0);
  /** Each fixture's swept sphere as of the start of the tick, since its row moves on. */
  private sweeps = new Float64Array(0);

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
  ) {}

  /** Forgets the bodies that have gone, and reads the others afresh. */
  refreshFixtures(): void {
    const { world, bodies } = this;
    const colliders = world.readColumns(Collider);
    let count = 0;
    for (const fixture of this.fixtures) {
      const isNeeded = fixture.pairs.length > 0 || isJoined(fixture);
      fixture.isListed = isNeeded && this.isAlive(fixture);
      if (!fixture.isListed) {
        this.forget(fixture);
        continue;
      }
      fixture.refresh(world, bodies, colliders);
      this.list(fixture, count++);
    }
    if (count < this.fixtures.length) this.fixtures.length = count;
  }

  /** After a restore. */
  reindex(): void {
    this.places.fill(0);
    this.fixtures.forEach((fixture, row) => this.list(fixture, row));
  }

  /** Call it while every body is still at the start of the tick. */
  rememberSweeps(): void {
    const { fixtures } = this;
    for (let row = 0; row < fixtures.length; row++) this.rememberSweep(fixtures[row]);
  }

  /** Cuts what the broad phase has found down to what it must find, and sorts that by id. */
  keepTouched(trace: Trace, found: IdList): void {
    let count = 0;
    for (let index = 0; index < found.length; index++) {
      const body = found.items[index];
      const fixture = this.find(body);
      if (!fixture) writeSweptSphere(sweep, 0, this.bodies, body);
      if (touchesSwept(trace, fixture ? this.sweeps : sweep, fixture?.row ?? 0))
        found.items[count++] = body;
    }
    found.length = count;
    found.sort();
  }

  /** Makes the pairs those that the broad phase has found, less those within piles. */
  refreshPairs(broadPhase: BroadPhase): void {
    const { items, length } = broadPhase.pairs;
    for (const fixture of this.fixtures) {
      if (!fixture.pile) this.watchLeavers(fixture);
    }

    const { response } = this.world.readColumns(Collider);
    let count = 0;
    if (pairKeys.length < length / 2) pairKeys = new Float64Array(length);
    for (let i = 0; i < length; i += 2) {
      const a = Math.min(items[i], items[i + 1]);
      const b = Math.max(items[i], items[i + 1]);
      if (this.mustWatch(a, b, response)) pairKeys[count++] = a * ID_RANGE + b;
      // A body with a fixture has no slack.
      else if (broadPhase.canCertify(i / 2) && !this.find(a) && !this.find(b))
        broadPhase.certify(i / 2, ticksSureToPass(this.bodies, a, b));
    }

    // In order of id, so that nothing depends on how the broad phase came by them.
    if (count > 1) pairKeys.subarray(0, count).sort();
    for (let index = 0; index < count; index++) {
      const b = (pairKeys[index] % ID_RANGE) | 0;
      const a = ((pairKeys[index] - b) / ID_RANGE) | 0;
      this.pairOf(this.fixtureOf(a), this.fixtureOf(b));
    }

    keepWhere(this.pairs, (pair) => {
      if (pair.seenAt === this.world.tick) return true;
      stopWatching(pair);
      return false;
    });
    for (const fixture of this.fixtures) compareWithNeighbours(fixture);
  }

  /** Stops looking at the pairs that have fallen asleep. */
  dropSleeping(): void {
    keepWhere(this.pairs, ({ isAsleep }) => !isAsleep);
  }

  wake(pair: Pair): void {
    if (pair.isAsleep) this.pairs.push(pair);
    pair.isAsleep = false;
  }

  isAlive(fixture: Fixture): boolean {
    return this.bodies.has(fixture.ref);
  }

  fixtureOf(entity: Entity): Fixture {
    let fixture = this.find(entity);
    if (fixture) return fixture;

    this.bodies.slack.revoke(entity);
    fixture = new Fixture(this.world, entity);
    fixture.refresh(this.world, this.bodies, this.world.readColumns(Collider));
    this.list(fixture, this.fixtures.length);
    this.rememberSweep(fixture);
    return fixture;
  }

  find(entity: Entity): Fixture | undefined {
    const place = entity < this.places.length ? this.places[entity] : 0;
    return place > 0 ? this.fixtures[place - 1] : undefined;
  }

  /** The one that moves it, and so none while it is asleep. */
  islandOf(entity: Entity): Island | undefined {
    const island = this.find(entity)?.solverBody.island;
    return island?.isAsleep ? undefined : island;
  }

  pairOf(one: Fixture, other: Fixture): Pair {
    const known = one.pairWith(other);
    const pair = known ?? Pair.between(one, other);
    if (!known || pair.isPiled) this.watch(pair);
    if (pair.seenAt !== this.world.tick) pair.refresh(kindOf(pair.a, pair.b), this.world.tick);
    return pair;
  }

  private list(fixture: Fixture, row: number): void {
    if (this.places.length <= fixture.entity) {
      const grown = new Int32Array(this.bodies.motion.mass.length);
      grown.set(this.places);
      this.places = grown;
    }
    this.fixtures[row] = fixture;
    this.places[fixture.entity] = row + 1;
    fixture.row = row;
  }

  private rememberSweep({ entity, row }: Fixture): void {
    if (this.sweeps.length <= ROW * row) {
      const grown = new Float64Array(2 * ROW * (row + 1));
      grown.set(this.sweeps);
      this.sweeps = grown;
    }
    writeSweptSphere(this.sweeps, row, this.bodies, entity);
  }

  private watch(pair: Pair): void {
    if (pair.isPiled) pair.delegate();
    pair.a.watchedPairs++;
    pair.b.watchedPairs++;
    this.pairs.push(pair);
  }

  private watchLeavers({ pairs }: Fixture): void {
    for (const pair of pairs) {
      if (pair.isPiled && !sharePile(pair.a, pair.b)) this.watch(pair);
    }
  }

  private forget(fixture: Fixture): void {
    this.places[fixture.entity] = 0;
    for (const pair of fixture.pairs) {
      if (pair.isPiled) this.watch(pair);
    }
  }

  /** False if the pair is asleep, or cannot touch in this tick. */
  private mustWatch(a: Entity, b: Entity, response: Uint8Array): boolean {
    const one = this.find(a);
    const other = this.find(b);
    const known = one && other && one.pairWith(other);
    if (known?.isAsleep) return false;

    const isSwinging = one?.swing || other?.swing;
    if (!isSwinging && staysClear(this.bodies, response, a, b)) return false;
    const areFree = !known?.isTouching && isFree(one) && isFree(other);
    return !(areFree && staysSeparated(this.bodies, response, a, b));
  }
}

/** True if only its own forces act on it. A body that has no fixture is near nothing. */
function isFree(fixture: Fixture | undefined): boolean {
  if (!fixture) return true;
  return !isJoined(fixture) && !fixture.solverBody.island;
}

function stopWatching(pair: Pair): void {
  const { a, b } = pair;
  a.watchedPairs--;
  b.watchedPairs--;
  if (sharePile(a, b)) return pair.enterPile();

  const isOther = (each: Pair): boolean => each !== pair;
  keepWhere(a.pairs, isOther);
  keepWhere(b.pairs, isOther);
}

function isJoined({ offset, solverBody }: Fixture): boolean {
  return offset !== undefined || solverBody.links.length > 0;
}

/** `filter` in place, which makes no garbage. */
function keepWhere<Item>(items: Item[], isKept: (item: Item) => boolean): void {
  let count = 0;
  for (const item of items) {
    if (isKept(item)) items[count++] = item;
  }
  if (count < items.length) items.length = count;
}
