/**
 * What the stages after the broad phase share. These refer to each other, and so stand together.
 *
 * A `Fixture` is one body's collider, and a `SolverBody` is the fixtures that move as one. A `Pair`
 * is two fixtures that are near, and a `Link` two that a joint holds. Solver bodies that are linked
 * or in lasting contact form an `Island`.
 */
import { rootOf } from '../components/attached';
import { EXPLODE, SENSOR, SIMPLE, type Collider } from '../components/collider';
import { isTether, type JointType } from '../components/joint';
import { DYNAMIC, KINEMATIC, STATIC } from '../components/rigid-body';
import { TICK_SECONDS, type Columns, type Entity, type EntityRef, type World } from '../ecs';
import { composePoses, createPose, transformPoint } from '../math/pose';
import type { Pose, ReadonlyPose } from '../math/pose';
import { fromRotationVector, rotate } from '../math/rotation';
import {
  NO_ROTATION,
  quat,
  readVec3,
  vec3,
  writeVec3,
  ZERO,
  type ReadonlyVec3,
} from '../math/vector';
import type { PhysicsModel } from '../shapes/physics-model';
import type { Shape } from '../shapes/shape';
import type { Bodies } from './bodies';
import { SweptSpheres } from './broad-phase/swept-spheres';
import { integrate } from './integration/integrate';
import { copyToSpare, createSpareMotion, halt, isZero, repairIfBroken } from './integration/motion';
import type { BodyState, Inertia, Motion } from './integration/motion';

type ColliderColumns = Columns<typeof Collider.fields & typeof Collider.state>;

/** From this bounding radius on, 32 bits place a body's surface too coarsely to stand on. */
const IMMENSE_RADIUS = 1000;
/** What a body does to one of this many times its mass is lost in rounding. */
const IMMENSE_MASS = 1e10;

/** How a part moves on its whole in this tick, in the solver body's axes. */
export interface Drift {
  /** Of the part's origin. */
  readonly velocity: vec3;
  readonly spin: vec3;
}

const drifted = createPose();
const lever = vec3.create();
const turning = vec3.create();

/** A body that is near another, or in a compound, with what its contacts need to know about it. */
export class Fixture {
  readonly ref: EntityRef;
  pairs: Pair[] = [];
  /** How many of them are not piled. */
  watchedPairs = 0;
  solverBody = new SolverBody([this]);
  /** Its pose in its solver body's axes at the start of the tick, if it is in a compound. */
  offset: Pose | undefined = undefined;
  drift: Drift | undefined = undefined;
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

  model!: PhysicsModel;
  scale = NaN;
  boundingRadius = NaN;
  type = 0;
  response = 0;
  restitution = NaN;
  friction = NaN;
  layers = 0;
  collidesWith = 0;
  root: Entity = 0;

  constructor(
    world: World,
    readonly entity: Entity,
  ) {
    this.ref = world.refer(entity);
  }

  /** Takes up whatever controllers have written since the last tick. */
  refresh(world: World, bodies: Bodies, colliders: ColliderColumns): void {
    const { entity, solverBody } = this;
    const { motion } = bodies;
    repairIfBroken(world, motion, entity);
    if (motion.type[entity] === STATIC) halt(motion, entity);

    const isAsBefore =
      this.model === bodies.modelOf(entity) &&
      this.scale === motion.scale[entity] &&
      this.type === motion.type[entity] &&
      this.response === colliders.response[entity] &&
      this.restitution === colliders.restitution[entity] &&
      this.friction === colliders.friction[entity];
    if (!isAsBefore) this.readCollider(bodies, colliders);

    this.layers = colliders.layers[entity];
    this.collidesWith = colliders.collidesWith[entity];
    // A child is kinematic, or else has its root's solver body.
    this.root = this.type === KINEMATIC ? rootOf(world, entity) : entity;
    solverBody.time = 0;
    if (!this.offset) this.moveAlone(bodies);
  }

