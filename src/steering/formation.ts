/** Places that are fixed in another body's axes, and so swing round when it turns. */
import { angularVelocityOf, noseOf, toWorld } from '../components/body';
import type { Entity, World } from '../ecs';
import { UP, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { goalOn } from './goal';
import type { Helm, Motion } from './helm';
import type { PilotMemory } from './memory';
import { flyTo } from './pilot';

/** How a point that is fixed in a body's axes moves through the world. */
export function pointOn(world: World, body: Entity, local: ReadonlyVec3): Motion {
  const arm = toWorld(world, body, local);
  const { position, velocity } = goalOn(world, body, arm);
  const swing = vec3.cross(arm, angularVelocityOf(world, body), arm);
  return { position, velocity: vec3.add(swing, swing, velocity) };
}

/** Holds a place in the leader's axes, the same way up as the leader. */
export function keepFormation(
  helm: Helm,
  leader: Entity,
  offset: ReadonlyVec3,
  memory: PilotMemory,
): void {
  const { world, radius } = helm;
  const up = toWorld(world, leader, UP);
  const heading = noseOf(world, leader);
  flyTo(helm, { ...pointOn(world, leader, offset), radius, up, heading }, memory);
}
