/** How a ship stands over the ground. */
import { childrenOf, rootOf } from '../components/attached';
import { angularVelocityOf, centerOfMassOf, positionOf, radiusOf } from '../components/body';
import { velocityOf } from '../components/body';
import { Collider, Collision } from '../components/collider';
import { Gravity } from '../components/gravity';
import { fallsFreely } from '../components/orbit';
import type { Entity, EntityOrRef, World } from '../ecs';
import { cross, displacement, dot, opposite } from '../math/algebra';
import { perpendicularPart, pointAlong, sum } from '../math/algebra';
import type { vec3, ReadonlyVec3 } from '../math/vector';
import { verticalAt } from '../physics/gravity';
import { craftOf } from '../physics/joints/craft';
import { bodiesTouching, closestPoint, rayCast } from '../physics/queries';

/** From `measureAltitude`. Speeds are against the ground. */
export interface Altitude {
  /** The body straight below. */
  readonly ground: Entity;
  /** The unit vector away from it. */
  readonly up: ReadonlyVec3;
  /** From the ship's lowest point, legs included, in metres. */
  readonly height: number;
  /** In m/s; below 0 in a descent. */
  readonly climb: number;
  /** The level part of its velocity. */
  readonly drift: ReadonlyVec3;
}

/** A ship's height over what is straight below it, but for loose bodies; `undefined` if nothing is. */
export function measureAltitude(world: World, entity: EntityOrRef): Altitude | undefined {
  const ship = world.idOf(entity);
  const origin = positionOf(world, ship);
  const up = verticalAt(world, origin, ship)?.up;
  if (!up) return undefined;

  const isLoose = (root: Entity): boolean => fallsFreely(world, root) && !world.has(root, Gravity);
  const ray = { origin, direction: opposite(up) };
  const hit = rayCast(world, ray, {
    ignore: rootOf(world, ship),
    filter: (body) => !isLoose(rootOf(world, body)),
  });
  if (!hit) return undefined;

  const velocity = displacement(velocityAt(world, hit.entity, hit.point), velocityOf(world, ship));
  return {
    ground: hit.entity,
    up,
    height: Math.max(0, hit.distance - depthBelow(world, ship, up)),
    climb: dot(velocity, up),
    drift: perpendicularPart(velocity, up),
  };
}

/** The velocity of a point in the world, if it were fixed to an entity. */
export function velocityAt(world: World, entity: EntityOrRef, point: ReadonlyVec3): vec3 {
  const center = (world.has(entity, Collider) ? centerOfMassOf : positionOf)(world, entity);
  const swing = cross(angularVelocityOf(world, entity), displacement(center, point));
  return sum(swing, velocityOf(world, entity));
}

/** From this many radii away, the nearest point of a body is as good as its furthest that way. */
const FAR_RADII = 1000;

/** How far the ship's lowest point is below its position. */
export function depthBelow(world: World, ship: Entity, up: ReadonlyVec3): number {
  const far = FAR_RADII * radiusOf(world, ship);
  const beneath = pointAlong(positionOf(world, ship), up, -far);
  return solidsOf(world, ship).reduce(
    (depth, body) => Math.max(depth, far - closestPoint(world, body, beneath).distance),
    0,
  );
}

/** True if any part of the ship rests on any part of an entity, or has just bounced off one. */
export function isTouching(world: World, ship: EntityOrRef, ground: EntityOrRef): boolean {
  const grounds = withParts(world, world.idOf(ground));
  return solidsOf(world, world.idOf(ship)).some((body) =>
    [
      ...bodiesTouching(world, body),
      ...world.events(Collision, body).flatMap(({ other }) => world.resolve(other) ?? []),
    ].some((other) => grounds.includes(other)),
  );
}

function solidsOf(world: World, ship: Entity): Entity[] {
  return [...new Set(craftOf(world, ship).flatMap((body) => withParts(world, body)))];
}

/** The solid bodies among an entity and its descendants. */
export function withParts(world: World, entity: Entity): Entity[] {
  const parts = childrenOf(world, entity).flatMap((child) => withParts(world, child));
  const isSolid = world.has(entity, Collider) && world.get(entity, Collider).response !== 'sensor';
  return isSolid ? [entity, ...parts] : parts;
}
