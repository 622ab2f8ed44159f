import { choice, defineElement, file, number, optional } from '../ecs';

export const SOUND_KINDS = [
  'engine',
  'thrusters',
  'gun',
  'missile',
  'hit',
  'impact',
  'explosion',
  'gate',
] as const;

export type SoundKind = (typeof SOUND_KINDS)[number];

export const Sound = defineElement({
  tag: 'Sound',
  doc: 'Changes one of the sounds of the game. Each is synthesised unless it is given a file.',
  fields: {
    for: {
      ...choice(SOUND_KINDS, {
        doc:
          '`engine` follows thrust and `thrusters` torque; both loop. `hit` is a shot landing, ' +
          'and `impact` a collision.',
      }),
      default: undefined,
    },
    file: optional(file({ doc: 'A WAV, MP3, Ogg or other file that browsers can play.' })),
    volume: number({ default: 1, min: 0, max: 4, doc: 'Multiplies the loudness; 0 is silent.' }),
    pitch: number({ default: 1, min: 0.25, max: 4, doc: 'Multiplies the speed of playback.' }),
    range: optional(
      number({ above: 0, unit: 'm', doc: 'Within this distance it is at full loudness.' }),
    ),
  },
});
