/** Solver bodies' stand-ins inside Rapier. A proxy's origin is its solver body's centre of mass. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { SENSOR } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import { createPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { NO_ROTATION, quat, vec3, writeQuat, writeVec3, ZERO } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import type { Fixture, Island, SolverBody } from '../contact-graph';
import { PosedShape } from '../geometry/convex';
import { pushWithDrag } from '../integration/integrate';
import { BodyState } from '../integration/motion';
import type { LocalSpace } from './local-space';
import { rapierShape, type ProxyForm } from './shapes';

/** In mass units. More is as good as immovable, and would overflow 32 bits of inertia. */
const HEAVIEST = 1e12;
/** In length units. Without it, a corner catches on a seam between two triangles or boxes. */
const SKIN = 5e-4;
/** Metres from the local space's origin, beyond which 32 bits begin to lose slow motion. */
const FAR = 32;
/** What a step can lose to rounding, as a share of the distance from the origin. */
const ROUNDING = 5e-7;

/** A body is held while it has moved less than this many metres for each m/s² of its push. */
const HELD_WITHIN = 1e-3;
/** The share by which the push on a body at rest may change. */
const SAME_PUSH = 1e-3;
/** In metres and m/s: what the rounding of an immovable's place and speed can amount to. */
const SAME_PLACE = 1e-6;

const PLANE: Shape = { kind: 'plane', position: ZERO, rotation: NO_ROTATION };
export const ORIGIN: RAPIER.Vector = { x: 0, y: 0, z: 0 };
const UNTURNED: RAPIER.Rotation = { x: 0, y: 0, z: 0, w: 1 };

const vector = { ...ORIGIN };
const rotation = { ...UNTURNED };
const local = vec3.create();
const spare = vec3.create();
const push = { force: vec3.create(), torque: vec3.create() };
const origin = createPose();
const sparePose = createPose();
const posed = new PosedShape();
const surfaces = new WeakMap<Shape, Shape>();

/** What a proxy needs of the solver that it is in. */
interface ProxyHost {
  readonly island: Island;
  readonly world: RAPIER.World;
  readonly space: LocalSpace;
  readonly fixtures: Map<number, Fixture>;
}

/** On its own it stands for an immovable. It is set in world axes and units. */
export class BodyProxy {
  readonly revision: number;

  protected body: RAPIER.RigidBody;
  /** Rapier's handles of the body and its colliders. */
  private readonly handle: number;
  protected readonly colliders: number[] = [];
  private isFixed = false;
  private readonly mark = createPose();

  constructor(
    protected readonly host: ProxyHost,
    readonly solverBody: SolverBody,
    readonly form: ProxyForm = 'solid',
  ) {
    const description = solverBody.isDynamic
      ? RAPIER.RigidBodyDesc.dynamic()
      : RAPIER.RigidBodyDesc.kinematicVelocityBased();
    this.revision = solverBody.revision;
    this.body = host.world.createRigidBody(description.setCanSleep(false));
    this.handle = this.body.handle;
    // A plane passes through the proxy's origin.
    if (form === 'plane') this.addCollider(solverBody.fixture, posed.place(PLANE, PLANE, 1));
    else this.addColliders();
    this.forgetTouchingShapes();
  }

  /** Finds its body in a Rapier world that has been restored. */
  connect(): void {
    this.body = this.host.world.getRigidBody(this.handle);
  }

  /** Rapier solves contacts with a fixed body sooner than a kinematic one. */
  setFixed(isFixed: boolean): void {
    if (isFixed === this.isFixed) return;
    this.isFixed = isFixed;
    const { Fixed, KinematicVelocityBased } = RAPIER.RigidBodyType;
    this.body.setBodyType(isFixed ? Fixed : KinematicVelocityBased, true);
  }

  setCenter(center: ReadonlyVec3): void {
    const offset = vec3.subtract(local, center, this.host.space.origin);
    this.body.setTranslation(toVector(offset, vector), true);
  }

