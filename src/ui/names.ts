/** What the page calls ships and seats. Players' names are the view's alone: no peer's world has them. */
import { PlayerList } from '../components/player';
import { seatOfShip } from '../components/seated';
import type { EntityOrRef, World } from '../ecs';

const playerNames = new WeakMap<World, ReadonlyMap<number, string>>();

/** Says who is in which seat. */
export function setPlayerNames(world: World, names: ReadonlyMap<number, string>): void {
  playerNames.set(world, names);
}

/** The name of the player in a seat, if one has been given. */
export function playerNameOf(world: World, seat: number | undefined): string | undefined {
  return seat === undefined ? undefined : playerNames.get(world)?.get(seat);
}

/** The player's name, or else that of the seat's ship. */
export function nameOfSeat(world: World, seat: number): string {
  return playerNameOf(world, seat) ?? world.resource(PlayerList)[seat]?.entity ?? 'Player';
}

/** The name of whoever flies the entity, or else its own. */
export function shownNameOf(world: World, entity: EntityOrRef): string | undefined {
  const seat = playerNames.has(world) ? seatOfShip(world, entity) : undefined;
  return playerNameOf(world, seat) ?? world.nameOf(entity);
}
