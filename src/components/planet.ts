import { choice, color, defineComponent, integer, number, optional, range } from '../ecs';

/** Draws an entity as a planet. */
export const Planet = defineComponent({
  tag: 'Planet',
  doc: 'Draws the entity as a planet, in place of its mesh or shapes. Its poles lie on its Y axis.',
  viewOnly: true,
  fields: {
    kind: choice(['ocean', 'rocky', 'gas'], {
      doc: 'Sets the terrain, and the look of what is left out.',
    }),
    seed: integer({ default: 1, doc: 'Picks the terrain, clouds and rings.' }),
    radius: optional(
      number({
        above: 0,
        unit: 'm',
        doc: "Times the entity's scale. If left out, that of its shapes, or 1.",
      }),
    ),
    color: optional(color({ doc: 'The seas, the lowlands or the dark bands.' })),
    accent: optional(color({ doc: 'The land, the highlands or the pale bands.' })),
    atmosphere: optional(number({ min: 0, max: 3, doc: 'How thick the air is; 0 for none.' })),
    atmosphereColor: optional(color({ doc: 'The colour of the air by day.' })),
    clouds: optional(number({ min: 0, max: 1, doc: 'How much of it lies under cloud.' })),
    rings: optional(
      range({
        min: 1,
        max: 10,
        doc: 'The inner and outer edge, or the outer alone, in radii of the planet.',
      }),
    ),
  },
});
