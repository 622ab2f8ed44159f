/** Turns a patch into samples, so that a built-in sound is played just as a file is. */
import { Random } from '../../math/random';

/** Hertz, steady or sliding from the first value to the second while the oscillator lasts. */
type Frequency = number | readonly [from: number, to: number];

/** A source of a tone or of noise, with its filter and envelope. Times are in seconds. */
export interface Oscillator {
  readonly wave: 'noise' | 'sine' | 'triangle' | 'square' | 'sawtooth';
  /** Its gain, against the patch's other oscillators. */
  readonly level: number;
  /** In hertz: steady, or sliding from the first value to the second. */
  readonly pitch?: Frequency;
  readonly filter?: readonly [type: BiquadFilterType, cutoff: Frequency, resonance?: number];
  readonly delay?: number;
  readonly attack?: number;
  /** How long it takes to die away. Oscillators without it go on, and make the sound a loop. */
  readonly decay?: number;
}

/** A sound, as oscillators to be added together. */
export interface Patch {
  readonly oscillators: readonly Oscillator[];
  /** Saturates the sum, which glues the oscillators together; 1 is clean. */
  readonly drive: number;
}

export const SAMPLE_RATE = 48_000;

/** The noise repeats after this long, and so does any pitch that is a multiple of 0.5 Hz. */
const LOOP_SECONDS = 2;
/** Short enough to be heard as a strike, and long enough not to click. */
const STRIKE_SECONDS = 0.003;
/** −60 dB: an exponential fade cannot end at zero. */
const FADED = 0.001;

/** Renders a patch to a clip that peaks at 1. */
export async function synthesize({ oscillators, drive }: Patch): Promise<AudioBuffer> {
  const isLoop = oscillators.every((oscillator) => oscillator.decay === undefined);
  const seconds = isLoop ? 2 * LOOP_SECONDS : Math.max(...oscillators.map(endOf));
  const context = new OfflineAudioContext(1, Math.ceil(seconds * SAMPLE_RATE), SAMPLE_RATE);
  oscillators.forEach((oscillator, index) => addOscillator(context, oscillator, index));

  const rendered = (await context.startRendering()).getChannelData(0);
  // In its second round a loop's filters have settled, so the end meets the beginning.
  const samples = isLoop ? rendered.slice(LOOP_SECONDS * SAMPLE_RATE) : rendered;
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return toBuffer(samples.map((sample) => Math.tanh((drive * sample) / peak) / Math.tanh(drive)));
}

/** Decodes a sound file in any format that the browser knows, and rejects any other. */
export function decodeSound(bytes: Uint8Array): Promise<AudioBuffer> {
  // Decoding takes the bytes away, so it gets a copy.
  return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(new Uint8Array(bytes).buffer);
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

function endOf({ delay = 0, attack = STRIKE_SECONDS, decay = 0 }: Oscillator): number {
  return delay + attack + decay;
}

function addOscillator(context: BaseAudioContext, oscillator: Oscillator, seed: number): void {
  const source = createSource(context, oscillator, seed);
  let output: AudioNode = source;
  if (oscillator.filter) {
    const [type, cutoff, resonance = 1] = oscillator.filter;
    const filter = new BiquadFilterNode(context, { type, Q: resonance });
    slide(filter.frequency, cutoff, oscillator);
    output = source.connect(filter);
  }
  output.connect(createEnvelope(context, oscillator)).connect(context.destination);
  source.start(oscillator.delay);
}

function createSource(
  context: BaseAudioContext,
  oscillator: Oscillator,
  seed: number,
): AudioScheduledSourceNode {
  if (oscillator.wave === 'noise') {
    const buffer = toBuffer(noise(LOOP_SECONDS, seed));
    return new AudioBufferSourceNode(context, { buffer, loop: true });
  }
  const node = new OscillatorNode(context, { type: oscillator.wave });
  if (oscillator.pitch) slide(node.frequency, oscillator.pitch, oscillator);
  return node;
}

function createEnvelope(context: BaseAudioContext, oscillator: Oscillator): GainNode {
  const { level, delay = 0, attack = STRIKE_SECONDS, decay } = oscillator;
  if (decay === undefined) return new GainNode(context, { gain: level });

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, delay)
    .linearRampToValueAtTime(level, delay + attack)
    .exponentialRampToValueAtTime(level * FADED, endOf(oscillator))
    .setValueAtTime(0, endOf(oscillator));
  return envelope;
}

function slide(parameter: AudioParam, frequency: Frequency, oscillator: Oscillator): void {
  if (typeof frequency === 'number') {
    parameter.value = frequency;
    return;
  }
  // Most of the slide comes early, while the oscillator is still loud.
  const [from, to] = frequency;
  const start = oscillator.delay ?? 0;
  parameter.setValueAtTime(from, start).setTargetAtTime(to, start, (endOf(oscillator) - start) / 6);
}
