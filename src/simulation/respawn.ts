/** What `<Respawn>` does. */
import { positionOf, spawnAt } from '../components/body';
import { PlayerList, Respawn, Respawned } from '../components/player';
import { PlacedShips, respawnsLeft, Seats } from '../components/seated';
import { Transform } from '../components/transform';
import type { Entity, Prefab, World } from '../ecs';
import { valuesIn } from '../ecs/prefab';
import { TICKS_PER_SECOND } from '../ecs/system';
import { vec3, ZERO } from '../math/vector';

/** Call it in each tick that the seat has no ship. Gives the new one, when its time has come. */
export function respawn(world: World, seat: number, name: string): Entity | undefined {
  if (respawnsLeft(world, seat) === 0) return undefined;
  const { seconds, place } = world.setting(Respawn);
  const state = world.resource(Seats)[seat];
  state.returnsAt ||= world.tick + Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
  if (world.tick < state.returnsAt) return undefined;

  const { prefab, origin } = world.resource(PlacedShips).get(name)!;
  const start = place === 'own' ? prefab : furthestStart(world);
  const { position, rotation } = valuesIn(start, Transform)!;
  const earlier = world.spawned.size;
  const ship = spawnAt(world, prefab, { position, rotation });
  // Saves and `isCopyOf` know it and its parts as the entities that the level placed.
  [...world.spawned]
    .slice(earlier)
    .forEach((entity, index) => world.entities.setOrigin(entity, origin + index));

  state.respawns++;
  world.emit(Respawned, { entity: ship, seat: seat + 1 });
  return world.idOf(ship);
}

/** Of the seats' ships as they were placed, the one with the most room from those that live now. */
function furthestStart(world: World): Prefab {
  const living = world.resource(PlayerList).flatMap(({ entity }) => world.find(entity) ?? []);
  const starts = Array.from(world.resource(PlacedShips).values(), ({ prefab }) => prefab);
  const rooms = starts.map((prefab) => {
    const place = valuesIn(prefab, Transform)?.position ?? ZERO;
    return Math.min(...living.map((ship) => vec3.squaredDistance(place, positionOf(world, ship))));
  });
  return starts[rooms.indexOf(Math.max(...rooms))];
}
