import { NO_ENTITY } from '../../ecs';
import { TICKS_PER_SECOND } from '../../ecs/system';
import type { Level } from '../../level/level';
import { clamp } from '../../math/scalar';
import type { Game } from '../../page/game';
import { Playback } from '../../simulation/replay/playback';
import type { Recording } from '../../simulation/replay/recording';

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** Plays a recording in place of the player: pause, speed and seeking. */
export class Viewer {
  /** Seeks can be asked for faster than they are done; only the last matters. */
  private wantedTick?: number;

  constructor(private readonly game: Game) {}

  get isPlaying(): boolean {
    return !this.game.clock.paused && !this.game.playback?.isDone;
  }

  async play(level: Level, recording: Recording): Promise<void> {
    await this.rewind(level, recording);
    this.game.clock.paused = false;
  }

  togglePause(): void {
    this.game.clock.paused = this.isPlaying;
    if (this.game.playback?.isDone) this.seek(0);
  }

  nextSpeed(): void {
    const { clock } = this.game;
    clock.speed = SPEEDS[(SPEEDS.indexOf(clock.speed) + 1) % SPEEDS.length];
  }

  seekBy(seconds: number): void {
    this.seek((this.wantedTick ?? this.game.flight.world.tick) + seconds * TICKS_PER_SECOND);
  }

  seek(tick: number): void {
    const { game } = this;
    this.wantedTick = tick;
    void game.exclusively(async () => {
      const { playback, flight } = game;
      if (this.wantedTick !== tick) return;
      this.wantedTick = undefined;
      if (!playback) return;

      const target = clamp(tick, 0, playback.recording.ticks);
      if (target >= flight.world.tick) await game.skip(target - flight.world.tick);
      else await this.seekBack(playback, target);
    });
  }

  /** The contact solver keeps a history, so the only way back is from the start. */
  private async seekBack({ flight, recording }: Playback, tick: number): Promise<void> {
    const { camera } = this.game.scene;
    const { mode, subject } = camera;
    const watched = subject === undefined ? NO_ENTITY : flight.world.refer(subject);

    await this.rewind(flight.level, recording);
    await this.game.skip(tick);

    // The same inputs give the same entities, so a reference holds in the new world too.
    const sameShip = this.game.flight.world.resolve(watched);
    if (sameShip !== undefined) camera.follow(sameShip);
    if (camera.subject !== undefined) camera.mode = mode;
  }

  private rewind(level: Level, recording: Recording): Promise<void> {
    const playback = new Playback(level, recording);
    return this.game.start(playback.flight, playback);
  }
}
