/** The pairs that the narrow phase follows, and two quick tests that keep most others out. */
import { Collider, SIMPLE } from '../../components/collider';
import { TICK_SECONDS, type Entity, type World } from '../../ecs';
import { ID_RANGE } from '../../ecs/entity';
import { createPose } from '../../math/pose';
import { readVec3, vec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { touchesSwept, writeSweptSphere } from '../broad-phase/swept-spheres';
import { Fixture, Pair, type Island } from '../contact-graph';
import { sharePile } from '../islands/piles';
import { GROWTH, RADIUS, ROW, type Trace } from '../geometry/bvh';
import { PosedShape, Proximity } from '../geometry/convex';
import { Gap, measureBody, measureGap } from '../geometry/distance';
import type { IdList } from '../id-list';
import { isZero } from '../integration/motion';
import { compareWithNeighbours, kindOf } from './pair-kind';

/** A pair's two ids in one number each. */
let pairKeys = new Float64Array(0);

/** The near pairs and their fixtures, kept from tick to tick while they stay near. */
export class PairCache {
  readonly fixtures: Fixture[] = [];
  /** All but those that are piled. */
  readonly pairs: Pair[] = [];

  private readonly byEntity = new Map<Entity, Fixture>();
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
    keepWhere(this.fixtures, (fixture) => {
      const isNeeded = fixture.pairs.length > 0 || isJoined(fixture);
      fixture.isListed = isNeeded && this.isAlive(fixture);
      if (fixture.isListed) fixture.refresh(world, bodies, colliders);
      else this.forget(fixture);
      return fixture.isListed;
    });
  }

  /** Call it while every body is still at the start of the tick. */
  rememberSweeps(): void {
    const { fixtures } = this;
    for (let row = 0; row < fixtures.length; row++) this.rememberSweep(fixtures[row], row);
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
  refreshPairs({ items, length }: IdList): void {
    for (const fixture of this.fixtures) {
      if (!fixture.pile) this.watchLeavers(fixture);
    }

    const { response } = this.world.readColumns(Collider);
    let count = 0;
    if (pairKeys.length < length / 2) pairKeys = new Float64Array(length);
    for (let i = 0; i < length; i += 2) {
      const a = Math.min(items[i], items[i + 1]);
      const b = Math.max(items[i], items[i + 1]);
      const isSwinging = this.find(a)?.swing || this.find(b)?.swing;
      if (!isSwinging && staysClear(this.bodies, response, a, b)) continue;
      const areFree = this.isFreeBody(a) && this.isFreeBody(b);
      if (areFree && staysSeparated(this.bodies, response, a, b)) continue;
      pairKeys[count++] = a * ID_RANGE + b;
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

  isAlive(fixture: Fixture): boolean {
    return this.bodies.has(fixture.ref);
  }

  fixtureOf(entity: Entity): Fixture {
    let fixture = this.byEntity.get(entity);
    if (fixture) return fixture;

    fixture = new Fixture(this.world, entity);
    fixture.refresh(this.world, this.bodies, this.world.readColumns(Collider));
    this.byEntity.set(entity, fixture);
    this.rememberSweep(fixture, this.fixtures.push(fixture) - 1);
    return fixture;
  }

  find(entity: Entity): Fixture | undefined {
    return this.byEntity.get(entity);
  }

  islandOf(entity: Entity): Island | undefined {
    return this.byEntity.get(entity)?.solverBody.island;
  }

  pairOf(one: Fixture, other: Fixture): Pair {
    const known = one.pairWith(other);
    const pair = known ?? Pair.between(one, other);
    if (!known || pair.isPiled) this.watch(pair);
    if (pair.seenAt !== this.world.tick) pair.refresh(kindOf(pair.a, pair.b), this.world.tick);
    return pair;
  }

  private rememberSweep(fixture: Fixture, row: number): void {
    if (this.sweeps.length <= ROW * row) {
      const grown = new Float64Array(2 * ROW * (row + 1));
      grown.set(this.sweeps);
      this.sweeps = grown;
    }
    fixture.row = row;
    writeSweptSphere(this.sweeps, row, this.bodies, fixture.entity);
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
    this.byEntity.delete(fixture.entity);
    for (const pair of fixture.pairs) {
      if (pair.isPiled) this.watch(pair);
    }
  }

  private isFreeBody(entity: Entity): boolean {
    const fixture = this.find(entity);
    if (!fixture) return true;
    return !isJoined(fixture) && !fixture.solverBody.island && !fixture.pairs.some(isTouching);
  }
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

function isTouching(pair: Pair): boolean {
  return pair.isTouching;
}

/** `filter` in place, which makes no garbage. */
function keepWhere<Item>(items: Item[], isKept: (item: Item) => boolean): void {
  let count = 0;
  for (const item of items) {
    if (isKept(item)) items[count++] = item;
  }
  if (count < items.length) items.length = count;
}

/** A body this many times the size of another may have many like it inside its bounding sphere. */
const MUCH_LARGER = 8;

const sweeps = new Float64Array(2 * ROW);
const nearest = new Proximity();
const center = vec3.create();
const vector = vec3.create();
const otherVector = vec3.create();

/** True if a small body stays clear of a large one's real shapes in this tick: a floor's, say. */
function staysClear(bodies: Bodies, response: Uint8Array, a: Entity, b: Entity): boolean {
  const small = bodies.boundingRadiusOf(a) < bodies.boundingRadiusOf(b) ? a : b;
  const large = small === a ? b : a;
  if (bodies.boundingRadiusOf(large) < MUCH_LARGER * bodies.boundingRadiusOf(small)) return false;
  // A simple body's shape may be its bounding sphere.
  if (response[large] === SIMPLE) return false;

  const { position, velocity, angularVelocity } = bodies.motion;
  writeSweptSphere(sweeps, 0, bodies, small);
  writeSweptSphere(sweeps, 1, bodies, large);
  const drift = vec3.distance(readVec3(vector, velocity, a), readVec3(otherVector, velocity, b));
  const travel = (drift + sweeps[GROWTH] + sweeps[ROW + GROWTH]) * TICK_SECONDS + sweeps[RADIUS];

  readVec3(center, position, small);
  const offCenter = vec3.length(bodies.inertiaOf(large).center) * bodies.motion.scale[large];
  const arm = vec3.distance(center, readVec3(otherVector, position, large)) + offCenter + travel;
  const needed =
    travel + vec3.length(readVec3(vector, angularVelocity, large)) * arm * TICK_SECONDS;
  return measureBody(nearest, bodies, large, center, 2 * needed).distance > needed;
}

/** A share of a bounding radius that is well above the gap at which shapes count as touching. */
const GRAZE = 1e-3;

const sweep = new Float64Array(ROW);

/** One body of a pair, at the start of the tick. */
class FreeBody {
  readonly pose = createPose();
  readonly posed = new PosedShape();
  readonly velocity = vec3.create();
  /** How far its surface can get within the tick, leaving its velocity aside. */
  wander = NaN;

  read(bodies: Bodies, body: Entity): void {
    bodies.readPose(this.pose, body);
    readVec3(this.velocity, bodies.motion.velocity, body);
    writeSweptSphere(sweep, 0, bodies, body);
    this.readWander(bodies, body);
  }

  private readWander(bodies: Bodies, body: Entity): void {
    const { angularVelocity, scale } = bodies.motion;
    const x = angularVelocity[3 * body];
    const y = angularVelocity[3 * body + 1];
    const z = angularVelocity[3 * body + 2];
    const angle = Math.sqrt(x * x + y * y + z * z) * TICK_SECONDS;
    // A spin can grow as its axis wanders, but no faster than this.
    const greatest = angle / Math.max(0, 1 - angle * bodies.inertiaOf(body).wobble);

    // Turning brings a ball no nearer to anything.
    const { shapes } = bodies.modelOf(body);
    const ball = shapes.length === 1 && shapes[0].kind === 'sphere' ? shapes[0].radius : 0;
    const arm = sweep[RADIUS] - ball * scale[body];
    const graze = GRAZE * Math.min(sweep[RADIUS], 10);
    this.wander = sweep[GROWTH] * TICK_SECONDS + greatest * arm + graze;
  }
}

const one = new FreeBody();
const other = new FreeBody();
const gap = new Gap();

/**
 * True if a plane separates two free bodies throughout the tick. That settles most pairs of
 * rocks, with nothing kept from one tick to the next.
 */
export function staysSeparated(
  bodies: Bodies,
  response: Readonly<Uint8Array>,
  a: Entity,
  b: Entity,
): boolean {
  const { scale, torque } = bodies.motion;
  // Two simple bodies meet with their bounding spheres.
  if (response[a] === SIMPLE && response[b] === SIMPLE) return false;
  if (!isZero(torque, a) || !isZero(torque, b)) return false;

  one.read(bodies, a);
  other.read(bodies, b);
  for (const shape of bodies.modelOf(a).shapes) {
    one.posed.place(shape, one.pose, scale[a]);
    for (const otherShape of bodies.modelOf(b).shapes) {
      other.posed.place(otherShape, other.pose, scale[b]);
      if (!shapesStayApart()) return false;
    }
  }
  return true;
}

function shapesStayApart(): boolean {
  if (one.posed.shape.kind === 'triangles' || other.posed.shape.kind === 'triangles') return false;

  const wander = one.wander + other.wander;
  const x = (one.velocity[0] - other.velocity[0]) * TICK_SECONDS;
  const y = (one.velocity[1] - other.velocity[1]) * TICK_SECONDS;
  const z = (one.velocity[2] - other.velocity[2]) * TICK_SECONDS;
  gap.limit = Math.sqrt(x * x + y * y + z * z) + wander;
  if (areBoundsApart(one.posed, other.posed)) return true;

  const { distance, normal } = measureGap(gap, one.posed, other.posed);
  return distance > Math.max(0, x * normal[0] + y * normal[1] + z * normal[2]) + wander;
}

/** The broad phase's spheres have margins, so this spares measuring many hulls. */
function areBoundsApart(a: PosedShape, b: PosedShape): boolean {
  const x = a.position[0] - b.position[0];
  const y = a.position[1] - b.position[1];
  const z = a.position[2] - b.position[2];
  return Math.sqrt(x * x + y * y + z * z) - a.size - b.size > gap.limit;
}
