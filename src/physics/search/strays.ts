import { TICK_SECONDS } from '../../ecs';
import type { Bodies } from '../bodies';
import type { IdList } from './id-list';
import type { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';
import { marginOf } from './sweep';

/**
 * Lists the bodies that are outside their forecast, or would leave it if they coasted on.
 * This runs for every body in every tick, so it is `writeSweep` and its test written out.
 */
export function findStrays(bodies: Bodies, forecast: SphereTree, strays: IdList): void {
  const { spheres, age } = forecast;
  const { all, model, reaches } = bodies;
  const { position, velocity, scale, force, mass, drag } = bodies.motion;

  for (let index = 0; index < all.length; index++) {
    const body = all[index] | 0;
    const at = ROW * body;
    if (at >= spheres.length) {
      strays.push(body);
      continue;
    }

    const x = 3 * body;
    const y = x + 1;
    const z = x + 2;
    const awayX = position[x] - (spheres[at] + spheres[at + VELOCITY] * age);
    const awayY = position[y] - (spheres[at + 1] + spheres[at + VELOCITY + 1] * age);
    const awayZ = position[z] - (spheres[at + 2] + spheres[at + VELOCITY + 2] * age);
    const reach = reaches[model[body]] * scale[body];
    const room = spheres[at + RADIUS] + spheres[at + GROWTH] * age - reach - marginOf(reach);

    const fasterX = velocity[x] - spheres[at + VELOCITY];
    const fasterY = velocity[y] - spheres[at + VELOCITY + 1];
    const fasterZ = velocity[z] - spheres[at + VELOCITY + 2];
    const push = Math.abs(force[x]) + Math.abs(force[y]) + Math.abs(force[z]);
    let leeway = spheres[at + GROWTH];
    if (push !== 0) leeway -= (push / mass[body]) * TICK_SECONDS;
    if (drag[body] !== 0) {
      const speed = Math.abs(velocity[x]) + Math.abs(velocity[y]) + Math.abs(velocity[z]);
      leeway -= drag[body] * speed * TICK_SECONDS;
    }

    const isOnCourse =
      room > 0 &&
      awayX * awayX + awayY * awayY + awayZ * awayZ <= room * room &&
      leeway >= 0 &&
      fasterX * fasterX + fasterY * fasterY + fasterZ * fasterZ <= leeway * leeway;
    if (!isOnCourse) strays.push(body);
  }
}
