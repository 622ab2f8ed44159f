import { choice, color, defineComponent, file, flag, integer, number, optional } from '../ecs';

const TYPES = ['spherical', 'cylindrical'] as const;
const FACINGS = ['position', 'screen'] as const;

/** What the `type` and `facing` columns hold. */
export const CYLINDRICAL = TYPES.indexOf('cylindrical');
export const FACING_SCREEN = FACINGS.indexOf('screen');

/** A flat image that faces the camera. */
export const Billboard = defineComponent({
  tag: 'Billboard',
  doc: 'A flat image at the entity, which turns to face the camera.',
  viewOnly: true,
  fields: {
    image: optional(file({ doc: 'A PNG, JPEG or WebP file. With none it is a soft glow.' })),
    size: number({
      default: 2,
      above: 0,
      unit: 'm',
      doc: "Its height. The width follows from the image's shape.",
    }),
    type: choice(TYPES, {
      doc: "`spherical` stays upright on the screen as the camera rolls. `cylindrical` turns only about the entity's up axis.",
    }),
    facing: choice(FACINGS, {
      doc: "Whether it faces the camera's position, or lies parallel to the screen.",
    }),
    color: color({ doc: 'Multiplies the image.' }),
    brightness: number({ default: 1, min: 0, doc: 'Multiplies the colour. Above 1.5 it blooms.' }),
    opacity: number({ default: 1, min: 0, max: 1, doc: 'Fades the image.' }),
    additive: flag({
      doc: 'Adds its light to what is behind it, as fire does, and hides nothing.',
    }),
    columns: integer({ default: 1, min: 1, doc: 'Frames across a sprite sheet.' }),
    rows: integer({ default: 1, min: 1, doc: 'Frames down a sprite sheet.' }),
    frameRate: number({
      default: 24,
      min: 0,
      unit: '1/s',
      doc: 'Frames play in reading order, from when the entity appears.',
    }),
    loop: flag({ default: true, doc: 'Whether the frames repeat, or stop at the last.' }),
  },
  state: {
    startTime: number({ default: 0, unit: 's', doc: 'When it showed its first frame.' }),
  },
  onAdd(world, entity): void {
    world.columns(Billboard).startTime[entity] = world.time;
  },
});
