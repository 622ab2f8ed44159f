import { TICK_SECONDS } from '../../ecs';
import type { Bodies } from '../bodies';
import type { IdList } from '../id-list';
import { LIFETIME } from './predict';
import type { SphereTree } from './sphere-tree';
import { GROWTH, RADIUS, ROW, VELOCITY } from './spheres';
import { marginOf } from './sweep';

/** The speed, for each metre from the origin, that rounding a position in each tick can amount to. */
const ROUNDING = (4 * Number.EPSILON) / TICK_SECONDS;

/**
 * Of the bodies whose leeway is spent, lists those that are outside their forecast, or would leave it
 * if they coasted on. The others are given leeway. This may run for every body, so it is written out.
 */
export function findStrays(bodies: Bodies, forecast: SphereTree, strays: IdList): void {
  const { spheres, age } = forecast;
  const { motion, model, reaches, rotors, leeway } = bodies;
  const { position, velocity, scale, force, mass, drag } = motion;
  const { items, length } = leeway.spent;

  for (let index = 0; index < length; index++) {
    const body = items[index];
    const at = ROW * body;
    if (at >= spheres.length) {
      strays.push(body);
      continue;
    }

    const x = 3 * body;
    const y = x + 1;
    const z = x + 2;
    let awayX = position[x] - (spheres[at] + spheres[at + VELOCITY] * age);
    let awayY = position[y] - (spheres[at + 1] + spheres[at + VELOCITY + 1] * age);
    let awayZ = position[z] - (spheres[at + 2] + spheres[at + VELOCITY + 2] * age);
    const far = Math.abs(position[x]) + Math.abs(position[y]) + Math.abs(position[z]);
    const reach = reaches[model[body]] * scale[body];
    const room = spheres[at + RADIUS] + spheres[at + GROWTH] * age - reach - marginOf(reach);

    const fasterX = velocity[x] - spheres[at + VELOCITY];
    const fasterY = velocity[y] - spheres[at + VELOCITY + 1];
    const fasterZ = velocity[z] - spheres[at + VELOCITY + 2];
    const speed = Math.abs(velocity[x]) + Math.abs(velocity[y]) + Math.abs(velocity[z]);
    const push = Math.abs(force[x]) + Math.abs(force[y]) + Math.abs(force[z]);
    const acceleration = (push === 0 ? 0 : push / mass[body]) + drag[body] * speed;
    const faster = Math.sqrt(fasterX * fasterX + fasterY * fasterY + fasterZ * fasterZ);
    const spare = spheres[at + GROWTH] - faster - acceleration * TICK_SECONDS;

    const rotor = rotors[model[body]];
    if (!rotor.isCentered) {
      const arm = rotor.armOf(motion, body);
      awayX += arm[0];
      awayY += arm[1];
      awayZ += arm[2];
    }

    const isInside = room > 0 && awayX * awayX + awayY * awayY + awayZ * awayZ <= room * room;
    // Half is kept back, so that no rounding can make this check fail while leeway is left.
    if (isInside && spare >= 0) leeway.grant(body, spare / 2 - ROUNDING * (far + speed * LIFETIME));
    else strays.push(body);
  }
}
