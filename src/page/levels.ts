import { TICKS_PER_SECOND } from '../ecs/system';
import { formatDiagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { Flight } from '../simulation/flight';
import { addressOfLevel, readAddress, writeLevelToAddress } from './address';
import { LoadFailure, ScriptFailure } from './download';
import { showFailure } from './failure-screen';
import type { Game } from './game';
import { listLevels, openLevel } from './level-library';
import { clearSplash } from './splash';

type Begin = (level: Level) => Promise<void>;

interface LevelRequest {
  /** Missing for the level that the game starts with. */
  readonly id?: string;
  readonly begin: Begin;
}

/** Opens, reloads and restarts levels. Whatever goes wrong, the running flight goes on. */
export class Levels {
  /** What a good save leads to, if not a fresh flight. */
  onSave?: Begin;

  private runningId = '';
  /** A level that was chosen but has not opened. A save may yet mend it. */
  private chosen?: Required<LevelRequest>;
  private loading = new AbortController();

  constructor(private readonly game: Game) {}

  /** Opens the level that the address names, or the default, from its files as they are now. */
  async reload(): Promise<void> {
    await this.load({
      id: readAddress().level,
      begin: (level) =>
        this.onSave && level.path === this.game.flight.level.path
          ? this.onSave(level)
          : this.flyAsAddressed(level),
    });
  }

  /** Once it has opened the address changes too, so that a reload of the page comes back to it. */
  async open(id: string, begin: Begin = (level) => this.fly(level)): Promise<void> {
    this.chosen = { id, begin: (level) => begin(level).then(() => writeLevelToAddress(id)) };
    await this.load(this.chosen);
  }

  restart(): Promise<void> {
    return this.game.exclusively(() => this.fly(this.game.flight.level));
  }

  /** @internal `ids` are the levels that use a file that was saved. */
  async noteSave(ids: readonly string[]): Promise<void> {
    const { chosen } = this;
    if (chosen && ids.includes(chosen.id) && (await this.load(chosen)) !== 'failed') return;
    if (!this.game.hasFlight || ids.includes(this.runningId)) await this.reload();
  }

  /** Frames go on during the download, and a later request takes this one's place. */
  private async load(request: LevelRequest): Promise<'done' | 'failed' | 'replaced'> {
    const { game } = this;
    this.loading.abort();
    this.loading = new AbortController();
    const { signal } = this.loading;
    clearSplash();

    try {
      game.progress.show('Loading', 0);
      const id = request.id ?? (await listLevels()).start;
      const level = await this.download(id, signal);
      await game.exclusively(async () => {
        if (!level || signal.aborted) return;
        await request.begin(level);
        this.runningId = id;
        if (!signal.aborted) this.chosen = undefined;
      });
      if (signal.aborted) return 'replaced';
      if (level && game.hasFlight) return 'done';
      this.offerWaysOn(request);
    } catch (error) {
      if (signal.aborted) return 'replaced';
      // The level's other files are of no use now, and would bring the bar back.
      this.loading.abort();
      game.progress.hide();
      this.offerWaysOn(request, error);
    }
    return 'failed';
  }

  /** Gives nothing if the level has errors, which its author is then shown. */
  private async download(id: string, signal: AbortSignal): Promise<Level | undefined> {
    const { problems, progress } = this.game;
    const { level, diagnostics } = await openLevel(id, signal, (done) => {
      if (!signal.aborted) progress.show('Loading', done);
    });
    signal.throwIfAborted();

    if (import.meta.env.TOOLS) {
      problems.set(
        'level',
        diagnostics.map((each) => ({ severity: each.severity, text: formatDiagnostic(each) })),
      );
    } else if (!level) {
      // The build has checked the level, so what failed is the download of a model's reader.
      throw new ScriptFailure(diagnostics);
    }
    return level;
  }

  /** With no `error`, the problem panel has said why already. */
  private offerWaysOn(request: LevelRequest, error?: unknown): void {
    const { game } = this;
    const retry = (): void => {
      if (error instanceof ScriptFailure) location.replace(addressOfLevel(request.id));
      else void this.load(request);
    };

    if (error instanceof LoadFailure) return showFailure(game, error, retry);
    if (error) void game.reportError(error);
    if (!game.hasFlight) showFailure(game, new LoadFailure('The level did not open.'), retry);
  }

  private async fly(level: Level): Promise<void> {
    await this.game.start(new Flight(level));
    this.game.clock.paused = false;
  }

  private async flyAsAddressed(level: Level): Promise<void> {
    const { at } = readAddress();
    await this.fly(level);
    if (at === undefined) return;

    this.game.clock.paused = true;
    await this.game.skip(Math.round(at * TICKS_PER_SECOND));
  }
}
