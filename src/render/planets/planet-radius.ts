import { radiusOf } from '../../components/body';
import { Planet } from '../../components/planet';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';

/** In metres. */
export function planetRadiusOf(world: World, planet: Entity): number {
  const { radius } = world.get(planet, Planet);
  const { scale } = world.get(planet, Transform);
  return radius === undefined ? radiusOf(world, planet) || scale : radius * scale;
}
