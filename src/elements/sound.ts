import { choice, defineElement, file, name, number, optional } from '../ecs';

export const SOUND_KINDS = [
  'engine',
  'thrusters',
  'gun',
  'laser',
  'missile',
  'hit',
  'impact',
  'explosion',
  'gate',
] as const;

export type SoundKind = (typeof SOUND_KINDS)[number];

/** The element `<Sound>`. */
export const Sound = defineElement({
  tag: 'Sound',
  doc: 'Changes one of the sounds of the game, or with `name` adds one. Each is synthesised unless it is given a file.',
  fields: {
    for: {
      ...choice(SOUND_KINDS, {
        doc:
          '`engine` follows thrust and `thrusters` torque; both loop. `hit` is a shot landing, ' +
          'and `impact` a collision.',
      }),
      optional: true,
    },
    name: optional(name({ of: 'Sound', doc: 'For a new sound: what `<Play>` and code call it.' })),
    like: {
      ...choice(SOUND_KINDS, { doc: 'The built-in sound that a new one is, in place of a file.' }),
      optional: true,
    },
    file: optional(file({ doc: 'A WAV, MP3, Ogg or other file that browsers can play.' })),
    volume: number({ default: 1, min: 0, max: 4, doc: 'Multiplies the loudness; 0 is silent.' }),
    pitch: number({ default: 1, min: 0.25, max: 4, doc: 'Multiplies the speed of playback.' }),
    range: optional(
      number({ above: 0, unit: 'm', doc: 'Within this distance it is at full loudness.' }),
    ),
  },
  check({ given }, complain) {
    if (given.has('for') === given.has('name')) {
      complain('<Sound> needs the attribute for, or else a name', 'name');
    } else if (given.has('for') && given.has('like')) {
      complain('like is only for a sound with a name', 'like');
    } else if (given.has('name') && given.has('file') === given.has('like')) {
      complain('a <Sound> with a name needs either file or like', 'like');
    }
  },
});
