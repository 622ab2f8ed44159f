/**
 * What the stages after the broad phase share. These refer to each other, and so stand together.
 *
 * A `Fixture` is one body's collider, and a `SolverBody` is the fixtures that move as one. A `Pair`
 * is two fixtures that are near, and a `Link` two that a joint holds. Solver bodies that are linked
 * or in lasting contact form an `Island`. What each holds apart from those references is in its base
 * class, in `contact-state/`.
 */
import { rootOf } from '../components/attached';
import { KINEMATIC, STATIC } from '../components/rigid-body';
import type { Entity, EntityRef, World } from '../ecs';
import { NO_ROTATION, readVec3, vec3, ZERO } from '../math/vector';
import type { Shape } from '../shapes/shape';
import type { Bodies } from './bodies';
import { SweptSpheres } from './broad-phase/swept-spheres';
import { ColliderState, isBall, type ColliderColumns } from './contact-state/collider-state';
import { IslandState, type Work } from './contact-state/island-state';
import { JointState } from './contact-state/joint-state';
import { MotionState } from './contact-state/motion-state';
import { PairState, type PairKind } from './contact-state/pair-state';
import { integrate } from './integration/integrate';
import { copyToSpare, createSpareMotion, halt, repairIfBroken } from './integration/motion';
import type { BodyState } from './integration/motion';

/** A body that is near another, or in a compound, with what its contacts need to know about it. */
export class Fixture extends ColliderState {
  readonly ref: EntityRef;
  pairs: Pair[] = [];
  /** How many of them are not piled. */
  watchedPairs = 0;
  solverBody = new SolverBody([this]);
  /** True if it is nested in a dynamic body, to which it adds shapes but no mass. */
  isPart = false;
  /** True if its offset has changed since the contact solver was last told. */
  hasShifted = false;
  /** How far its compound may take it from its straight path in this tick, if beyond its margin. */
  swing = 0;
  pile: Pile | undefined = undefined;
  /** False once the pair cache has dropped it. Its island may still list it until regrouped. */
  isListed = true;
  /** Its row among the pair cache's swept spheres. */
  row = 0;

  constructor(world: World, entity: Entity) {
    super(entity);
    this.ref = world.refer(entity);
  }

  /** Takes up whatever controllers have written since the last tick. */
  refresh(world: World, bodies: Bodies, colliders: ColliderColumns): void {
    const { entity, solverBody } = this;
    const { motion } = bodies;
    repairIfBroken(world, motion, entity);
    if (motion.type[entity] === STATIC) halt(motion, entity);

    if (this.readCollider(bodies, colliders)) solverBody.revision++;
    // A child is kinematic, or else has its root's solver body.
    this.root = this.type === KINEMATIC ? rootOf(world, entity) : entity;
    solverBody.time = 0;
    if (!this.offset) this.moveAlone(bodies);
  }

  /** True if all that is near it is in its pile, or is a wall of that. */
  get isDeepInPile(): boolean {
    return this.pile !== undefined && this.watchedPairs === 0;
  }

  /** Makes its solver body work on the body's own row. */
  moveAlone(bodies: Bodies): void {
    const { solverBody, entity } = this;
    solverBody.motion = bodies.motion;
    solverBody.row = entity;
    solverBody.inertia = bodies.inertiaOf(entity);
    readVec3(solverBody.sweptVelocity, bodies.motion.velocity, entity);
  }

  addPair(pair: Pair): void {
    // Most bodies never have a second, and a first `push` makes room for seventeen.
    if (this.pairs.length === 0) this.pairs = [pair];
    else this.pairs.push(pair);
  }

  pairWith(other: Fixture): Pair | undefined {
    const { pairs } = this.pairs.length < other.pairs.length ? this : other;
    for (const pair of pairs) {
      if (pair.a === this ? pair.b === other : pair.a === other && pair.b === this) return pair;
    }
    return undefined;
  }
}

const spare = createSpareMotion();
/** Most bodies share this, so that asking them for their links reads no more memory. */
const NO_LINKS: Link[] = [];

