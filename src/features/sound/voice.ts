/** Playing a clip at a place in the world. Spatialization is worked out in 64 bits. */
import { clamp, lerp } from '../../math/scalar';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Cue, Emitter } from './cues';
import type { Clip } from './sound-bank';

export interface Listener extends Emitter {
  /** A unit vector towards the right ear. */
  readonly right: ReadonlyVec3;
}

interface Spatialization {
  /** 1 within range, and halved by each doubling of the distance beyond it. */
  readonly attenuation: number;
  /** From −1 (left) to 1. */
  readonly pan: number;
  /** Multiplies the pitch: above 1 while the source comes nearer. */
  readonly doppler: number;
}

/** Far faster than in air, so that a fly-by bends a sound by a few notes and no more. */
const SPEED_OF_SOUND = 1200;
/** Even a sound from dead abeam reaches the other ear. */
const WIDEST_PAN = 0.85;
/** Nearer than this many metres a sound surrounds the listener, and moves to the middle. */
const HEAD_ROOM = 3;

const offset = vec3.create();
const relativeVelocity = vec3.create();

function spatialize(listener: Listener, source: Emitter, range: number): Spatialization {
  vec3.subtract(offset, source.position, listener.position);
  vec3.scaleAndAdd(offset, offset, source.velocity, listener.time - source.time);
  const distance = vec3.length(offset);
  const direction = vec3.scale(offset, offset, 1 / Math.max(distance, HEAD_ROOM));

  vec3.subtract(relativeVelocity, source.velocity, listener.velocity);
  const partingSpeed = vec3.dot(relativeVelocity, direction);
  return {
    attenuation: range / Math.max(distance, range),
    pan: WIDEST_PAN * vec3.dot(direction, listener.right),
    doppler: 1 / (1 + clamp(partingSpeed / SPEED_OF_SOUND, -0.3, 0.3)),
  };
}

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

  private spatial: Spatialization = { attenuation: 0, pan: 0, doppler: 1 };
  private nodes?: {
    player: AudioBufferSourceNode;
    lowpass: BiquadFilterNode;
    fader: GainNode;
    panner: StereoPannerNode;
  };

  constructor(
    private readonly clip: Clip,
    public cue: Cue,
  ) {}

  /** How much it would be missed: a clip matters less the more of it has been heard. */
  priority(time: number): number {
    const played = (time - this.cue.source.time) / this.clip.buffer.duration;
    return this.gain * (1 - Math.min(played, 1)) ** 2;
  }

  listen(listener: Listener): void {
    const { clip, cue, nodes } = this;
    this.spatial = spatialize(listener, cue.source, clip.range * cue.size);
    this.gain = clip.volume * cue.strength * this.spatial.attenuation;
    if (!nodes) return;

    this.glide(nodes.player.playbackRate, this.rate);
    this.glide(nodes.lowpass.frequency, this.cutoff);
    this.glide(nodes.fader.gain, this.gain);
    this.glide(nodes.panner.pan, this.spatial.pan);
  }

  /** A loop fades in; anything else begins at full strength. */
  start(output: AudioNode, loop: boolean): void {
    const { context } = output;
    const { buffer } = this.clip;
    const player = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: this.rate });
    const lowpass = new BiquadFilterNode(context, { frequency: this.cutoff });
    const fader = new GainNode(context, { gain: loop ? 0 : this.gain });
    const panner = new StereoPannerNode(context, { pan: this.spatial.pan });
    player.connect(lowpass).connect(fader).connect(panner).connect(output);
    player.addEventListener('ended', () => {
      this.hasEnded = true;
      panner.disconnect();
    });
    player.start();
    this.nodes = { player, lowpass, fader, panner };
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
    const doppler = cue.kind === 'engine' ? this.spatial.doppler : 1;
    return (clip.pitch * cue.pitch * doppler) / cue.size ** 0.25;
  }

  private get cutoff(): number {
    const brightness = this.spatial.attenuation * this.cue.strength;
    return lerp(DULLEST, BRIGHTEST, brightness ** 1.5);
  }

  private glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(value, this.nodes!.player.context.currentTime, GLIDE_SECONDS);
  }
}
