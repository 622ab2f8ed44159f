/** When a pilot looks at its surroundings, and how much room it wants. */
import type { Entity } from '../../ecs';
import { Collider } from '../../components/collider';
import { vec3 } from '../../math/vector';
import { nearestBody } from '../../physics/queries';
import type { QueryOptions } from '../../physics/queries';
import type { Helm } from '../helm';

/** Five looks a second. Pilots take turns, so that many of them do not make one tick long. */
const TICKS_BETWEEN_LOOKS = 12;
/** The room to leave round a ship: this many metres, and this share of its radius. */
const MARGIN = 1.5;
const MARGIN_SHARE = 0.5;
/** Under gravity, also this share of g·t² for a quarter turn, as a ship sinks while it turns. */
const FALL_SHARE = 0.2;

export interface Lookout {
  readonly helm: Helm;
  /** Picks out the bodies that the ship could hit. */
  readonly obstacles: Required<Pick<QueryOptions, 'ignore' | 'filter'>>;
  readonly margin: number;
  /** The radius of a ball about the ship that touches nothing. A larger one cannot be cast from here. */
  readonly freeRadius: number;
}

export function isTimeToLook({ world, entity }: Helm): boolean {
  return world.tick === 1 || (world.tick + entity) % TICKS_BETWEEN_LOOKS === 0;
}

export function lookAround(helm: Helm, ignored: Entity | undefined): Lookout {
  const { world, entity, position, radius } = helm;
  const obstacles = {
    ignore: entity,
    filter: (body: Entity) => body !== ignored && canHit(helm, body),
  };
  const margin =
    MARGIN +
    MARGIN_SHARE * radius +
    FALL_SHARE * vec3.length(helm.hover) * helm.turnDelay * helm.turnDelay;
  const nearest = nearestBody(world, position, { ...obstacles, maxDistance: radius + 2 * margin });
  return { helm, obstacles, margin, freeRadius: 0.95 * Math.max(0, nearest?.distance ?? Infinity) };
}

function canHit({ world, entity }: Helm, body: Entity): boolean {
  const { layers, collidesWith } = world.readColumns(Collider);
  return (layers[entity] & collidesWith[body]) !== 0 && (layers[body] & collidesWith[entity]) !== 0;
}
