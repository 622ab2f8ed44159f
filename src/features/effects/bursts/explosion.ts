import type { Whereabouts } from '../../../components/effect-events';
import { clamp } from '../../../math/scalar';
import { vec3 } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { easeOut } from './burst';
import type { Burst, Moment } from './burst';
import { FIREBALL_GRID } from './fireball-sheet';
import { drawFlash, drawSparks, FLASH_COLOR, SPARK_COLOR } from './particles';

const SHOCKWAVE_COLOR: ReadonlyVec3 = [1, 0.55, 0.3];
const FIREBALL_COUNT = 7;
const FIREBALL_BRIGHTNESS = 4.5;
const SPARK_COUNT = 100;
const SHARD_COUNT = 30;
/** The radius of a fighter, whose explosion the times below are for. */
const USUAL_RADIUS = 4;

/** `radius` is that of the thing that blew up. Bigger things burn for longer. */
export function explosion({ position, velocity }: Whereabouts, radius: number): Burst[] {
  const slowness = clamp(Math.cbrt(radius / USUAL_RADIUS), 0.6, 2.5);
  const part = (seconds: number, radii: number, draw: Drawing): Burst => ({
    position,
    velocity,
    seconds: seconds * slowness,
    size: radii * radius,
    draw: (moment) => draw(moment, radii * radius),
  });
  return [
    part(0.22, 4.5, (moment, size) => drawFlash(moment, size, FLASH_COLOR)),
    part(0.5, 8, drawShockwave),
    part(1.7, 3.4, drawFireballs),
    part(1.5, 7, (moment, range) =>
      drawSparks(moment, { count: SPARK_COUNT, range, color: SPARK_COLOR }),
    ),
    part(3.5, 10, drawDebris),
  ];
}

type Drawing = (moment: Moment, size: number) => void;

function drawShockwave({ center, age, shockwaves }: Moment, range: number): void {
  const brightness = 1.2 * (1 - age) ** 3;
  shockwaves.add({ center, radius: range * easeOut(age), color: SHOCKWAVE_COLOR, brightness });
}

/** One big fireball, and smaller ones that break out of it in turn. */
function drawFireballs(moment: Moment, size: number): void {
  const { random } = moment;
  const heat = (1 - moment.age) ** 3;
  moment.shine(vec3.scale(vec3.create(), SPARK_COLOR, 8 * heat), 6 * size);
  moment.glows.add({
    center: moment.center,
    radius: 2 * size,
    color: SPARK_COLOR,
    brightness: 0.6 * heat,
  });

  for (let ball = 0; ball < FIREBALL_COUNT; ball++) {
    const isMain = ball === 0;
    const delay = isMain ? 0 : random.between(0, 0.16);
    const height = size * (isMain ? 2 : random.between(0.8, 1.3));
    const [outwards, up] = [random.direction(vec3.create()), random.direction(vec3.create())];
    const age = (moment.age - delay) / (1 - delay);
    if (age < 0) continue;

    const spread = isMain ? 0 : size * (0.3 + 0.45 * easeOut(age));
    const center = vec3.scaleAndAdd(vec3.create(), moment.center, outwards, spread);
    moment.fireballs.add({
      center,
      up,
      height: height * (0.25 + 0.75 * Math.sqrt(easeOut(age))),
      color: [1, 1, 1],
      brightness: FIREBALL_BRIGHTNESS,
      // It thins as the camera comes into it, or a pilot who flew through would be blinded.
      opacity: clamp((2 * vec3.length(center)) / height - 0.5, 0, 1),
      frame: age * (FIREBALL_GRID * FIREBALL_GRID - 1),
      columns: FIREBALL_GRID,
      rows: FIREBALL_GRID,
    });
  }
}

/** Shards tumble away, cool, and shrink to nothing. */
function drawDebris({ center, age, random, density, shards }: Moment, range: number): void {
  for (let shard = 0; shard < SHARD_COUNT * density; shard++) {
    const distance = range * random.between(0.3, 1) * (age + easeOut(age)) * 0.5;
    shards.add({
      center: vec3.scaleAndAdd(vec3.create(), center, random.direction(vec3.create()), distance),
      axis: random.direction(vec3.create()),
      angle: random.between(5, 25) * (1 + age),
      size: range * random.between(0.006, 0.02) * Math.min(4 * (1 - age), 1),
      heat: random.next() * (1 - age) ** 4,
    });
  }
}
