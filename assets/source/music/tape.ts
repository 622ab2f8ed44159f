/** A loop of tape: whatever runs past its end is heard at its start, so it has no seam. */
import { createOggEncoder } from 'wasm-media-encoders';
import { RATE, type Instrument } from './instruments';

/** How a part is played. */
export interface Part {
  readonly instrument: Instrument;
  readonly level: number;
  /** From −1 (left) to 1. */
  readonly pan?: number;
  /** How much of it goes to the echo and the hall. */
  readonly wet?: number;
}

const SEMITONES: Record<string, number> = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };

/** Of a name such as `A4`, `C#5` or `Bb2`. */
function hertzOf(name: string): number {
  const [, letter, sign, octave] = /^([A-G])([#b]?)(\d)$/.exec(name)!;
  const semitones = SEMITONES[letter] + Number(sign === '#') - Number(sign === 'b');
  return 440 * 2 ** (Number(octave) - 4 + semitones / 12);
}

/** The delays of the hall's walls, in samples. None shares a factor with another. */
const WALLS = [
  [1759, 2179, 2657, 3137, 3631],
  [1831, 2267, 2579, 3221, 3541],
];
const HALL_SECONDS = 2.8;

export class Tape {
  private readonly dry: Float32Array[];
  private readonly wet: Float32Array[];
  private readonly samplesPerBeat: number;

  constructor(beatsPerMinute: number, beats: number) {
    this.samplesPerBeat = (60 * RATE) / beatsPerMinute;
    const stereo = (): Float32Array[] =>
      [0, 1].map(() => new Float32Array(Math.round(beats * this.samplesPerBeat)));
    [this.dry, this.wet] = [stereo(), stereo()];
  }

  /** `at` and `beats` count in beats. */
  play(
    { instrument, level, pan = 0, wet = 0 }: Part,
    name: string,
    at: number,
    beats: number,
  ): void {
    const samples = instrument(hertzOf(name), (beats * this.samplesPerBeat) / RATE);
    const start = Math.round(at * this.samplesPerBeat);
    [1 - pan, 1 + pan].forEach((share, side) => {
      const gain = level * Math.sqrt(share / 2);
      samples.forEach((sample, index) => {
        const place = (start + index) % this.dry[side].length;
        this.dry[side][place] += gain * sample;
        this.wet[side][place] += gain * sample * wet;
      });
    });
  }

  /** Notes one after another, as `A4:2 C5:1 -:1`: a name or a rest, and its beats. `|` is for the eye. */
  playLine(part: Part, line: string, from = 0): void {
    let at = from;
    for (const word of line.match(/\S+:\S+/g)!) {
      const [name, beats] = word.split(':');
      if (name !== '-') this.play(part, name, at, Number(beats));
      at += Number(beats);
    }
  }

  /** As Ogg Vorbis, which keeps the exact length. `loudness` is the root mean square. */
  async toOgg(loudness: number): Promise<Uint8Array> {
    const mix = this.dry.map((dry, side) => {
      const echo = comb(this.wet[1 - side], Math.round(0.75 * this.samplesPerBeat), 0.35);
      const walls = WALLS[side].map((delay) =>
        comb(this.wet[side], delay, 0.001 ** (delay / RATE / HALL_SECONDS)),
      );
      return dry.map(
        (sample, at) =>
          sample + 0.5 * echo[at] + 0.16 * walls.reduce((sum, wall) => sum + wall[at], 0),
      );
    });
    const power = mix.flatMap((side) => side.reduce((sum, x) => sum + x * x, 0) / side.length);
    const gain = loudness / Math.sqrt((power[0] + power[1]) / 2);

    const encoder = await createOggEncoder();
    encoder.configure({ sampleRate: RATE, channels: 2, vbrQuality: 0, oggSerialNo: 1 });
    // What the encoder gives is its own memory, which its next call writes over.
    const body = encoder.encode(mix.map((side) => side.map((sample) => gain * sample))).slice();
    return Buffer.concat([body, encoder.finalize()]);
  }
}

/** The repeats of a sound, each duller than the last. The second lap brings the end round to the start. */
function comb(input: Float32Array, delay: number, feedback: number): Float32Array {
  const { length } = input;
  const output = new Float32Array(length);
  let dulled = 0;
  for (let index = 0; index < 2 * length; index++) {
    const earlier = (index + length - delay) % length;
    dulled += 0.4 * (input[earlier] + feedback * output[earlier] - dulled);
    output[index % length] = dulled;
  }
  return output;
}
