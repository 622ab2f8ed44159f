/** Which seat flies which entity. In code, seats count from 0. */
import { choice, defineCache, defineComponent, defineResource, integer } from '../ecs';
import { NO_ENTITY, TICK_SECONDS } from '../ecs';
import type { EntityOrRef, EntityRef, Prefab, World } from '../ecs';
import { takesInput } from '../ecs/controller';
import { MISSING_ENTITY } from '../ecs/entity';
import { valuesIn } from '../ecs/prefab';
import { childrenOf } from './attached';
import { Membership } from './membership';
import { PlayerList, Respawn } from './player';

const PILOTS = ['none', 'player', 'standIn'] as const;

/** On the ship of each `<Player>`, and on its parts. */
export const Seated = defineComponent({
  tag: 'Seated',
  doc: "Gives an entity's controllers the input of one seat. A `<Player>` puts it on a ship and its parts.",
  authored: false,
  fields: { seat: integer({ default: 0, doc: 'Which `<Player>`, counting from 0.' }) },
  state: {
    pilot: choice(PILOTS, {
      doc: 'Who has the controls of a ship. A part has none.',
    }),
  },
});

export interface SeatState {
  /** It stays when the ship is gone. */
  ship: EntityRef;
  wasTaken: boolean;
  respawns: number;
  /** The tick in which the ship comes back; 0 if it is not awaited. */
  returnsAt: number;
}

/** One for each `<Player>`. */
export const Seats = defineResource<SeatState[]>({ name: 'Seats', create: () => [] });

/** The seats' ships as the level places them, by name, and the `origins` that they have there. */
export const PlacedShips = defineCache({
  create: () => new Map<string, { prefab: Prefab; origin: number }>(),
});

/** How many can play together: the level's `<Player>`s, or 1 if it has none. */
export function seatCountOf(world: World): number {
  return Math.max(1, world.resource(PlayerList).length);
}

/** The number of every seat, counting from 0. */
export function seatsOf(world: World): number[] {
  const seats: number[] = [];
  for (let seat = 0; seat < seatCountOf(world); seat++) seats.push(seat);
  return seats;
}

/** The seats that have a player in them now. */
export function takenSeats(world: World): number[] {
  return seatsOf(world).filter((seat) => world.input.isTaken(seat));
}

/** The ship of a seat. It may be gone. */
export function shipOfSeat(world: World, seat: number): EntityRef {
  if (world.resource(PlayerList).length === 0) return seat === 0 ? world.player : NO_ENTITY;
  return world.resource(Seats)[seat]?.ship ?? NO_ENTITY;
}

/** The seat that flies an entity or the ship that it is part of. A lost ship has one until it is replaced. */
export function seatOf(world: World, entity: EntityOrRef): number | undefined {
  if (world.has(entity, Seated)) return world.readColumns(Seated).seat[world.idOf(entity)];
  const wouldBeSeated = seatCountOf(world) > 1 && world.resolve(entity) !== undefined;
  return wouldBeSeated ? undefined : seatOfShip(world, entity);
}

/** Gives a new entity's keys, and its children's, to the seat that flies its `maker`. */
export function passOnSeat(world: World, maker: EntityOrRef, made: EntityOrRef): void {
  if (seatCountOf(world) === 1 || !world.has(maker, Seated)) return;
  const hasKeys = world.controllers.on(made).some(({ controller }) => takesInput(controller));
  if (hasKeys && !world.has(made, Seated)) world.add(made, Seated, { seat: seatOf(world, maker) });
  for (const child of childrenOf(world, world.idOf(made))) passOnSeat(world, maker, child);
}

/** The seat whose ship this is, and not only a part of it. */
export function seatOfShip(world: World, entity: EntityOrRef): number | undefined {
  const ship = world.refer(entity);
  if (ship === NO_ENTITY) return undefined;
  return seatsOf(world).find((seat) => shipOfSeat(world, seat) === ship);
}

/** The seat whose `<Player>` names this entity. */
export function seatNamed(world: World, name: string): number | undefined {
  const seat = world.resource(PlayerList).findIndex(({ entity }) => entity === name);
  return seat < 0 ? undefined : seat;
}

/** The seats whose ships the level places in a group. */
export function seatsInGroup(world: World, group: string): number[] {
  return [...world.resource(PlacedShips)]
    .filter(([, { prefab }]) => valuesIn(prefab, Membership)?.groups?.includes(group))
    .map(([name]) => seatNamed(world, name)!);
}

/** True while the ship's seat is empty, and its stand-in flies it. */
export function isFlownByStandIn(world: World, ship: EntityOrRef): boolean {
  if (!world.has(ship, Seated)) return false;
  return PILOTS[world.readColumns(Seated).pilot[world.idOf(ship)]] === 'standIn';
}

/** How many more ships a `<Respawn>` will give the seat. */
export function respawnsLeft(world: World, seat: number): number {
  const lives = world.elements(Respawn)[0]?.values.lives ?? 1;
  if (lives === 0) return Infinity;
  return Math.max(0, lives - 1 - (world.resource(Seats)[seat]?.respawns ?? 0));
}

/** Seconds until the seat's ship comes back; `undefined` if it is not awaited. */
export function secondsToRespawn(world: World, seat: number): number | undefined {
  const returnsAt = world.resource(Seats)[seat]?.returnsAt;
  return returnsAt ? (returnsAt - world.tick) * TICK_SECONDS : undefined;
}

/** True if the seat's ship is gone, and will not come back. */
export function isSeatLost(world: World, seat: number): boolean {
  const ship = shipOfSeat(world, seat);
  if (ship === NO_ENTITY || ship === MISSING_ENTITY) return false;
  return world.resolve(ship) === undefined && respawnsLeft(world, seat) === 0;
}

/** True if that is so of every player. Stand-ins count only while no seat is taken. */
export function arePlayersLost(world: World): boolean {
  const taken = takenSeats(world);
  return (taken.length > 0 ? taken : seatsOf(world)).every((seat) => isSeatLost(world, seat));
}
