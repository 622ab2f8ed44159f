/** The sphere that holds a body throughout one tick. */
import { DYNAMIC } from '../../components/rigid-body';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';

/** How far a body may be nudged within a tick before its neighbours must be looked up again. */
export function marginOf(reach: number): number {
  return Math.min(reach / 16, 0.25);
}

/** Writes the body's sphere to a row, with age 0 standing for the body's present state. */
export function writeSweep(out: Float64Array, row: number, bodies: Bodies, body: Entity): void {
  const { position, velocity, force, mass, drag, type, scale } = bodies.motion;
  let push = 0;
  let speed = 0;
  for (let axis = 0; axis < 3; axis++) {
    const i = 3 * body + axis;
    out[ROW * row + axis] = position[i];
    out[ROW * row + VELOCITY + axis] = velocity[i];
    push += Math.abs(force[i]);
    speed += Math.abs(velocity[i]);
  }

  const reach = bodies.reaches[bodies.model[body]] * scale[body];
  const acceleration = type[body] === DYNAMIC ? push / mass[body] + drag[body] * speed : 0;
  out[ROW * row + RADIUS] = reach + marginOf(reach);
  out[ROW * row + GROWTH] = acceleration * TICK_SECONDS;
}
