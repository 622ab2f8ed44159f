import { positionOf } from '../../components/body';
import type { World } from '../../ecs';
import type { vec3 } from '../../math/vector';

/** Enough for a smooth curve, and few enough to draw each frame. */
const POINTS_PER_PATH = 300;
const MAX_PATHS = 8;

/** Where the named ships went during a run of known length. */
export class Paths {
  readonly byName = new Map<string, vec3[]>();
  private readonly ticksPerPoint: number;

  constructor(private readonly ticks: number) {
    this.ticksPerPoint = Math.max(1, Math.ceil(ticks / POINTS_PER_PATH));
  }

  get points(): vec3[] {
    return [...this.byName.values()].flat();
  }

  /** Call it at the start and after each tick. */
  note(world: World): void {
    if (world.tick % this.ticksPerPoint !== 0 && world.tick !== this.ticks) return;
    for (const [name, entity] of world.entities.named) {
      const isShip = world.controllers.on(entity).length > 0;
      const hasRoom = this.byName.size < MAX_PATHS || world.refer(entity) === world.player;
      if (isShip && hasRoom && !this.byName.has(name)) this.byName.set(name, []);
      this.byName.get(name)?.push(positionOf(world, entity));
    }
  }
}
