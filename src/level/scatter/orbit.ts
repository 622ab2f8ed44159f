import { Gravity } from '../../components/gravity';
import { RigidBody } from '../../components/rigid-body';
import { valuesIn } from '../../ecs/prefab';
import type { Prefab } from '../../ecs/prefab';
import { rotate } from '../../math/rotation';
import { UP, vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { PlacedScatter } from '../build/layout';
import { placementOf } from '../space/solids';
import type { Orbit } from './plan';

export function findOrbit(
  { node, pose }: PlacedScatter,
  entities: readonly Prefab[],
): Orbit | undefined {
  const name = node.values.orbit;
  if (name === undefined) return undefined;

  const well = entities.find((entity) => entity.name === name);
  const strength = well && valuesIn(well, Gravity)?.strength;
  if (!well || !strength) return undefined;

  return {
    center: placementOf(well).position,
    velocity: valuesIn(well, RigidBody)?.velocity ?? ZERO,
    axis: rotate(vec3.create(), UP, pose.rotation),
    strength,
  };
}

const arm = vec3.create();

/** Adds the velocity of a circular orbit through `position`, whose speed is √(GM / r). */
export function addOrbit(velocity: vec3, position: ReadonlyVec3, orbit: Orbit): void {
  const distance = vec3.length(vec3.subtract(arm, position, orbit.center));
  const heading = vec3.normalize(arm, vec3.cross(arm, orbit.axis, arm));
  vec3.add(velocity, velocity, orbit.velocity);
  if (distance > 0)
    vec3.scaleAndAdd(velocity, velocity, heading, Math.sqrt(orbit.strength / distance));
}
