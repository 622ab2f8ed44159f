/** Hands each `<Player>`'s ship to whoever is in its seat, or to its stand-in. */
import { childrenOf, parentOf } from '../components/attached';
import { Joint } from '../components/joint';
import { Seated, Seats } from '../components/seated';
import type { Entity, System, World } from '../ecs';
import { takesInput } from '../ecs/controller';
import { AUTOPILOT_CONTROL } from '../ecs/controls';
import { PlayerList, SeatLeft, SeatTaken } from '../components/player';
import { craftOf } from '../physics/joints/craft';

export const seating: System = { name: 'seating', start: seatPlayers, update: seatPlayers };

function seatPlayers(world: World): void {
  const players = world.resource(PlayerList);
  if (players.length === 0) return;

  const { ships, taken } = world.resource(Seats);
  ships.length = taken.length = players.length;
  const living = players.map(({ entity }) => world.find(entity));
  players.forEach(({ entity, standIn }, seat) => {
    const ship = living[seat];
    if (ship !== undefined || !ships[seat]) ships[seat] = world.entities.referByName(entity);
    if (ship !== undefined) handOver(world, ship, seat, standIn);

    // Before the first tick, nobody knows who will be there.
    const isTaken = world.tick > 0 && world.input.isTaken(seat);
    if (isTaken !== Boolean(taken[seat])) {
      world.emit(isTaken ? SeatTaken : SeatLeft, { entity: ship, seat: seat + 1 });
    }
    taken[seat] = isTaken;
  });
  living.forEach((ship, seat) => ship !== undefined && claimParts(world, ship, seat, living));

  const flown = taken.includes(true) ? ships.filter((_, seat) => taken[seat]) : ships;
  world.player = flown.find((ship) => world.resolve(ship) !== undefined) ?? flown[0];
}

/** Switches controllers only when the pilot changes, so that one with a fault stays off. */
function handOver(world: World, ship: Entity, seat: number, standIn: readonly string[]): void {
  const { input } = world;
  const isAway = !input.isTaken(seat) || input.ofSeat(seat).isHeld([AUTOPILOT_CONTROL]);
  const pilot = isAway && standIn.length > 0 ? 'standIn' : 'player';
  if (!world.has(ship, Seated)) world.add(ship, Seated);
  const seated = world.get(ship, Seated);
  seated.seat = seat;
  if (seated.pilot === pilot) return;

  seated.pilot = pilot;
  for (const attachment of world.controllers.on(ship)) {
    if (standIn.includes(attachment.name ?? '')) attachment.enabled = pilot === 'standIn';
    else if (takesInput(attachment.controller)) attachment.enabled = pilot === 'player';
  }
}

/** A part stays its seat's when it comes off, and while two ships share it. */
function claimParts(
  world: World,
  ship: Entity,
  seat: number,
  ships: readonly (Entity | undefined)[],
): void {
  const mayBeJointed = world.query(Joint).length > 0 && parentOf(world, ship) === undefined;
  const craft = mayBeJointed ? craftOf(world, ship) : [ship];

  function claim(part: Entity): void {
    if (part !== ship && ships.includes(part)) return;
    const owner = world.has(part, Seated) ? world.readColumns(Seated).seat[part] : -1;
    if (owner !== seat) {
      if (craft.includes(part) && craft.includes(ships[owner]!)) return;
      world.add(part, Seated, { seat });
    }
    childrenOf(world, part).forEach(claim);
  }
  craft.forEach(claim);
}
