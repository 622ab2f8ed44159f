import { TICKS_PER_SECOND } from '../ecs/system';
import { formatDiagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { Flight } from '../simulation/flight';
import { readAddress, writeLevelToAddress } from './address';
import type { Game } from './game';
import { listLevels, openLevel } from './level-library';

type Begin = (level: Level) => Promise<void>;

/** Opens, reloads and restarts levels. Whatever goes wrong, the running flight goes on. */
export class Levels {
  /** What a good save leads to, if not a fresh flight. */
  onSave?: Begin;

  constructor(private readonly game: Game) {}

  /** Opens the level that the address names, or the default. */
  openFromAddress(): Promise<void> {
    return this.game.exclusively(() => this.loadAddressed((level) => this.flyAsAddressed(level)));
  }

  /** After a save. The address may name another level than the one running, if it had errors. */
  reload(): Promise<void> {
    const { game } = this;
    return game.exclusively(() =>
      this.loadAddressed((level) =>
        this.onSave && level.path === game.flight.level.path
          ? this.onSave(level)
          : this.flyAsAddressed(level),
      ),
    );
  }

  /** The address changes too, so that a reload of the page comes back to this level. */
  open(id: string, begin: Begin = (level) => this.fly(level)): Promise<void> {
    return this.game.exclusively(() => {
      writeLevelToAddress(id);
      return this.loadAddressed(begin);
    });
  }

  restart(): Promise<void> {
    return this.game.exclusively(() => this.fly(this.game.flight.level));
  }

  private async loadAddressed(begin: Begin): Promise<void> {
    const { problems, progress } = this.game;
    progress.show('Loading', 0);
    const id = readAddress().level ?? (await listLevels()).start;
    const { level, diagnostics } = await openLevel(id, (done) => progress.show('Loading', done));
    problems.set(
      'level',
      diagnostics.map((each) => ({ severity: each.severity, text: formatDiagnostic(each) })),
    );
    if (level) await begin(level);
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
