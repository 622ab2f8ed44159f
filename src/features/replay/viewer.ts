import { TICKS_PER_SECOND } from '../../ecs/system';
import { clamp } from '../../math/scalar';
import type { Game } from '../../page/game';
import { Playback } from '../../simulation/replay/playback';
import type { Recording } from '../../simulation/replay/recording';

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** Plays a recording in place of the player. Its ticks count through all the recording's levels. */
export class Viewer {
  /** The whole file, while any of it plays. */
  recording?: Recording;

  /** One for each level. */
  private parts: readonly Recording[] = [];
  /** Seeks can be asked for faster than they are done; only the last matters. */
  private wantedTick?: number;
  /** The playback whose next level has been asked for. */
  private leaving?: Playback;

  constructor(private readonly game: Game) {}

  get ticks(): number {
    return this.startOf(this.parts.length);
  }

  get tick(): number {
    return this.startOf(this.partIndex) + this.game.flight.ticks;
  }

  get isPlaying(): boolean {
    return !this.game.clock.paused && this.tick < this.ticks;
  }

  async play(recording: Recording): Promise<void> {
    await this.game.levels.openNamed(recording.level, async (level) => {
      const playback = new Playback(level, recording, { followsPaths: true });
      await this.game.start(playback.flight, playback);
      this.game.clock.paused = false;
    });
  }

  /** Call it as each flight starts. */
  noteStart(): void {
    const recording = this.game.playback?.recording;
    if (recording && this.parts.includes(recording)) return;
    this.recording = recording;
    this.parts = recording ? [recording, ...(recording.sequels ?? [])] : [];
  }

  /** Call it in each frame. A level that does not load is tried once. */
  playOn(): void {
    const { playback } = this.game;
    const leaving = playback?.isDone && this.isPlaying ? playback : undefined;
    if (leaving && leaving !== this.leaving) void this.openPart(this.partIndex + 1, 0);
    this.leaving = leaving;
  }

  togglePause(): void {
    this.game.clock.paused = this.isPlaying;
    if (this.tick === this.ticks) void this.seek(0);
  }

  nextSpeed(): void {
    const { clock } = this.game;
    clock.speed = SPEEDS[(SPEEDS.indexOf(clock.speed) + 1) % SPEEDS.length];
  }

  seekBy(seconds: number): void {
    void this.seek((this.wantedTick ?? this.tick) + seconds * TICKS_PER_SECOND);
  }

  async seek(wanted: number): Promise<void> {
    const tick = (this.wantedTick = clamp(wanted, 0, this.ticks));
    const index = this.parts.findLastIndex((_, each) => this.startOf(each) <= tick);
    const tickInPart = tick - this.startOf(index);
    await (index === this.partIndex
      ? this.game.seek(tickInPart)
      : this.openPart(index, tickInPart));
    if (this.wantedTick === tick) this.wantedTick = undefined;
  }

  /** During a drag: shows what can be reached at once. */
  preview(tick: number): void {
    const { timeline } = this.game;
    const tickInPart = tick - this.startOf(this.partIndex);
    if (!timeline || tickInPart < 0 || tickInPart > timeline.last) return;
    void this.game.seek(timeline.keyframeBefore(tickInPart));
  }

  private get partIndex(): number {
    return this.parts.findIndex((part) => part === this.game.playback?.recording);
  }

  private startOf(index: number): number {
    return this.parts.slice(0, index).reduce((sum, { ticks }) => sum + ticks, 0);
  }

  /** Each part says what variables it began with, so it can be played without those before it. */
  private openPart(index: number, tick: number): Promise<void> {
    const { game } = this;
    const part = this.parts[index];
    return game.levels.openNamed(part.level, async (level) => {
      // The player may have left the replay during the download.
      if (!this.parts.includes(part)) return;
      const playback = new Playback(level, part, { followsPaths: true });
      await game.start(playback.flight, playback);
      await game.skip(tick);
    });
  }
}
