import type { World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import { Sound } from '../../elements/sound';
import { scriptNodes } from '../../gameplay/scripts';
import { SoundPlayed } from '../../gameplay/sounds';
import { Music } from '../../gameplay/story/audio';
import { MusicPlayer } from './music';
import { Output } from './output';
import { playClip } from './play-sound';
import type { SoundBank } from './sound-bank';

/** A rule can ask for one sound in every tick. More of it at once than this is only louder. */
const MAX_OF_ONE_SOUND = 4;

/** Music, and named sounds from no place. They go on in a shop, where the world's sounds freeze. */
export class Soundtrack extends Output {
  readonly music = new MusicPlayer(this.mixer.dry);
  private readonly playing = new Map<string, number>();

  static isNeededBy(world: World): boolean {
    return (
      world.elements(Sound).some(({ values }) => values.name) ||
      world.elements(Music).length > 0 ||
      scriptNodes(world).some(({ declaration }) => declaration === Music)
    );
  }

  afterTick(events: readonly GameEvent[], bank: SoundBank): void {
    const count = (sound: string, change: number): unknown =>
      this.playing.set(sound, (this.playing.get(sound) ?? 0) + change);

    for (const { sound, position } of eventsOfType(events, SoundPlayed)) {
      if (position || this.playing.get(sound) === MAX_OF_ONE_SOUND) continue;
      const clip = bank.named.get(sound)!;
      count(sound, 1);
      playClip(this.mixer.input, clip.buffer, clip).addEventListener('ended', () =>
        count(sound, -1),
      );
    }
  }
}
