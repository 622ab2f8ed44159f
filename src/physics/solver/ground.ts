/**
 * The centre of a planet, or the origin of a plane, may be too far from what stands on it for 32
 * bits. Rapier is given the plane that touches it right there instead.
 */
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Mover, State } from '../contacts/mover';
import { measurePoint } from '../geometry/point-distance';
import { Proximity, Solid } from '../geometry/solid';

/** Across this share of its radius, a sphere curves by less than 32 bits can tell. */
const FLAT_SHARE = 4e-4;

const solid = new Solid();
const surface = new Proximity();

/** True if a plane can stand for the mover, under bodies that spread this far. */
export function isGround(mover: Mover, spread: number): boolean {
  const [{ model, scale }] = mover.parts;
  if (mover.isDynamic || mover.parts.length > 1 || model.shapes.length > 1) return false;

  const [shape] = model.shapes;
  if (shape.kind === 'sphere') return spread < FLAT_SHARE * shape.radius * scale;
  return shape.kind === 'plane';
}

/** Turns the state of such a mover into that of its plane under a point. */
export function toGroundState(state: State, mover: Mover, point: ReadonlyVec3): State {
  const [{ model, scale }] = mover.parts;
  measurePoint(surface, solid.place(model.shapes[0], state, scale), point);
  state.velocityAt(state.velocity, surface.point);
  vec3.copy(state.center, surface.point);
  turnUpTo(state.rotation, surface.normal);
  return state;
}

/** gl-matrix's `rotationTo` rounds small turns to none, and calls `Math.sin`. */
function turnUpTo(out: quat, [x, y, z]: ReadonlyVec3): void {
  if (x === 0 && z === 0 && y < 0) quat.set(out, 1, 0, 0, 0);
  else quat.normalize(out, quat.set(out, z, 0, -x, 1 + y));
}
