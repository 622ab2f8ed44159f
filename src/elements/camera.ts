import { choice, defineElement, entity, number, optional, vector } from '../ecs';

export const CAMERA_MODES = ['chase', 'cockpit', 'orbit'] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

export const CameraSettings = defineElement({
  tag: 'Camera',
  doc: 'Where the view starts. What is left out is fitted to the owner, or to the whole level.',
  once: true,
  fields: {
    owner: entity({ doc: 'The entity to follow, if not the player.' }),
    mode: choice(['auto', ...CAMERA_MODES], {
      doc: '`auto` is `chase`, but `orbit` with nobody to follow or with gravity and a plane.',
    }),
    distance: optional(
      number({ above: 0, unit: 'm', doc: 'How far behind its subject it stands.' }),
    ),
    height: optional(number({ unit: 'm', doc: 'How far above its subject it stands.' })),
    fov: number({
      default: 60,
      min: 1,
      max: 150,
      unit: 'deg',
      doc: "The field of view, across the screen's shorter side.",
    }),
    up: choice(['auto', 'gravity', 'ship'], {
      doc: 'Whether the chase view keeps the horizon level or turns with the ship. `auto` levels it while the ship is low and slow.',
    }),
    bearing: optional(
      number({ unit: 'deg', doc: 'Which way the orbit view looks: 0 is +X, and 90 is −Z.' }),
    ),
    focus: optional(
      vector({ unit: 'm', handle: true, doc: 'A point to orbit, in place of the player.' }),
    ),
  },
});
