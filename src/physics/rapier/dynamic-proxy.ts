import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { quat, vec3, writeQuat, writeVec3, ZERO } from '../../math/vector';
import { pushWithDrag } from '../integration/integrate';
import { BodyState } from '../integration/motion';
import { createKnownState, hasMotion, hasPose, hasPush, keepPush, keepRow } from './known-state';
import { BodyProxy, ORIGIN, toRotation, toVector, UNTURNED } from './proxy';

/** In mass units. More is as good as immovable, and would overflow 32 bits of inertia. */
const HEAVIEST = 1e12;
/** Metres from the local space's origin, beyond which 32 bits begin to lose slow motion. */
const FAR = 32;
/** What a step can lose to rounding, as a share of the distance from the origin. */
const ROUNDING = 5e-7;

/** A body is held while it has moved less than this many metres for each m/s² of its push. */
const HELD_WITHIN = 1e-3;
/** The share by which the push on a body at rest may change. */
const SAME_PUSH = 1e-3;

const vector = { ...ORIGIN };
const rotation = { ...UNTURNED };
const local = vec3.create();
const spare = vec3.create();
const push = { force: vec3.create(), torque: vec3.create() };
const before = new BodyState();
const state = new BodyState();

/**
 * A dynamic solver body while Rapier moves it. Rapier is told only what has changed since it last
 * had its say, which is both quick and how a controller's writes are obeyed.
 */
export class DynamicProxy extends BodyProxy {
  private readonly known = createKnownState();
  private restingPush: typeof push | undefined = undefined;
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
    const { solverBody, known } = this;
    const isStale =
      this.spaceRevision !== this.host.space.revision || this.knownMass !== solverBody.mass;
    if (isStale) this.weigh();

    if (isStale || !this.isInPlace()) this.setState(solverBody.stateAt(state, 0));
    else if (!hasMotion(known, solverBody)) this.setMotion(solverBody.stateAt(state, 0));

    pushWithDrag(push, solverBody.motion, solverBody.row, solverBody.inertia, seconds);
    const { frame } = this.host.space;
    if (frame.isTurning) frame.enterPush(push, solverBody, solverBody.stateAt(state, 0), seconds);
    const isNone = vec3.exactEquals(push.force, ZERO) && vec3.exactEquals(push.torque, ZERO);
    if (!hasPush(known, push) || (isStale && !isNone)) this.sendPush();
  }

  afterStep(seconds: number): void {
    const { solverBody } = this;
    const { motion, row, inertia } = solverBody;
    const { frame, origin } = this.host.space;
    this.fetchState();
    if (frame.isTurning) frame.leave(state);
    else if (vec3.squaredDistance(state.center, origin) >= FAR * FAR) this.keepSlowMotion(seconds);

    if (inertia.isCentered) vec3.zero(spare);
    else rotate(spare, inertia.center, state.rotation);
    vec3.scaleAndAdd(state.position, state.center, spare, -solverBody.scale);
    writeVec3(motion.position, row, state.position);
    writeQuat(motion.rotation, row, state.rotation);
    solverBody.setMotion(state.velocity, state.spin);
    keepRow(this.known, solverBody);
  }

  isInPlace(): boolean {
    return hasPose(this.known, this.solverBody);
  }

  /** Before `beforeStep`: true if nothing has been written to it since the last step. */
  isAsLeft(): boolean {
    const { known, solverBody } = this;
    return this.knownMass === solverBody.mass && this.isInPlace() && hasMotion(known, solverBody);
  }

  /** Straight after it, which leaves `push` set: marks its place and push, for `stray`. */
  beginSettling(): void {
    this.setMark(this.host.space.frame.enter(this.solverBody.stateAt(state, 0)));
    this.restingPush ??= { force: vec3.create(), torque: vec3.create() };
    vec3.copy(this.restingPush.force, push.force);
    vec3.copy(this.restingPush.torque, push.torque);
  }

  /** Likewise: how far it has moved, where up to 1 counts as held. Infinity if its push has changed. */
  stray(): number {
    const { restingPush, solverBody } = this;
    if (!restingPush) return Infinity;
    const { boundingRadius } = solverBody.fixture;
    const size = vec3.length(push.force);
    const change =
      vec3.distance(push.force, restingPush.force) +
      vec3.distance(push.torque, restingPush.torque) / boundingRadius;
    const seen = this.host.space.frame.enter(solverBody.stateAt(state, 0));
    const move = this.moveFromMark(seen, boundingRadius);
    const isSamePush = size > 0 && change <= SAME_PUSH * size;
    return isSamePush ? (move * solverBody.mass) / (HELD_WITHIN * size) : Infinity;
  }

  /** Stops it in the local space. */
  halt(): void {
    this.body.setLinvel(ORIGIN, true);
    this.body.setAngvel(ORIGIN, true);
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
    const { body } = this;
    const { timeScale } = this.host.space;
    const scale = this.forceScale / (timeScale * timeScale);
    body.resetForces(true);
    body.resetTorques(true);
    body.addForce(toVector(vec3.scale(local, push.force, scale), vector), true);
    body.addTorque(toVector(vec3.scale(local, push.torque, scale), vector), true);
    keepPush(this.known, push);
  }

  /** Sets all of `state` but its `position`. */
  private fetchState(): void {
    const { body } = this;
    const { origin, velocity, timeScale } = this.host.space;
    vec3.add(state.center, origin, fromVector(local, body.translation(vector)));
    const { x, y, z, w } = body.rotation(rotation);
    quat.normalize(state.rotation, quat.set(state.rotation, x, y, z, w));
    vec3.scaleAndAdd(state.velocity, velocity, fromVector(local, body.linvel(vector)), timeScale);
    vec3.scale(state.spin, fromVector(local, body.angvel(vector)), timeScale);
  }

  /** Far out in a large island, its velocity is believed if Rapier cannot tell better. */
  private keepSlowMotion(seconds: number): void {
    const { center, velocity } = this.solverBody.stateAt(before, 0);
    const expected = vec3.scaleAndAdd(spare, center, velocity, seconds / 2);
    vec3.scaleAndAdd(expected, expected, state.velocity, seconds / 2);
    const distance = vec3.distance(state.center, this.host.space.origin);
    if (vec3.distance(state.center, expected) <= ROUNDING * distance)
      this.setCenter(vec3.copy(state.center, expected));
  }
}

function fromVector(out: vec3, { x, y, z }: RAPIER.Vector): vec3 {
  return vec3.set(out, x, y, z);
}
