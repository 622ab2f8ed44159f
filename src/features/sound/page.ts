import { TICK_SECONDS } from '../../ecs';
import { formatDiagnostic } from '../../level/diagnostic';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { RIGHT, vec3 } from '../../math/vector';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { readStored, writeStored } from '../../page/storage';
import type { Flight } from '../../simulation/flight';
import { Mixer } from './mixer';
import { soundOutputs } from './play-sound';
import { loadSoundBank, type SoundBank } from './sound-bank';
import { Soundscape } from './soundscape';
import { SAMPLE_RATE } from './synthesizer';
import type { Listener } from './voice';

/** Browsers let a page make sound only after one of these. */
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'gamepadconnected'];

/** The key and version of what the browser keeps. */
const STORED = ['sound', 1] as const;
const DEFAULT_PERCENT = 80;
const PERCENT_STEP = 10;

/** Plays the flight's sound, and keeps the volume between visits. */
export default function sound(game: Game): Feature {
  const { camera } = game.scene;
  let { percent, isMuted } = readPreferences();
  let mixer: Mixer | undefined;
  let context: AudioContext | undefined;
  let bank: SoundBank | undefined;
  let soundscape: Soundscape | undefined;
  /** False from asking to resume until that is granted, or there is a new reason to ask. */
  let mayResume = true;

  const volume = (): number => (isMuted ? 0 : percent / 100);
  const describe = (): string => (isMuted ? 'Muted' : `${percent}%`);

  function onGesture(): void {
    // Not every one counts: Escape does not, nor the start of a touch.
    if (navigator.userActivation?.isActive === false) return;
    context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    mixer ??= new Mixer(context, volume());
    soundOutputs.set(game, mixer.input);
    tryAgain();
  }

  function tryAgain(): void {
    mayResume = true;
    followClock();
  }

  /** Suspending freezes each sound where it is, to go on when the flight does. */
  function followClock(): void {
    if (!context || game.clock.isRunning === (context.state === 'running')) return;
    if (!game.clock.isRunning) {
      context.suspend().catch(() => {});
    } else if (mayResume) {
      mayResume = false;
      // iOS refuses after a call or a switch of apps. The flight is silent until the next gesture.
      context.resume().then(
        () => (mayResume = true),
        () => {},
      );
    }
  }

  async function start({ world, level }: Flight): Promise<void> {
    soundscape?.dispose();
    soundscape = bank = undefined;
    const loaded = await loadSoundBank(world, level.files, (message, place) =>
      game.problems.report(formatDiagnostic({ ...place, severity: 'error', message })),
    );
    if (world === game.flight.world) bank = loaded;
  }

  function listener(blend: number): Listener {
    const { position, velocity, rotation } = camera;
    const time = game.flight.world.time - (1 - blend) * TICK_SECONDS;
    return { position, velocity, time, right: rotate(vec3.create(), RIGHT, rotation) };
  }

  function change(newPercent: number, muted: boolean): void {
    percent = clamp(newPercent, 0, 100);
    isMuted = muted;
    mixer?.setVolume(volume());
    writeStored(...STORED, { percent, isMuted });
  }

  function toggleMute(): void {
    change(percent, !isMuted);
    game.notify(isMuted ? 'Sound off' : 'Sound on');
  }

  for (const type of GESTURES) window.addEventListener(type, onGesture, true);
  // A hidden tab draws no frames, which is where a pause is otherwise noticed.
  document.addEventListener('visibilitychange', tryAgain);

  return {
    keys: [{ code: 'KeyM', label: 'Mute', press: toggleMute }],
    settings: [
      {
        label: 'Volume',
        value: describe,
        change: (step) => change(percent + step * PERCENT_STEP, false),
      },
    ],
    start: (flight) => void start(flight),
    afterTick(events) {
      // Sounds begun in silence would all be heard at once when it ends.
      if (game.clock.isRunning && context?.state === 'running')
        soundscape?.afterTick(events, camera.subject);
    },
    draw({ blend }) {
      followClock();
      if (!mixer || !bank || !game.clock.isRunning) return;
      soundscape ??= new Soundscape(mixer.input, game.flight.world, bank);
      soundscape.update(listener(blend), camera.subject);
    },
  };
}

function readPreferences(): { percent: number; isMuted: boolean } {
  const { percent, isMuted } = Object(readStored(...STORED));
  return {
    percent: Number.isFinite(percent) ? clamp(percent, 0, 100) : DEFAULT_PERCENT,
    isMuted: isMuted === true,
  };
}
