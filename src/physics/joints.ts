/** Fixed joints, and the compound bodies that they make. */

import { DYNAMIC, STATIC } from '../components/rigid-body';
import { TICK_SECONDS, type Entity, type EntityRef, type World } from '../ecs';
import { Fault } from '../ecs/events';
import { Joint } from '../elements/joint';
import { composePoses, createPose, invertPose, type ReadonlyPose } from '../math/pose';
import { quat, vec3, writeQuat, writeVec3 } from '../math/vector';
import { combineMasses, transformMass, type MassProperties } from '../shapes/mass-properties';
import type { Bodies } from './bodies';
import { SolverBody, type Fixture } from './contact-graph';
import { pushWithDrag } from './integration/integrate';
import { BodyState, createSpareMotion, Inertia } from './integration/motion';
import type { PairCache } from './narrow-phase/pair-cache';

type Link = readonly [EntityRef, EntityRef];

export class Joints {
  private links: Link[] = [];
  private compounds: Compound[] = [];

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    private readonly pairCache: PairCache,
  ) {}

  /** Makes the level's joints, which hold their bodies as they stand now. */
  start(): void {
    const { world } = this;
    for (const { values, place } of world.elements(Joint)) {
      const [a, b] = [values.a, values.b].map((name) => world.entities.referByName(name));
      if (this.holds([a, b])) this.links.push([a, b]);
      else
        world.emit(Fault, { message: `the Joint at ${place.file}:${place.line} needs two bodies` });
    }
    this.makeCompounds();
  }

  /** Takes up the state of each compound's bodies. A joint ends with either of its bodies. */
  gather(): void {
    if (!this.links.every((link) => this.holds(link))) {
      this.links = this.links.filter((link) => this.holds(link));
      for (const compound of this.compounds) compound.dissolve();
      this.makeCompounds();
    }
    for (const compound of this.compounds) compound.gather();
  }

  /** Gives each compound's new state back to its bodies. */
  scatter(): void {
    for (const compound of this.compounds) compound.scatter();
  }

  /** A body and all that are held to it now, by joints that have not ended since the last tick. */
  joinedTo(body: Entity): Entity[] {
    const { pairCache } = this;
    const fixtures = pairCache.find(body)?.solverBody.fixtures;
    if (!fixtures) return [body];
    if (fixtures.every((each) => pairCache.isAlive(each)))
      return fixtures.map(({ entity }) => entity);
    return this.groupsOf(this.links.filter((link) => this.holds(link))).get(body) ?? [body];
  }

  private holds([a, b]: Link): boolean {
    return this.bodies.has(a) && this.bodies.has(b);
  }

  private makeCompounds(): void {
    this.compounds = [...new Set(this.groupsOf(this.links).values())].map((group) => {
      const fixtures = group.map((entity) => this.pairCache.fixtureOf(entity));
      return new Compound(this.bodies, fixtures);
    });
  }

  /** For each body on a link, all that are held to it, with itself. */
  private groupsOf(links: readonly Link[]): Map<Entity, Entity[]> {
    const groups = new Map<Entity, Entity[]>();
    for (const link of links) {
      const [one, other] = link.map((ref) => {
        const entity = this.world.resolve(ref)!;
        return groups.get(entity) ?? [entity];
      });
      const joined = one === other ? one : [...one, ...other];
      for (const entity of joined) groups.set(entity, joined);
    }
    return groups;
  }
}

const whole = new BodyState();
const member = new BodyState();
const pose = createPose();
const push = { force: vec3.create(), torque: vec3.create() };
const arm = vec3.create();
const spare = vec3.create();

/**
 * Bodies that fixed joints hold together, moved as one. A solver's joint would stretch under a
 * heavy body; this holds exactly, whatever the masses.
 */
class Compound {
  private readonly solverBody: SolverBody;

  /** What the solver body's mass was last worked out from. */
  private massKey = '';