  compareWithNeighbours(): void {
    const { solverBody } = this;
    const { fixtures } = solverBody;
    // Telling the solver costs it its warm start, which a turret that only turns should not.
    if (this.hasShifted && (solverBody.island?.isLarge || this.pairs.some(isPhysical))) {
      solverBody.revision++;
      this.hasShifted = false;
    }

    if (fixtures[0] !== this) return;
    const isImmense =
      this.boundingRadius > IMMENSE_RADIUS &&
      solverBody.links.every((link) => isSlight(link.other(solverBody), solverBody)) &&
      fixtures.every((each) => (each === this || each.isPart) && !canBeMoved(each));
    if (isImmense !== solverBody.isImmense) solverBody.revision++;
    solverBody.isImmense = isImmense;
  }

  /** Makes its solver body work on the body's own row. */
  moveAlone(bodies: Bodies): void {
    const { solverBody, entity } = this;
    solverBody.motion = bodies.motion;
    solverBody.row = entity;
    solverBody.inertia = bodies.inertiaOf(entity);
    readVec3(solverBody.sweptVelocity, bodies.motion.velocity, entity);
  }

  /** Its pose when its solver body has this one, at a time within the tick. */
  poseIn(whole: ReadonlyPose, out: Pose, time = 0): ReadonlyPose {
    const { offset, drift } = this;
    if (!offset) return whole;
    if (!drift) return composePoses(out, whole, offset);

    vec3.scaleAndAdd(drifted.position, offset.position, drift.velocity, time);
    fromRotationVector(drifted.rotation, vec3.scale(turning, drift.spin, time));
    quat.multiply(drifted.rotation, drifted.rotation, offset.rotation);
    return composePoses(out, whole, drifted);
  }

  /** The velocity of one of its points, when its solver body has this state. */
  velocityIn(out: vec3, whole: BodyState, point: ReadonlyVec3): vec3 {
    whole.velocityAt(out, point);
    return this.drift ? this.addDrift(out, whole, point, 1) : out;
  }

  spinIn(out: vec3, { spin, rotation }: BodyState): vec3 {
    if (!this.drift) return vec3.copy(out, spin);
    return vec3.add(out, spin, rotate(out, this.drift.spin, rotation));
  }

  /** Adds a multiple of the velocity that its own motion on the whole gives to a point. */
  addDrift(out: vec3, whole: ReadonlyPose, point: ReadonlyVec3, factor: number): vec3 {
    const { offset, drift } = this;
    if (!drift) return out;
    vec3.subtract(lever, point, transformPoint(lever, offset!.position, whole));
    vec3.cross(lever, rotate(turning, drift.spin, whole.rotation), lever);
    vec3.add(lever, lever, rotate(turning, drift.velocity, whole.rotation));
    return vec3.scaleAndAdd(out, out, lever, factor);
  }

  /** The most speed that this gives to its surface. */
  get driftSpeed(): number {
    const { drift, boundingRadius } = this;
    return drift ? vec3.length(drift.velocity) + vec3.length(drift.spin) * boundingRadius : 0;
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

  private readCollider(bodies: Bodies, colliders: ColliderColumns): void {
    const { entity } = this;
    this.model = bodies.modelOf(entity);
    this.scale = bodies.motion.scale[entity];
    this.boundingRadius = bodies.boundingRadiusOf(entity);
    this.type = bodies.motion.type[entity];
    this.response = colliders.response[entity];
    this.restitution = colliders.restitution[entity];
    this.friction = colliders.friction[entity];
    this.solverBody.revision++;
  }
}

function isPhysical({ kind }: Pair): boolean {
  return kind === 'physical';
}

function canBeMoved(fixture: Fixture): boolean {
  return fixture.pairs.some((pair) => {
    if (pair.kind === 'none' || pair.kind === 'sensor') return false;
    return !isSlight(pair.other(fixture).solverBody, fixture.solverBody);
  });
}

function isSlight({ isFree, mass }: SolverBody, against: SolverBody): boolean {
  return isFree && IMMENSE_MASS * mass <= against.mass;
}

/** A compound's motion is summed afresh in each tick, which changes it by less than this. */
const ROUNDED_SPEED = 1e-6;

const spare = createSpareMotion();

/**
 * What moves as one rigid thing: a body, or a compound of jointed bodies and their parts.
 * Within a tick each has its own time, and is only advanced when something happens to it.
 */
export class SolverBody {
  motion!: Motion;
  row = 0;
  inertia!: Inertia;
  /** The time within the tick that its row stands for. */
  time = 0;
  /** Set while the contact solver moves it. */
  island: Island | undefined = undefined;
  /** Those that it must be solved with, while islands are being worked out. */
  group: SolverBody[] | undefined = undefined;
  /** The joints between it and other solver bodies. */
  readonly links: Link[] = [];
  /** Goes up when its shapes or their surfaces change. */
  revision = 0;
  /** True while all that is near it is too slight to move it, as a lander is to a planet. */
  isImmense = false;
  /** Its velocity when its neighbours were last looked up. */
  readonly sweptVelocity = vec3.create();
  /** True if its motion has been written to since the last tick, as a direct motor does. */
  isDriven = false;
  /** Its place in the lists of the solver that last worked on it. */
  slot = 0;
  /** How far it can move before it must be checked against its pile's walls again. */
  room = 0;

