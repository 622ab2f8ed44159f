import { TICKS_PER_SECOND } from '../ecs/system';
import { formatDiagnostic } from '../level/diagnostic';
import type { Level, LoadResult } from '../level/level';
import { Flight } from '../simulation/flight';
import type { Choice } from '../ui/menus/screens';
import { addressOfLevel, readAddress, writeLevelToAddress } from './address';
import { LoadFailure, ScriptFailure } from './download';
import { describeError } from './errors';
import { showFailure } from './failure-screen';
import type { Arrival } from './feature';
import type { Game } from './game';
import type { HotSwap } from './hot-swap';
import type { CodeChange } from './level-addresses';
import { fetchLevel, findEntry, listLevels, refetchLevel, type LevelIndex } from './level-library';
import { clearSplash } from './splash';

type Begin = (level: Level) => Promise<void>;

interface LevelRequest {
  /** An id, or how to find one. */
  readonly level: string | ((index: LevelIndex) => string);
  readonly begin: Begin;
  /** True for a level that is not the running one, and that a save may yet mend. */
  readonly isChosen?: boolean;
}

const startOf = ({ start }: LevelIndex): string => start;

/** Opens, reloads and restarts levels. Whatever goes wrong, the running flight goes on. */
export class Levels {
  /** What a good save leads to, if not a fresh flight. */
  onSave?: Begin;

  /** Levels that are read from here and not from the server, as unsaved ones are, by their ids. */
  readonly drafts = new Map<string, () => Promise<LoadResult>>();

  /** @internal Levels whose saves the editor passes on, as only it can tell its own from others'. */
  readonly edited = new Set<string>();

  /** @internal What a restart flies in place of a level that has been edited during its flight. */
  readonly revisions = new WeakMap<Level, Level>();

  /** @internal Under the dev server. */
  hotSwap?: HotSwap;

  private runningId = '';
  /** The running level has been saved, and has yet to open as it is now. */
  private isOutdated = false;
  /** A level that was chosen but has not opened. A save may yet mend it. */
  private chosen?: LevelRequest & { level: string };
  /** The flight whose `<GoTo>` has been followed, or tried. */
  private leaving?: Flight;
  private loading = new AbortController();

  constructor(private readonly game: Game) {}

  /** The id of the level that was last asked for, even if it did not open. */
  async currentId(): Promise<string> {
    return (
      this.chosen?.level || this.runningId || (readAddress().level ?? startOf(await listLevels()))
    );
  }

  /** For menus: the ways on that only some flights have. */
  get choices(): Choice[] {
    const { flight, ownsFlight } = this.game;
    if (!flight || !ownsFlight) return [];
    if (flight.nextLevel) return [{ label: 'Next level', choose: () => void this.goOn(flight) }];
    if (!flight.checkpoint) return [];
    return [{ label: 'Back to checkpoint', choose: () => void this.backToCheckpoint() }];
  }

  /** Opens the running level from its files as they are now. At first, it is the address's level. */
  async reload(): Promise<void> {
    await this.load({
      level: this.runningId || (readAddress().level ?? startOf),
      begin: (level) => this.onSave?.(level) ?? this.flyAsAddressed(level),
    });
  }

  /** Once it has opened the address changes too, so that a reload of the page comes back to it. */
  async open(id: string, begin: Begin = (level) => this.fly(new Flight(level))): Promise<void> {
    await this.load({
      level: id,
      begin: (level) => begin(level).then(() => writeLevelToAddress(id)),
      isChosen: true,
    });
  }

  /** Opens the level that a save, a recording or a `<GoTo>` names. The address stays as it is. */
  async openNamed(wanted: { path: string; name?: string }, begin: Begin): Promise<void> {
    await this.load({ level: (index) => findEntry(index, wanted).id, begin, isChosen: true });
  }

  /** Starts with no kept variables, by default in the game's first level. Earlier saves stay. */
  async newGame(id?: string): Promise<void> {
    await this.load({
      level: id ?? startOf,
      begin: (level) => this.fly(new Flight(level), 'newGame').then(() => writeLevelToAddress()),
      isChosen: true,
    });
  }

  /** The kept variables go back to what they were as the level began. */
  async restart(): Promise<void> {
    if (this.game.driver) return this.game.notify('A shared flight cannot be restarted');
    return this.game.exclusively(() => {
      const { level } = this.game.flight;
      return this.flyAgain(this.revisions.get(level) ?? level);
    });
  }

  /** Does nothing if the flight has passed no `<Checkpoint>`. */
  backToCheckpoint(): Promise<void> {
    return this.game.exclusively(async () => {
      const { level, checkpoint } = this.game.flight;
      if (checkpoint) await this.fly(new Flight(level, { save: checkpoint }), 'checkpoint');
    });
  }

  /** Starts a flight with time running. Call it `exclusively`, as from a `begin`. */
  async fly(flight: Flight, arrival: Arrival = 'opened'): Promise<void> {
    await this.game.start(flight, undefined, arrival);
    this.game.clock.paused = false;
  }