  setState(inWorld: BodyState): void {
    const state = this.host.space.frame.enter(inWorld);
    this.setCenter(state.center);
    this.body.setRotation(toRotation(state.rotation, rotation), true);
    this.setMotion(state);
  }

  /** For an immovable. Rapier would look at all of its contacts afresh if it were set for nothing. */
  place(inWorld: BodyState): void {
    const { body, host } = this;
    const state = host.space.frame.enter(inWorld);
    vec3.subtract(local, state.center, host.space.origin);
    const isThere =
      this.isFixed &&
      isRounded(body.translation(vector), local) &&
      isRounded(body.rotation(rotation), state.rotation) &&
      rotation.w === Math.fround(state.rotation[3]);
    if (!isThere) this.setState(inWorld);
  }

  /** True if a state is at rest in the local space, and where it was when this was last asked. */
  staysPut(inWorld: BodyState): boolean {
    const { frame, velocity } = this.host.space;
    const state = frame.enter(inWorld);
    const speed = vec3.distance(state.velocity, velocity) + vec3.length(state.spin);
    const change = this.moveFromMark(state, 1) + speed;
    this.setMark(state);
    return change < SAME_PLACE;
  }

  setMotion(state: BodyState): void {
    const { velocity, timeScale } = this.host.space;
    vec3.subtract(local, state.velocity, velocity);
    this.body.setLinvel(toVector(vec3.scale(local, local, 1 / timeScale), vector), true);
    this.body.setAngvel(toVector(vec3.scale(local, state.spin, 1 / timeScale), vector), true);
  }

  remove(): void {
    for (const handle of this.colliders) this.host.fixtures.delete(handle);
    this.host.world.removeRigidBody(this.body);
  }

  protected setMark({ center, rotation }: BodyState): void {
    vec3.subtract(this.mark.position, center, this.host.space.origin);
    quat.copy(this.mark.rotation, rotation);
  }

  /** About how far a surface of this radius has moved. The state is as the frame sees it. */
  protected moveFromMark({ center, rotation }: BodyState, radius: number): number {
    const { mark } = this;
    let squaredTurn = 0;
    for (let part = 0; part < 4; part++) {
      const turn = rotation[part] - mark.rotation[part];
      squaredTurn += turn * turn;
    }
    vec3.subtract(local, center, this.host.space.origin);
    return vec3.distance(local, mark.position) + 2 * Math.sqrt(squaredTurn) * radius;
  }

  private addColliders(): void {
    const { solverBody, form } = this;
    vec3.scale(origin.position, solverBody.inertia.center, -solverBody.scale);
    for (const fixture of solverBody.fixtures) {
      if (fixture.response === SENSOR) continue;
      // A moving part stands where it will end the tick, so that its way is clear by then.
      const pose = fixture.poseIn(origin, sparePose, TICK_SECONDS);
      for (const shape of fixture.model.shapes) {
        posed.place(form === 'surface' ? surfaceOf(shape) : shape, pose, fixture.scale);
        this.addCollider(fixture, posed);
      }
    }
  }

  private addCollider(fixture: Fixture, { shape, scale, position, rotation }: PosedShape): void {
    const { host, solverBody } = this;
    const hasSeams = !solverBody.isDynamic && shape.kind !== 'plane' && shape.kind !== 'sphere';
    const description = new RAPIER.ColliderDesc(rapierShape(shape, scale))
      .setTranslation(position[0], position[1], position[2])
      .setRotation(toRotation(rotation))
      .setDensity(0)
      .setActiveEvents(solverBody.isDynamic ? RAPIER.ActiveEvents.COLLISION_EVENTS : 0)
      .setContactSkin(hasSeams ? SKIN * host.space.lengthUnit : 0)
      .setFriction(fixture.friction)
      .setRestitution(fixture.restitution);
    const collider = host.world.createCollider(description, this.body);
    host.fixtures.set(collider.handle, fixture);
    this.colliders.push(collider.handle);
  }

