import { RigidBody } from '../../components/rigid-body';
import type { World } from '../../ecs';
import { vec3 } from '../../math/vector';

/** Enough for a steady median, however many bodies there are. */
const MAX_SAMPLES = 1000;

/** A median below this, in m/s, is ships on their way somewhere, not a level that moves. */
const MIN_COMMON_SPEED = 300;

/**
 * What counts as standing still, for dust and trails: zero, unless most bodies share a great
 * velocity. A level that moves as a whole at 30 km/s then looks like one at rest.
 */
export function ambientVelocity(world: World): vec3 {
  const { velocity } = world.readColumns(RigidBody);
  const bodies = world.query(RigidBody);
  const stride = Math.ceil(bodies.length / MAX_SAMPLES);
  const samples = bodies.filter((_, index) => index % stride === 0);

  const [x, y, z] = [0, 1, 2].map((axis) => {
    const parts = Float64Array.from(samples, (body) => velocity[3 * body + axis]).sort();
    return parts[parts.length >> 1] ?? 0;
  });
  return Math.hypot(x, y, z) < MIN_COMMON_SPEED ? vec3.create() : vec3.fromValues(x, y, z);
}
