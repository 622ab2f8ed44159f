import { parentOf } from '../../components/attached';
import { positionOf } from '../../components/body';
import { Transform } from '../../components/transform';
import { defineComponent, text, type Entity, type EntityOrRef, type World } from '../../ecs';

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
  const own = teamOf(world, viewer);
  const theirs = teamOf(world, other);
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
  const found: { enemy: Entity; distance: number }[] = [];
  visitEnemies(world, ship, range, center, (enemy, distance) => {
    found.push({ enemy, distance });
    return range;
  });
  return found.sort((a, b) => a.distance - b.distance).map(({ enemy }) => enemy);
}

/** The first of `enemiesNear`, at a small part of the cost among many. */
export function nearestEnemy(
  world: World,
  ship: EntityOrRef,
  range: number,
  center = ship,
): Entity | undefined {
  let nearest: Entity | undefined;
  let least = Infinity;
  visitEnemies(world, ship, range, center, (enemy, distance) => {
    if (distance < least) [nearest, least] = [enemy, distance];
    return least;
  });
  return nearest;
}

/** Goes by id. `visit` gives the range to go on with. */
function visitEnemies(
  world: World,
  ship: EntityOrRef,
  range: number,
  center: EntityOrRef,
  visit: (enemy: Entity, distance: number) => number,
): void {
  const own = teamOf(world, ship);
  if (!own) return;

  const origin = positionOf(world, center);
  const members = world.query(Team, Transform);
  const { name } = world.readColumns(Team);
  const { position } = world.readColumns(Transform);
  for (let index = 0; index < members.length; index++) {
    const other = members[index];
    const x = position[3 * other] - origin[0];
    const y = position[3 * other + 1] - origin[1];
    const z = position[3 * other + 2] - origin[2];
    const squared = x * x + y * y + z * z;
    if (squared <= range * range && name[other] !== own && name[other] !== '')
      range = visit(other, Math.sqrt(squared));
  }
}