  /** Rapier will report the new colliders' contacts, though an earlier proxy may have had them. */
  private forgetTouchingShapes(): void {
    for (const fixture of this.solverBody.fixtures) {
      for (const pair of fixture.pairs) {
        const island = this.solverBody.island ?? pair.other(fixture).solverBody.island;
        if (island === this.host.island) pair.touchingShapes = 0;
      }
    }
  }
}

/**
 * A dynamic solver body while Rapier moves it. Rapier is told only what has changed since it last
 * had its say, which is both quick and how a controller's writes are obeyed.
 */
export class DynamicProxy extends BodyProxy {
  /** What Rapier has. */
  private readonly known = new BodyState();
  private readonly knownPush = { force: vec3.create(), torque: vec3.create() };
  private readonly restingPush = { force: vec3.create(), torque: vec3.create() };
  private knownMass = NaN;
  private spaceRevision = -1;
  /** What one newton on the solver body is on the proxy, but for the time scale. */
  private forceScale = NaN;
  private isFiltered = false;

  /** Whether Rapier asks before it solves a pair. */
  setFiltered(isFiltered: boolean): void {
    if (isFiltered === this.isFiltered) return;
    this.isFiltered = isFiltered;
    const hooks = isFiltered ? RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS : 0;
    for (const handle of this.colliders) this.host.world.getCollider(handle).setActiveHooks(hooks);
  }

  beforeStep(seconds: number): void {
    const { solverBody, known, knownPush } = this;
    const isStale =
      this.spaceRevision !== this.host.space.revision || this.knownMass !== solverBody.mass;
    if (isStale) this.weigh();

    if (isStale || !this.isInPlace()) this.setState(solverBody.stateAt(known, 0));
    else if (!this.hasKnownMotion()) this.setMotion(solverBody.stateAt(known, 0));

    pushWithDrag(push, solverBody.motion, solverBody.row, solverBody.inertia, seconds);
    const { frame } = this.host.space;
    if (frame.isTurning) frame.enterPush(push, solverBody, known, seconds);
    const isSamePush =
      vec3.exactEquals(push.force, knownPush.force) &&
      vec3.exactEquals(push.torque, knownPush.torque);
    const isNone = vec3.exactEquals(push.force, ZERO) && vec3.exactEquals(push.torque, ZERO);
    if (!isSamePush || (isStale && !isNone)) this.sendPush();
  }

  afterStep(seconds: number): void {
    const { solverBody, known } = this;
    const { motion, row, inertia } = solverBody;
    vec3.scaleAndAdd(spare, known.center, known.velocity, seconds / 2);
    this.fetchState();
    const { frame } = this.host.space;
    if (frame.isTurning) frame.leave(known);
    else this.keepSlowMotion(vec3.scaleAndAdd(spare, spare, known.velocity, seconds / 2));

    if (inertia.isCentered) vec3.zero(spare);
    else rotate(spare, inertia.center, known.rotation);
    vec3.scaleAndAdd(known.position, known.center, spare, -solverBody.scale);
    writeVec3(motion.position, row, known.position);
    writeQuat(motion.rotation, row, known.rotation);
    solverBody.setMotion(known.velocity, known.spin);
  }

  isInPlace(): boolean {
    return this.solverBody.isAt(this.known.position, this.known.rotation);
  }

  /** Before `beforeStep`: true if nothing has been written to it since the last step. */
  isAsLeft(): boolean {
    return this.knownMass === this.solverBody.mass && this.isInPlace() && this.hasKnownMotion();
  }

  /** After it: marks its place and push, for `stray`. */
  beginSettling(): void {
    this.setMark(this.host.space.frame.enter(this.known));
    vec3.copy(this.restingPush.force, this.knownPush.force);
    vec3.copy(this.restingPush.torque, this.knownPush.torque);
  }

