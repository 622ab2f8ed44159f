import { positionOf, radiusOf } from '../../components/body';
import type { EntityRef, World } from '../../ecs';
import { vec3 } from '../../math/vector';

/** Longer than a slow ship takes to turn round. */
const STUCK_SECONDS = 20;

/** A ship that rattles against a wall still moves a little: this many times its own radius. */
const RATTLE_RADII = 4;

export interface Standstill {
  readonly position: vec3;
  readonly since: number;
}

/** Notices ships that have stopped getting anywhere. */
export class Standstills {
  private readonly latest = new Map<EntityRef, Standstill>();

  constructor(private readonly world: World) {}

  watch(ship: EntityRef): void {
    const entity = this.world.resolve(ship);
    if (entity === undefined) return;

    const position = positionOf(this.world, entity);
    const last = this.latest.get(ship);
    if (
      !last ||
      vec3.distance(position, last.position) > RATTLE_RADII * radiusOf(this.world, entity)
    ) {
      this.latest.set(ship, { position, since: this.world.time });
    }
  }

  /** Where and since when the ship is stuck, if it is. */
  of(ship: EntityRef): Standstill | undefined {
    const standstill = this.world.resolve(ship) ? this.latest.get(ship) : undefined;
    return standstill && this.world.time - standstill.since >= STUCK_SECONDS
      ? standstill
      : undefined;
  }
}
