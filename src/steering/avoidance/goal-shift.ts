/** Moving a goal that is in or by a solid, such as the centre of a mark, to where the ship fits. */
import { positionOf, radiusOf } from '../../components/body';
import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { closestPoint, nearestBody } from '../../physics/queries';
import { DEFAULT_RADIUS } from '../goal';
import type { Destination } from '../goal';
import { displacement, pointAlong } from '../kinematics';
import type { Lookout } from './lookout';

/** Seconds of slack in braking for a goal that has a solid behind it. */
const SNUG_CAUTION = 0.5;

export function shiftIntoOpen(
  { helm, obstacles, margin }: Lookout,
  goal: Destination,
): ReadonlyVec3 {
  const { world, radius } = helm;
  const near = nearestBody(world, goal.position, { ...obstacles, maxDistance: radius + margin });
  if (!near) return ZERO;

  // From the middle of a body every way out is as good, so take the one on the ship's side.
  const size = radiusOf(world, near.entity);
  const offCenter = vec3.distance(goal.position, positionOf(world, near.entity));
  const isInMiddle = near.distance <= 0 && size < Infinity && offCenter < size / 2;
  const { point, normal } = isInMiddle ? closestPoint(world, near.entity, helm.position) : near;

  // The gap to the solid leaves the ship inside the goal's radius, if that can be.
  const touching = displacement(goal.position, pointAlong(point, normal, radius));
  const spare = (goal.radius ?? DEFAULT_RADIUS) - vec3.dot(touching, normal);
  const gap = spare > 0 ? Math.min(spare / 2, margin) : margin;
  return near.distance >= radius + gap ? ZERO : pointAlong(touching, normal, gap);
}

export function shifted(goal: Destination, shift: ReadonlyVec3): Destination {
  const length = vec3.length(shift);
  if (length === 0) return goal;

  // With a solid just behind it, the goal is no place to fly through.
  const { radius = DEFAULT_RADIUS } = goal;
  return {
    ...goal,
    position: vec3.add(vec3.create(), goal.position, shift),
    radius: Math.max(radius - length, radius / 4),
    next: undefined,
    passSpeed: 0,
    caution: SNUG_CAUTION,
  };
}
