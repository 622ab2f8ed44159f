/** Puts saved code under the running flight. Only the dev server's page has it. */
import { captureRegistry, retireDefinitions } from '../ecs/registry';
import type { Level } from '../level/level';
import { Flight } from '../simulation/flight';
import { game as definition, setUpGame, type GameFiles } from '../simulation/game-setup';
import { Playback } from '../simulation/replay/playback';
import type { Save } from '../simulation/saves/save';
import type { Game } from './game';
import type { CodeChange } from './level-addresses';
import { listLevels } from './level-library';

export class HotSwap {
  /** The latest code, until a flight has started with it. */
  private waiting?: string;
  /** The files that have changed since the last import. */
  private readonly stale = new Set<string>();
  /** Brings back what a failed try defined, as those modules will not run a second time. */
  private resumeTry?: () => void;
  /** The running flight, as the old code saved it. */
  private save?: Save;

  constructor(private readonly game: Game) {}

  get isWaiting(): boolean {
    return this.waiting !== undefined;
  }

  noteChange({ address, files }: CodeChange): void {
    this.waiting = address;
    for (const file of files) this.stale.add(file);
  }

  /** Runs `begin` with the new code. Unless that starts a flight, the old code is put back. */
  async tryWith(begin: () => Promise<void>): Promise<void> {
    const { game, waiting } = this;
    const { flight } = game;
    const pagesBefore = describePages();
    const restoreRegistry = captureRegistry();
    let restoreSetup: (() => void) | undefined;
    this.save = saveWithoutFaults(game);

    try {
      this.resumeTry?.();
      retireDefinitions(this.stale);
      this.stale.clear();
      restoreSetup = setUpGame(await importGameFiles(waiting!));
      if (describePages() !== pagesBefore) return location.reload();
      await begin();
    } finally {
      this.save = this.resumeTry = undefined;
      if (game.flight === flight) {
        this.resumeTry = captureRegistry();
        restoreRegistry();
        restoreSetup?.();
      } else if (this.waiting === waiting) {
        this.waiting = undefined;
      }
    }
  }

  /** The `begin` that goes on with the same flight. A replay is played again as far as it had come. */
  async carryOn(level: Level): Promise<void> {
    const { game, save } = this;
    const { playback: oldPlayback } = game;
    if (!save) return;

    if (oldPlayback) {
      const playback = new Playback(level, oldPlayback.recording, { followsPaths: true });
      await game.start(playback.flight, playback);
      await game.skip(oldPlayback.tick);
    } else if (game.arrival === 'title') {
      await game.start(new Flight(level), undefined, 'title');
    } else {
      await game.start(new Flight(level, { save }), undefined, 'swapped');
    }
    // The first note says only that something has changed.
    const notes = oldPlayback
      ? []
      : game.flight.notes.filter((note) => !note.endsWith('since it was saved.'));
    game.notify(['The new code is running.', ...notes].join(' '));
  }
}

async function importGameFiles(address: string): Promise<GameFiles> {
  try {
    return await import(/* @vite-ignore */ address);
  } catch (error) {
    // To answer this the server bundles the code, so it fails with the place of a syntax error.
    await listLevels();
    throw error;
  }
}

/** A controller that a fault switched off gets another chance. One that code switched off does not. */
function saveWithoutFaults({ flight, faults }: Game): Save {
  const { world } = flight;
  const switchedOff = faults
    .flatMap(({ entity, tag }) =>
      entity && world.resolve(entity)
        ? world.controllers.on(entity).filter(({ controller }) => controller.tag === tag)
        : [],
    )
    .filter(({ enabled }) => !enabled);

  for (const each of switchedOff) each.enabled = true;
  try {
    return flight.save();
  } finally {
    for (const each of switchedOff) each.enabled = false;
  }
}

/** Features' pages start once, so a change to this needs a fresh page. */
function describePages(): string {
  return JSON.stringify(definition.features.map(({ name, page, toggle }) => [name, !page, toggle]));
}
