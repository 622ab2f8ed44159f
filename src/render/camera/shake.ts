import { rootOf } from '../../components/attached';
import { Collision } from '../../components/collider';
import { Explosion, ShotHit } from '../../components/effect-events';
import { RigidBody } from '../../components/rigid-body';
import { NO_ENTITY, TICK_SECONDS, type Entity, type World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import { lerp, radians } from '../../math/scalar';
import { quat, vec3, type ReadonlyVec3 } from '../../math/vector';

/** At full strength: plain to feel, and still leaves the sights near the target. */
const MAX_ANGLE = radians(1.6);
const FADE_SECONDS = 0.7;

/** The change of speed, in m/s, of a crash that shakes at full strength. */
const FULL_CRASH = 12;
const SHOT_STRENGTH = 0.45;

/** An explosion is felt out to this many of its radii. */
const BLAST_RADII = 14;

/** About each axis, in rad/s. They share no period, so the tremor does not repeat. */
const RATES = [53, 71, 89];

/** The tremor after a hit. It runs on simulated time, so it is the same at any frame rate. */
export class Shake {
  private previous = 0;
  private strength = 0;

  afterTick(
    world: World,
    events: readonly GameEvent[],
    subject: Entity | undefined,
    eye: ReadonlyVec3,
  ): void {
    const jolts = eventsOfType(events, Explosion).map(
      ({ position, radius }) => 1 - vec3.distance(position, eye) / (BLAST_RADII * radius),
    );
    if (subject !== undefined) jolts.push(...joltsTo(world, events, subject));

    this.previous = this.strength;
    const faded = this.strength - TICK_SECONDS / FADE_SECONDS;
    this.strength = Math.min(1, Math.max(0, faded, ...jolts));
  }

  apply(rotation: quat, blend: number, time: number): void {
    const angle = MAX_ANGLE * lerp(this.previous, this.strength, blend) ** 2;
    quat.rotateX(rotation, rotation, angle * Math.sin(RATES[0] * time));
    quat.rotateY(rotation, rotation, angle * Math.sin(RATES[1] * time));
    quat.rotateZ(rotation, rotation, angle * Math.sin(RATES[2] * time));
  }
}

function joltsTo(world: World, events: readonly GameEvent[], subject: Entity): number[] {
  if (!world.has(subject, RigidBody)) return [];
  const isOwn = (party = NO_ENTITY): boolean =>
    world.resolve(party) !== undefined && rootOf(world, party) === rootOf(world, subject);
  const { mass } = world.get(subject, RigidBody);
  const crashes = eventsOfType(events, Collision)
    .filter(({ entity, other }) => isOwn(entity) || isOwn(other))
    .map(({ impulse }) => Math.sqrt(impulse / mass / FULL_CRASH));
  const isShot = eventsOfType(events, ShotHit).some(({ entity }) => isOwn(entity));
  return isShot ? [...crashes, SHOT_STRENGTH] : crashes;
}
