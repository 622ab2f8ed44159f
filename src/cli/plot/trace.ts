import { positionOf } from '../../components/body';
import { Collision } from '../../components/collider';
import { Target } from '../../components/target';
import { NO_ENTITY } from '../../ecs';
import type { EntityRef, World } from '../../ecs';
import { eventsOfType } from '../../ecs/events';
import type { GameEvent } from '../../ecs/events';
import type { ReadonlyVec3 } from '../../math/vector';

/** Enough for a smooth line, and few enough for a small file. */
const POINTS_PER_PATH = 1500;

export interface Path {
  readonly name: string;
  points: ReadonlyVec3[];
}

export interface Spot {
  readonly position: ReadonlyVec3;
  readonly radius: number;
  readonly label: string;
}

/** Where a flight's named entities went, what they aimed for and what they hit. */
export class Trace {
  readonly collisions: Spot[] = [];
  /** Those that stand still; one on a mark has no single place. */
  readonly targets: Spot[] = [];

  private readonly pathsByEntity = new Map<EntityRef, Path>();
  private ticksPerPoint = 1;

  constructor(private readonly world: World) {
    this.sample();
  }

  get paths(): Path[] {
    return [...this.pathsByEntity.values()];
  }

  afterTick(events: readonly GameEvent[]): void {
    for (const { entityName, otherName, point, time } of eventsOfType(events, Collision)) {
      const names = [entityName, otherName].filter(Boolean).join(' and ');
      if (names)
        this.collisions.push({
          position: point,
          radius: 0,
          label: `${names} at ${time.toFixed(2)} s`,
        });
    }

    const { tick } = this.world;
    if (tick % this.ticksPerPoint === 0) this.sample();
    if (tick > this.ticksPerPoint * POINTS_PER_PATH) this.thinOut();
  }

  /** Adds everyone's present position. */
  sample(): void {
    for (const [name, entity] of this.world.entities.named) {
      const ref = this.world.refer(entity);
      if (!this.pathsByEntity.has(ref)) {
        this.pathsByEntity.set(ref, { name, points: [] });
        this.world.rows(entity, Target).forEach(({ position, radius, mark }, index) => {
          if (mark === NO_ENTITY)
            this.targets.push({ position: [...position], radius, label: `${index}` });
        });
      }
      this.pathsByEntity.get(ref)!.points.push(positionOf(this.world, entity));
    }
  }

  private thinOut(): void {
    this.ticksPerPoint *= 2;
    for (const path of this.paths) path.points = path.points.filter((_, index) => index % 2 === 0);
  }
}
