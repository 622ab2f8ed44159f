/** Flies a level ahead with nobody at the keys, and notes where its piloted ships go. */
import { positionOf } from '../../../components/body';
import { TICK_SECONDS, type EntityRef } from '../../../ecs';
import { TICKS_PER_SECOND } from '../../../ecs/system';
import type { Level } from '../../../level/level';
import type { vec3 } from '../../../math/vector';
import { CrashWatch } from '../../../simulation/crashes';
import { Flight } from '../../../simulation/flight';

export const FORECAST_SECONDS = 60;
export const POINTS_PER_SECOND = 5;
/** The first that are met. More would hide the level. */
const MAX_SHIPS = 24;

export interface ShipPath {
  /** Its name, or else its id. */
  readonly ship: string;
  readonly points: vec3[];
  /** Its first. `other` is the name of what it hit, if that has one. */
  crash?: { readonly position: vec3; readonly time: number; readonly other?: string };
}

export class Forecast {
  private readonly flight: Flight;
  private readonly watch: CrashWatch;
  private readonly ships = new Map<EntityRef, { path: ShipPath; position: vec3 }>();
  /** What is hit may be gone after the tick. */
  private readonly names = new Map<EntityRef, string>();

  /** In a mission the autopilot flies the player's ship, so that the mission goes on. */
  constructor(level: Level) {
    this.flight = new Flight(level, { autopilot: true });
    const { world } = this.flight;
    this.watch = new CrashWatch(world);
    for (const [name, entity] of world.entities.named) this.names.set(world.refer(entity), name);
  }

  get paths(): ShipPath[] {
    return [...this.ships.values()].map(({ path }) => path);
  }

  get seconds(): number {
    return this.flight.world.tick * TICK_SECONDS;
  }

  get isDone(): boolean {
    return this.flight.world.tick >= FORECAST_SECONDS * TICKS_PER_SECOND;
  }

  tick(): void {
    const { flight, watch, ships } = this;
    watch.beforeTick();
    for (const ship of watch.watched) this.follow(ship);
    watch.afterTick(flight.tick());

    for (const [ship, { time, other }] of watch.crashes) {
      const followed = ships.get(ship);
      if (!followed || followed.path.crash) continue;
      const { path, position } = followed;
      path.crash = { position, time, other: this.names.get(other) };
      path.points.push(position);
    }
  }

  dispose(): void {
    this.flight.dispose();
  }

  private follow(ship: EntityRef): void {
    const { world } = this.flight;
    const known = this.ships.get(ship)?.path;
    if (!known && this.ships.size === MAX_SHIPS) return;
    const path = known ?? { ship: world.nameOf(ship) ?? `#${world.idOf(ship)}`, points: [] };
    const position = positionOf(world, ship);
    this.ships.set(ship, { path, position });
    const isDue = world.tick % (TICKS_PER_SECOND / POINTS_PER_SECOND) === 0;
    if (!known || isDue) path.points.push(position);
  }
}
