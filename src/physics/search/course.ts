import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import type { Bodies } from '../bodies';
import { LIFETIME } from './predict';
import type { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';
import { marginOf } from './sweep';

/** The speed, for each metre from the origin, that rounding a position in each tick can amount to. */
const ROUNDING = (4 * Number.EPSILON) / TICK_SECONDS;

/**
 * False if a body is outside its forecast, or would leave it if it coasted on.
 * Otherwise the body is given leeway.
 */
export function checkCourse(bodies: Bodies, { spheres, age }: SphereTree, body: Entity): boolean {
  const at = ROW * body;
  if (at >= spheres.length) return false;

  const { motion } = bodies;
  const { position, velocity, force, mass, drag } = motion;
  const arm = bodies.rotorOf(body).armOf(motion, body);
  let squaredAway = 0;
  let squaredFaster = 0;
  let far = 0;
  let speed = 0;
  let push = 0;
  for (let axis = 0; axis < 3; axis++) {
    const i = 3 * body + axis;
    const expected = spheres[at + VELOCITY + axis];
    const away = position[i] + arm[axis] - (spheres[at + axis] + expected * age);
    const faster = velocity[i] - expected;
    squaredAway += away * away;
    squaredFaster += faster * faster;
    far += Math.abs(position[i]);
    speed += Math.abs(velocity[i]);
    push += Math.abs(force[i]);
  }

  const reach = bodies.reachOf(body);
  const room = spheres[at + RADIUS] + spheres[at + GROWTH] * age - reach - marginOf(reach);
  const acceleration = (push === 0 ? 0 : push / mass[body]) + drag[body] * speed;
  const spare = spheres[at + GROWTH] - Math.sqrt(squaredFaster) - acceleration * TICK_SECONDS;
  if (!(room > 0 && squaredAway <= room * room && spare >= 0)) return false;

  // Half is kept back, so that no rounding can make the check fail while leeway is left.
  bodies.leeway.left[body] = spare / 2 - ROUNDING * (far + speed * LIFETIME);
  return true;
}
