/** Ships that lack torque: an axis that none can turn keeps its direction, and so do its thrusters. */
import { displacement, distanceBetween, lengthOf, rotated, sum } from '../math/algebra';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { DEFAULT_RADIUS, type Destination } from './goal';
import { CREEP_SPEED } from './guidance';
import { canTurnAxis, inBodyAxes, type Helm } from './helm';

/** Of a goal's radius: an offset that is not worth a thrust which cannot be undone. */
const NEAR_SHARE = 0.4;

/** The part of a vector that turning can bring the thrust axis onto. */
export function withinTurns(helm: Helm, vector: ReadonlyVec3): ReadonlyVec3 {
  const fixed = fixedAxesOf(helm);
  if (fixed.length !== 1 || fixed[0] === helm.mainAxis) return vector;

  const local = inBodyAxes(helm, vector);
  local[fixed[0]] = 0;
  return rotated(local, helm.rotation);
}

/**
 * A ship cannot stop along a fixed axis that has a thruster in one sense only. So it first stops
 * where only such thrusters are needed to go on, and then flies through its goal.
 */
export function byOneWayThrust(helm: Helm, goal: Destination): Destination {
  const { min, max } = helm.limits.force;
  const oneWay = fixedAxesOf(helm).filter(
    (axis) =>
      (min[axis] === 0) !== (max[axis] === 0) &&
      inBodyAxes(helm, helm.hover)[axis] * (min[axis] + max[axis]) <= 0,
  );
  if (oneWay.length === 0) return goal;

  const near = NEAR_SHARE * (goal.radius ?? DEFAULT_RADIUS);
  const way = inBodyAxes(helm, displacement(helm.position, goal.position));
  const velocity = inBodyAxes(helm, displacement(goal.velocity ?? ZERO, helm.velocity));
  const firstLeg = vec3.clone(way);
  for (const axis of oneWay) firstLeg[axis] = 0;

  const isUnderWay = oneWay.some((axis) => Math.abs(velocity[axis]) > CREEP_SPEED / 10);
  const isLinedUp = lengthOf(firstLeg) < near && lengthOf(velocity) < CREEP_SPEED;
  if (isUnderWay || (isLinedUp && distanceBetween(way, firstLeg) > near))
    return { ...goal, passSpeed: Infinity };

  const position = sum(rotated(firstLeg, helm.rotation), helm.position);
  return { ...goal, position, passSpeed: 0 };
}

const NO_AXES: readonly number[] = [];

function fixedAxesOf({ spinUp }: Helm): readonly number[] {
  const turnsFreely = spinUp[0] > 0 && spinUp[1] > 0 && spinUp[2] > 0;
  return turnsFreely ? NO_AXES : [0, 1, 2].filter((axis) => !canTurnAxis(spinUp, axis));
}
