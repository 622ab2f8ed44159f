/** Pushing a ship as it stands, without turning it. Vectors are in the body's axes. */
import { addLocalForce } from '../components/body';
import { vec3 } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { inBodyAxes } from './helm';
import type { Helm } from './helm';
import { displacement, pointAlong } from './kinematics';
import { fitForce } from './limits';

/** Seconds in which thrusters mend a small error of speed: firm, without a jolt. */
export const SLIDE_RESPONSE = 0.2;

/** Gives as much of a force as the thrusters can. */
export function push({ world, entity, limits }: Helm, force: ReadonlyVec3): void {
  addLocalForce(world, entity, fitForce(force, limits));
}

/** Holds a velocity, against drag and gravity too. */
export function slideAt(helm: Helm, wanted: ReadonlyVec3): void {
  const steady = inBodyAxes(helm, pointAlong(helm.hover, helm.velocity, helm.drag));
  const error = displacement(inBodyAxes(helm, helm.velocity), wanted);
  const acceleration = pointAlong(steady, error, 1 / SLIDE_RESPONSE);
  push(helm, vec3.scale(acceleration, acceleration, helm.mass));
}
