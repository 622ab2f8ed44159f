import { nearestOf } from '../../components/nearest';
import type { Entity, World } from '../../ecs';
import type { GameEvent } from '../../ecs/events';
import { cuesFor, engineCues, type Cue } from './cues';
import type { SoundBank } from './sound-bank';
import { Voice, type Listener } from './voice';

/** More at once is only mud, and work for the audio thread. */
const MAX_VOICES = 24;
/** So that the guns of a battle leave room for its hits and explosions. */
const MAX_OF_A_KIND = 8;
const MAX_LOOPS = 6;
/** The loudest engines are looked for among so many of the nearest ships. */
const NEAR_SHIPS = 32;
/** −50 dB: a voice quieter than this is not worth starting. */
const AUDIBLE = 0.003;
/** Seconds. What happened longer ago, as when a replay skips ahead, is not played late. */
const FRESH = 0.25;

/** Everything that can be heard in one world. */
export class Soundscape {
  private waiting: Cue[] = [];
  private voices: Voice[] = [];
  private loops = new Map<string, Voice>();

  constructor(
    private readonly output: AudioNode,
    private readonly world: World,
    private readonly bank: SoundBank,
  ) {}

  /** `subject` is the ship that the camera follows. */
  afterTick(events: readonly GameEvent[], subject?: Entity): void {
    const fresh = this.waiting.filter(({ source }) => this.world.time - source.time < FRESH);
    this.waiting = fresh.concat(cuesFor(this.world, events, subject));
  }

  /** Once a frame: starts what is new, and moves what is playing round the listener. */
  update(listener: Listener, subject?: Entity): void {
    this.updateVoices(listener);
    this.updateLoops(listener, subject);
  }

  dispose(): void {
    for (const voice of [...this.voices, ...this.loops.values()]) voice.stop();
  }

  private updateVoices(listener: Listener): void {
    const playing = this.voices.filter((voice) => !voice.hasEnded);
    const wanted = [...playing, ...this.waiting.splice(0).map((cue) => this.voiceFor(cue))];
    this.voices = this.keepLoudest(wanted, MAX_VOICES, listener);
    this.change(playing, this.voices, false);
  }

  private updateLoops(listener: Listener, subject?: Entity): void {
    const { world } = this;
    const ships = nearestOf(world, world.controllers.entities, listener.position, NEAR_SHIPS);
    const wanted = new Map<string, Voice>();
    for (const [key, cue] of engineCues(world, ships, subject)) {
      const voice = this.loops.get(key) ?? this.voiceFor(cue);
      voice.cue = cue;
      wanted.set(key, voice);
    }
    const kept = this.keepLoudest([...wanted.values()], MAX_LOOPS, listener);
    this.change([...this.loops.values()], kept, true);
    this.loops = new Map([...wanted].filter(([, voice]) => kept.includes(voice)));
  }

  private keepLoudest(voices: Voice[], count: number, listener: Listener): Voice[] {
    for (const voice of voices) voice.listen(listener);
    const { time } = this.world;
    const counts = new Map<Cue['kind'], number>();
    const hasRoom = ({ cue: { kind } }: Voice): boolean => {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return kind === 'named' || counts.get(kind)! <= MAX_OF_A_KIND;
    };
    return voices
      .filter((voice) => voice.gain > AUDIBLE)
      .sort((a, b) => b.priority(time) - a.priority(time))
      .filter(hasRoom)
      .slice(0, count);
  }

  private change(before: Voice[], after: Voice[], loop: boolean): void {
    for (const voice of before) if (!after.includes(voice)) voice.stop();
    for (const voice of after) if (!before.includes(voice)) voice.start(this.output, loop);
  }

  private voiceFor(cue: Cue): Voice {
    if (cue.kind === 'named') return new Voice(this.bank.named.get(cue.name!)!, cue);
    const clips = this.bank.kinds[cue.kind];
    return new Voice(clips[Math.floor(Math.random() * clips.length)], cue);
  }
}
