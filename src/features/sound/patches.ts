/** The built-in sounds: what each is made of, and where it stands in the mix. */
import type { SoundKind } from '../../elements/sound';
import type { Oscillator, Patch } from './synthesizer';

interface BuiltInSound extends Patch {
  readonly volume: number;
  /** In metres, for something the size of a fighter. */
  readonly range: number;
}

/** A struck bell: a note, a copy a little sharp that makes it shimmer, and a brief overtone. */
function bell(pitch: number, delay: number): Oscillator[] {
  return [
    { wave: 'sine', pitch, level: 0.5, delay, decay: 1.3 },
    { wave: 'triangle', pitch: pitch * 1.005, level: 0.2, delay, decay: 0.9 },
    { wave: 'sine', pitch: pitch * 2.76, level: 0.15, delay, decay: 0.35 },
  ];
}

/** A ringing plate, whose overtones are no multiples of its note and die sooner the higher they are. */
function plate(pitch: number, level: number, decay: number): Oscillator[] {
  return [1, 1.59, 2.14, 2.65, 3.6, 5.4].map((ratio) => ({
    wave: 'sine',
    pitch: pitch * ratio,
    level: level / Math.sqrt(ratio),
    decay: decay / Math.sqrt(ratio),
  }));
}

/** Wreckage cracking apart, at uneven times. */
function crackle(delays: readonly number[]): Oscillator[] {
  return delays.map((delay) => ({
    wave: 'noise',
    filter: ['bandpass', 2600 / (1 + 2 * delay), 2],
    level: 0.9 / (1 + 4 * delay),
    delay,
    decay: 0.14,
  }));
}

export const BUILT_IN_SOUNDS: Record<SoundKind, BuiltInSound> = {
  engine: {
    volume: 0.4,
    range: 35,
    drive: 1.5,
    oscillators: [
      // A rumble, the roar of the exhaust, two drones that throb against each other, and a turbine.
      { wave: 'noise', filter: ['lowpass', 130, 4], level: 3 },
      { wave: 'noise', filter: ['bandpass', 520, 0.9], level: 0.9 },
      { wave: 'sawtooth', pitch: 55, filter: ['lowpass', 420], level: 0.16 },
      { wave: 'sawtooth', pitch: 56.5, filter: ['lowpass', 300], level: 0.1 },
      { wave: 'noise', filter: ['bandpass', 1650, 40], level: 0.9 },
    ],
  },
  thrusters: {
    volume: 0.12,
    range: 35,
    drive: 1,
    oscillators: [
      { wave: 'noise', filter: ['bandpass', 2400, 1.2], level: 0.6 },
      { wave: 'noise', filter: ['bandpass', 600, 1.5], level: 1 },
    ],
  },
  gun: {
    volume: 0.3,
    range: 50,
    drive: 2,
    oscillators: [
      // The snap of the discharge, a falling zap, and a kick of recoil.
      { wave: 'noise', filter: ['highpass', 3000], level: 0.35, decay: 0.05 },
      {
        wave: 'sawtooth',
        pitch: [1900, 210],
        filter: ['lowpass', [6000, 700], 6],
        level: 0.45,
        decay: 0.45,
      },
      {
        wave: 'square',
        pitch: [1270, 150],
        filter: ['lowpass', [3500, 400]],
        level: 0.25,
        decay: 0.28,
      },
      { wave: 'sine', pitch: [220, 55], level: 0.45, decay: 0.2 },
    ],
  },
  laser: {
    volume: 0.25,
    range: 70,
    drive: 2,
    oscillators: [
      // Two buzzing notes that beat, and a sizzle. It lasts until a beam sends its next event.
      {
        wave: 'sawtooth',
        pitch: [196, 185],
        filter: ['lowpass', 1500, 5],
        level: 0.4,
        attack: 0.04,
        decay: 1.4,
      },
      {
        wave: 'square',
        pitch: [398, 376],
        filter: ['lowpass', 2200],
        level: 0.15,
        attack: 0.04,
        decay: 1.2,
      },
      { wave: 'noise', filter: ['bandpass', 4200, 3], level: 0.5, attack: 0.02, decay: 1 },
    ],
  },
  missile: {
    volume: 0.45,
    range: 60,
    drive: 2,
    oscillators: [
      // The clunk of the latch, then the motor lights and tears away.
      { wave: 'sine', pitch: [170, 45], level: 0.7, decay: 0.3 },
      { wave: 'noise', filter: ['bandpass', 1100, 3], level: 1, decay: 0.07 },
      {
        wave: 'noise',
        filter: ['bandpass', [3400, 600], 1.4],
        level: 1.2,
        delay: 0.04,
        attack: 0.14,
        decay: 1.9,
      },
      {
        wave: 'noise',
        filter: ['lowpass', [500, 160], 3],
        level: 2,
        delay: 0.04,
        attack: 0.08,
        decay: 1.6,
      },
    ],
  },
  hit: {
    volume: 0.4,
    range: 90,
    drive: 2.5,
    oscillators: [
      { wave: 'noise', filter: ['bandpass', [5200, 1400]], level: 1.2, decay: 0.18 },
      { wave: 'sine', pitch: [320, 90], level: 0.6, decay: 0.14 },
      ...plate(640, 0.14, 0.35),
    ],
  },
  impact: {
    volume: 0.9,
    range: 35,
    drive: 2.5,
    oscillators: [
      { wave: 'sine', pitch: [130, 42], level: 0.9, decay: 0.55 },
      { wave: 'noise', filter: ['lowpass', [3200, 250]], level: 1.3, decay: 0.45 },
      ...plate(208, 0.24, 1.4),
      ...crackle([0.07, 0.16]),
    ],
  },
  explosion: {
    volume: 0.9,
    range: 160,
    drive: 3,
    oscillators: [
      // The crack, the blow to the chest, the fireball, and thunder rolling after it.
      { wave: 'noise', filter: ['highpass', 1200], level: 0.5, decay: 0.12 },
      { wave: 'sine', pitch: [110, 30], level: 0.9, decay: 1.3 },
      { wave: 'noise', filter: ['lowpass', [2600, 180]], level: 1.5, attack: 0.012, decay: 2.2 },
      { wave: 'noise', filter: ['lowpass', [220, 60], 5], level: 3.2, attack: 0.18, decay: 3.2 },
      ...crackle([0.11, 0.19, 0.34, 0.43, 0.66, 0.91]),
    ],
  },
  gate: {
    volume: 0.4,
    range: 200,
    drive: 1,
    oscillators: [
      // The rush of the ring going by, under a rising E, B, E.
      { wave: 'noise', filter: ['bandpass', [500, 3200], 2], level: 0.7, attack: 0.05, decay: 0.6 },
      ...bell(659.3, 0),
      ...bell(987.8, 0.07),
      ...bell(1318.5, 0.14),
    ],
  },
};
