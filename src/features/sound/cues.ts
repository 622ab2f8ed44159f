/** Which sound each event of the simulation makes. */
import { knockOf, radiusOf, velocityOf } from '../../components/body';
import { Collision } from '../../components/collider';
import { Explosion, GatePassed, ShotFired, ShotHit } from '../../components/effect-events';
import type { Entity, World } from '../../ecs';
import { eventsOfType } from '../../ecs/events';
import type { GameEvent } from '../../ecs/events';
import type { SoundKind } from '../../elements/sound';
import { clamp } from '../../math/scalar';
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

export function sizeInFighters(radius: number): number {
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
  return { kind, source, strength: 1, size: sizeInFighters(radius), pitch };
}

function impactCues(world: World, events: readonly GameEvent[]): Cue[] {
  return eventsOfType(events, Collision).flatMap((collision) => {
    const knock = knockOf(world, collision);
    if (!knock) return [];

    const { point, time } = collision;
    const source = { position: point, velocity: velocityOf(world, knock.body), time };
    const strength = knock.speed / (knock.speed + HALF_LOUD_KNOCK);
    return { ...cue('impact', source, radiusOf(world, knock.body)), strength };
  });
}
