/** Keeps a link for each joint that the solver holds, in step with the columns. */
import { parentOf } from '../../components/attached';
import { poseOf, teleport, wholeOf } from '../../components/body';
import { cut, isTether, Joint, JOINT_TYPES, JointBroke } from '../../components/joint';
import { DYNAMIC } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { TICK_SECONDS, type Entity, type EntityRef, type World } from '../../ecs';
import { composePoses, createPose, invertPose, transformPoint } from '../../math/pose';
import { untransformPoint, type Pose, type ReadonlyPose } from '../../math/pose';
import { rotationBetween } from '../../math/rotation';
import { degrees, radians } from '../../math/scalar';
import { NOSE, quat, readQuat, vec3, writeVec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { Link } from '../contact-graph';
import type { PairCache } from '../narrow-phase/pair-cache';
import { pointOf } from './make';

const rest = createPose();
const pose = createPose();
const spare = vec3.create();

/** True for a joint that is in force. */
export function isHolding(world: World, joint: Entity): boolean {
  return world.readColumns(Joint).isMade[joint] === 1 && !world.isLeaving(joint);
}

export function isFixed(world: World, joint: Entity): boolean {
  return JOINT_TYPES[world.readColumns(Joint).type[joint]] === 'fixed';
}

/** True if its bodies can move as one compound, which tells no force and follows no moving child. */
export function isWeld(world: World, joint: Entity): boolean {
  const { a, b, breakForce, breakTorque } = world.readColumns(Joint);
  const canBreak = breakForce[joint] < Infinity || breakTorque[joint] < Infinity;
  const isNested = parentOf(world, a[joint]) ?? parentOf(world, b[joint]);
  return isFixed(world, joint) && !canBreak && isNested === undefined;
}

export class Links {
  all: Link[] = [];
  /** Where the last tick left each root that a joint holds. */
  private readonly lastPoses = new Map<EntityRef, Pose>();

  constructor(
    private readonly world: World,
    private readonly bodies: Bodies,
    private readonly pairCache: PairCache,
  ) {}

  /** A body that has been teleported takes along all that hang on it. It comes before gravity. */
  followTeleports(): void {
    const { world, lastPoses } = this;
    if (lastPoses.size === 0) return;
    const moved = new Map<Entity, Pose>();
    for (const [ref, last] of lastPoses) {
      if (!this.bodies.has(ref)) continue;
      const now = this.bodies.readPose(pose, world.idOf(ref));
      if (isSamePose(now, last)) continue;
      moved.set(world.idOf(ref), composePoses(createPose(), now, invertPose(rest, last)));
    }
    if (moved.size === 0) return;

    const joints = [...world.query(Joint)].filter((joint) => isHolding(world, joint));
    // A map grows while it is walked.
    for (const [body, move] of moved) {
      for (const joint of joints) {
        const other = this.takenAlong(joint, body, move);
        if (other === undefined || moved.has(other)) continue;
        moved.set(other, move);
        this.carry(other, move);
      }
    }
  }

  /** Before the compounds are regrouped. */
  release(): void {
    for (const { a, b } of this.all) {
      a.solverBody.dropLinks();
      b.solverBody.dropLinks();
    }
  }

  /** After that: takes up the joints that are no welds, and what has been written to them. */
  gather(joints: readonly Entity[]): void {
    const { world, pairCache } = this;
    if (joints.length + this.all.length === 0) return;

    const columns = world.readColumns(Joint);
    const known = new Map(this.all.map((link) => [link.joint, link]));
    this.all = joints.map((joint) => {
      const a = pairCache.fixtureOf(world.idOf(columns.a[joint]));
      const b = pairCache.fixtureOf(world.idOf(columns.b[joint]));
      let link = known.get(world.refer(joint));
      if (link?.a !== a || link.b !== b) link = new Link(world.refer(joint), a, b);
      this.read(link, joint);
      if (a.solverBody !== b.solverBody) {
        a.solverBody.addLink(link);
        b.solverBody.addLink(link);
      }
      return link;
    });
  }

  /** Once every body has moved: tells the columns how each joint stands, and ends the broken. */
  scatter(): void {
    const { world } = this;
    for (const link of this.all) {
      const entity = world.idOf(link.joint);
      const { travel, length, force, torque } = world.columns(Joint, entity);
      travel[entity] = link.isAngular ? degrees(link.travel) : link.travel;
      if (link.type === 'rope') length[entity] = link.rest;
      force[entity] = vec3.length(link.impulse) / TICK_SECONDS;
      torque[entity] = vec3.length(link.angularImpulse) / TICK_SECONDS;
      if (!link.isBroken) continue;
      const joint = world.nameOf(entity) ?? '';
      world.emit(JointBroke, {
        entity: link.a.ref,
        other: link.b.ref,
        joint,
        force: force[entity],
      });
      cut(world, entity);
    }
  }

  /** Notes where the joints' bodies are, to tell a teleport by. */
  notePoses(joints: readonly Entity[]): void {
    const { world, lastPoses } = this;
    if (joints.length + lastPoses.size === 0) return;
    const areAllWelds = joints.every((joint) => isWeld(world, joint));
    lastPoses.clear();
    for (const joint of joints) {
      const { a, b } = world.readColumns(Joint);
      if (world.has(joint, Transform)) this.place(joint);
      // A compound follows a teleport by itself, unless it must pass that on.
      if (areAllWelds) continue;
      for (const whole of [wholeOf(world, a[joint]), wholeOf(world, b[joint])]) {
        if (parentOf(world, whole) === undefined)
          lastPoses.set(world.refer(whole), poseOf(world, whole));
      }
    }
  }

  /** The entity stands at its first anchor, for what a level wants to happen there. */
  private place(entity: Entity): void {
    const { world } = this;
    const { a, anchorA } = world.readColumns(Joint);
    readAnchor(spare, anchorA, entity, 1);
    writeVec3(world.columns(Transform, entity).position, entity, pointOf(world, a[entity], spare));
  }

  private read(link: Link, joint: Entity): void {
    const columns = this.world.readColumns(Joint);
    const { frameA, frameB, a, b } = link;
    link.type = JOINT_TYPES[columns.type[joint]];
    const inRadians = (value: number): number => (link.isAngular ? radians(value) : value);
    link.min = inRadians(numberOr(columns.min[joint], -Infinity));
    link.max = Math.max(inRadians(numberOr(columns.max[joint], Infinity)), link.min);
    link.travel = inRadians(numberOr(columns.travel[joint], 0));
    link.rest = isTether(link.type)
      ? Math.max(numberOr(columns.length[joint], link.travel), 0)
      : inRadians(numberOr(columns.rest[joint], 0));
    link.stiffness = Math.max(numberOr(columns.stiffness[joint], 0), 0);
    link.damping = Math.max(numberOr(columns.damping[joint], 0), 0);
    link.motorSpeed = inRadians(numberOr(columns.motorSpeed[joint], 0));
    link.motorForce = columns.motorForce[joint] > 0 ? columns.motorForce[joint] : 0;
    link.breakForce = numberOr(columns.breakForce[joint], Infinity);
    link.breakTorque = numberOr(columns.breakTorque[joint], Infinity);
    link.beginTick();

    readAnchor(frameA.position, columns.anchorA, joint, a.scale);
    readAnchor(spare, columns.axis, joint, 1);
    if (vec3.length(spare) === 0) quat.identity(frameA.rotation);
    else rotationBetween(frameA.rotation, NOSE, vec3.normalize(spare, spare));

    readAnchor(rest.position, columns.restPosition, joint, a.scale);
    readQuat(rest.rotation, columns.restRotation, joint);
    composePoses(frameB, invertPose(rest, rest), frameA);
    if (isTether(link.type)) readAnchor(frameB.position, columns.anchorB, joint, b.scale);
  }

  /** The other body of a joint, if this move of one of them must take that along. */
  private takenAlong(joint: Entity, body: Entity, move: ReadonlyPose): Entity | undefined {
    const { world } = this;
    const { a, b, type, anchorA, anchorB, travel } = world.readColumns(Joint);
    const isA = wholeOf(world, a[joint]) === body;
    if (!isA && wholeOf(world, b[joint]) !== body) return undefined;
    const other = wholeOf(world, isA ? b[joint] : a[joint]);
    if (this.bodies.motion.type[other] !== DYNAMIC) return undefined;
    if (!isTether(JOINT_TYPES[type[joint]])) return other;

    // A nudge only tugs at a rope.
    readAnchor(spare, isA ? anchorA : anchorB, joint, 1);
    const end = pointOf(world, isA ? a[joint] : b[joint], spare);
    const jump = vec3.distance(end, untransformPoint(spare, end, move));
    return jump > Math.max(travel[joint], this.bodies.boundingRadiusOf(other)) ? other : undefined;
  }

  private carry(body: Entity, move: ReadonlyPose): void {
    const { position, rotation } = this.bodies.readPose(pose, body);
    transformPoint(position, position, move);
    quat.normalize(rotation, quat.multiply(rotation, move.rotation, rotation));
    teleport(this.world, body, position, rotation);
  }
}

export function isSamePose(one: ReadonlyPose, other: ReadonlyPose): boolean {
  return (
    vec3.exactEquals(one.position, other.position) && quat.exactEquals(one.rotation, other.rotation)
  );
}

/** A field that is unset holds NaN, and code may have written anything. */
function numberOr(value: number, otherwise: number): number {
  return Number.isFinite(value) ? value : otherwise;
}

function readAnchor(out: vec3, column: Readonly<Float64Array>, row: number, scale: number): void {
  for (let axis = 0; axis < 3; axis++) out[axis] = scale * numberOr(column[3 * row + axis], 0);
}
