import { positionOf, velocityOf } from '../../components/body';
import type { Entity, World } from '../../ecs';
import { vec3 } from '../../math/vector';
import { displacement, interceptTime, perpendicularPart, pointAlong } from '../../steering';

/** A target as seen from a ship. */
export interface Sighting {
  readonly target: Entity;
  readonly range: number;
  /** A unit vector, or zero if the two are at one place. */
  readonly direction: vec3;
  readonly closingSpeed: number;
  /** The target's velocity across the line of sight. */
  readonly drift: vec3;
  /** From the ship to where its nose must point, for a shot that can catch the target. */
  lead(shotSpeed: number): vec3 | undefined;
}

export function sight(world: World, ship: Entity, target: Entity): Sighting {
  const offset = displacement(positionOf(world, ship), positionOf(world, target));
  const velocity = displacement(velocityOf(world, ship), velocityOf(world, target));
  const direction = vec3.normalize(vec3.create(), offset);
  return {
    target,
    range: vec3.length(offset),
    direction,
    closingSpeed: -vec3.dot(velocity, direction),
    drift: perpendicularPart(velocity, direction),
    lead(shotSpeed) {
      const seconds = interceptTime(offset, velocity, shotSpeed);
      return seconds === undefined ? undefined : pointAlong(offset, velocity, seconds);
    },
  };
}
