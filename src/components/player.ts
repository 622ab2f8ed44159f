import { defineCache, defineElement, defineEvent, reference, references } from '../ecs';

/** A seat. `world.elements(Player)` lists them in order. */
export const Player = defineElement({
  tag: 'Player',
  doc: 'A seat for a player. Seats are taken in the order written, up to 16. A level with none has one.',
  fields: {
    entity: reference({ of: 'Entity', doc: 'The ship that it flies.' }),
    standIn: references({
      of: 'controller',
      doc: "Flies the ship while the seat is empty, in place of the ship's input controllers.",
    }),
  },
});

/** The `<Player>`s, which are asked for in every tick. */
export const PlayerList = defineCache({
  create: (world) => world.elements(Player).map(({ values }) => values),
});

/** A player has taken a `seat`, counting from 1. `entity` is its ship, if that lives. */
export const SeatTaken = defineEvent<{ seat: number }>('joined', {
  reported: ['seat'],
  types: { entity: 'entity', seat: 'number' },
});

/** A player has left a `seat`, counting from 1. `entity` is its ship, if that lives. */
export const SeatLeft = defineEvent<{ seat: number }>('left', {
  reported: ['seat'],
  types: { entity: 'entity', seat: 'number' },
});
