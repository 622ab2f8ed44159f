/** The small bursts. */
import type { Whereabouts } from '../../../components/effect-events';
import type { ReadonlyVec3 } from '../../../math/vector';
import type { Burst } from './burst';
import { drawFlash, drawSparks, FLASH_COLOR, SPARK_COLOR } from './particles';

const MUZZLE_FLASH_METRES = 1.3;
const GATE_COLOR: ReadonlyVec3 = [0.15, 1, 0.55];
const GATE_SPARKLE_METRES = 30;

export function muzzleFlash({ position, velocity }: Whereabouts): Burst {
  const size = MUZZLE_FLASH_METRES;
  return {
    position,
    velocity,
    size,
    seconds: 0.07,
    draw: (moment) => drawFlash(moment, size, FLASH_COLOR),
  };
}

/** Sparks leave along `normal` if there is one, and otherwise in all directions. */
export function impact(
  { position, velocity }: Whereabouts,
  size: number,
  normal?: ReadonlyVec3,
): Burst {
  return {
    position,
    velocity,
    size,
    seconds: 0.5,
    draw(moment) {
      drawSparks(moment, { count: 18, range: size, color: SPARK_COLOR, bias: normal });
      drawFlash({ ...moment, age: 3 * moment.age }, 0.6 * size, FLASH_COLOR);
    },
  };
}

export function gateSparkle({ position, velocity }: Whereabouts): Burst {
  const size = GATE_SPARKLE_METRES;
  return {
    position,
    velocity,
    size,
    seconds: 0.9,
    draw: (moment) => drawSparks(moment, { count: 70, range: size, color: GATE_COLOR }),
  };
}
