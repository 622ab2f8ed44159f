/** Plays what the level's `<Music>` asks for. It follows the state, so loads and rewinds need no events. */
import type { World } from '../../ecs';
import { musicOf, type MusicView } from '../../gameplay/story/audio';
import { gainFor } from './mixer';
import type { Recordings } from './recordings';

/** No change is quicker than this, or it would click. */
const LEAST_FADE_SECONDS = 0.05;
/** When the flight is replaced or jumps in time. */
const CUT_SECONDS = 0.5;
/** The music steps back this far while somebody speaks. */
const DUCKED = 0.4;
const SEAM_SAMPLES = 256;

/** One playing of one file. */
class Track {
  private readonly fader: GainNode;
  private source?: AudioBufferSourceNode;
  private isStopped = false;

  constructor(
    output: AudioNode,
    public music: MusicView,
    loading: Promise<AudioBuffer | undefined>,
    /** Seconds into the music, as of now. */
    offset: number,
  ) {
    const { context } = output;
    const zero = context.currentTime - offset;
    this.fader = new GainNode(context, { gain: 0 });
    this.fader.connect(output);
    void loading.then((buffer) => {
      if (!buffer || this.isStopped) return;
      const { loop } = this.music;
      const position = context.currentTime - zero;
      if (!loop && position >= buffer.duration) return;
      if (loop) closeLoop(buffer);
      this.source = new AudioBufferSourceNode(context, { buffer, loop });
      this.source.connect(this.fader);
      this.source.addEventListener('ended', () => this.fader.disconnect());
      this.source.start(0, position % buffer.duration);
    });
  }

  change(music: MusicView, seconds: number): void {
    this.music = music;
    if (this.source) this.source.loop = music.loop;
    this.fadeTo(music.volume, seconds);
  }

  stop(seconds: number): void {
    this.isStopped = true;
    if (this.source) this.source.stop(this.fadeTo(0, seconds));
    else this.fader.disconnect();
  }

  /** Gives the time at which it gets there. */
  private fadeTo(volume: number, seconds: number): number {
    const { gain, context } = this.fader;
    const { value } = gain;
    const end = context.currentTime + Math.max(seconds, LEAST_FADE_SECONDS);
    gain.cancelScheduledValues(0);
    gain.setValueAtTime(value, context.currentTime);
    gain.linearRampToValueAtTime(volume, end);
    return end;
  }
}

/** Compression leaves a small step between a file's end and its start. This spreads it over the end. */
function closeLoop(buffer: AudioBuffer): void {
  if (buffer.length < SEAM_SAMPLES) return;
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    const tail = samples.subarray(-SEAM_SAMPLES);
    const step = 2 * samples[0] - samples[1] - tail.at(-1)!;
    for (let index = 0; index < SEAM_SAMPLES; index++)
      tail[index] += (step * (index + 1)) / SEAM_SAMPLES;
  }
}

export class MusicPlayer {
  private readonly bus: GainNode;
  private gain = 0;
  private track?: Track;

  constructor(output: AudioNode) {
    this.bus = new GainNode(output.context, { gain: 0 });
    this.bus.connect(output);
  }

  /** `volume` is the player's own, from 0 to 1. */
  setVolume(volume: number, isDucked: boolean): void {
    const gain = gainFor(volume) * (isDucked ? DUCKED : 1);
    if (gain !== this.gain) this.bus.gain.setTargetAtTime(gain, this.bus.context.currentTime, 0.1);
    this.gain = gain;
  }

  /** The next `update` starts afresh, at the place that the world's time gives. */
  cut(): void {
    this.track?.stop(CUT_SECONDS);
    this.track = undefined;
  }

  /** Once a frame. */
  update(world: World, recordings: Recordings): void {
    const music = musicOf(world);
    const before = this.track?.music;
    if (!music || (before && isSame(music, before))) return;

    const age = world.time - music.changedAt;
    const fade = Math.max(music.fade - age, Math.min(age, CUT_SECONDS));
    if (music.file !== before?.file || music.startedAt !== before?.startedAt) {
      this.track?.stop(fade);
      const offset = world.time - music.startedAt;
      this.track = music.file
        ? new Track(this.bus, music, recordings.get(music.file), offset)
        : undefined;
    }
    this.track?.change(music, fade);
  }
}

function isSame(a: MusicView, b: MusicView): boolean {
  const keys = ['file', 'startedAt', 'volume', 'loop'] as const;
  return keys.every((key) => a[key] === b[key]);
}
