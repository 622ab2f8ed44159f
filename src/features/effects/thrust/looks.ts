/** The look of one flame and of one puff. */
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import type { Glows } from '../batches/glows';
import type { Plume } from './plumes';

/** Less than this is an autopilot's trembling, and is not shown. */
const MIN_THRUST = 0.02;
/** Boost may make a flame this many times its full length. */
const MAX_FLAME = 1.8;
const FLAME_LENGTH_RADII = 9;

const PUFF_COLOR: ReadonlyVec3 = [0.75, 0.85, 1];
const PUFF_CLOUDS = 5;
const PUFF_CYCLES_PER_SECOND = 5;

export function drawFlame(
  { flames, glows }: { flames: Glows; glows: Glows },
  { mouth, exhaust, size }: Plume,
  color: ReadonlyVec3,
): void {
  const thrust = vec3.length(exhaust);
  if (thrust < MIN_THRUST) return;

  // The root makes gentle thrust plain to see.
  const power = Math.min(Math.sqrt(thrust), MAX_FLAME);
  const aft = vec3.normalize(vec3.create(), exhaust);
  const reach = vec3.scale(vec3.create(), aft, (FLAME_LENGTH_RADII * size * power) / 2);
  const center = vec3.add(vec3.create(), mouth, reach);
  flames.add({ center, reach, radius: 1.25 * size, color, brightness: power });

  vec3.scaleAndAdd(center, mouth, aft, size);
  glows.add({ center, radius: 3 * size, color, brightness: 0.6 * power });
}

/** Clouds stream out of the mouth, swelling and thinning as they go. */
export function drawPuff(glows: Glows, { mouth, exhaust, size }: Plume, time: number): void {
  const thrust = vec3.length(exhaust);
  if (thrust < MIN_THRUST) return;

  const power = Math.min(Math.sqrt(thrust), 1);
  const path = vec3.scale(vec3.create(), exhaust, (size * power) / thrust);
  const reach = vec3.scale(vec3.create(), path, 0.2);
  for (let cloud = 0; cloud < PUFF_CLOUDS; cloud++) {
    const along = (time * PUFF_CYCLES_PER_SECOND + cloud / PUFF_CLOUDS) % 1;
    glows.add({
      center: vec3.scaleAndAdd(vec3.create(), mouth, path, 0.15 + along),
      reach,
      radius: size * (0.05 + 0.2 * along),
      color: PUFF_COLOR,
      brightness: 1.4 * power * (1 - along) ** 2,
    });
  }
}
