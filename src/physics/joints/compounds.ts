/** Compound bodies: those that fixed joints hold together, and the parts that are nested in them. */

import { parentOf } from '../../components/attached';
import { wholeOf } from '../../components/body';
import { Joint } from '../../components/joint';
import { readHeldPose, RelativeMotion } from '../../components/relative-motion';
import { DYNAMIC, STATIC } from '../../components/rigid-body';
import { TICK_SECONDS, type Entity, type EntityRef, type World } from '../../ecs';
import {
  composePoses,
  createPose,
  invertPose,
  type Pose,
  type ReadonlyPose,
} from '../../math/pose';
import { turnBetween } from '../../math/rotation';
import { quat, readVec3, vec3, writeQuat, writeVec3 } from '../../math/vector';
import { combineMasses, transformMass, type MassProperties } from '../../shapes/mass-properties';
import type { Bodies } from '../bodies';
import type { BroadPhase } from '../broad-phase/broad-phase';
import { marginOf, writeSweptSphere } from '../broad-phase/swept-spheres';
import { SolverBody, type Fixture } from '../contact-graph';
import { type Drift } from '../contact-state/collider-state';
import { AGE_ZERO, RADIUS, ROW, Trace } from '../geometry/bvh';
import { IdList } from '../id-list';
import { pushWithDrag } from '../integration/integrate';
import { BodyState, createSpareMotion, Inertia } from '../integration/motion';
import { Measurement } from '../narrow-phase/measurement';
import type { PairCache } from '../narrow-phase/pair-cache';
import { isFixed, isHolding, isSamePose } from './links';

/** The bodies of a fixed joint. */
type Weld = readonly [EntityRef, EntityRef];

const path = new Float64Array(ROW);
const trace = new Trace();
const found = new IdList();

export class Compounds {
  /** What the compounds were last made for: the bodies of each weld, and each part with its whole. */
  private welded: EntityRef[] = [];
  private nesting: EntityRef[] = [];
  private compounds: Compound[] = [];

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    private readonly pairCache: PairCache,
  ) {}

  get isEmpty(): boolean {
    return this.welded.length + this.nesting.length === 0;
  }

  /** Makes the compounds that these fixed joints and parts call for, with their bodies as they stand. */
  update(joints: readonly Entity[], parts: readonly Entity[]): void {
    const welds = this.bodiesOf(joints);
    const isAsBefore =
      areSame(welds.flat(), this.welded) && areSame(this.nestingOf(parts), this.nesting);
    if (!isAsBefore) this.regroup(welds, parts);
  }

  /** Takes up the state of each compound's bodies. */
  gather(): void {
    for (const compound of this.compounds) compound.gather();
  }

  /** The broad phase takes paths to be straight. This adds the pairs that a curved one may bring. */
  pairSwinging(broadPhase: BroadPhase): void {
    if (this.isEmpty) return;
    const swinging = this.compounds.flatMap((compound) => compound.measureSwings());
    for (const { entity, swing } of swinging) {
      writeSweptSphere(path, 0, this.bodies, entity);
      // Of two that swing towards each other, the one that swings more finds the other.
      path[RADIUS] += 2 * swing;
      found.length = 0;
      broadPhase.findAlong(trace.follow(path, 0, AGE_ZERO, TICK_SECONDS), found);
      this.pairCache.keepTouched(trace, found);
      for (let i = 0; i < found.length; i++) {
        if (this.bodies.groupOf(found.items[i]) !== this.bodies.groupOf(entity))
          broadPhase.pairs.pushPair(entity, found.items[i]);
      }
    }
  }

  /** Gives each compound's new state back to its bodies. */
  scatter(): void {
    for (const compound of this.compounds) compound.scatter();
  }

  /** A body's whole, and all that fixed joints hold to it now. */
  joinedTo(body: Entity): Entity[] {
    const { world, bodies } = this;
    const root = wholeOf(world, body);
    const own = this.pairCache.find(root);
    if (!own) return [root];

    const { fixtures, links } = own.solverBody;
    const members = fixtures.filter(({ isPart }) => !isPart);
    const isAsGathered =
      !own.isPart &&
      members.every((each) => this.pairCache.isAlive(each)) &&
      (members.length === 1 || world.query(Joint).every((joint) => !world.isLeaving(joint)));
    if (isAsGathered && links.every(({ type }) => type !== 'fixed'))
      return members.map(({ entity }) => entity);

    const fixed = [...world.query(Joint)].filter(
      (joint) => isHolding(world, joint) && isFixed(world, joint),
    );
    const welds = this.bodiesOf(fixed).filter(([a, b]) => bodies.has(a) && bodies.has(b));
    return this.groupsOf(welds).get(root) ?? [root];
  }

  private bodiesOf(joints: readonly Entity[]): Weld[] {
    const { world } = this;
    return joints.map((joint) => {
      const { a, b } = world.readColumns(Joint);
      return [world.refer(a[joint]), world.refer(b[joint])];
    });
  }

  private nestingOf(parts: readonly Entity[]): EntityRef[] {
    const { world } = this;
    return parts.flatMap((part) => [world.refer(part), world.refer(wholeOf(world, part))]);
  }

  /** Keeps each compound whose members are the same, and so its place in the contact solver. */
  private regroup(welds: readonly Weld[], parts: readonly Entity[]): void {
    const { world, bodies, pairCache } = this;
    this.welded = welds.flat();
    this.nesting = this.nestingOf(parts);

    const groups = this.groupsOf(welds);
    const partsOf = new Map<Entity[], Fixture[]>([...groups.values()].map((group) => [group, []]));
    for (const part of parts) {
      const root = wholeOf(world, part);
      const group = groups.get(root) ?? [root];
      groups.set(root, group);
      if (!partsOf.has(group)) partsOf.set(group, []);
      partsOf.get(group)!.push(pairCache.fixtureOf(part));
    }

    const unused = new Map(this.compounds.map((compound) => [compound.members[0], compound]));
    this.compounds = Array.from(partsOf, ([group, nested]) => {
      const members = group.map((entity) => pairCache.fixtureOf(entity));
      let compound = unused.get(members[0]);
      if (compound && areSame(compound.members, members)) unused.delete(members[0]);
      else compound = new Compound(world, bodies, members);
      compound.setParts(nested);
      return compound;
    });
    for (const compound of unused.values()) compound.dissolve();
  }

  /** For each body on a weld, all that are held to it, with itself. A part stands for its whole. */
  private groupsOf(welds: readonly Weld[]): Map<Entity, Entity[]> {
    const groups = new Map<Entity, Entity[]>();
    for (const weld of welds) {
      const [a, b] = weld.map((ref) => wholeOf(this.world, ref));
      if (a === b) continue;
      const [one, other] = [groups.get(a) ?? [a], groups.get(b) ?? [b]];
      const joined = one === other ? one : [...one, ...other];
      for (const entity of joined) groups.set(entity, joined);
    }
    return groups;
  }
}