  /** Its velocity and spin at the end of the last tick. */
  private readonly lastMotion = [NaN, NaN, NaN, NaN, NaN, NaN];
  private keptPose: Pose | undefined = undefined;

  constructor(readonly fixtures: Fixture[]) {}

  /** Where it was before its island's last step. */
  get lastPose(): Pose {
    return (this.keptPose ??= createPose());
  }

  get isStatic(): boolean {
    return this.motion.type[this.row] === STATIC;
  }

  get isSpinning(): boolean {
    return !isZero(this.motion.angularVelocity, this.row);
  }

  /** True if forces move it. */
  get isFree(): boolean {
    return this.motion.type[this.row] === DYNAMIC;
  }

  /** True if contacts move it. */
  get isDynamic(): boolean {
    return this.isFree && !this.isImmense;
  }

  get mass(): number {
    return this.motion.mass[this.row];
  }

  /** Its mass as an impact feels it. */
  get weight(): number {
    return this.isDynamic ? this.mass : Infinity;
  }

  get scale(): number {
    return this.motion.scale[this.row];
  }

  /** Of two immovables that crush a body, the firmer holds: the static, or else the larger. */
  isFirmerThan(other: SolverBody): boolean {
    if (this.isStatic !== other.isStatic) return this.isStatic;
    const own = this.fixtures[0];
    const others = other.fixtures[0];
    if (own.boundingRadius === others.boundingRadius) return own.entity < others.entity;
    return own.boundingRadius > others.boundingRadius;
  }

  /** At the start of a tick. */
  noteWrites(): void {
    const { velocity, angularVelocity } = this.motion;
    let change = 0;
    for (let axis = 0; axis < 3; axis++) {
      change += Math.abs(velocity[3 * this.row + axis] - this.lastMotion[axis]);
      change += Math.abs(angularVelocity[3 * this.row + axis] - this.lastMotion[3 + axis]);
    }
    this.isDriven = change > ROUNDED_SPEED;
  }

  endTick(): void {
    this.advanceTo(TICK_SECONDS);
    for (let axis = 0; axis < 3; axis++) {
      this.lastMotion[axis] = this.motion.velocity[3 * this.row + axis];
      this.lastMotion[3 + axis] = this.motion.angularVelocity[3 * this.row + axis];
    }
  }

