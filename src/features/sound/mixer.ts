/** The way from the voices to the speakers: a touch of reverberation, a limiter and the volume. */
import { noise, SAMPLE_RATE, toBuffer } from './synthesizer';

const REVERB_SECONDS = 1.5;
const REVERB_LEVEL = 0.3;
/** Peaks up to this many times full scale are rounded off, and not cut. */
const HEADROOM = 4;

export class Mixer {
  readonly input: GainNode;
  /** For speech and music, which have no echo and do not give way to a battle. */
  readonly dry: GainNode;
  private readonly master: GainNode;

  /** The context must run at `SAMPLE_RATE`. */
  constructor(context: BaseAudioContext, volume: number) {
    this.input = new GainNode(context);
    this.dry = new GainNode(context);
    this.master = new GainNode(context, { gain: gainFor(volume) });

    // The compressor makes room for a battle; the soft clip catches what is too sudden for it.
    const compressor = new DynamicsCompressorNode(context, { threshold: -10, knee: 10, ratio: 8 });
    this.input.connect(compressor);
    this.input
      .connect(new BiquadFilterNode(context, { type: 'bandpass', frequency: 900, Q: 0.4 }))
      .connect(new ConvolverNode(context, { buffer: toBuffer(echoes(1), echoes(2)) }))
      .connect(new GainNode(context, { gain: REVERB_LEVEL }))
      .connect(compressor);
    compressor
      .connect(this.dry)
      .connect(new GainNode(context, { gain: 1 / HEADROOM }))
      .connect(new WaveShaperNode(context, { curve: softClipCurve() }))
      .connect(this.master)
      .connect(context.destination);
  }

  /** From 0 to 1. */
  setVolume(volume: number): void {
    this.master.gain.setTargetAtTime(gainFor(volume), this.master.context.currentTime, 0.02);
  }
}

/** Squared, so that equal steps of volume sound about equal. */
export function gainFor(volume: number): number {
  return volume * volume;
}

/** What one ear hears after a clap in a large hall: noise that dies away by 60 dB. */
function echoes(seed: number): Float32Array<ArrayBuffer> {
  const length = REVERB_SECONDS * SAMPLE_RATE;
  return noise(REVERB_SECONDS, seed).map((sample, index) => sample * 0.001 ** (index / length));
}

function softClipCurve(): Float32Array<ArrayBuffer> {
  const half = 1024;
  return new Float32Array(2 * half + 1).map((_, index) => Math.tanh(HEADROOM * (index / half - 1)));
}
