import { SIMPLE } from '../../components/collider';
import { TICK_SECONDS } from '../../ecs';
import type { Entity } from '../../ecs';
import { readVec3, vec3 } from '../../math/vector';
import type { Bodies } from '../bodies';
import { measureBody } from '../geometry/body-geometry';
import { Proximity } from '../geometry/solid';
import { GROWTH, RADIUS, ROW } from '../search/spheres';
import { writeSweep } from '../search/sweep';

/** A body this many times the size of another may have many like it inside its bounding sphere. */
const MUCH_LARGER = 8;

const sweeps = new Float64Array(2 * ROW);
const nearest = new Proximity();
const center = vec3.create();
const one = vec3.create();
const other = vec3.create();

/** True if a small body stays clear of a large one's real shapes in this tick: a floor's, say. */
export function staysClear(bodies: Bodies, response: Uint8Array, a: Entity, b: Entity): boolean {
  const small = bodies.reachOf(a) < bodies.reachOf(b) ? a : b;
  const large = small === a ? b : a;
  if (bodies.reachOf(large) < MUCH_LARGER * bodies.reachOf(small)) return false;
  // A simple body's shape may be its bounding sphere.
  if (response[large] === SIMPLE) return false;

  const { position, velocity, angularVelocity } = bodies.motion;
  writeSweep(sweeps, 0, bodies, small);
  writeSweep(sweeps, 1, bodies, large);
  const drift = vec3.distance(readVec3(one, velocity, a), readVec3(other, velocity, b));
  const travel = (drift + sweeps[GROWTH] + sweeps[ROW + GROWTH]) * TICK_SECONDS + sweeps[RADIUS];

  readVec3(center, position, small);
  const offCenter = vec3.length(bodies.rotorOf(large).center) * bodies.motion.scale[large];
  const arm = vec3.distance(center, readVec3(other, position, large)) + offCenter + travel;
  const needed = travel + vec3.length(readVec3(one, angularVelocity, large)) * arm * TICK_SECONDS;
  return measureBody(nearest, bodies, large, center, 2 * needed).distance > needed;
}
