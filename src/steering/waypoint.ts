/** Where a `Target` is, and whether a ship has reached it. */
import { positionOf } from '../components/body';
import type { Target } from '../components/target';
import { Transform } from '../components/transform';
import { NO_ENTITY } from '../ecs';
import type { Entity, ListRow, World } from '../ecs';
import { readVec3, vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { goalOn } from './goal';
import type { Destination } from './goal';
import { displacement, pointAlong } from './kinematics';

type Waypoint = ListRow<typeof Target>;

/** True once its mark is destroyed. */
export function hasLostMark(world: World, { mark }: Waypoint): boolean {
  return mark !== NO_ENTITY && world.resolve(mark) === undefined;
}

export function goalOfTarget(
  world: World,
  { position, radius, mark }: Waypoint,
  next?: ReadonlyVec3,
): Destination {
  const carrier = world.resolve(mark);
  if (carrier === undefined) return { position: vec3.clone(position), radius, next };
  return { ...goalOn(world, carrier, position), radius, next };
}

/** The first moment of the last tick, from `earliest` to 1, at which the ship was in the sphere. */
export function timeOfEntry(
  world: World,
  ship: Entity,
  waypoint: Waypoint,
  earliest: number,
): number | undefined {
  const { position, radius } = waypoint;
  const mark = world.resolve(waypoint.mark);
  const path = moveOf(world, ship);
  const end = displacement(position, positionOf(world, ship));
  if (mark !== undefined) {
    vec3.subtract(path, path, moveOf(world, mark));
    vec3.subtract(end, end, positionOf(world, mark));
  }

  // Solves |start + path·t| = radius, as seen from the sphere's centre.
  const start = pointAlong(end, path, earliest - 1);
  const outside = vec3.squaredLength(start) - radius * radius;
  if (outside <= 0) return earliest;
  const closing = -vec3.dot(start, path);
  const moment =
    earliest +
    outside / (closing + Math.sqrt(closing * closing - vec3.squaredLength(path) * outside));
  return closing > 0 && moment <= 1 ? moment : undefined;
}

function moveOf(world: World, entity: Entity): vec3 {
  const previous = readVec3(vec3.create(), world.readColumns(Transform).previousPosition, entity);
  return displacement(previous, positionOf(world, entity));
}
