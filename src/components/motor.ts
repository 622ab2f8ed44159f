import { choice, defineList, keys, optional, text, vector } from '../ecs';

/** The motors of an entity's `MotorController`s. */
export const Motor = defineList({
  tag: 'Motor',
  doc: "Pushes or turns the body, in the body's axes, while any of its keys is held.",
  fields: {
    key: keys({ doc: 'Keys, buttons or stick directions, separated by spaces.' }),
    codeType: choice(['key', 'numpad', 'function'], {
      viewOnly: true,
      doc: 'How `key` reads a number: with `numpad` 5 is Numpad5, and with `function` 0 is F1.',
    }),
    label: text({ default: '', viewOnly: true, doc: 'What the help card calls it.' }),
    force: vector({ unit: 'N', doc: 'Push. The nose is +X, up is +Y and right is +Z.' }),
    torque: vector({
      unit: 'N·m',
      mirror: 'axial',
      doc: '+X rolls right, +Y yaws left, +Z pitches up.',
    }),
    position: optional(
      vector({
        unit: 'm',
        handle: false,
        doc: 'Where `force` acts, if not at the centre of mass.',
      }),
    ),
    velocity: vector({ unit: 'm/s', doc: 'Moves the body at this rate at once, until release.' }),
    angularVelocity: vector({
      unit: 'deg/s',
      mirror: 'axial',
      doc: 'Turns the body at this rate at once, until release.',
    }),
  },
});