  /** How far it has moved, where up to 1 counts as held. Infinity if its push has changed. */
  stray(): number {
    const { restingPush, knownPush, solverBody } = this;
    const { boundingRadius } = solverBody.fixture;
    const size = vec3.length(knownPush.force);
    const change =
      vec3.distance(knownPush.force, restingPush.force) +
      vec3.distance(knownPush.torque, restingPush.torque) / boundingRadius;
    const move = this.moveFromMark(this.host.space.frame.enter(this.known), boundingRadius);
    const isSamePush = size > 0 && change <= SAME_PUSH * size;
    return isSamePush ? (move * solverBody.mass) / (HELD_WITHIN * size) : Infinity;
  }

  /** Stops it in the local space. */
  halt(): void {
    this.body.setLinvel(ORIGIN, true);
    this.body.setAngvel(ORIGIN, true);
  }

  private hasKnownMotion(): boolean {
    return this.solverBody.hasMotion(this.known.velocity, this.known.spin);
  }

  private weigh(): void {
    const { mass, scale, inertia } = this.solverBody;
    const { massUnit, heavyShare, revision } = this.host.space;
    const counted = clamp(this.host.island.heaviestBorne, heavyShare * mass, mass);
    const own = Math.min(counted / massUnit, HEAVIEST);
    const moments = toVector(vec3.scale(local, inertia.layout.unitInertia, own * scale * scale));
    const axes = toRotation(inertia.layout.inertiaAxes);
    this.body.setAdditionalMassProperties(own, ORIGIN, moments, axes, true);
    this.forceScale = (own * massUnit) / (mass * massUnit);
    this.spaceRevision = revision;
    this.knownMass = mass;
  }

  /** `push` acts until another is sent. */
  private sendPush(): void {
    const { body, knownPush } = this;
    const { timeScale } = this.host.space;
    const scale = this.forceScale / (timeScale * timeScale);
    body.resetForces(true);
    body.resetTorques(true);
    body.addForce(toVector(vec3.scale(local, push.force, scale), vector), true);
    body.addTorque(toVector(vec3.scale(local, push.torque, scale), vector), true);
    vec3.copy(knownPush.force, push.force);
    vec3.copy(knownPush.torque, push.torque);
  }

  /** Sets all of `known` but its `position`. */
  private fetchState(): void {
    const { body, known } = this;
    const { origin, velocity, timeScale } = this.host.space;
    vec3.add(known.center, origin, fromVector(local, body.translation(vector)));
    const { x, y, z, w } = body.rotation(rotation);
    quat.normalize(known.rotation, quat.set(known.rotation, x, y, z, w));
    vec3.scaleAndAdd(known.velocity, velocity, fromVector(local, body.linvel(vector)), timeScale);
    vec3.scale(known.spin, fromVector(local, body.angvel(vector)), timeScale);
  }

  /** Far out in a large island, its velocity is believed if Rapier cannot tell better. */
  private keepSlowMotion(expected: vec3): void {
    const { center } = this.known;
    const distance = vec3.distance(center, this.host.space.origin);
    if (distance < FAR || vec3.distance(center, expected) > ROUNDING * distance) return;
    this.setCenter(vec3.copy(center, expected));
  }
}

function isRounded({ x, y, z }: RAPIER.Vector, exact: ReadonlyVec3 | ReadonlyQuat): boolean {
  return x === Math.fround(exact[0]) && y === Math.fround(exact[1]) && z === Math.fround(exact[2]);
}

function surfaceOf(shape: Shape): Shape {
  if (shape.kind !== 'hull') return shape;
  return surfaces.get(shape) ?? surfaces.set(shape, { ...shape, kind: 'triangles' }).get(shape)!;
}

function toVector(vector: ReadonlyVec3, out = { ...ORIGIN }): RAPIER.Vector {
  out.x = vector[0];
  out.y = vector[1];
  out.z = vector[2];
  return out;
}

function toRotation(rotation: ReadonlyQuat, out = { ...UNTURNED }): RAPIER.Rotation {
  out.x = rotation[0];
  out.y = rotation[1];
  out.z = rotation[2];
  out.w = rotation[3];
  return out;
}

function fromVector(out: vec3, { x, y, z }: RAPIER.Vector): vec3 {
  return vec3.set(out, x, y, z);
}
