/** Which sound each event of the simulation makes. */
import { radiusOf, velocityOf } from '../components/body';
import { Collision } from '../components/collider';
import { Explosion, GatePassed, ShotFired, ShotHit } from '../components/effect-events';
import { DYNAMIC, RigidBody } from '../components/rigid-body';
import type { SoundKind } from '../components/sound';
import type { Entity, World } from '../ecs';
import { eventsOfType } from '../ecs/events';
import type { GameEvent } from '../ecs/events';
import { clamp } from '../math/scalar';
import type { Moment } from './hearing';

/** A sound to be made somewhere. */
export interface Cue {
  readonly kind: SoundKind;
  readonly source: Moment;
  /** From 0 to 1. */
  readonly strength: number;
  /** Against a fighter. Bigger things sound deeper and carry further. */
  readonly size: number;
  /** Multiplies the pitch. */
  readonly pitch: number;
}

const FIGHTER_RADIUS = 4;
/** A knock that changes a body's speed by this many m/s is half as loud as the hardest crash. */
const HALF_LOUD_KNOCK = 8;
/** No two shots sound quite alike, or a burst would buzz like a drill. */
const PITCH_SPREAD = 0.12;

export function sizeOf(radius: number): number {
  return clamp(radius / FIGHTER_RADIUS, 0.5, 16);
}

/** Gates ring for `subject` alone: a rival's would be mistaken for one's own. */
export function cuesFor(world: World, events: readonly GameEvent[], subject?: Entity): Cue[] {
  const ownGates = eventsOfType(events, GatePassed).filter(
    ({ entity }) => entity !== undefined && world.resolve(entity) === subject,
  );
  return [
    ...eventsOfType(events, ShotFired).map((shot) => cue(shot.weapon, shot)),
    ...eventsOfType(events, ShotHit).map((hit) => cue('hit', hit)),
    ...eventsOfType(events, Explosion).map((blast) => cue('explosion', blast, blast.radius)),
    ...ownGates.map((gate) => ({ ...cue('gate', gate), pitch: 1 })),
    ...impactCues(world, events),
  ];
}

function cue(kind: SoundKind, source: Moment, radius = FIGHTER_RADIUS): Cue {
  const pitch = 1 + PITCH_SPREAD * (Math.random() - 0.5);
  return { kind, source, strength: 1, size: sizeOf(radius), pitch };
}

/** The lighter body is the one that gets shaken, so it decides how a collision sounds. */
function impactCues(world: World, events: readonly GameEvent[]): Cue[] {
  const { type, mass } = world.columns(RigidBody);
  return eventsOfType(events, Collision).flatMap(({ entity, other, point, impulse, time }) => {
    const [body] = [world.resolve(entity), world.resolve(other)]
      .filter((each): each is Entity => each !== undefined && type[each] === DYNAMIC)
      .sort((a, b) => mass[a] - mass[b]);
    if (body === undefined) return [];

    const source = { position: point, velocity: velocityOf(world, body), time };
    const knock = impulse / mass[body];
    const strength = knock / (knock + HALF_LOUD_KNOCK);
    return { ...cue('impact', source, radiusOf(world, body)), strength };
  });
}
