import { color, defineElement, file, integer, number, optional } from '../ecs';

/** In the order of a cube map's faces: +X, −X, +Y, −Y, +Z, −Z. */
export const SKY_FACES = ['front', 'back', 'top', 'bottom', 'right', 'left'] as const;

export const Sky = defineElement({
  tag: 'Sky',
  doc: 'The backdrop, which also lights the scene: seeded stars and nebula, or six images.',
  once: true,
  fields: {
    seed: integer({ default: 1, doc: 'Picks the clouds and the stars.' }),
    color: color({ default: '#2878cc', doc: 'The main colour of the nebula.' }),
    accent: color({ default: '#f0606e', doc: 'The colour of its bright knots.' }),
    nebula: number({
      default: 1,
      min: 0,
      max: 4,
      doc: 'Brightness of the nebula or the images.',
    }),
    stars: optional(
      number({
        min: 0,
        max: 4,
        doc: 'Multiplies the number of stars: 1 if left out, but 0 with images.',
      }),
    ),
    ambient: number({ default: 1, min: 0, doc: 'Multiplies the light that the sky casts.' }),
    front: optional(file({ doc: 'The image seen along +X. Give all six or none.' })),
    back: optional(file({ doc: 'The image seen along −X.' })),
    top: optional(file({ doc: 'The image seen along +Y; its lower edge meets `front`.' })),
    bottom: optional(file({ doc: 'The image seen along −Y; its upper edge meets `front`.' })),
    right: optional(file({ doc: 'The image seen along +Z.' })),
    left: optional(file({ doc: 'The image seen along −Z.' })),
  },
  check({ given }, complain) {
    const missing = SKY_FACES.filter((face) => !given.has(face));
    if (missing.length > 0 && missing.length < SKY_FACES.length) {
      complain(`a Sky takes six images or none, and this one lacks ${missing.join(', ')}`);
    }
  },
});
