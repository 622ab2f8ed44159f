import { TICKS_PER_SECOND } from '../ecs/system';
import { formatDiagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { Flight } from '../simulation/flight';
import { readAddress, writeLevelToAddress } from './address';
import type { Game } from './game';
import { listLevels, openLevel } from './level-library';

/** Opens, reloads and restarts levels. Whatever goes wrong, the running flight goes on. */
export class Levels {
  /** What a good save leads to, if not a fresh flight. */
  onSave?: (level: Level) => Promise<void>;

  constructor(private readonly game: Game) {}

  /** Opens the level that the address names, or the default. */
  openFromAddress(begin = (level: Level) => this.flyAsAddressed(level)): Promise<void> {
    return this.game.exclusively(async () => {
      const level = await this.load(readAddress().level ?? (await listLevels()).start);
      if (level) await begin(level);
    });
  }

  reload(): Promise<void> {
    return this.openFromAddress(this.onSave);
  }

  /** The address changes too, so that a reload of the page comes back to this level. */
  open(id: string, begin?: (level: Level) => Promise<void>): Promise<void> {
    writeLevelToAddress(id);
    return this.openFromAddress(begin);
  }

  restart(): Promise<void> {
    return this.game.exclusively(() => this.fly(this.game.flight.level));
  }

  private async load(id: string): Promise<Level | undefined> {
    const { problems, progress } = this.game;
    progress.show('Loading', 0);
    const { level, diagnostics } = await openLevel(id, (done) => progress.show('Loading', done));
    problems.set(
      'level',
      diagnostics.map((each) => ({ severity: each.severity, text: formatDiagnostic(each) })),
    );
    return level;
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