/** What moves as one rigid thing: a body, or a compound of jointed bodies and their parts. */
export class SolverBody extends MotionState {
  /** Set while the contact solver moves it. */
  island: Island | undefined = undefined;
  /** Those that it must be solved with, while islands are being worked out. */
  group: SolverBody[] | undefined = undefined;
  /** The joints between it and other solver bodies. */
  links = NO_LINKS;
  /** Goes up when its shapes or their surfaces change. */
  revision = 0;
  /** True while all that is near it is too slight to move it, as a lander is to a planet. */
  isImmense = false;
  /** Its velocity when its neighbours were last looked up. */
  readonly sweptVelocity = vec3.create();
  /** Its place in the lists of the solver that last worked on it. */
  slot = 0;
  /** How far it can move before it must be checked against its pile's walls again. */
  room = 0;

  /** The first of its fixtures, and mostly the only one. */
  fixture: Fixture;

  constructor(readonly fixtures: Fixture[]) {
    super();
    this.fixture = fixtures[0];
  }

  /** True if contacts move it. */
  get isDynamic(): boolean {
    return this.isFree && !this.isImmense;
  }

  get isAsleep(): boolean {
    return this.island !== undefined && this.island.isAsleep;
  }

  /** False if it is jointed, or is left over from a body or a joint that has gone. */
  get isSingle(): boolean {
    const { fixture } = this;
    const isJointed = fixture.offset !== undefined || this.links.length > 0;
    return fixture.isListed && !isJointed && fixture.solverBody === this;
  }

  /** Its mass as an impact feels it. */
  get weight(): number {
    return this.isDynamic ? this.mass : Infinity;
  }

  /** Of two immovables that crush a body, the firmer holds: the static, or else the larger. */
  isFirmerThan(other: SolverBody): boolean {
    if (this.isStatic !== other.isStatic) return this.isStatic;
    const own = this.fixture;
    const others = other.fixture;
    if (own.boundingRadius === others.boundingRadius) return own.entity < others.entity;
    return own.boundingRadius > others.boundingRadius;
  }

  addLink(link: Link): void {
    if (this.links.length === 0) this.links = [link];
    else this.links.push(link);
  }

  dropLinks(): void {
    this.links = NO_LINKS;
  }

  /** Looks ahead without moving it. */
  stateAt(out: BodyState, time: number): BodyState {
    if (time <= this.time) return out.read(this.motion, this.row, this.inertia);

    copyToSpare(spare, this.motion, this.row);
    if (this.island) {
      // Its contacts are taken to balance the forces on it.
      spare.force.fill(0);
      spare.torque.fill(0);
      spare.drag[0] = 0;
    }
    integrate(spare, 0, this.inertia, time - this.time);
    return out.read(spare, 0, this.inertia);
  }

  /** What `stateAt` reckons with. */
  acceleration(out: vec3): vec3 {
    if (!this.isFree || this.island) return vec3.zero(out);

    const { force, velocity, drag, mass } = this.motion;
    for (let axis = 0; axis < 3; axis++) {
      const i = 3 * this.row + axis;
      out[axis] = force[i] / mass[this.row] - drag[this.row] * velocity[i];
    }
    return out;
  }
}

/** How far Rapier's 32 bits can misplace a body's surface, as a share of its radius. */
const TREMBLE = 5e-7;

/** A triangle mesh has no thickness. Where one is needed, it is this share of the radius. */
export const MESH_DEPTH = 0.01;

const carried = vec3.create();

const BOUNDS: readonly Shape[] = [
  { kind: 'sphere', radius: 1, position: ZERO, rotation: NO_ROTATION },
];

/** Two bodies whose bounding spheres are near each other. */
export class Pair extends PairState {
  /** The last tick in which the broad phase found them near. */
  seenAt = 0;
  event: ToiEvent | undefined = undefined;

  /** The bounding radius of the smaller body, which the distances below go by. */
  size = NaN;
  /** A gap as small as this is a touch. */
  tolerance = NaN;
  /** A contact ends at this gap, so that a trembling one is not reported again and again. */
  partingGap = NaN;
  /** How far they can move into each other and still be pushed back the way they came. */
  safeDepth = NaN;

