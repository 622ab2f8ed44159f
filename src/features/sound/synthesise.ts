/** Turns a recipe into samples, so that a built-in sound is played just as a file is. */
import { Random } from '../../math/random';

/** Hertz, steady or sliding from the first value to the second while the layer lasts. */
type Frequency = number | readonly [from: number, to: number];

/** One oscillator or hiss, with its filter and envelope. Times are in seconds. */
export interface Layer {
  readonly wave: 'noise' | 'sine' | 'triangle' | 'square' | 'sawtooth';
  readonly level: number;
  readonly pitch?: Frequency;
  readonly filter?: readonly [type: BiquadFilterType, cutoff: Frequency, resonance?: number];
  readonly delay?: number;
  readonly attack?: number;
  /** How long it takes to die away. Layers without it go on, and make the sound a loop. */
  readonly decay?: number;
}

export interface Recipe {
  readonly layers: readonly Layer[];
  /** Saturates the sum, which glues the layers together; 1 is clean. */
  readonly drive: number;
}

export const SAMPLE_RATE = 48_000;

/** The noise repeats after this long, and so does any pitch that is a multiple of 0.5 Hz. */
const LOOP_SECONDS = 2;
/** Short enough to be heard as a strike, and long enough not to click. */
const STRIKE_SECONDS = 0.003;
/** −60 dB: an exponential fade cannot end at zero. */
const FADED = 0.001;

/** The result peaks at 1. */
export async function synthesise({ layers, drive }: Recipe): Promise<AudioBuffer> {
  const isLoop = layers.every((layer) => layer.decay === undefined);
  const seconds = isLoop ? 2 * LOOP_SECONDS : Math.max(...layers.map(endOf));
  const context = new OfflineAudioContext(1, Math.ceil(seconds * SAMPLE_RATE), SAMPLE_RATE);
  layers.forEach((layer, index) => addLayer(context, layer, index));

  const rendered = (await context.startRendering()).getChannelData(0);
  // In its second round a loop's filters have settled, so the end meets the beginning.
  const samples = isLoop ? rendered.slice(LOOP_SECONDS * SAMPLE_RATE) : rendered;
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return toBuffer(samples.map((sample) => Math.tanh((drive * sample) / peak) / Math.tanh(drive)));
}

export function noise(seconds: number, seed: number): Float32Array<ArrayBuffer> {
  const random = new Random(seed);
  return new Float32Array(seconds * SAMPLE_RATE).map(() => random.between(-1, 1));
}

export function toBuffer(...channels: Float32Array<ArrayBuffer>[]): AudioBuffer {
  const buffer = new AudioBuffer({
    numberOfChannels: channels.length,
    length: channels[0].length,
    sampleRate: SAMPLE_RATE,
  });
  channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
  return buffer;
}

function endOf({ delay = 0, attack = STRIKE_SECONDS, decay = 0 }: Layer): number {
  return delay + attack + decay;
}

function addLayer(context: BaseAudioContext, layer: Layer, seed: number): void {
  const source = createSource(context, layer, seed);
  let output: AudioNode = source;
  if (layer.filter) {
    const [type, cutoff, resonance = 1] = layer.filter;
    const filter = new BiquadFilterNode(context, { type, Q: resonance });
    slide(filter.frequency, cutoff, layer);
    output = source.connect(filter);
  }
  output.connect(createEnvelope(context, layer)).connect(context.destination);
  source.start(layer.delay);
}

function createSource(
  context: BaseAudioContext,
  layer: Layer,
  seed: number,
): AudioScheduledSourceNode {
  if (layer.wave === 'noise') {
    const buffer = toBuffer(noise(LOOP_SECONDS, seed));
    return new AudioBufferSourceNode(context, { buffer, loop: true });
  }
  const oscillator = new OscillatorNode(context, { type: layer.wave });
  if (layer.pitch) slide(oscillator.frequency, layer.pitch, layer);
  return oscillator;
}

function createEnvelope(context: BaseAudioContext, layer: Layer): GainNode {
  const { level, delay = 0, attack = STRIKE_SECONDS, decay } = layer;
  if (decay === undefined) return new GainNode(context, { gain: level });

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, delay)
    .linearRampToValueAtTime(level, delay + attack)
    .exponentialRampToValueAtTime(level * FADED, endOf(layer))
    .setValueAtTime(0, endOf(layer));
  return envelope;
}

function slide(parameter: AudioParam, frequency: Frequency, layer: Layer): void {
  if (typeof frequency === 'number') {
    parameter.value = frequency;
    return;
  }
  // Most of the slide comes early, while the layer is still loud.
  const [from, to] = frequency;
  const start = layer.delay ?? 0;
  parameter.setValueAtTime(from, start).setTargetAtTime(to, start, (endOf(layer) - start) / 6);
}