  advanceTo(time: number): void {
    if (time <= this.time) return;
    integrate(this.motion, this.row, this.inertia, time - this.time);
    this.time = time;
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

  setMotion(velocity: ReadonlyVec3, spin: ReadonlyVec3): void {
    writeVec3(this.motion.velocity, this.row, velocity);
    writeVec3(this.motion.angularVelocity, this.row, spin);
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

/**
 * How two bodies stand, and who follows them.
 *
 * - `apart`, `touching`: their impacts are timed and bounced one by one.
 * - `persistent`: their contact lasts, so the contact solver keeps them apart.
 * - `delegated…`: they are slow, in or beside a large island. The solver finds when they touch too.
 * - `piled…`: they are in a pile, where not even the broad phase looks at them.
 */
type PairState =
  | 'apart'
  | 'touching'
  | 'persistent'
  | 'delegatedApart'
  | 'delegatedTouching'
  | 'piledApart'
  | 'piledTouching';

/** What happens when two bodies touch. */
type PairKind = 'none' | 'sensor' | 'simple' | 'explode' | 'physical';

/** How far Rapier's 32 bits can misplace a body's surface, as a share of its radius. */
const TREMBLE = 5e-7;

/** A triangle mesh has no thickness. Where one is needed, it is this share of the radius. */
export const MESH_DEPTH = 0.01;

const carried = vec3.create();

const BOUNDS: readonly Shape[] = [
  { kind: 'sphere', radius: 1, position: ZERO, rotation: NO_ROTATION },
];

/** Two bodies whose bounding spheres are near each other. */
export class Pair {
  kind: PairKind = 'none';
  /** How many pairs of their shapes the contact solver says are touching, in a large island. */
  touchingShapes = 0;
  /** Slow touches since they last parted. */
  nudges = 0;
  /** Touches in this tick, and those of them that came without their parting first. */
  touches = 0;
  rattles = 0;
  /** True if, in this tick, one has had to let the other in, for want of room. */
  isCrushed = false;
  /** True if they were within the parting gap when their impact was last timed. */
  isClose = false;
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

  private state: PairState = 'apart';

  /** `a` has the lower id. */
  constructor(
    readonly a: Fixture,
    readonly b: Fixture,
  ) {}

  /** Makes a pair, and adds it to both bodies' lists. */
  static between(one: Fixture, other: Fixture): Pair {
    const pair = one.entity < other.entity ? new Pair(one, other) : new Pair(other, one);
    one.addPair(pair);
    other.addPair(pair);
    return pair;
  }

  /** True if they must be kept out of each other. */
  get isSolid(): boolean {
    return this.kind === 'physical' || this.kind === 'simple';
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

  /** True from the collision event until they part. */
  get isTouching(): boolean {
    const { state } = this;
    return state !== 'apart' && state !== 'delegatedApart' && state !== 'piledApart';
  }

  /** True if the contact solver keeps them apart. */
  get isSolved(): boolean {
    return this.state !== 'apart' && this.state !== 'touching';
  }

  /** True if it also finds when they touch, as it does in a pile too. */
  get isDelegated(): boolean {
    return this.isSolved && this.state !== 'persistent';
  }

  get isPiled(): boolean {
    return this.state === 'piledApart' || this.state === 'piledTouching';
  }

  refresh(tick: number): void {
    const kind = kindOf(this.a, this.b);
    if (kind !== this.kind) this.separate();
    this.kind = kind;
    this.touches = this.rattles = 0;
    this.isCrushed = this.isClose = false;
    this.seenAt = tick;
    this.setDistances();
  }

  /** For a pair that is not touching. */
  touch(): void {
    if (this.isPiled) this.state = 'piledTouching';
    else this.state = this.isDelegated ? 'delegatedTouching' : 'touching';
  }

  persist(): void {
    if (this.state === 'touching') this.state = 'persistent';
  }

  /** Has its next impact timed and bounced, though it is in contact. */
  release(): void {
    if (this.state === 'persistent') this.state = 'touching';
  }

  delegate(): void {
    this.state = this.isTouching ? 'delegatedTouching' : 'delegatedApart';
  }

  /** Takes it back from the contact solver, which keeps only a contact that has begun. */
  reclaim(): void {
    if (this.isDelegated) this.state = this.isTouching ? 'persistent' : 'apart';
  }

  /** The solver says that none of their shapes touch. That ends only a delegated contact. */
  endDelegatedContact(): void {
    if (this.isDelegated) this.state = this.isPiled ? 'piledApart' : 'delegatedApart';
  }

  enterPile(): void {
    this.kind = 'physical';
    this.isClose = false;
    this.state = this.isTouching ? 'piledTouching' : 'piledApart';
    this.setDistances();
  }

  separate(): void {
    this.state = 'apart';
    this.touchingShapes = this.nudges = 0;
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
    this.tolerance += roundingAt(a.solverBody);
    this.partingGap = 0.004 * Math.min(this.size, 5) + 4 * this.tolerance + tremble;
    const thickness = (a.model.thickness * a.scale + b.model.thickness * b.scale) / 2;
    this.safeDepth = Math.min(thickness, this.size) || MESH_DEPTH * this.size;
  }
}

function kindOf(a: Fixture, b: Fixture): PairKind {
  const shareLayers = (a.layers & b.collidesWith) !== 0 && (b.layers & a.collidesWith) !== 0;
  if (!shareLayers || a.solverBody === b.solverBody || a.root === b.root) return 'none';
  if (a.type === STATIC && b.type === STATIC) return 'none';
  if (arePinned(a.solverBody, b.solverBody)) return 'none';
  if (a.response === SENSOR || b.response === SENSOR) return 'sensor';
  if (a.response === EXPLODE || b.response === EXPLODE) return 'explode';
  if (!a.solverBody.isFree && !b.solverBody.isFree) return 'none';
  if (isEndlessPart(a) && !b.solverBody.isFree) return 'none';
  if (isEndlessPart(b) && !a.solverBody.isFree) return 'none';

  const haveBounds = a.model.radius + b.model.radius < Infinity;
  return isSimple(a) && isSimple(b) && haveBounds ? 'simple' : 'physical';
}

/** True if a joint other than a rope or spring holds them together. */
function arePinned(one: SolverBody, other: SolverBody): boolean {
  if (one.links.length > other.links.length) return arePinned(other, one);
  return (
    one.links.length > 0 && one.links.some((link) => !link.isTether && link.other(one) === other)
  );
}

/** A plane cuts through half of the level's walls, and could never be pushed clear of them. */
function isEndlessPart({ isPart, model }: Fixture): boolean {
  return isPart && model.radius === Infinity;
}

/** A blow on a part must turn the whole, which a simple bounce cannot. */
function isSimple({ response, isPart }: Fixture): boolean {
  return response === SIMPLE && !isPart;
}

export function isBall({ shapes }: PhysicsModel): boolean {
  return shapes.length === 1 && shapes[0].kind === 'sphere';
}

/** A joint that the solver holds, as its entity describes it in this tick. Angles are in radians. */
export class Link {
  type: JointType = 'fixed';
  /** In each fixture's axes: the anchor, with X along the axis. As the joint was made, they were one. */
  readonly frameA = createPose();
  readonly frameB = createPose();
  min = NaN;
  max = NaN;
  /** Where its spring is at rest; a rope's length. */
  rest = NaN;
  stiffness = NaN;
  damping = NaN;
  motorSpeed = NaN;
  motorForce = NaN;
  breakForce = NaN;
  breakTorque = NaN;

  /** As of the last step: how far it has travelled, the force that it bore, and each row's share. */
  travel = NaN;
  load = 0;
  readonly forces = new Float64Array(10);
  /** What it has given to `b` in this tick. */
  readonly impulse = vec3.create();
  readonly angularImpulse = vec3.create();
  isBroken = false;

  /** The bounding radii of its smaller body, and of the larger that can move. */
  size = NaN;
  lever = NaN;
  /** It is put right by moving its bodies once it is this far off. */
  tolerance = NaN;

  constructor(
    readonly joint: EntityRef,
    readonly a: Fixture,
    readonly b: Fixture,
  ) {}

  /** True if it has a body to move. */
  get isActive(): boolean {
    const [one, other] = [this.a.solverBody, this.b.solverBody];
    return !this.isBroken && one !== other && (one.isDynamic || other.isDynamic);
  }

  get isTether(): boolean {
    return isTether(this.type);
  }

  /** True if its travel is an angle. */
  get isAngular(): boolean {
    return this.type === 'hinge' || this.type === 'ball';
  }

  get isSprung(): boolean {
    return this.stiffness > 0 && this.type !== 'fixed' && this.type !== 'ball';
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
    this.tolerance = 1e-4 * Math.min(this.size, 10) + roundingAt(a.solverBody);
  }
}

/** Positions near a solver body are rounded by this much. */
function roundingAt({ motion, row }: SolverBody): number {
  let far = 0;
  for (let i = 3 * row; i < 3 * row + 3; i++) {
    far += Math.abs(motion.position[i]) + Math.abs(motion.velocity[i]) * TICK_SECONDS;
  }
  return 2 * Number.EPSILON * far;
}

/** Rapier's substeps for an island that needs fine ones, in its usual ones. Sag falls by the square of this. */
const FINE = 8;

/** The members of an island, times the impacts within it that are timed in a tick. */
const MAX_INTERRUPTED = { small: 48, large: 2048 };

/** After this many iterations in all islands together, none with more members has any timed. */
const BUSY_TICK = { iterations: 1500, members: 4 };

/** And the impacts, beyond one for each member, after which its contacts bounce no more. */
const MAX_RINGING = 128;

/** What solves one island's lasting contacts. Physics asks nothing else of Rapier. */
export interface ContactSolver {
  /** Moves the island's members on in their rows, and leaves every `time` alone. */
  step(seconds: number): void;
  /** Forgets the solver bodies that have left the island or changed. */
  dropLeavers(): void;
  /** After a large island's step: ends the contacts that opened, and tells of each that began. */
  reportContacts?(onBegin: (pair: Pair, impulse: number) => void): void;
  /** True if a member of a large island is still where the last step put it. */
  isInPlace?(member: SolverBody): boolean;
  /** True while it carries a large island along with the ground, as nothing has changed. */
  readonly isAtRest?: boolean;
  dispose?(): void;
}

/** Makes the solver that suits an island's `isLarge`. */
export type SolverFactory = (island: Island) => ContactSolver;

/** What contacts have cost in this tick. */
export class Work {
  /** Touches that were timed and answered one by one. */
  impacts = 0;
  /** Steps of islands. */
  steps = 0;
  /** Matrices that the direct solver has factored. */
  iterations = 0;
}

/** Dynamic solver bodies that are linked or in lasting contact, with a contact solver of their own. */
export class Island {
  solver: ContactSolver;
  /** True if Rapier solves it, and finds its slow impacts too. */
  isLarge = false;
  members: SolverBody[] = [];
  /** Pairs that were not in contact, and that the last step had to keep apart. */
  readonly blocked: Pair[] = [];
  /** The impacts on its members in this tick, and how many of them have cut a step short. */
  impacts = 0;
  interruptions = 0;

  /** For this many more ticks Rapier has it, since the direct solver could not afford to do better. */
  tangledTicks = 0;
  /** What `suitsRapier` last found: see `islands/solver-choice.ts`. */
  surveyedSize = 0;
  heaviestBorne = Infinity;
  needsFineSteps = false;
  isDemanding = false;
  isUnaffordable = false;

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
    readonly work: Work,
    private readonly createSolver: SolverFactory,
  ) {
    this.solver = createSolver(this);
  }

  get fineness(): number {
    return this.isLarge && this.needsFineSteps ? FINE : 1;
  }

  /** True once impacts have cut its steps short so often that the solver should take the rest. */
  get isBusy(): boolean {
    if (this.work.iterations > BUSY_TICK.iterations && this.members.length > BUSY_TICK.members)
      return true;
    const most = this.isLarge ? MAX_INTERRUPTED.large : MAX_INTERRUPTED.small;
    return this.interruptions * this.members.length * this.fineness >= most;
  }

  /** True once a blow has rung through it for so long that each further contact should last. */
  get hasRungEnough(): boolean {
    return this.isBusy || this.impacts > MAX_RINGING + this.members.length;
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

export function sharePile(one: Fixture, other: Fixture): boolean {
  const pile = one.pile ?? other.pile;
  if (!pile) return false;
  return one.pile === other.pile || pile.walls.includes(one.pile ? other : one);
}

/** For two fixtures that the solver names. In a pile, that may be the first heard of them. */
export function pairInSolver(one: Fixture, other: Fixture): Pair | undefined {
  const known = one.pairWith(other);
  if (known || !sharePile(one, other)) return known;

  const pair = Pair.between(one, other);
  pair.enterPile();
  return pair;
}

/** A pair that will touch, or an island that is due a step, at a time within the tick. */
export interface ToiEvent {
  readonly time: number;
  readonly subject: Pair | Island;
}