  /** `a` has the lower id. */
  constructor(
    readonly a: Fixture,
    readonly b: Fixture,
  ) {
    super();
  }

  /** Makes a pair, and adds it to both bodies' lists. */
  static between(one: Fixture, other: Fixture): Pair {
    const pair = one.entity < other.entity ? new Pair(one, other) : new Pair(other, one);
    one.addPair(pair);
    other.addPair(pair);
    return pair;
  }

  /** That of either body, if one is in an island. */
  get island(): Island | undefined {
    return this.a.solverBody.island ?? this.b.solverBody.island;
  }

  get isDriven(): boolean {
    return this.a.solverBody.isDriven || this.b.solverBody.isDriven;
  }

  get hasMovingPart(): boolean {
    return this.a.drift !== undefined || this.b.drift !== undefined;
  }

  get friction(): number {
    return this.kind === 'simple' ? 0 : (this.a.friction + this.b.friction) / 2;
  }

  get restitution(): number {
    return this.kind === 'simple' ? 1 : (this.a.restitution + this.b.restitution) / 2;
  }

  refresh(kind: PairKind, tick: number): void {
    this.beginTick(kind);
    this.seenAt = tick;
    this.setDistances();
  }

  override enterPile(): void {
    super.enterPile();
    this.setDistances();
  }

  other(fixture: Fixture): Fixture {
    return fixture === this.a ? this.b : this.a;
  }

  /** What one of them meets the other with. Simple bodies use their bounding spheres. */
  shapesOf({ model }: Fixture): readonly Shape[] {
    return this.kind === 'simple' ? BOUNDS : model.shapes;
  }

  scaleOf({ model, scale }: Fixture): number {
    return this.kind === 'simple' ? scale * model.radius : scale;
  }

  /** The most speed that the smaller body's surface has, as the larger one sees it. */
  surfaceSpeed(ofA: BodyState, ofB: BodyState): number {
    const isASmaller = this.a.boundingRadius < this.b.boundingRadius;
    const { offset, model, solverBody } = isASmaller ? this.a : this.b;
    const { center, position, velocity } = isASmaller ? ofA : ofB;
    let speed = vec3.distance((isASmaller ? ofB : ofA).velocityAt(carried, center), velocity);
    speed += this.a.driftSpeed + this.b.driftSpeed;
    if (!offset && isBall(model) && solverBody.inertia.isCentered) return speed;

    const arm = this.size + vec3.distance(center, position) + vec3.length(offset?.position ?? ZERO);
    return speed + vec3.distance(ofA.spin, ofB.spin) * arm;
  }

  private setDistances(): void {
    const { a, b } = this;
    const larger = Math.max(a.model.radius * a.scale, b.model.radius * b.scale);
    const tremble = larger < Infinity ? TREMBLE * larger : 0;

    this.size = Math.min(a.boundingRadius, b.boundingRadius);
    const radii = a.boundingRadius + b.boundingRadius;
    this.tolerance = this.kind === 'simple' ? 1e-12 * radii : 1e-4 * Math.min(this.size, 10);
    this.tolerance += a.solverBody.rounding;
    this.partingGap = 0.004 * Math.min(this.size, 5) + 4 * this.tolerance + tremble;
    const thickness = (a.model.thickness * a.scale + b.model.thickness * b.scale) / 2;
    this.safeDepth = Math.min(thickness, this.size) || MESH_DEPTH * this.size;
  }
}

/** Two bodies, and the joint between them that the solver holds. */
export class Link extends JointState {
  /** The bounding radii of its smaller body, and of the larger that can move. */
  size = NaN;
  lever = NaN;
  /** It is put right by moving its bodies once it is this far off. */
  tolerance = NaN;

  constructor(
    readonly joint: EntityRef,
    readonly a: Fixture,
    readonly b: Fixture,
  ) {
    super();
  }

