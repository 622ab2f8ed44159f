import { parentOf } from '../../components/attached';
import { positionOf } from '../../components/body';
import { defineComponent, text, type Entity, type EntityOrRef, type World } from '../../ecs';
import { vec3 } from '../../math/vector';

/** The side that an entity fights on. */
export const Team = defineComponent({
  tag: 'Team',
  doc: "The side that it fights on. All other teams are its enemies, and its own team's weapons do it no harm.",
  fields: {
    name: text({ doc: 'Any word.' }),
  },
});

export type Stance = 'friend' | 'hostile' | 'neutral';

/** Its own, or else that of what it is nested in. Empty for an entity with no team. */
export function teamOf(world: World, entity: EntityOrRef): string {
  if (world.has(entity, Team)) return world.readColumns(Team).name[world.idOf(entity)];
  const parent = parentOf(world, entity);
  return parent === undefined ? '' : teamOf(world, parent);
}

/** `friend` or `hostile`; `neutral` if either has no team. */
export function stanceOf(world: World, viewer: EntityOrRef, other: EntityOrRef): Stance {
  const [own, theirs] = [teamOf(world, viewer), teamOf(world, other)];
  if (!own || !theirs) return 'neutral';
  return own === theirs ? 'friend' : 'hostile';
}

/** The ship's enemies within range of `center`, the nearest to it first. */
export function enemiesNear(
  world: World,
  ship: EntityOrRef,
  range: number,
  center = ship,
): Entity[] {
  const origin = positionOf(world, center);
  return [...world.query(Team)]
    .filter((other) => stanceOf(world, ship, other) === 'hostile')
    .map((enemy) => ({ enemy, distance: vec3.distance(positionOf(world, enemy), origin) }))
    .filter(({ distance }) => distance <= range)
    .sort((a, b) => a.distance - b.distance)
    .map(({ enemy }) => enemy);
}
