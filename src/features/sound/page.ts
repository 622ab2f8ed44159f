import { TICK_SECONDS } from '../../ecs';
import { formatDiagnostic } from '../../level/diagnostic';
import { rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { RIGHT, vec3 } from '../../math/vector';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { readStored, writeStored } from '../../page/storage';
import type { Flight } from '../../simulation/flight';
import type { Setting } from '../../ui/menus/screens';
import { Output } from './output';
import { soundOutputs } from './play-sound';
import { Recordings } from './recordings';
import { loadSoundBank, type SoundBank } from './sound-bank';
import { Soundscape } from './soundscape';
import { Soundtrack } from './soundtrack';
import { Speech } from './speech';
import type { Listener } from './voice';

/** Browsers let a page make sound only after one of these. */
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'gamepadconnected'];

/** The key and version of what the browser keeps. */
const STORED = ['sound', 1] as const;
const DEFAULT_PERCENT = 80;
const PERCENT_STEP = 10;

interface Preferences {
  readonly percent: number;
  readonly musicPercent: number;
  readonly isMuted: boolean;
}

/** Plays the flight's sound, and keeps the volumes between visits. */
export default function sound(game: Game): Feature {
  const { camera } = game.scene;
  let preferences = readPreferences();
  let effects: Output | undefined;
  let speech: Speech | undefined;
  let soundtrack: Soundtrack | undefined;
  let needsSoundtrack = false;
  let recordings: Recordings;
  let bank: SoundBank | undefined;
  let soundscape: Soundscape | undefined;

  const volume = (): number => (preferences.isMuted ? 0 : preferences.percent / 100);

  function onGesture(): void {
    // Not every one counts: Escape does not, nor the start of a touch.
    if (navigator.userActivation?.isActive === false) return;
    effects ??= new Output(volume());
    speech ??= new Speech(effects.mixer.dry);
    soundOutputs.set(game, effects.mixer.input);
    tryAgain();
  }

  function tryAgain(): void {
    for (const output of [effects, soundtrack]) if (output) output.mayResume = true;
    followClock();
  }

  function followClock(): void {
    if (effects && needsSoundtrack) soundtrack ??= new Soundtrack(volume());
    effects?.run(game.clock.isRunning);
    soundtrack?.run(!isPausedByPlayer());
  }

  /** A shop or a title stops the clock too, but is part of the game. */
  function isPausedByPlayer(): boolean {
    const isInMenu = game.menus.canGoBack && game.arrival !== 'title';
    if (game.driver) return document.hidden;
    return document.hidden || game.clock.paused || isInMenu || !!game.takeover;
  }

  function cut(): void {
    soundscape?.dispose();
    soundscape = undefined;
    soundtrack?.music.cut();
    speech?.cut();
  }

  async function start({ world, level }: Flight): Promise<void> {
    cut();
    bank = undefined;
    needsSoundtrack = Soundtrack.isNeededBy(world);
    if (recordings?.files !== level.files) {
      recordings = new Recordings(level.files, (message) => game.problems.report(message));
    }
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

  function change(changes: Partial<Preferences>): void {
    preferences = { ...preferences, ...changes };
    for (const output of [effects, soundtrack]) output?.mixer.setVolume(volume());
    writeStored(...STORED, preferences);
  }

  function toggleMute(): void {
    change({ isMuted: !preferences.isMuted });
    game.notify(preferences.isMuted ? 'Sound off' : 'Sound on');
  }

  const volumeRow: Setting = {
    label: 'Volume',
    value: () => (preferences.isMuted ? 'Muted' : `${preferences.percent}%`),
    change: (step) => change({ percent: stepped(preferences.percent, step), isMuted: false }),
  };
  const musicRow: Setting = {
    label: 'Music',
    value: () => `${preferences.musicPercent}%`,
    change: (step) => change({ musicPercent: stepped(preferences.musicPercent, step) }),
  };

  for (const type of GESTURES) window.addEventListener(type, onGesture, true);
  // A hidden tab draws no frames, which is where a pause is otherwise noticed.
  document.addEventListener('visibilitychange', tryAgain);

  return {
    keys: [{ code: 'KeyM', label: 'Mute', press: toggleMute }],
    get settings() {
      return needsSoundtrack || game.arrival === 'title' ? [volumeRow, musicRow] : [volumeRow];
    },
    start: (flight) => void start(flight),
    afterJump: cut,
    suspend: followClock,
    afterTick(events) {
      // Sounds begun in silence would all be heard at once when it ends.
      if (game.clock.isRunning && effects?.isRunning) soundscape?.afterTick(events, camera.subject);
      if (bank && soundtrack?.isRunning) soundtrack.afterTick(events, bank);
    },
    draw({ blend }) {
      followClock();
      const { world } = game.flight;
      soundtrack?.music.setVolume(preferences.musicPercent / 100, !!speech?.isSpeaking);
      if (soundtrack?.isRunning) soundtrack.music.update(world, recordings);

      if (!effects || !bank || !game.clock.isRunning) return;
      if (effects.isRunning) speech?.update(world, recordings, camera.seat);
      soundscape ??= new Soundscape(effects.mixer.input, world, bank);
      soundscape.update(listener(blend), camera.subject);
    },
  };
}

function stepped(percent: number, step: number): number {
  return clamp(percent + step * PERCENT_STEP, 0, 100);
}

function readPreferences(): Preferences {
  const { percent, musicPercent, isMuted } = Object(readStored(...STORED));
  const read = (value: number): number =>
    Number.isFinite(value) ? clamp(value, 0, 100) : DEFAULT_PERCENT;
  return { percent: read(percent), musicPercent: read(musicPercent), isMuted: isMuted === true };
}
