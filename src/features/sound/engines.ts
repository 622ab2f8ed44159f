/** The sounds that go on while a ship thrusts or turns, from the forces that really act on it. */
import { positionOf, radiusOf, timesInertia, toLocal, velocityOf } from '../../components/body';
import { RigidBody } from '../../components/rigid-body';
import type { Entity, World } from '../../ecs';
import { lerp } from '../../math/scalar';
import { readVec3, vec3 } from '../../math/vector';
import { sizeInFighters } from './cues';
import type { Cue } from './cues';

/** The acceleration, in m/s², at which an engine is half as loud as it can get. */
const HALF_LOUD_THRUST = 15;
/** The same for the thrusters, in rad/s². */
const HALF_LOUD_TURN = 2;
/** One's own ship hums even while it coasts. */
const IDLE = 0.1;

/** A cue for each engine that is running, under a key that lasts as long as its ship. */
export function engineCues(world: World, subject?: Entity): Map<string, Cue> {
  const cues = new Map<string, Cue>();
  for (const ship of world.controllers.entities) {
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
