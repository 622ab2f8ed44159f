/** How large entities are drawn. */
import { radiusOf } from '../components/body';
import { Collider } from '../components/collider';
import { Planet } from '../components/planet';
import { Renderable } from '../components/renderable';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import type { Mesh } from '../meshes/mesh';
import { summaryOf } from './instances/mesh-summary';

/** The bounding radius of what is drawn, in metres. */
export function drawnRadiusOf(world: World, meshes: readonly Mesh[], entity: Entity): number {
  if (world.has(entity, Planet)) return planetRadiusOf(world, entity);
  const { scale } = world.get(entity, Transform);
  if (!world.has(entity, Renderable) || isFloor(world, entity)) return scale;
  return summaryOf(meshes[world.get(entity, Renderable).mesh]).radius * scale || scale;
}

/** In metres. */
export function planetRadiusOf(world: World, planet: Entity): number {
  const { radius } = world.get(planet, Planet);
  const { scale } = world.get(planet, Transform);
  return radius === undefined ? radiusOf(world, planet) || scale : radius * scale;
}

/** Whether the entity is a body with a `Plane`, and so has no size or middle. */
export function isFloor(world: World, entity: Entity): boolean {
  return radiusOf(world, entity) === Infinity;
}

export function floorsOf(world: World): Uint32Array {
  return world.query(Collider).filter((body) => isFloor(world, body));
}
