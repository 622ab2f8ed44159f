import type { System, World } from '../ecs';
import type { GameEvent } from '../ecs/events';
import { NO_INPUT, type InputRecord } from '../ecs/input';
import { hashWorld, restoreSnapshot, takeSnapshot, type Snapshot } from '../ecs/snapshot';
import type { Unfinished } from '../ecs/system';
import { applyEdit } from './edit';
import { systems as gameSystems } from './game-setup';

/** Wraps the run of one system, to time it, say. The simulation has no clock of its own. */
export type Profiler = (system: System, run: () => void) => void;

/** A world and the systems that move it on. The same inputs always give the same state. */
export class Simulation {
  profiler: Profiler = (_, run) => run();
  hasAutopilot = false;

  constructor(
    readonly world: World,
    private readonly systems: readonly System[] = gameSystems,
  ) {
    world.flush();
    for (const system of systems) {
      system.start?.(world);
      world.storage.afterUpdate();
    }
    world.flush();
  }

  /** Moves on by one tick, and returns what happened in it. */
  tick(input: InputRecord = NO_INPUT): readonly GameEvent[] {
    const { world } = this;
    // What was sent while starting up belongs to the first tick.
    if (world.tick > 0) world.eventLog.beginTick();
    world.tick++;
    world.input.advance(input);
    for (const edit of input.edits ?? []) applyEdit(world, edit);

    this.systems.forEach((system, index) => {
      if (!system.update) return;
      world.eventLog.beginSystem(index);
      this.profiler(system, () => system.update!(world));
      world.storage.afterUpdate();
    });
    world.flush();
    return world.eventLog.thisTick;
  }

  /** Lets a pilot play the player's part. In a level with nothing to win, nothing changes. */
  engageAutopilot(): void {
    this.hasAutopilot = true;
    for (const system of this.systems) system.engageAutopilot?.(this.world);
  }

  /** What the level asks for that is not done yet. */
  unfinished(): Unfinished[] {
    return this.systems.flatMap((system) => system.unfinished?.(this.world) ?? []);
  }

  /** Sums up the whole state. */
  hash(): string {
    return hashWorld(this.world);
  }

  /** An exact copy of the state, between ticks. */
  snapshot(): Snapshot {
    return takeSnapshot(this.world);
  }

  /** Goes to a snapshot of any simulation of the same level and code. It can be used again. */
  restore(snapshot: Snapshot): void {
    restoreSnapshot(this.world, snapshot);
  }

  dispose(): void {
    this.world.dispose();
  }
}
