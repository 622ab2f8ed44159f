/** Each instrument gives the samples of one note, with its tail. They all begin and end at zero. */
import { Random } from '../../../src/math/random';

/** That of the page's mixer, so that no resampling disturbs the ends of a loop. */
export const RATE = 48_000;

export type Instrument = (hertz: number, seconds: number) => Float32Array;

const TURN = 2 * Math.PI;

function note(
  { attack, held, release }: { attack: number; held: number; release: number },
  wave: (time: number) => number,
): Float32Array {
  const ramp = (share: number): number => Math.sin((Math.PI / 2) * Math.min(share, 1)) ** 2;
  return new Float32Array(Math.ceil((held + release) * RATE)).map((_, index) => {
    const time = index / RATE;
    return wave(time) * ramp(time / attack) * ramp((held + release - time) / release);
  });
}

/** The first harmonics of a sawtooth. The higher ones are weaker by `brightness` each. */
function saw(cycles: number, harmonics: number, brightness: number): number {
  let sum = 0;
  for (let n = 1; n <= harmonics; n++)
    sum += (Math.sin(TURN * n * cycles) * brightness ** (n - 1)) / n;
  return sum;
}

/** Three strings, a little out of tune with each other. */
export const pad: Instrument = (hertz, held) =>
  note({ attack: Math.min(1.2, held / 3), held, release: 1.4 }, (time) =>
    [0.9965, 1, 1.0041].reduce((sum, tune) => sum + saw(tune * hertz * time, 6, 0.7) / 3, 0),
  );

export const pluck: Instrument = (hertz, held) =>
  note(
    { attack: 0.004, held, release: 0.35 },
    (time) => saw(hertz * time, 7, 0.85 * Math.exp(-5 * time)) * Math.exp(-4 * time),
  );

/** Frequency modulation that dies away, as a struck bar's overtones do. */
export const bell: Instrument = (hertz, held) =>
  note({ attack: 0.005, held, release: 1.2 }, (time) => {
    const shimmer = 1.1 * Math.exp(-5 * time) * Math.sin(TURN * 3 * hertz * time);
    return Math.sin(TURN * hertz * time + shimmer) * Math.exp(-1.3 * time);
  });

export const horn: Instrument = (hertz, held) =>
  note({ attack: 0.04, held, release: 0.18 }, (time) => {
    const vibrato = 0.0001 * Math.min(1, 2 * time) * Math.sin(TURN * 5.5 * time);
    return saw(hertz * (time + vibrato), 9, 0.82 - 0.35 * Math.exp(-14 * time));
  });

/** It has overtones, since a phone cannot play its fundamental. */
export const bass: Instrument = (hertz, held) =>
  note({ attack: 0.012, held: 0.85 * held, release: 0.12 }, (time) =>
    saw(hertz * time, 8, 0.55 + 0.35 * Math.exp(-9 * time)),
  );

export const kick: Instrument = () =>
  note({ attack: 0.002, held: 0.2, release: 0.1 }, (time) => {
    const cycles = 48 * time + 3.5 * (1 - Math.exp(-35 * time));
    return Math.sin(TURN * cycles) * Math.exp(-11 * time);
  });

export const snare: Instrument = () => {
  const random = new Random(1);
  let hiss = 0;
  return note({ attack: 0.001, held: 0.14, release: 0.08 }, (time) => {
    hiss += 0.45 * (2 * random.next() - 1 - hiss);
    return (1.4 * hiss + 0.5 * Math.sin(TURN * 185 * time)) * Math.exp(-20 * time);
  });
};
