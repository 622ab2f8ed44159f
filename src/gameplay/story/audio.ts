/** What a level asks to be heard. The page plays it. */
import { defineResource, file, flag, number, optional, reference, type World } from '../../ecs';
import { defineAction } from '../conditions';
import { fileOfKey, keyOfFile } from '../scripts';
import { emitSound } from '../sounds';

/** The music that a level has asked for. `file` is a key in the level's `files`; with none it is silent. */
export interface MusicView {
  readonly file?: string;
  readonly volume: number;
  readonly loop: boolean;
  /** Seconds from `changedAt` over which it takes over from what played before. */
  readonly fade: number;
  /** When the file began, and when any of this last changed, in seconds of the level. */
  readonly startedAt: number;
  readonly changedAt: number;
}

/** Empty until a script has changed the music. */
const Playing = defineResource<{ music?: MusicView }>({ name: 'Music', create: () => ({}) });

export const Music = defineAction({
  tag: 'Music',
  doc: 'Changes the music. Standing in the level itself, it is what plays from the start.',
  otherFamily: 'level',
  fields: {
    file: optional(file({ doc: 'A sound file. With none, the music fades out.' })),
    volume: number({ default: 1, min: 0, max: 4, doc: 'Multiplies the loudness.' }),
    fade: number({ default: 2, min: 0, unit: 's', doc: 'How long the change takes.' }),
    loop: flag({ default: true, doc: 'It starts again at its end.' }),
  },
  perform(world, values) {
    const before = musicOf(world);
    const goesOn = before?.loop && before.file === values.file;
    world.resource(Playing).music = {
      ...values,
      file: keyOfFile(world, values.file),
      startedAt: goesOn ? before.startedAt : world.time,
      changedAt: world.time,
    };
  },
});

/** What is to be playing now; `undefined` if the level has not said. */
export function musicOf(world: World): MusicView | undefined {
  const { music } = world.resource(Playing);
  if (music) return { ...music, file: fileOfKey(world, music.file) };
  const first = world.elements(Music).at(-1);
  return first && { ...first.values, startedAt: 0, changedAt: 0 };
}

export const Play = defineAction({
  tag: 'Play',
  doc: 'Plays a named `<Sound>` once.',
  fields: {
    sound: reference({ of: 'Sound', doc: 'Its name.' }),
    at: reference({
      of: 'Entity',
      default: '',
      orEvent: true,
      doc: 'Where it comes from, if from anywhere.',
    }),
  },
  perform(world, { sound, at }, _self, step) {
    const source = step.sight(at);
    if (source || !at) emitSound(world, sound, source);
  },
});