function areSame<Item>(some: readonly Item[], others: readonly Item[]): boolean {
  return some.length === others.length && some.every((item, index) => item === others[index]);
}

const whole = new BodyState();
const member = new BodyState();
const pose = createPose();
const step = createPose();
const measured = new Measurement();
const push = { force: vec3.create(), torque: vec3.create() };
const arm = vec3.create();
const spare = vec3.create();

/**
 * Bodies that move as one. A solver's joint would stretch under a heavy body; this holds exactly,
 * whatever the masses. Its _members_ bring their mass and shapes, and their parts only shapes.
 */
export class Compound {
  private readonly solverBody: SolverBody;
  private parts: readonly Fixture[] = [];

  /** What the solver body's mass was last worked out from. */
  private massKey = '';

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    readonly members: readonly Fixture[],
  ) {
    this.solverBody = new SolverBody([...members]);
    for (const fixture of members) this.adopt(fixture, false);
    if (members.length === 1) {
      members[0].moveAlone(bodies);
      return;
    }

    this.solverBody.motion = createSpareMotion();
    this.place(this.read(members[0]));
    const toLocal = invertPose(createPose(), member);
    for (const fixture of members) composePoses(fixture.offset!, toLocal, this.read(fixture));
    this.weigh();
    this.scatterPoses(members);
  }

  setParts(parts: readonly Fixture[]): void {
    if (areSame(parts, this.parts)) return;
    const { solverBody } = this;
    for (const part of this.parts) this.release(part);
    for (const part of parts) this.adopt(part, true);
    solverBody.fixtures.length = this.members.length;
    for (const part of parts) solverBody.fixtures.push(part);
    solverBody.revision++;
    this.parts = parts;
  }

  dissolve(): void {
    for (const fixture of this.solverBody.fixtures) this.release(fixture);
  }

  /** Takes up the pose, motion and forces that the bodies have at the start of a tick. */
  gather(): void {
    const { solverBody, members } = this;
    // A lone member is moved in its own row, just as it would be with no parts.
    if (members.length === 1) members[0].moveAlone(this.bodies);
    else this.gatherMembers();

    const mayDrift = this.world.query(RelativeMotion).length > 0;
    for (const part of this.parts) {
      this.placePart(part);
      part.drift = mayDrift ? this.driftOf(part) : undefined;
    }
    this.scatter();
    vec3.copy(solverBody.sweptVelocity, whole.velocity);
  }

  /** Gives each body its share of the solver body's pose and motion. */
  scatter(): void {
    const { motion } = this.bodies;
    const { followers } = this;
    this.scatterPoses(followers);
    for (const fixture of followers) {
      const { center } = this.read(fixture);
      writeVec3(motion.velocity, fixture.entity, fixture.velocityIn(spare, whole, center));
      writeVec3(motion.angularVelocity, fixture.entity, fixture.spinIn(spare, whole));
    }
  }

  /** Sets each follower's `swing`, and gives those that have any. */
  measureSwings(): Fixture[] {
    const { solverBody } = this;
    const { motion, row, inertia, mass, scale } = solverBody;
    const { center, rotation, spin } = solverBody.stateAt(whole, 0);
    const linear = vec3.length(solverBody.acceleration(spare));
    inertia.inverseTimes(spare, readVec3(spare, motion.torque, row), rotation);
    const driven = solverBody.isFree ? vec3.length(spare) / (mass * scale * scale) : 0;
    const angular = driven + (1 + inertia.wobble) * vec3.squaredLength(spin);

    return this.followers.filter((fixture) => {
      const radius = vec3.distance(this.read(fixture).center, center);
      // Its straight path leaves the circle that it is on no faster than it moves.
      const farthest = radius * (2 + vec3.length(spin) * TICK_SECONDS);
      const turning = Math.min((angular * radius * TICK_SECONDS * TICK_SECONDS) / 2, farthest);
      const swing = turning + (linear * TICK_SECONDS * TICK_SECONDS) / 2;
      fixture.swing = swing > marginOf(fixture.boundingRadius) ? swing : 0;
      return fixture.swing > 0;
    });
  }

  /** The fixtures whose rows the solver body does not move itself. */
  private get followers(): readonly Fixture[] {
    return this.members.length === 1 ? this.parts : this.solverBody.fixtures;
  }

  private adopt(fixture: Fixture, isPart: boolean): void {
    fixture.solverBody = this.solverBody;
    fixture.offset = createPose();
    fixture.drift = undefined;
    fixture.isPart = isPart;
    fixture.swing = 0;
  }

  /** Leaves alone a fixture that another compound has taken since. */
  private release(fixture: Fixture): void {
    if (fixture.solverBody !== this.solverBody) return;
    fixture.solverBody = new SolverBody([fixture]);
    fixture.offset = fixture.drift = undefined;
    fixture.isPart = false;
    fixture.swing = 0;
    fixture.moveAlone(this.bodies);
  }

  /** A part that is moved into what it leans on pushes the whole back, as a leg that is put out does. */
  private placePart(part: Fixture): void {
    if (isSamePose(this.offsetOf(pose, part.entity), part.offset!)) return;
    // A pose that is not finite is reported as the part's fault, and kept from the solver.
    if (!Number.isFinite(vec3.length(pose.position) + quat.length(pose.rotation))) return;
    this.offsetOf(part.offset!, part.entity);
    // The direct solver has followed a drift, and Rapier has not.
    part.hasShifted ||= !part.drift || this.solverBody.island?.isLarge === true;

    const { motion, row, isFree } = this.solverBody;
    for (const pair of part.pairs) {
      const { solverBody: support, isListed } = pair.other(part);
      if (!isFree || !isListed || !pair.isSolved || support.isDynamic) continue;
      const { distance, contact } = measured.measure(pair, 0);
      if (distance >= 0) continue;
      readVec3(spare, motion.position, row);
      vec3.scaleAndAdd(spare, spare, contact.normal, part === pair.a ? distance : -distance);
      writeVec3(motion.position, row, spare);
    }
  }

  /** The steady motion that takes a part to where it ends the tick; none if it stays put. */
  private driftOf({ entity, offset }: Fixture): Drift | undefined {
    if (isSamePose(this.offsetOf(pose, entity, TICK_SECONDS), offset!)) return undefined;
    const velocity = vec3.subtract(vec3.create(), pose.position, offset!.position);
    const spin = turnBetween(vec3.create(), offset!.rotation, pose.rotation);
    if (!Number.isFinite(vec3.length(velocity) + vec3.length(spin))) return undefined;
    return {
      velocity: vec3.scale(velocity, velocity, 1 / TICK_SECONDS),
      spin: vec3.scale(spin, spin, 1 / TICK_SECONDS),
    };
  }

  /** A child's pose in the solver body's axes. Built from `Attached`, it changes only with that. */
  private offsetOf(out: Pose, child: Entity, seconds = 0): ReadonlyPose {
    const { world } = this;
    readHeldPose(out, world, child, seconds);
    let ancestor = parentOf(world, child)!;
    for (let next = parentOf(world, ancestor); next !== undefined; next = parentOf(world, next)) {
      composePoses(out, readHeldPose(step, world, ancestor, seconds), out);
      ancestor = next;
    }
    return composePoses(out, this.members.find(({ entity }) => entity === ancestor)!.offset!, out);
  }

  private gatherMembers(): void {
    this.weigh();
    const { anchor } = this;
    const leader = anchor ?? this.members.find((fixture) => this.hasBeenMoved(fixture));
    if (leader)
      this.place(composePoses(pose, this.read(leader), invertPose(createPose(), leader.offset!)));

    this.solverBody.motion.type[0] = anchor?.type ?? DYNAMIC;
    if (anchor) {
      const { velocity, spin } = this.read(anchor);
      this.solverBody.setMotion(velocity, spin);
    } else {
      this.sumMomentaAndForces();
    }
  }

  /** The body that nothing can push, if there is one. A static one holds even a kinematic one. */
  private get anchor(): Fixture | undefined {
    const fixed = this.members.find(({ type }) => type === STATIC);
    return fixed ?? this.members.find(({ type }) => type !== DYNAMIC);
  }

  private scatterPoses(fixtures: readonly Fixture[]): void {
    const { motion } = this.bodies;
    this.solverBody.stateAt(whole, 0);
    for (const fixture of fixtures) {
      const { position, rotation } = fixture.poseIn(whole, pose);
      writeVec3(motion.position, fixture.entity, position);
      writeQuat(motion.rotation, fixture.entity, rotation);
    }
  }

  private read({ entity }: Fixture): BodyState {
    return member.read(this.bodies.motion, entity, this.bodies.inertiaOf(entity));
  }

  private place({ position, rotation }: ReadonlyPose): void {
    writeVec3(this.solverBody.motion.position, 0, position);
    writeQuat(this.solverBody.motion.rotation, 0, rotation);
  }

  private hasBeenMoved(fixture: Fixture): boolean {
    const expected = fixture.poseIn(this.solverBody.stateAt(whole, 0), pose);
    return !isSamePose(this.read(fixture), expected);
  }

  /** With a body that nothing can push, the whole turns about that body's centre of mass. */
  private weigh(): void {
    const { motion, model } = this.bodies;
    const { mass } = motion;
    const massKey = this.members
      .flatMap(({ entity, scale, type }) => [mass[entity], scale, type, model[entity]])
      .join();
    if (massKey === this.massKey) return;

    const massOf = ({ model, scale, entity, offset }: Fixture): MassProperties => {
      const centerOfMass = vec3.scale(vec3.create(), model.centerOfMass, scale);
      const unitInertia = vec3.scale(vec3.create(), model.unitInertia, scale * scale);
      return transformMass({ ...model, mass: mass[entity], centerOfMass, unitInertia }, offset!);
    };
    const { anchor } = this;
    const combined = combineMasses((anchor ? [anchor] : this.members).map(massOf));
    this.solverBody.inertia = new Inertia(combined);
    this.solverBody.motion.mass[0] = combined.mass;
    this.solverBody.revision++;
    this.massKey = massKey;
  }

  private sumMomentaAndForces(): void {
    const { motion } = this.bodies;
    const { center, rotation } = this.solverBody.stateAt(whole, 0);
    // Sums are taken against one body's velocity, so that a large common one costs no digits.
    const common = vec3.clone(this.read(this.members[0]).velocity);
    const momentum = { force: vec3.create(), torque: vec3.create() };
    const load = { force: vec3.create(), torque: vec3.create() };

    for (const fixture of this.members) {
      const { entity, scale } = fixture;
      const inertia = this.bodies.inertiaOf(entity);
      vec3.subtract(arm, this.read(fixture).center, center);
      pushWithDrag(push, motion, entity, inertia, TICK_SECONDS);
      addPush(load);

      vec3.scale(push.force, vec3.subtract(spare, member.velocity, common), motion.mass[entity]);
      inertia.times(spare, member.spin, member.rotation);
      vec3.scale(push.torque, spare, motion.mass[entity] * scale * scale);
      addPush(momentum);
    }

    const { motion: own, mass, inertia } = this.solverBody;
    inertia.inverseTimes(spare, momentum.torque, rotation);
    writeVec3(own.angularVelocity, 0, vec3.scale(spare, spare, 1 / mass));
    writeVec3(own.velocity, 0, vec3.scaleAndAdd(spare, common, momentum.force, 1 / mass));
    writeVec3(own.force, 0, load.force);
    writeVec3(own.torque, 0, load.torque);
  }
}

/** Adds `push`, which acts at the end of `arm`. Momenta add up as forces do. */
function addPush(sum: typeof push): void {
  vec3.add(sum.force, sum.force, push.force);
  vec3.add(sum.torque, sum.torque, push.torque);
  vec3.add(sum.torque, sum.torque, vec3.cross(spare, arm, push.force));
}
