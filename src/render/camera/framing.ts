/** Finds a good view for a level that does not say what it wants. */
import { positionOf } from '../../components/body';
import { Planet } from '../../components/planet';
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { World } from '../../ecs';
import { LevelSettings } from '../../elements/level';
import { createPose } from '../../math/pose';
import { unrotate } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Mesh } from '../../meshes/mesh';
import { drawnRadiusOf, floorsOf, isFloor } from '../bounds';
import { Orbit } from './rigs';

/** Height over distance: enough to see the top of a ship and the floor of a gallery. */
export const CHASE_RISE = 0.34;
export const ORBIT_RISE = 0.36;

/** Off square, so that boxes show two sides, and off the default sun, so that shadows show. */
export const ORBIT_BEARINGS = { alongX: radians(15), acrossX: radians(112) };

/** The share of the screen that a whole level fills. */
const FILL = 0.85;

interface Overview {
  readonly focus: ReadonlyVec3;
  readonly bearing: number;
  readonly distance: number;
}

interface BoundingSphere {
  readonly center: vec3;
  readonly radius: number;
}

/** Things on a floor topple and roll, and a camera that turned with them would be sickening. */
export function hasFloor(world: World): boolean {
  const hasGravity = vec3.length(world.setting(LevelSettings).gravity) > 0;
  return hasGravity && floorsOf(world).length > 0;
}

/** The orbit view that just holds everything. Planets count only if there is nothing else. */
export function overviewOf(
  world: World,
  meshes: readonly Mesh[],
  lens: { fov: number; aspect: number },
  given: { focus?: ReadonlyVec3; bearing?: number },
): Overview {
  const things = world
    .query(Renderable, Transform)
    .filter((entity) => !world.has(entity, Planet) && !isFloor(world, entity));
  const spheres = Array.from(things.length > 0 ? things : world.query(Planet), (entity) => ({
    center: positionOf(world, entity),
    radius: drawnRadiusOf(world, meshes, entity),
  }));
  if (spheres.length === 0) spheres.push({ center: vec3.create(), radius: 1 });

  const { middle, size } = boundsOf(spheres);
  const focus = given.focus ?? middle;
  const bearing =
    given.bearing ?? (size[0] > size[2] ? ORBIT_BEARINGS.acrossX : ORBIT_BEARINGS.alongX);
  const range = rangeToHold(spheres, focus, bearing, lens);
  return { focus, bearing, distance: range / Math.hypot(1, ORBIT_RISE) };
}

function boundsOf(spheres: readonly BoundingSphere[]): { middle: vec3; size: vec3 } {
  const low = vec3.clone(spheres[0].center);
  const high = vec3.clone(low);
  for (const { center, radius } of spheres) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], center[axis] - radius);
      high[axis] = Math.max(high[axis], center[axis] + radius);
    }
  }
  return { middle: vec3.lerp(vec3.create(), low, high, 0.5), size: vec3.subtract(high, high, low) };
}

function rangeToHold(
  spheres: readonly BoundingSphere[],
  focus: ReadonlyVec3,
  bearing: number,
  { fov, aspect }: { fov: number; aspect: number },
): number {
  const pose = createPose();
  new Orbit(bearing, { distance: 1, height: ORBIT_RISE }).place(pose, ZERO);
  const slope = FILL * Math.tan(fov / 2);
  const local = vec3.create();

  let range = 0;
  for (const { center, radius } of spheres) {
    const [ahead, up, right] = unrotate(local, vec3.subtract(local, center, focus), pose.rotation);
    const spread = Math.max(Math.abs(up) + radius, (Math.abs(right) + radius) / aspect);
    range = Math.max(range, spread / slope + radius - ahead);
  }
  return range;
}
