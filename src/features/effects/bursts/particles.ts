/** What several kinds of burst are made of. */
import { vec3, ZERO } from '../../../math/vector';
import type { ReadonlyVec3 } from '../../../math/vector';
import { easeOut } from './burst';
import type { Moment } from './burst';

export const FLASH_COLOR: ReadonlyVec3 = [1, 0.58, 0.26];
export const SPARK_COLOR: ReadonlyVec3 = [1, 0.34, 0.07];

const FLASH_BRIGHTNESS = 9;
const FLASH_RAYS = 3;
const SPARK_BRIGHTNESS = 11;
/** As shares of the sparks' range. */
const SPARK_RADIUS = 0.006;
const SPARK_REACH = 0.13;

/** A ball of light with a few rays through it. */
export function drawFlash(
  { center, age, random, glows }: Moment,
  radius: number,
  color: ReadonlyVec3,
): void {
  if (age >= 1) return;
  const brightness = FLASH_BRIGHTNESS * (1 - age) ** 2;
  glows.add({ center, radius: radius * (0.6 + 0.4 * age), color, brightness });
  for (let ray = 0; ray < FLASH_RAYS; ray++) {
    const reach = random.direction(vec3.create());
    vec3.scale(reach, reach, 1.4 * radius);
    glows.add({ center, reach, radius: 0.045 * radius, color, brightness });
  }
}

interface Sparks {
  count: number;
  /** How far the fastest gets. */
  range: number;
  color: ReadonlyVec3;
  /** A unit vector that keeps them all to one side. */
  bias?: ReadonlyVec3;
}

export function drawSparks(moment: Moment, { count, range, color, bias = ZERO }: Sparks): void {
  const { random, glows } = moment;
  const direction = vec3.create();
  for (let spark = 0; spark < count * moment.density; spark++) {
    vec3.normalize(direction, vec3.add(direction, random.direction(direction), bias));
    const distance = range * random.between(0.3, 1);
    const age = moment.age / random.between(0.4, 1);
    if (age >= 1) continue;

    glows.add({
      center: vec3.scaleAndAdd(vec3.create(), moment.center, direction, distance * easeOut(age)),
      reach: vec3.scale(vec3.create(), direction, SPARK_REACH * distance * (1 - age)),
      radius: SPARK_RADIUS * range,
      color,
      brightness: SPARK_BRIGHTNESS * (1 - age),
    });
  }
}