  /** True if it has a body to move. */
  get isActive(): boolean {
    const [one, other] = [this.a.solverBody, this.b.solverBody];
    return !this.isBroken && one !== other && (one.isDynamic || other.isDynamic);
  }

  other(solverBody: SolverBody): SolverBody {
    return this.a.solverBody === solverBody ? this.b.solverBody : this.a.solverBody;
  }

  beginTick(): void {
    const { a, b } = this;
    vec3.zero(this.impulse);
    vec3.zero(this.angularImpulse);
    this.size = Math.min(a.boundingRadius, b.boundingRadius);
    const radii = [a, b].map((each) => (each.solverBody.isDynamic ? each.boundingRadius : 0));
    this.lever = Math.max(this.size, ...radii);
    this.tolerance = 1e-4 * Math.min(this.size, 10) + a.solverBody.rounding;
  }
}

/** What solves one island's lasting contacts. Physics asks nothing else of Rapier. */
export interface ContactSolver {
  /** Moves the island's members on in their rows, and leaves every `time` alone. */
  step(seconds: number): void;
  /** Forgets the solver bodies that have left the island or changed. */
  dropLeavers(): void;
  /** After a large island's step: ends the contacts that opened, and tells of each that began. */
  reportContacts?(onBegin: (pair: Pair, impulse: number) => void): void;
  /** Visits each member of a large island that is still where the last step put it. */
  forEachInPlace?(visit: (member: SolverBody) => void): void;
  /** True while it carries a large island along with the ground, as nothing has changed. */
  readonly isAtRest?: boolean;
  dispose?(): void;
}

/** Makes the solver that suits an island's `isLarge`. */
export type SolverFactory = (island: Island) => ContactSolver;

/** Dynamic solver bodies that are linked or in lasting contact, with a contact solver of their own. */
export class Island extends IslandState {
  solver: ContactSolver;
  members: SolverBody[] = [];
  /** Pairs that were not in contact, and that the last step had to keep apart. */
  readonly blocked: Pair[] = [];
  /** What its members lean on and cannot move. */
  readonly immovables: SolverBody[] = [];
  /** True if it holds bodies that must pass through each other, or bounce without the solver. */
  hasExceptions = false;
  /** While islands are being worked out, the largest group that has some of its members. */
  successor: readonly SolverBody[] | undefined = undefined;
  /** The time within the tick that its members have reached. */
  time = 0;
  event: ToiEvent | undefined = undefined;

  /** `number` tells islands apart, so that they need not all do a chore in the same tick. */
  constructor(
    readonly number: number,
    work: Work,
    private readonly createSolver: SolverFactory,
  ) {
    super(work);
    this.solver = createSolver(this);
  }

  /** True if its solver may find when a member meets this body. One that it cannot bear is timed. */
  canDelegate({ isDynamic, island, mass }: SolverBody): boolean {
    return this.isLarge && (!isDynamic || island === this || mass <= this.heaviestBorne);
  }

  setLarge(isLarge: boolean): void {
    if (isLarge === this.isLarge) return;
    this.isLarge = isLarge;
    this.solver.dispose?.();
    this.solver = this.createSolver(this);
  }

  addImmovable(solverBody: SolverBody): void {
    if (!this.immovables.includes(solverBody)) this.immovables.push(solverBody);
  }
}

/** A large island's settled members and their walls, whose pairs are left to the solver. */
export class Pile {
  readonly members: Fixture[] = [];
  readonly walls: Fixture[] = [];
  readonly spheres = new SweptSpheres();

  clear(): void {
    for (const member of this.members) member.pile = undefined;
    this.members.length = this.walls.length = this.spheres.ids.length = 0;
  }

  add(member: Fixture): void {
    member.pile = this;
    this.members.push(member);
    this.spheres.ids.push(member.entity);
  }

  isWall(body: Entity): boolean {
    return this.walls.some((wall) => wall.entity === body);
  }
}

/** A pair that will touch, or an island that is due a step, at a time within the tick. */
export interface ToiEvent {
  readonly time: number;
  readonly subject: Pair | Island;
}
