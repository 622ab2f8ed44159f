import { lerp } from '../../math/scalar';
import type { Cue } from './cues';
import { hear } from './hearing';
import type { Hearing, Listener } from './hearing';
import type { Clip } from './sound-bank';

/** The time constant of every change: too quick to lag, too slow to click. */
const GLIDE_SECONDS = 0.04;
/** Far sounds lose their treble, down to this many hertz. */
const DULLEST = 500;
const BRIGHTEST = 18_000;

/** One clip as it plays somewhere in the world. It makes no audio nodes until it is started. */
export class Voice {
  /** From 0 up, as of the last `listen`. */
  gain = 0;
  hasEnded = false;

  private hearing: Hearing = { loudness: 0, pan: 0, doppler: 1 };
  private nodes?: {
    player: AudioBufferSourceNode;
    muffler: BiquadFilterNode;
    fader: GainNode;
    panner: StereoPannerNode;
  };

  constructor(
    private readonly clip: Clip,
    public cue: Cue,
  ) {}

  /** How much it would be missed: a clip matters less the more of it has been heard. */
  importance(time: number): number {
    const played = (time - this.cue.source.time) / this.clip.buffer.duration;
    return this.gain * (1 - Math.min(played, 1)) ** 2;
  }

  listen(listener: Listener): void {
    const { clip, cue, nodes } = this;
    this.hearing = hear(listener, cue.source, clip.range * cue.size);
    this.gain = clip.volume * cue.strength * this.hearing.loudness;
    if (!nodes) return;

    this.glide(nodes.player.playbackRate, this.rate);
    this.glide(nodes.muffler.frequency, this.cutoff);
    this.glide(nodes.fader.gain, this.gain);
    this.glide(nodes.panner.pan, this.hearing.pan);
  }

  /** A loop fades in; anything else begins at full strength. */
  start(output: AudioNode, loop: boolean): void {
    const { context } = output;
    const { buffer } = this.clip;
    const player = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: this.rate });
    const muffler = new BiquadFilterNode(context, { frequency: this.cutoff });
    const fader = new GainNode(context, { gain: loop ? 0 : this.gain });
    const panner = new StereoPannerNode(context, { pan: this.hearing.pan });
    player.connect(muffler).connect(fader).connect(panner).connect(output);
    player.addEventListener('ended', () => {
      this.hasEnded = true;
      panner.disconnect();
    });
    player.start();
    this.nodes = { player, muffler, fader, panner };
    this.glide(fader.gain, this.gain);
  }

  stop(): void {
    if (!this.nodes) return;
    const { player, fader } = this.nodes;
    this.glide(fader.gain, 0);
    player.stop(player.context.currentTime + 5 * GLIDE_SECONDS);
  }

  private get rate(): number {
    const { clip, cue } = this;
    // A chime that slid out of tune would sound broken, so only engines bend as they pass.
    const doppler = cue.kind === 'engine' ? this.hearing.doppler : 1;
    return (clip.pitch * cue.pitch * doppler) / cue.size ** 0.25;
  }

  private get cutoff(): number {
    const brightness = this.hearing.loudness * this.cue.strength;
    return lerp(DULLEST, BRIGHTEST, brightness ** 1.5);
  }

  private glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.nodes!.player.context.currentTime, GLIDE_SECONDS);
  }
}
