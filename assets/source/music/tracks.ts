/** The campaign's three pieces. A chord is written as its bass note, and then its voices upwards. */
import { bass, bell, horn, kick, pad, pluck, snare } from './instruments';
import { Tape } from './tape';

/** What builds each sound file in `assets/`. */
export const TRACKS: Record<string, () => Promise<Uint8Array>> = {
  'campaign/drift.ogg': () => drift().toOgg(0.1),
  'campaign/waltz.ogg': () => waltz().toOgg(0.1),
  'campaign/battle.ogg': () => battle().toOgg(0.13),
};

function chordsOf(text: string): string[][] {
  return text.split('|').map((chord) => chord.trim().split(/\s+/));
}

function sustain(tape: Tape, voices: string[], level: number, at: number, beats: number): void {
  voices.forEach((voice, index) => {
    tape.play({ instrument: pad, level, pan: index % 2 ? 0.5 : -0.5, wet: 0.5 }, voice, at, beats);
  });
}

/** Slow, in A minor: Am, F, C, G, Am, F, Dm, Em, two bars each. */
function drift(): Tape {
  const tape = new Tape(80, 64);
  const chords = chordsOf(`
    A2 A3 C4 E4 G4 | F2 A3 C4 E4 A4 | C3 G3 C4 E4 G4 | G2 G3 B3 D4 G4 |
    A2 A3 C4 E4 A4 | F2 A3 C4 F4 A4 | D2 A3 D4 F4 A4 | E2 G3 B3 E4 G4`);
  chords.forEach(([root, ...voices], index) => {
    const at = 8 * index;
    sustain(tape, voices, 0.16, at, 8);
    tape.playLine({ instrument: bass, level: 0.2 }, `${root}:5.5 ${root}:2.5`, at);
    for (let step = 0; step < 16; step++) {
      const part = {
        instrument: pluck,
        level: step % 4 ? 0.13 : 0.2,
        pan: step % 2 ? 0.4 : -0.4,
        wet: 0.6,
      };
      tape.play(part, voices[[0, 2, 3, 1, 2, 3, 2, 1][step % 8]], at + step / 2, 0.5);
    }
  });
  tape.playLine(
    { instrument: bell, level: 0.3, wet: 0.8 },
    `-:2 E5:2 A5:3 G5:1 | E5:6 C5:2 | -:2 E5:1 D5:1 E5:2 G5:2 | D5:6 -:2 |
     -:2 E5:2 A5:3 B5:1 | C6:4 A5:4 | -:1 A5:1 G5:1 F5:1 D5:3 F5:1 | E5:4 B4:2 -:2`,
  );
  return tape;
}

/** For docking, in F major. */
function waltz(): Tape {
  const tape = new Tape(100, 48);
  const [F, Am, Bb, Gm, Dm, C] = chordsOf(
    'F2 A3 C4 F4 | A2 A3 C4 E4 | Bb2 Bb3 D4 F4 | G2 Bb3 D4 G4 | D3 A3 D4 F4 | C3 G3 C4 E4',
  );
  [F, Am, Bb, F, Gm, Dm, Gm, C, F, Am, Bb, Dm, Gm, C, F, C].forEach(([root, ...voices], bar) => {
    const at = 3 * bar;
    sustain(tape, voices, 0.08, at, 2.4);
    tape.play({ instrument: bass, level: 0.26 }, root, at, 1.4);
    for (const voice of voices) {
      const part = { instrument: pluck, level: 0.11, pan: -0.3, wet: 0.25 };
      tape.playLine(part, `-:1 ${voice}:0.4 -:0.6 ${voice}:0.4`, at);
    }
  });
  tape.playLine(
    { instrument: bell, level: 0.36, pan: 0.2, wet: 0.35 },
    `A4:1 C5:1 F5:1 | E5:2 C5:1 | D5:1.5 F5:0.5 D5:1 | C5:3 | Bb4:1 D5:1 G5:1 | F5:2 D5:1 |
     D5:1.5 C5:0.5 Bb4:1 | G4:3 | A4:1 C5:1 F5:1 | A5:2 E5:1 | F5:1.5 G5:0.5 F5:1 | D5:3 |
     Bb4:1 D5:1 G5:1 | E5:1.5 D5:0.5 E5:1 | F5:3 | -:1 C5:1 G4:1`,
  );
  return tape;
}

/** Driving, in D minor. The horn comes in half way. */
function battle(): Tape {
  const tape = new Tape(128, 64);
  const [Dm, Bb, C, Gm, A] = chordsOf(
    'D2 A3 D4 F4 | Bb1 Bb3 D4 F4 | C2 G3 C4 E4 | G2 Bb3 D4 G4 | A1 A3 C#4 E4',
  );
  const round = [Dm, Dm, Bb, C, Dm, Bb, Gm, A];
  [...round, ...round].forEach(([root, ...voices], bar) => {
    const at = 4 * bar;
    sustain(tape, voices, 0.13, at, 3);
    for (let step = 0; step < 8; step++) {
      tape.play({ instrument: bass, level: step % 3 ? 0.2 : 0.3 }, root, at + step / 2, 0.35);
    }
    for (let step = 0; step < 16; step++) {
      const part = { instrument: pluck, level: 0.13, pan: step % 2 ? 0.5 : -0.5, wet: 0.3 };
      tape.play(part, voices[[2, 1, 0][(step % 8) % 3]], at + step / 4, 0.1);
    }
    tape.playLine({ instrument: kick, level: 0.6 }, 'A1:1.5 A1:1 A1:1.5', at);
    const fill = bar % 8 === 7 ? 'A3:0.5 A3:0.25 A3:0.25' : 'A3:1';
    tape.playLine({ instrument: snare, level: 0.33, wet: 0.15 }, `-:1 A3:2 ${fill}`, at);
  });
  tape.playLine(
    { instrument: horn, level: 0.24, wet: 0.4 },
    `D5:1.5 A4:0.5 D5:1 E5:1 | F5:3 E5:0.5 D5:0.5 | F5:1.5 D5:1.5 F5:1 | G5:1.5 E5:1.5 C5:1 |
     A5:3 G5:0.5 A5:0.5 | Bb5:1.5 F5:1.5 D5:1 | G5:1.5 D5:1.5 Bb4:1 | C#5:1.5 E5:1.5 A4:1`,
    32,
  );
  return tape;
}
