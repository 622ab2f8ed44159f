/** Following a subject, and where the camera stands in each mode. */
import { positionOf, rotationOf, velocityOf } from '../../components/body';
import { FlightStatus } from '../../components/flight-status';
import { Transform } from '../../components/transform';
import { TICK_SECONDS, type Entity, type EntityRef, type World } from '../../ecs';
import type { Pose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { clamp, lerp, radians } from '../../math/scalar';
import { clampLength, NO_ROTATION, quat, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import { keepsLevel, levelled, overflightOf, tipUpright, upAt } from './horizon';

/** Their lags, in seconds, are long enough to show a turn and short enough to aim by. */
const TURN_EASE = easeOf(0.14);
const SPEED_EASE = easeOf(0.35);
const BOOST_EASE = easeOf(0.3);
const LEVEL_EASE = easeOf(0.5);

/** At this speed over the ground, in m/s, the view looks half as far down as in a hover. */
const HOVER_SPEED = 28;

/** The subject at one moment, with the smoothed values that trail behind it. */
class SubjectState {
  readonly position = vec3.create();
  readonly rotation = quat.create();
  readonly velocity = vec3.create();
  readonly laggingRotation = quat.create();
  readonly laggingVelocity = vec3.create();
  /** The axes of the orbit view, whose +Y is away from the ground. */
  readonly horizon = quat.create();
  /** How far the chase view has levelled out, from 0 to 1. */
  levelling = 0;
  /** Metres to the ground, and from 0 to 1 how much the ship is bound for the part right below. */
  height = 0;
  hovering = 0;
  boost = 0;

  /** Sets all but the pose, which an entity has its own interpolation for. */
  interpolate(from: SubjectState, to: SubjectState, blend: number): void {
    vec3.lerp(this.velocity, from.velocity, to.velocity, blend);
    quat.slerp(this.laggingRotation, from.laggingRotation, to.laggingRotation, blend);
    vec3.lerp(this.laggingVelocity, from.laggingVelocity, to.laggingVelocity, blend);
    quat.slerp(this.horizon, from.horizon, to.horizon, blend);
    this.levelling = lerp(from.levelling, to.levelling, blend);
    this.height = lerp(from.height, to.height, blend);
    this.hovering = lerp(from.hovering, to.hovering, blend);
    this.boost = lerp(from.boost, to.boost, blend);
  }
}

/**
 * Follows an entity, and coasts on where it would have gone once it is destroyed. It smooths once
 * a tick and interpolates as entities do, so neither frame rate nor speed can make the two disagree.
 */
export class Tracker {
  secondsGone = 0;

  readonly ref: EntityRef;
  private isLevel = false;
  private previous = new SubjectState();
  private latest = new SubjectState();
  private readonly interpolated = new SubjectState();

  constructor(
    private readonly world: World,
    entity: Entity,
  ) {
    this.ref = world.refer(entity);
    for (const state of [this.previous, this.latest]) {
      this.read(state, entity);
      quat.copy(state.laggingRotation, state.rotation);
      vec3.copy(state.laggingVelocity, state.velocity);
      this.turn(state, state, { turning: 1, levelling: 1 });
    }
  }

  get entity(): Entity | undefined {
    const entity = this.world.resolve(this.ref);
    return entity !== undefined && this.world.has(entity, Transform) ? entity : undefined;
  }

  afterTick(): void {
    [this.previous, this.latest] = [this.latest, this.previous];
    const { previous, latest, entity } = this;
    if (entity === undefined) this.coast();
    else this.read(latest, entity);

    this.turn(previous, latest, { turning: TURN_EASE, levelling: LEVEL_EASE });
    vec3.lerp(latest.laggingVelocity, previous.laggingVelocity, latest.velocity, SPEED_EASE);
    latest.boost = lerp(previous.boost, latest.boost, BOOST_EASE);
  }

  at(blend: number): SubjectState {
    const { previous, latest, interpolated, entity } = this;
    if (entity === undefined)
      vec3.lerp(interpolated.position, previous.position, latest.position, blend);
    else blendedPose(this.world, entity, blend, interpolated);

    interpolated.interpolate(previous, latest, blend);
    return interpolated;
  }

  /** Eases the rotations that trail the subject, by these shares of the way. */
  private turn(
    from: SubjectState,
    to: SubjectState,
    ease: { turning: number; levelling: number },
  ): void {
    const { world, entity } = this;
    const up = upAt(world, to.position, entity);
    // A wreck is watched as the ship last was.
    const over = up && entity !== undefined ? overflightOf(world, entity, up) : undefined;
    if (entity !== undefined) this.isLevel = !!up && keepsLevel(world, entity, over, this.isLevel);
    const hovering = over ? 1 / (1 + (over.drift / HOVER_SPEED) ** 2) : from.hovering;
    to.hovering = lerp(from.hovering, hovering, ease.levelling);
    to.height = lerp(from.height, over?.height ?? from.height, ease.turning);
    to.levelling = lerp(from.levelling, Number(this.isLevel), ease.levelling);

    const level = up && to.levelling > 0 && levelled(to.rotation, up, from.laggingRotation);
    const wanted = level ? quat.slerp(level, to.rotation, level, to.levelling) : to.rotation;
    quat.slerp(to.laggingRotation, from.laggingRotation, wanted, ease.turning);
    const upright = up ? tipUpright(quat.create(), from.horizon, up) : from.horizon;
    quat.slerp(to.horizon, from.horizon, upright, ease.turning);
  }

  private read(state: SubjectState, entity: Entity): void {
    const { world } = this;
    positionOf(world, entity, state.position);
    rotationOf(world, entity, state.rotation);
    velocityOf(world, entity, state.velocity);
    state.boost = Number(
      world.has(entity, FlightStatus) && world.get(entity, FlightStatus).boosting,
    );
  }

  private coast(): void {
    const { previous, latest } = this;
    vec3.scaleAndAdd(latest.position, previous.position, previous.velocity, TICK_SECONDS);
    quat.copy(latest.rotation, previous.rotation);
    vec3.copy(latest.velocity, previous.velocity);
    latest.boost = 0;
    this.secondsGone += TICK_SECONDS;
  }
}

/** The share of a gap that one tick closes. */
function easeOf(lagSeconds: number): number {
  return 1 - Math.exp(-TICK_SECONDS / lagSeconds);
}

/** Behind and above the subject, in metres. */
export interface CameraOffset {
  readonly distance: number;
  readonly height: number;
}

/**
 * The share of the angle down to the ship that the view dips by. The rest keeps it clear of the
 * sights.
 */
const CHASE_DIP = 0.25;

/** The furthest below the middle of the screen that the ship may sit, in fields of view. */
const MAX_CLEARANCE = 0.25;

/**
 * Thrust pulls the ship away from the camera, by this share of the distance for each m/s of lag.
 */
const SWAY_PER_SPEED = 0.008;
const MAX_SWAY = 0.18;

/** Where the pilot sits, in radii of the ship. */
const COCKPIT_SEAT: ReadonlyVec3 = [0.3, 0.12, 0];

/** Short of straight up or down, where left and right would swap. */
const MAX_ELEVATION = radians(88);

/** As far as a level reaches, in metres. */
const MAX_RANGE = 1e12;

const offset = vec3.create();

export function placeChase(
  out: Pose,
  state: SubjectState,
  { distance, height }: CameraOffset,
  fov: number,
): void {
  const angleDown = Math.atan2(height, distance);
  const steeper = Math.max(
    0,
    angleToSeeGround(state, Math.hypot(distance, height), fov) - angleDown,
  );
  quat.rotateZ(out.rotation, state.laggingRotation, -steeper * state.levelling * state.hovering);
  rotate(offset, [-distance, height, 0], out.rotation);
  vec3.add(out.position, state.position, offset);

  vec3.subtract(offset, state.laggingVelocity, state.velocity);
  clampLength(offset, vec3.scale(offset, offset, SWAY_PER_SPEED), MAX_SWAY);
  vec3.scaleAndAdd(out.position, out.position, offset, distance);

  const clearance = clamp((1 - CHASE_DIP) * angleDown, -MAX_CLEARANCE * fov, MAX_CLEARANCE * fov);
  // A ship that lands has no use for sights, and needs to see the ground.
  const dip = angleDown - (1 - state.levelling) * clearance;
  quat.rotateZ(out.rotation, out.rotation, -dip);
}

/** The steepest that a level chase view looks down. */
const MAX_DIP = radians(52);
/** In fields of view: how far below the middle of the screen it keeps the ground under the ship. */
const GROUND_OFFSET = 0.45;

/** From the triangle of camera, ship and ground, by the law of sines. */
function angleToSeeGround({ height }: SubjectState, range: number, fov: number): number {
  const apart = GROUND_OFFSET * fov;
  return Math.min(MAX_DIP, Math.acos(Math.min(1, (range * Math.sin(apart)) / height)) - apart);
}

export function placeCockpit(out: Pose, state: SubjectState, radius: number): void {
  rotate(offset, COCKPIT_SEAT, state.rotation);
  vec3.scaleAndAdd(out.position, state.position, offset, radius);
  quat.copy(out.rotation, state.rotation);
}

/** Looks at a point from a side that the player picks, and stays upright. */
export class Orbit {
  range: number;
  private elevation: number;

  constructor(
    private bearing: number,
    { distance, height }: CameraOffset,
  ) {
    this.elevation = Math.atan2(height, distance);
    this.range = Math.hypot(distance, height);
  }

  turn(bearing: number, elevation: number): void {
    this.bearing += bearing;
    this.elevation = clamp(this.elevation + elevation, -MAX_ELEVATION, MAX_ELEVATION);
  }

  zoom(factor: number, nearest: number): void {
    this.range = clamp(this.range * factor, Math.min(nearest, this.range), MAX_RANGE);
  }

  /** It is upright in `axes`. */
  place(
    out: Pose,
    focus: ReadonlyVec3,
    axes: ReadonlyQuat = NO_ROTATION,
    range = this.range,
  ): void {
    quat.rotateY(out.rotation, axes, this.bearing);
    quat.rotateZ(out.rotation, out.rotation, -this.elevation);
    vec3.add(out.position, focus, rotate(offset, [-range, 0, 0], out.rotation));
  }
}
