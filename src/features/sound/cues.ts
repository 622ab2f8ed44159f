/** Which sounds the simulation makes: one-shots for its events, and loops for its engines. */
import {
  knockOf,
  positionOf,
  radiusOf,
  timesInertia,
  toLocal,
  velocityOf,
} from '../../components/body';
import { Collision } from '../../components/collider';
import { Explosion, GatePassed, ShotFired, ShotHit } from '../../components/effect-events';
import type { Whereabouts } from '../../components/effect-events';
import { RigidBody } from '../../components/rigid-body';
import type { Entity, World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import type { SoundKind } from '../../elements/sound';
import { SoundPlayed } from '../../gameplay/sounds';
import { clamp, lerp } from '../../math/scalar';
import { readVec3, vec3, ZERO } from '../../math/vector';

/** Where something was at a simulated time. At 7 km/s, a tick too early is 100 m away. */
export interface Emitter extends Whereabouts {
  readonly time: number;
}

/** A sound to be made somewhere. */
export interface Cue {
  readonly kind: SoundKind | 'named';
  /** Of the `<Sound>`, if it is a named one. */
  readonly name?: string;
  readonly source: Emitter;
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

function sizeInFighters(radius: number): number {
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
    ...namedCues(events),
  ];
}

function cue(kind: Cue['kind'], source: Emitter, radius = FIGHTER_RADIUS): Cue {
  const pitch = 1 + PITCH_SPREAD * (Math.random() - 0.5);
  return { kind, source, strength: 1, size: sizeInFighters(radius), pitch };
}

/** Those that come from no place are the soundtrack's. */
function namedCues(events: readonly GameEvent[]): Cue[] {
  return eventsOfType(events, SoundPlayed).flatMap(({ sound, position, velocity = ZERO, time }) =>
    position ? { ...cue('named', { position, velocity, time }), name: sound, pitch: 1 } : [],
  );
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

/** The acceleration, in m/s², at which an engine is half as loud as it can get. */
const HALF_LOUD_THRUST = 15;
/** The same for the thrusters, in rad/s². */
const HALF_LOUD_TURN = 2;
/** One's own ship hums even while it coasts. */
const IDLE = 0.1;

/** A cue for each of the ships whose engine is running, under a key that lasts as long as the ship. */
export function engineCues(
  world: World,
  ships: Iterable<Entity>,
  subject?: Entity,
): Map<string, Cue> {
  const cues = new Map<string, Cue>();
  for (const ship of ships) {
    if (!world.has(ship, RigidBody)) continue;

    const effort = saturate(accelerationOf(world, ship) / HALF_LOUD_THRUST);
    const strength = ship === subject ? lerp(IDLE, 1, effort) : effort;
    if (strength === 0) continue;

    const engine: Cue = {
      kind: 'engine',
      source: {
        position: positionOf(world, ship),
        velocity: velocityOf(world, ship),
        time: world.time,
      },
      strength,
      size: sizeInFighters(radiusOf(world, ship)),
      pitch: lerp(0.65, 1.25, effort),
    };
    cues.set(`engine ${world.refer(ship)}`, engine);
    if (ship !== subject) continue;

    const turning = saturate(angularAccelerationOf(world, ship) / HALF_LOUD_TURN);
    cues.set('thrusters', { ...engine, kind: 'thrusters', strength: turning, pitch: 1 });
  }
  return cues;
}

/** Rises from 0 towards 1, so that both a tug and a racer on boost have room to be heard. */
function saturate(amount: number): number {
  return amount / (amount + 1);
}

function accelerationOf(world: World, ship: Entity): number {
  const { force, mass } = world.readColumns(RigidBody);
  return vec3.length(readVec3(vec3.create(), force, ship)) / mass[ship];
}

function angularAccelerationOf(world: World, ship: Entity): number {
  const torque = readVec3(vec3.create(), world.readColumns(RigidBody).torque, ship);
  const strength = vec3.length(torque);
  if (strength === 0) return 0;

  const axis = toLocal(world, ship, vec3.normalize(torque, torque));
  return strength / vec3.length(timesInertia(world, ship, axis));
}
