/** The shape that Rapier is given for what a cluster stands on. */
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Mover, State } from '../contacts/mover';
import { isFlatAround } from '../geometry/flatness';
import { measurePoint } from '../geometry/point-distance';
import { Proximity, Solid } from '../geometry/solid';

/**
 * `plane`: the centre of a planet, or the corners of a vast face, may be too far from what stands on
 * it for 32 bits, so the plane that touches it right there stands in.
 * `surface`: Rapier takes contacts from one face of a hull, so what lies across two never settles.
 * Its triangles stand in, unless something has to be pushed out of it.
 */
export type Form = 'solid' | 'plane' | 'surface';

/** How many times the size of what stands on it a shape must be, to get each form. */
const LEAST_RATIO = { plane: 20, surface: 2 };

const solid = new Solid();
const surface = new Proximity();

/** For a mover that is in `state`, under bodies that spread this far from a point. */
export function formUnder(mover: Mover, state: State, point: ReadonlyVec3, spread: number): Form {
  const [{ model, scale, reach }] = mover.parts;
  if (mover.parts.length > 1 || model.shapes.length > 1) return 'solid';

  solid.place(model.shapes[0], state, scale);
  // The bodies move on during the step, though by less than their size.
  if (reach > LEAST_RATIO.plane * spread && isFlatAround(solid, point, 2 * spread)) return 'plane';
  const isTerrain = solid.shape.kind === 'hull' && reach > LEAST_RATIO.surface * spread;
  return isTerrain && measurePoint(surface, solid, point).distance > 0 ? 'surface' : 'solid';
}

/** Turns the state of a mover into that of its plane under a point. */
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