  /** @internal In each frame. If the next level does not load, the flight waits for another try. */
  followExit(): void {
    const { flight, ownsFlight, arrival } = this.game;
    const leaving = ownsFlight && arrival !== 'title' && flight.nextLevel ? flight : undefined;
    if (leaving && leaving !== this.leaving) void this.goOn(leaving);
    this.leaving = leaving;
  }

  /** @internal `ids` are the levels that use a file that was saved. */
  async noteSave(ids: readonly string[]): Promise<void> {
    if (this.game.takeover) return;
    const { chosen } = this;
    this.isOutdated ||= ids.includes(this.runningId);
    if (this.game.driver) return this.putOff(this.isOutdated);
    if (chosen && ids.includes(chosen.level) && (await this.load(chosen)) !== 'failed') return;
    if (!this.game.hasFlight || ids.includes(this.runningId)) await this.reload();
  }

  /** @internal Any source file has been saved. Even one that needs no swap may mend an error. */
  async noteCode(change?: CodeChange): Promise<void> {
    const { hotSwap } = this;
    // There is no flight to swap the code under.
    if (this.game.takeover) return change && location.reload();
    if (!hotSwap || !this.game.hasFlight) return;
    if (change) hotSwap.noteChange(change);
    if (this.game.driver) this.putOff(hotSwap.isWaiting);
    else if (this.isOutdated) await this.reload();
    else if (hotSwap.isWaiting)
      await this.load({ level: this.runningId, begin: (level) => hotSwap.carryOn(level) });
  }

  private putOff(hasChanged: boolean): void {
    if (hasChanged) this.game.notify('The change will load after you leave this shared flight');
  }

  private goOn(flight: Flight): Promise<void> {
    return this.openNamed({ path: flight.nextLevel! }, async (level) => {
      // The player may have restarted or rewound during the download.
      if (flight === this.game.flight && flight.nextLevel)
        await this.fly(flight.goOn(level), 'goTo');
    });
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
      const id =
        typeof request.level === 'string' ? request.level : request.level(await listLevels());
      signal.throwIfAborted();
      if (request.isChosen) this.chosen = { ...request, level: id };
      const read = this.drafts.get(id) ?? (await this.fetch(id, signal));
      // New code changes the declarations that the running flight uses, so frames must stop first.
      const swap = this.hotSwap?.isWaiting ? this.hotSwap : undefined;
      let level = swap ? undefined : this.levelOf(await read(), signal);
      const begin = async (): Promise<void> => {
        if (swap) level = this.levelOf(await read(), signal);
        if (!level) return;
        await request.begin(level);
        if (game.flight?.level === level) this.runningId = id;
        if (signal.aborted) return;
        this.isOutdated = false;
        this.chosen = undefined;
      };
      await game.exclusively(async () => {
        if (signal.aborted) return;
        await (swap ? swap.tryWith(begin).catch((error) => this.showProblem(error)) : begin());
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

  private fetch(id: string, signal: AbortSignal): Promise<() => Promise<LoadResult>> {
    const { game } = this;
    const onProgress = (done: number): void => {
      if (!signal.aborted) game.progress.show('Loading', done);
    };
    return import.meta.hot && id === this.runningId
      ? refetchLevel({ id, path: game.flight.level.path }, signal, onProgress)
      : fetchLevel(id, signal, onProgress);
  }

  /** Gives nothing if the level has errors, which its author is then shown. */
  private levelOf({ level, diagnostics }: LoadResult, signal: AbortSignal): Level | undefined {
    if (signal.aborted) return undefined;
    if (import.meta.env.TOOLS) {
      this.game.problems.set(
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
      const id = typeof request.level === 'string' ? request.level : undefined;
      if (error instanceof ScriptFailure) location.replace(addressOfLevel(id));
      else void this.load(request);
    };

    if (error instanceof LoadFailure) return showFailure(game, error, retry);
    if (error) void this.showProblem(error);
    if (!game.hasFlight) showFailure(game, new LoadFailure('The level did not open.'), retry);
  }

  /** As a problem of the level, it gives way to that of the next save. */
  private async showProblem(error: unknown): Promise<void> {
    this.game.problems.set('level', [{ severity: 'error', text: await describeError(error) }]);
  }

  /** The variables of a replay are not the player's. */
  private flyAgain(level: Level): Promise<void> {
    const { flight, playback, arrival } = this.game;
    if (!flight || playback) return this.fly(new Flight(level));
    if (arrival === 'title') return this.fly(new Flight(level), arrival);
    return this.fly(flight.restart(level), 'restart');
  }

  private async flyAsAddressed(level: Level): Promise<void> {
    const { at } = readAddress();
    await this.flyAgain(level);
    if (at === undefined) return;

    this.game.clock.paused = true;
    await this.game.skip(Math.round(at * TICKS_PER_SECOND));
  }
}
