import type { Entity, World } from '../ecs';
import type { ReadonlyVec3 } from '../math/vector';
import { Transform } from './transform';

/** Up to `count` of some entities, the nearest to a point first. It does not sort them all, so it is quick among thousands. */
export function nearestOf(
  world: World,
  entities: Iterable<Entity>,
  point: ReadonlyVec3,
  count: number,
): Entity[] {
  const { position } = world.readColumns(Transform);
  const nearest: Entity[] = [];
  const ranges: number[] = [];
  for (const entity of entities) {
    const x = position[3 * entity] - point[0];
    const y = position[3 * entity + 1] - point[1];
    const z = position[3 * entity + 2] - point[2];
    const squared = x * x + y * y + z * z;

    // An insertion sort, whose last place falls off the end.
    let place = nearest.length;
    for (; place > 0 && ranges[place - 1] > squared; place--) {
      if (place === count) continue;
      nearest[place] = nearest[place - 1];
      ranges[place] = ranges[place - 1];
    }
    if (place === count) continue;
    nearest[place] = entity;
    ranges[place] = squared;
  }
  return nearest;
}
