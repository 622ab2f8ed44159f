import type { GameEvent } from '../../ecs/events';
import type { Edit } from '../../ecs/input';
import { TICK_SECONDS } from '../../ecs/system';
import type { Level } from '../../level/level';
import { Flight } from '../flight';
import { levelHash, type Recording } from './recording';

/** Flies a recording's inputs. There is no way back but to start another playback. */
export class Playback {
  readonly flight: Flight;

  private readonly hasLevelChanged: boolean;
  private readonly changesByTick: Map<number, Record<string, number>>;
  private readonly editsByTick: Map<number, readonly Edit[]>;
  private readonly hashesByTick: Map<number, string>;
  private controls: Record<string, number> = {};
  private firstDifferentTick: number | undefined;

  constructor(
    level: Level,
    readonly recording: Recording,
  ) {
    this.flight = new Flight(level, { autopilot: recording.autopilot });
    this.hasLevelChanged = levelHash(level) !== recording.level.hash;
    this.changesByTick = groupChangesByTick(recording);
    this.editsByTick = new Map(recording.edits);
    this.hashesByTick = new Map(recording.hashes);
  }

  get isDone(): boolean {
    return this.flight.world.tick >= this.recording.ticks;
  }

  get hasDiverged(): boolean {
    return this.firstDifferentTick !== undefined;
  }

  /** Why this may not be the flight that was recorded. */
  get notice(): string | undefined {
    const tick = this.firstDifferentTick;
    const changed = `The ${this.hasLevelChanged ? 'level' : 'code'} has changed since this was recorded`;
    if (tick !== undefined) {
      return `${changed}: the flight is first seen to differ at tick ${tick} (${(tick * TICK_SECONDS).toFixed(2)} s).`;
    }
    const isUnchecked = this.hashesByTick.size === 0;
    if (isUnchecked) return `${changed}, so the flight may differ.`;
    return this.hasLevelChanged ? `${changed}.` : undefined;
  }

  step(): readonly GameEvent[] {
    const tick = this.flight.world.tick + 1;
    this.controls = { ...this.controls, ...this.changesByTick.get(tick) };
    const events = this.flight.tick({ controls: this.controls, edits: this.editsByTick.get(tick) });

    const expected = this.hashesByTick.get(tick);
    if (expected && !this.hasDiverged && expected !== this.flight.simulation.hash()) {
      this.firstDifferentTick = tick;
    }
    return events;
  }
}

function groupChangesByTick({ controls }: Recording): Map<number, Record<string, number>> {
  const changesByTick = new Map<number, Record<string, number>>();
  for (const [control, changes] of Object.entries(controls)) {
    let tick = 0;
    for (const [ticksSinceLast, value] of changes) {
      tick += ticksSinceLast;
      changesByTick.set(tick, { ...changesByTick.get(tick), [control]: value });
    }
  }
  return changesByTick;
}
