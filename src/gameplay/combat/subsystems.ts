/** The parts of a ship that can be knocked out, and the sides from which they can be hit. */
import { rootOf } from '../../components/attached';
import { positionOf, radiusOf, toWorld } from '../../components/body';
import { Collider } from '../../components/collider';
import type { Entity, EntityOrRef, World } from '../../ecs';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { closestPoint, rayCast } from '../../physics/queries';
import { displacement } from '../../steering';
import { Health } from './health';
import { isWithin, withDescendants } from './nesting';
import { generatorsOf, shieldLeft, shieldsOver } from './shield';
import { victimOf } from './strike';

/** A ship's subsystems: the entities nested in it that have `Health`, and a body to be hit on. */
export function subsystemsOf(world: World, entity: EntityOrRef): Entity[] {
  const ship = world.idOf(entity);
  const family = withDescendants(world, ship);
  if (family.length === 1) return [];

  const victims = family
    .filter((each) => each !== ship && world.has(each, Collider))
    .map((body) => victimOf(world, body));
  return [...new Set(victims)].filter(
    (each) => each !== ship && world.has(each, Health) && isWithin(world, each, ship),
  );
}

export function isShielded(world: World, target: Entity): boolean {
  return shieldsOver(world, target).some((holder) => shieldLeft(world, holder) > 0);
}

/** What to shoot at to harm a target: the generator of a shield that covers it, or else itself. */
export function weakPointOf(world: World, target: Entity): Entity {
  for (const holder of shieldsOver(world, target)) {
    if (shieldLeft(world, holder) === 0) continue;
    const hittable = subsystemsOf(world, holder);
    const generator = generatorsOf(world, holder).find((each) => hittable.includes(each));
    if (generator !== undefined) return generator;
  }
  return target;
}

/** False for a subsystem on the far side of its ship. */
export function isInView(world: World, ship: Entity, target: Entity): boolean {
  const back = displacement(positionOf(world, target), positionOf(world, ship));
  const range = vec3.length(back);
  return !isCovered(world, target, vec3.normalize(back, back), range);
}

/** True if the rest of a part's ship is on the way from it, along a direction. */
export function isCovered(
  world: World,
  part: Entity,
  direction: ReadonlyVec3,
  maxDistance = Infinity,
): boolean {
  const ship = rootOf(world, part);
  if (ship === part) return false;

  // From its skin, since its middle may be sunk in the hull.
  const origin = positionOf(world, part);
  const skin = SKIN_SHARE * radiusOf(world, part);
  vec3.scaleAndAdd(origin, origin, direction, skin);
  const ray = { origin, direction, maxDistance: Math.max(0, maxDistance - skin) };
  const filter = (body: Entity): boolean => rootOf(world, body) === ship;
  return rayCast(world, ray, { ignore: part, filter }) !== undefined;
}

/** Of a part's bounding radius: within this, even a box is solid. */
const SKIN_SHARE = 0.5;

/** Towards the faces, edges and corners of a cube. */
const ALL_ROUND = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => vec3.fromValues(x, y, z))))
  .filter((each) => vec3.length(each) > 0)
  .map((each) => vec3.normalize(each, each));

/** The unit direction in which a part is most open to fire; `undefined` if it is shut in. */
export function openSideOf(world: World, part: Entity): ReadonlyVec3 | undefined {
  const ship = rootOf(world, part);
  const position = positionOf(world, part);
  const outwards = world.has(ship, Collider)
    ? closestPoint(world, ship, position).normal
    : vec3.normalize(vec3.create(), displacement(positionOf(world, ship), position));
  if (vec3.length(outwards) > 0 && !isCovered(world, part, outwards)) return outwards;

  // It stands in a bay or under an overhang, so take the middle of the sky that it sees.
  const open = ALL_ROUND.map((each) => toWorld(world, ship, each)).filter(
    (each) => !isCovered(world, part, each),
  );
  const middle = open.reduce((sum, each) => vec3.add(sum, sum, each), vec3.create());
  return open.sort((a, b) => vec3.dot(b, middle) - vec3.dot(a, middle)).at(0);
}