  constructor(
    private readonly bodies: Bodies,
    private readonly fixtures: Fixture[],
  ) {
    this.solverBody = new SolverBody(fixtures);
    this.solverBody.motion = createSpareMotion();
    this.place(this.read(fixtures[0]));
    const toLocal = invertPose(createPose(), member);
    for (const fixture of fixtures) {
      fixture.offset = composePoses(createPose(), toLocal, this.read(fixture));
      fixture.solverBody = this.solverBody;
    }
    this.weigh();
    this.scatterPoses();
  }

  dissolve(): void {
    for (const fixture of this.fixtures) {
      fixture.offset = undefined;
      fixture.solverBody = new SolverBody([fixture]);
      fixture.moveAlone(this.bodies);
    }
  }

  /** Takes up the pose, motion and forces that the bodies have at the start of a tick. */
  gather(): void {
    this.weigh();
    const { anchor } = this;
    const leader = anchor ?? this.fixtures.find((fixture) => this.hasBeenMoved(fixture));
    if (leader)
      this.place(composePoses(pose, this.read(leader), invertPose(createPose(), leader.offset!)));

    this.solverBody.motion.type[0] = anchor?.type ?? DYNAMIC;
    if (anchor) {
      const { velocity, spin } = this.read(anchor);
      this.solverBody.setMotion(velocity, spin);
    } else {
      this.sumMomentaAndForces();
    }
    this.scatter();
    vec3.copy(this.solverBody.sweptVelocity, whole.velocity);
  }

  /** Gives each body its share of the solver body's pose and motion. */
  scatter(): void {
    const { motion } = this.bodies;
    this.scatterPoses();
    for (const fixture of this.fixtures) {
      const { center } = this.read(fixture);
      writeVec3(motion.velocity, fixture.entity, whole.velocityAt(spare, center));
      writeVec3(motion.angularVelocity, fixture.entity, whole.spin);
    }
  }

  /** The body that nothing can push, if there is one. A static one holds even a kinematic one. */
  private get anchor(): Fixture | undefined {
    const fixed = this.fixtures.find(({ type }) => type === STATIC);
    return fixed ?? this.fixtures.find(({ type }) => type !== DYNAMIC);
  }

  private scatterPoses(): void {
    const { motion } = this.bodies;
    this.solverBody.stateAt(whole, 0);
    for (const fixture of this.fixtures) {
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
    const { position, rotation } = this.read(fixture);
    return (
      !vec3.exactEquals(position, expected.position) ||
      !quat.exactEquals(rotation, expected.rotation)
    );
  }

  /** With a body that nothing can push, the whole turns about that body's centre of mass. */
  private weigh(): void {
    const { motion, model } = this.bodies;
    const { mass } = motion;
    const massKey = this.fixtures
      .flatMap(({ entity, scale, type }) => [mass[entity], scale, type, model[entity]])
      .join();
    if (massKey === this.massKey) return;

    const massOf = ({ model, scale, entity, offset }: Fixture): MassProperties => {
      const centerOfMass = vec3.scale(vec3.create(), model.centerOfMass, scale);
      const unitInertia = vec3.scale(vec3.create(), model.unitInertia, scale * scale);
      return transformMass({ ...model, mass: mass[entity], centerOfMass, unitInertia }, offset!);
    };
    const { anchor } = this;
    const combined = combineMasses((anchor ? [anchor] : this.fixtures).map(massOf));
    this.solverBody.inertia = new Inertia(combined);
    this.solverBody.motion.mass[0] = combined.mass;
    this.solverBody.revision++;
    this.massKey = massKey;
  }

  private sumMomentaAndForces(): void {
    const { motion } = this.bodies;
    const { center, rotation } = this.solverBody.stateAt(whole, 0);
    // Sums are taken against one body's velocity, so that a large common one costs no digits.
    const common = vec3.clone(this.read(this.fixtures[0]).velocity);
    const momentum = { force: vec3.create(), torque: vec3.create() };
    const load = { force: vec3.create(), torque: vec3.create() };

    for (const fixture of this.fixtures) {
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
