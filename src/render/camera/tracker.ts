import { positionOf, rotationOf, velocityOf } from '../../components/body';
import { FlightStatus } from '../../components/flight-status';
import { Transform } from '../../components/transform';
import { TICK_SECONDS } from '../../ecs';
import type { Entity, EntityRef, World } from '../../ecs';
import { lerp } from '../../math/scalar';
import { quat, vec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';

/** Seconds that each takes to catch up: long enough to show a turn, short enough to aim by. */
const TURN_LAG = 0.14;
const SPEED_LAG = 0.35;
const BOOST_LAG = 0.3;

/** The subject at one moment, with the smoothed values that trail behind it. */
export interface Track {
  readonly position: vec3;
  readonly rotation: quat;
  readonly velocity: vec3;
  readonly laggingRotation: quat;
  readonly laggingVelocity: vec3;
  boost: number;
}

function createTrack(): Track {
  return {
    position: vec3.create(),
    rotation: quat.create(),
    velocity: vec3.create(),
    laggingRotation: quat.create(),
    laggingVelocity: vec3.create(),
    boost: 0,
  };
}

/**
 * Follows an entity, and coasts on where it would have gone once it is destroyed. It smooths once
 * a tick and blends as entities do, so neither frame rate nor speed can make the two disagree.
 */
export class Tracker {
  secondsGone = 0;

  private readonly ref: EntityRef;
  private previous = createTrack();
  private latest = createTrack();
  private readonly blended = createTrack();

  constructor(
    private readonly world: World,
    entity: Entity,
  ) {
    this.ref = world.refer(entity);
    for (const track of [this.previous, this.latest]) {
      this.read(track, entity);
      quat.copy(track.laggingRotation, track.rotation);
      vec3.copy(track.laggingVelocity, track.velocity);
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

    quat.slerp(
      latest.laggingRotation,
      previous.laggingRotation,
      latest.rotation,
      shareOf(TURN_LAG),
    );
    vec3.lerp(
      latest.laggingVelocity,
      previous.laggingVelocity,
      latest.velocity,
      shareOf(SPEED_LAG),
    );
    latest.boost = lerp(previous.boost, latest.boost, shareOf(BOOST_LAG));
  }

  at(blend: number): Track {
    const { previous, latest, blended, entity } = this;
    if (entity === undefined)
      vec3.lerp(blended.position, previous.position, latest.position, blend);
    else blendedPose(this.world, entity, blend, blended);

    vec3.lerp(blended.velocity, previous.velocity, latest.velocity, blend);
    quat.slerp(blended.laggingRotation, previous.laggingRotation, latest.laggingRotation, blend);
    vec3.lerp(blended.laggingVelocity, previous.laggingVelocity, latest.laggingVelocity, blend);
    blended.boost = lerp(previous.boost, latest.boost, blend);
    return blended;
  }

  private read(track: Track, entity: Entity): void {
    const { world } = this;
    positionOf(world, entity, track.position);
    rotationOf(world, entity, track.rotation);
    velocityOf(world, entity, track.velocity);
    track.boost = Number(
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
function shareOf(lagSeconds: number): number {
  return 1 - Math.exp(-TICK_SECONDS / lagSeconds);
}
