import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { World } from '../../ecs';

/** The columns that flight reads and writes: the world's own, or a spare row to try things on. */
export interface Motion {
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  readonly scale: Float64Array;
  readonly type: Uint8Array;
  readonly mass: Float64Array;
  readonly drag: Float64Array;
  readonly angularDrag: Float64Array;
  readonly velocity: Float64Array;
  readonly angularVelocity: Float64Array;
  readonly force: Float64Array;
  readonly torque: Float64Array;
}

/** Good until the next spawn, which may replace the columns. */
export function motionOf(world: World): Motion {
  const { position, rotation, scale } = world.ownColumns(Transform);
  const body = world.ownColumns(RigidBody);
  return {
    position,
    rotation,
    scale,
    type: body.type,
    mass: body.mass,
    drag: body.drag,
    angularDrag: body.angularDrag,
    velocity: body.velocity,
    angularVelocity: body.angularVelocity,
    force: body.force,
    torque: body.torque,
  };
}

/** Columns with row 0 alone. */
export function createSpareMotion(): Motion {
  return {
    position: new Float64Array(3),
    rotation: Float64Array.of(0, 0, 0, 1),
    scale: Float64Array.of(1),
    type: new Uint8Array(1),
    mass: Float64Array.of(1),
    drag: new Float64Array(1),
    angularDrag: new Float64Array(1),
    velocity: new Float64Array(3),
    angularVelocity: new Float64Array(3),
    force: new Float64Array(3),
    torque: new Float64Array(3),
  };
}

export function copyToSpare(spare: Motion, source: Motion, row: number): void {
  spare.scale[0] = source.scale[row];
  spare.type[0] = source.type[row];
  spare.mass[0] = source.mass[row];
  spare.drag[0] = source.drag[row];
  spare.angularDrag[0] = source.angularDrag[row];
  for (let part = 0; part < 4; part++) spare.rotation[part] = source.rotation[4 * row + part];
  for (let axis = 0; axis < 3; axis++) {
    spare.position[axis] = source.position[3 * row + axis];
    spare.velocity[axis] = source.velocity[3 * row + axis];
    spare.angularVelocity[axis] = source.angularVelocity[3 * row + axis];
    spare.force[axis] = source.force[3 * row + axis];
    spare.torque[axis] = source.torque[3 * row + axis];
  }
}

export function halt({ velocity, angularVelocity }: Motion, row: number): void {
  for (let i = 3 * row; i < 3 * row + 3; i++) velocity[i] = angularVelocity[i] = 0;
}

export function isZero(column: Float64Array, row: number): boolean {
  return column[3 * row] === 0 && column[3 * row + 1] === 0 && column[3 * row + 2] === 0;
}
