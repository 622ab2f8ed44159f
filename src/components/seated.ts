/** Which seat flies which entity. */
import { choice, defineComponent, defineResource, integer, NO_ENTITY } from '../ecs';
import type { EntityOrRef, EntityRef, World } from '../ecs';
import { PlayerList } from './player';

/** On the ship of each `<Player>`, and on its parts. */
export const Seated = defineComponent({
  tag: 'Seated',
  doc: "Gives an entity's controllers the input of one seat. A `<Player>` puts it on a ship and its parts.",
  authored: false,
  fields: { seat: integer({ default: 0, doc: 'Which `<Player>`, counting from 0.' }) },
  state: {
    pilot: choice(['none', 'player', 'standIn'], {
      doc: 'Who has the controls of a ship. A part has none.',
    }),
  },
});

/** Each seat's ship, which stays when that is gone, and whether the seat was taken a tick ago. */
export const Seats = defineResource({
  name: 'Seats',
  create: () => ({ ships: [] as EntityRef[], taken: [] as boolean[] }),
});

/** How many can play together: the level's `<Player>`s, or 1 if it has none. */
export function seatCountOf(world: World): number {
  return Math.max(1, world.resource(PlayerList).length);
}

/** The ship of a seat, counting from 0. It may be gone. */
export function shipOfSeat(world: World, seat: number): EntityRef {
  if (world.resource(PlayerList).length === 0) return seat === 0 ? world.player : NO_ENTITY;
  return world.resource(Seats).ships[seat] ?? NO_ENTITY;
}

/** The seat that flies an entity or the ship that it is part of, counting from 0. */
export function seatOf(world: World, entity: EntityOrRef): number | undefined {
  if (world.has(entity, Seated)) return world.readColumns(Seated).seat[world.idOf(entity)];
  return world.player !== NO_ENTITY && world.refer(entity) === shipOfSeat(world, 0) ? 0 : undefined;
}
