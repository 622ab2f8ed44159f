import { choice, defineElement, entity, integer, text, vector } from '../ecs';

/** The newest level format that this version reads. */
export const LEVEL_FORMAT = 1;

/** The attributes of `<level>`, for `world.setting`. */
export const LevelSettings = defineElement({
  tag: 'level',
  doc: 'The root of a level file.',
  family: 'root',
  holds: ['level', 'entity', 'group'],
  fields: {
    name: text({ default: '', doc: 'The title, for menus.' }),
    description: text({ default: '', doc: 'A line about the level, for menus.' }),
    format: integer({ default: LEVEL_FORMAT, min: 1, doc: 'The version of the level format.' }),
    player: entity({ doc: "The player's entity, if not the first that takes input." }),
    seed: integer({ default: 1, doc: 'Starts the random numbers.' }),
    gravity: vector({ unit: 'm/s²', doc: 'Pulls every dynamic body alike.' }),
    nameplates: choice(['ships', 'marked'], {
      doc: 'Whom the HUD names: named ships and entities with a `<Nameplate>`, or only the latter.',
    }),
    handedness: choice(['right', 'left'], {
      doc: '`left` reads the numbers of this file as Direct3D and Unity write them.',
    }),
  },
});
