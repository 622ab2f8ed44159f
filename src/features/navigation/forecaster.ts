import type { Entity, World } from '../../ecs';
import { predictTrajectory, type Trajectory } from '../../physics/trajectory';

/** At 20 predictions a second, a path moves smoothly under thrust. */
const FRESH_TICKS = 3;

/** Keeps the latest predicted path, so that all who show it share one. */
export class Forecaster {
  private latest?: { world: World; ship: Entity; tick: number; path: Trajectory };

  /** A path that is at most `maxAge` ticks old. */
  pathOf(world: World, ship: Entity, maxAge = FRESH_TICKS - 1): Trajectory {
    const { latest } = this;
    if (latest?.world === world && latest.ship === ship) {
      const age = world.tick - latest.tick;
      const { primary } = latest.path;
      const hasPrimary = primary === undefined || world.resolve(primary) !== undefined;
      if (age >= 0 && age <= maxAge && hasPrimary) return latest.path;
    }
    this.latest = { world, ship, tick: world.tick, path: predictTrajectory(world, ship) };
    return this.latest.path;
  }

  /** For when the world has jumped. */
  forget(): void {
    this.latest = undefined;
  }
}
