/** When a pilot senses obstacles, how much room it wants, and what it remembers in between. */
import { Collider } from '../../components/collider';
import { entity, flag, NO_ENTITY, vector, type Entity, type EntityOrRef } from '../../ecs';
import type { Row } from '../../ecs/fields';
import { lengthOf } from '../../math/algebra';
import { craftWithCargoOf } from '../../physics/joints/craft';
import { nearestBody, type QueryOptions } from '../../physics/queries';
import type { Helm } from '../helm';

/** What obstacle avoidance remembers from tick to tick. Spread it in a controller's `state`. */
export const PILOT_STATE = {
  goalVelocity: vector({ unit: 'm/s', doc: 'A tick ago, which shows how the goal accelerates.' }),
  goalShift: vector({ unit: 'm', doc: 'Moves a goal that is too near a solid out into the open.' }),
  obstacle: entity({ doc: 'The large body that it is flying round.' }),
  detour: vector({ unit: 'm', doc: "Where it will pass that body, from the body's position." }),
  isDodging: flag({ doc: 'Whether it has left its path to miss something.' }),
  dodgeVelocity: vector({ unit: 'm/s', doc: 'The velocity that misses it.' }),
};

/** The `self` of a controller whose `state` has `PILOT_STATE`. */
export type PilotMemory = Row<typeof PILOT_STATE>;

/** Five times a second. Pilots take turns, so that many of them do not make one tick long. */
const SENSING_TICKS = 12;
/** A pilot that holds its controls for some ticks looks round no oftener than at every fourth turn. */
const SENSING_TURNS = 4;
/** The room to leave round a ship: this many metres, and this share of its radius. */
const MARGIN = 1.5;
const MARGIN_SHARE = 0.5;
/** Under gravity, also this share of g·t² for a quarter turn, as a ship sinks while it turns. */
const FALL_SHARE = 0.2;

export interface Surroundings {
  readonly helm: Helm;
  /** Picks out the bodies that the ship could hit. */
  readonly obstacles: Required<Pick<QueryOptions, 'ignore' | 'filter'>>;
  readonly margin: number;
  /** The radius of a ball about the ship that touches nothing. A larger one cannot be cast from here. */
  readonly freeRadius: number;
}

/** True in the ticks in which a pilot looks round for obstacles. */
export function isTimeToSense({ world, entity, limits }: Helm): boolean {
  const ticks = Math.max(SENSING_TICKS, SENSING_TURNS * (limits.heldTicks ?? 1));
  return world.tick === 1 || (world.tick + entity) % ticks === 0;
}

export function senseSurroundings(helm: Helm, ignore?: EntityOrRef): Surroundings {
  const { world, position, radius } = helm;
  const obstacles = obstaclesFor(helm, ignore);
  const margin =
    MARGIN +
    MARGIN_SHARE * radius +
    FALL_SHARE * lengthOf(helm.hover) * helm.turnDelay * helm.turnDelay;
  const nearest = nearestBody(world, position, { maxDistance: radius + 2 * margin, ...obstacles });
  return { helm, obstacles, margin, freeRadius: 0.95 * Math.max(0, nearest?.distance ?? Infinity) };
}

/** The options for a query that finds only what the ship could hit, other than `ignore` and what it carries. */
export function obstaclesFor(
  helm: Pick<Helm, 'world' | 'entity'>,
  ignore: EntityOrRef = NO_ENTITY,
): Required<Pick<QueryOptions, 'ignore' | 'filter'>> {
  const ignored = helm.world.resolve(ignore);
  const carried = craftWithCargoOf(helm.world, helm.entity);
  return {
    ignore: helm.entity,
    filter: (body) => body !== ignored && !carried.includes(body) && canHit(helm, body),
  };
}

function canHit({ world, entity }: Pick<Helm, 'world' | 'entity'>, body: Entity): boolean {
  const { layers, collidesWith } = world.readColumns(Collider);
  return (layers[entity] & collidesWith[body]) !== 0 && (layers[body] & collidesWith[entity]) !== 0;
}
