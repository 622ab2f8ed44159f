import { choice, defineCache, defineElement, defineEvent, integer, number } from '../ecs';
import { reference, references, type Prefab } from '../ecs';
import { takesInput } from '../ecs/controller';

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
  lint({ values: { entity } }, warn, level) {
    const ship = [...level.entities.keys()].find(({ name }) => name === entity);
    // Parts on joints may have the controllers.
    const hasJoints = level.elements.some(({ declaration }) => declaration.tag === 'Joint');
    if (ship && !hasJoints && !hasInput(ship))
      warn(
        `entity: "${entity}" has no controller that takes input, so nobody can fly it`,
        'entity',
      );
  },
});

function hasInput({ controllers = [], children = [] }: Prefab): boolean {
  return controllers.some(({ controller }) => takesInput(controller)) || children.some(hasInput);
}

/** `world.elements(Respawn)` has it, if ships come back in the level. */
export const Respawn = defineElement({
  tag: 'Respawn',
  doc: "Brings each `<Player>`'s ship back after it is destroyed, as the level writes it.",
  once: true,
  fields: {
    seconds: number({ default: 3, min: 0, unit: 's', doc: 'How long a seat waits.' }),
    lives: integer({
      default: 0,
      min: 0,
      doc: 'How many ships a seat has in all; 0 for no limit.',
    }),
    place: choice(['own', 'furthest'], {
      doc: "Where the ship started, or the start of any seat that is furthest from the seats' ships.",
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

/** `entity` is the new ship of a `seat`, counting from 1. */
export const Respawned = defineEvent<{ seat: number }>('respawned', {
  reported: ['seat'],
  types: { entity: 'entity', seat: 'number' },
});
