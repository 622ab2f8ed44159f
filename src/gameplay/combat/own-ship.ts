/** How a shot gets out of the ship that fires it, and where it runs into that ship again. */
import { parentOf, rootOf } from '../../components/attached';
import { poseOf, toWorld } from '../../components/body';
import { Transform } from '../../components/transform';
import { defineComponent, entity, type Entity, type EntityOrRef, type World } from '../../ecs';
import { transformPoint, untransformPoint } from '../../math/pose';
import {
  NOSE,
  quat,
  readQuat,
  readVec3,
  RIGHT,
  UP,
  vec3,
  type ReadonlyVec3,
} from '../../math/vector';
import { bodiesInRange, nearestBody, rayCast, type Hit } from '../../physics/queries';
import { isWithin, withDescendants } from './nesting';

export const Outboard = defineComponent({
  tag: 'Outboard',
  doc: 'On a shot that was fired from outside the hull, and so can run into its own ship.',
  authored: false,
  state: { exit: entity({ doc: 'The piece of the ship that it was fired out of, if any.' }) },
});

/** In metres. A muzzle this near to a surface lies on it. */
const ON_SURFACE = 1e-3;

const AXES = [NOSE, UP, RIGHT].flatMap((axis) => [axis, vec3.negate(vec3.create(), axis)]);

/**
 * What a gun's shots pass out through, with its children: the first of the gun's entity and its
 * ancestors to hold every body that the muzzle is in. None if the muzzle is in the open.
 */
export function exitOf(world: World, gun: Entity, muzzle: ReadonlyVec3): Entity | undefined {
  const ship = rootOf(world, gun);
  const among = withDescendants(world, ship);
  const around = bodiesInRange(world, muzzle, ON_SURFACE, { among });
  if (around.includes(ship)) return ship;

  // A triangle mesh has no inside, but it is met whichever way one looks.
  const look = (axis: ReadonlyVec3): Entity | undefined => {
    const ray = { origin: muzzle, direction: toWorld(world, ship, axis) };
    return rayCast(world, ray, { among, filter: (body) => !around.includes(body) })?.entity;
  };
  const shell = look(AXES[0]);
  if (shell !== undefined && AXES.slice(1).every((axis) => look(axis) === shell))
    around.push(shell);
  if (around.length === 0) return undefined;

  let exit = gun;
  while (!around.every((body) => isWithin(world, body, exit))) exit = parentOf(world, exit)!;
  return exit;
}

/** A muzzle that is sunk in the hull fires out at a slope of 1 in this, or any steeper. */
const SUNK_SLOPE = 4;

/** True if the rest of a turret's ship lies on a path from its muzzle. */
export function isShipInTheWay(
  world: World,
  turret: Entity,
  muzzle: ReadonlyVec3,
  path: ReadonlyVec3,
): boolean {
  const ship = rootOf(world, turret);
  const options = { ignore: turret, filter: (body: Entity) => rootOf(world, body) === ship };
  const around = nearestBody(world, muzzle, { ...options, maxDistance: ON_SURFACE });
  const skipped = around ? SUNK_SLOPE * (ON_SURFACE - around.distance) : 0;

  const direction = vec3.normalize(vec3.create(), path);
  const origin = vec3.scaleAndAdd(vec3.create(), muzzle, direction, skipped);
  const maxDistance = vec3.length(path) - skipped;
  return (
    maxDistance > 0 && rayCast(world, { origin, direction, maxDistance }, options) !== undefined
  );
}

/**
 * Where a shot's way through the last tick meets its ship, and at what share of the tick. It is
 * followed in the ship's axes, or a hull that turns would swallow the shots that just clear it.
 */
export function hitOnOwnShip(
  world: World,
  shot: Entity,
  shooter: EntityOrRef,
  { from, to }: { from: ReadonlyVec3; to: ReadonlyVec3 },
): (Hit & { share: number }) | undefined {
  const ship = world.has(shot, Outboard) ? world.resolve(shooter) : undefined;
  if (ship === undefined || !world.has(ship, Transform)) return undefined;

  const { previousPosition, previousRotation } = world.readColumns(Transform);
  const before = {
    position: readVec3(vec3.create(), previousPosition, ship),
    rotation: readQuat(quat.create(), previousRotation, ship),
  };
  const origin = untransformPoint(vec3.create(), from, before);
  transformPoint(origin, origin, poseOf(world, ship));
  const direction = vec3.subtract(vec3.create(), to, origin);
  const maxDistance = vec3.length(direction);

  const ignore = world.get(shot, Outboard).exit;
  const filter = (body: Entity): boolean => rootOf(world, body) === ship;
  const hit = rayCast(world, { origin, direction, maxDistance }, { ignore, filter });
  return hit && { ...hit, share: maxDistance > 0 ? hit.distance / maxDistance : 0 };
}
