/** Hands each `<Player>`'s ship to whoever is in its seat, or to its stand-in. */
import { childrenOf, parentOf } from '../components/attached';
import { Joint } from '../components/joint';
import { Seated, Seats } from '../components/seated';
import { NO_ENTITY, type Entity, type System, type World } from '../ecs';
import { takesInput } from '../ecs/controller';
import { PlayerList, SeatLeft, SeatTaken } from '../components/player';
import { craftOf } from '../physics/joints/craft';
import { respawn } from './respawn';

export const seating: System = { name: 'seating', start: seatPlayers, update: seatPlayers };

function seatPlayers(world: World): void {
  const players = world.resource(PlayerList);
  if (players.length === 0) return;

  const seats = world.resource(Seats);
  seats.length = players.length;
  const ships = players.map(({ entity, standIn }, seat) => {
    const state = (seats[seat] ??= { ship: NO_ENTITY, wasTaken: false, respawns: 0, returnsAt: 0 });
    const ship = world.find(entity) ?? respawn(world, seat, entity);
    if (ship !== undefined) {
      state.ship = world.refer(ship);
      state.returnsAt = 0;
      handOver(world, ship, seat, standIn);
    }

    // Before the first tick, nobody knows who will be there.
    const isTaken = world.tick > 0 && world.input.isTaken(seat);
    if (isTaken !== state.wasTaken) {
      world.emit(isTaken ? SeatTaken : SeatLeft, { entity: ship, seat: seat + 1 });
    }
    state.wasTaken = isTaken;
    return ship;
  });
  ships.forEach((ship, seat) => ship !== undefined && claimParts(world, ship, seat, ships));

  const taken = seats.filter(({ wasTaken }) => wasTaken);
  const flown = (taken.length > 0 ? taken : seats).map(({ ship }) => ship);
  world.player = flown.find((ship) => world.resolve(ship) !== undefined) ?? flown[0];
}

/** Switches controllers only when the pilot changes, so that one with a fault stays off. */
function handOver(world: World, ship: Entity, seat: number, standIn: readonly string[]): void {
  const pilot = standIn.length > 0 && !world.input.isTaken(seat) ? 'standIn' : 'player';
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
