/**
 * Explosions, sparks and flashes. A burst keeps no particles: each frame works them out from its
 * age and its seed, so it stands still in a pause and looks the same at any frame rate.
 */
import type { Whereabouts } from '../../components/effect-events';
import type { Random } from '../../math/random';
import { clamp } from '../../math/scalar';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { GlowBatch, ShardBatch, SpriteBatch } from '../../render/batches';

export interface Burst extends Whereabouts {
  seconds: number;
  /** About how far it spreads, in metres. */
  size: number;
  draw(context: BurstContext): void;
}

/** What a burst draws one frame with. */
interface BurstContext {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  size: number;
  /** From 0 to 1 over the burst's life. */
  age: number;
  /** Gives the same numbers in every frame. */
  random: Random;
  /** The share of its particles that the quality setting allows. */
  density: number;
  glows: GlowBatch;
  shockwaves: GlowBatch;
  fireballs: SpriteBatch;
  shards: ShardBatch;
  /** Lights what is round the burst. */
  addLight(color: ReadonlyVec3, range: number): void;
}

/** From 0 to 1, fast at first. Things thrown outwards read as violent if they slow down. */
function easeOut(age: number): number {
  return 1 - (1 - age) ** 3;
}

const SHOCKWAVE_COLOR: ReadonlyVec3 = [1, 0.55, 0.3];
/** Frames across and down its sprite sheet. Few are needed, as each fades into the next. */
export const FIREBALL_GRID = 4;
const FIREBALL_COUNT = 7;
const FIREBALL_BRIGHTNESS = 4.5;
const SPARK_COUNT = 100;
const SHARD_COUNT = 30;
/** The radius of a fighter, whose explosion the times below are for. */
const USUAL_RADIUS = 4;

const MUZZLE_FLASH_METRES = 1.3;
const GATE_COLOR: ReadonlyVec3 = [0.15, 1, 0.55];
const GATE_SPARKLE_METRES = 30;

const FLASH_COLOR: ReadonlyVec3 = [1, 0.58, 0.26];
const SPARK_COLOR: ReadonlyVec3 = [1, 0.34, 0.07];

const FLASH_BRIGHTNESS = 9;
const FLASH_RAYS = 3;
const SPARK_BRIGHTNESS = 11;
/** As shares of the burst's size. */
const SPARK_RADIUS = 0.006;
const SPARK_HALF_LENGTH = 0.13;

function burst(at: Whereabouts, seconds: number, size: number, draw: Burst['draw']): Burst {
  return { position: at.position, velocity: at.velocity, seconds, size, draw };
}

export function muzzleFlash(at: Whereabouts): Burst {
  return burst(at, 0.07, MUZZLE_FLASH_METRES, drawFlash);
}

/** Sparks leave along `normal` if there is one, and otherwise in all directions. */
export function impact(at: Whereabouts, size: number, normal?: ReadonlyVec3): Burst {
  return burst(at, 0.5, size, (context) => {
    drawSparks(context, { count: 18, color: SPARK_COLOR, bias: normal });
    drawFlash({ ...context, age: 3 * context.age, size: 0.6 * size });
  });
}

export function gateSparkle(at: Whereabouts): Burst {
  const sparks = { count: 70, color: GATE_COLOR };
  return burst(at, 0.9, GATE_SPARKLE_METRES, (context) => drawSparks(context, sparks));
}

/** `radius` is that of the thing that blew up. Bigger things burn for longer. */
export function explosion(at: Whereabouts, radius: number): Burst[] {
  const slowness = clamp(Math.cbrt(radius / USUAL_RADIUS), 0.6, 2.5);
  const sparks = { count: SPARK_COUNT, color: SPARK_COLOR };
  return [
    burst(at, 0.22 * slowness, 4.5 * radius, drawFlash),
    burst(at, 0.5 * slowness, 8 * radius, drawShockwave),
    burst(at, 1.7 * slowness, 3.4 * radius, drawFireballs),
    burst(at, 1.5 * slowness, 7 * radius, (context) => drawSparks(context, sparks)),
    burst(at, 3.5 * slowness, 10 * radius, drawDebris),
  ];
}

function drawShockwave({ center, size, age, shockwaves }: BurstContext): void {
  const brightness = 1.2 * (1 - age) ** 3;
  shockwaves.add({ center, radius: size * easeOut(age), color: SHOCKWAVE_COLOR, brightness });
}

/** One big fireball, and smaller ones that break out of it in turn. */
function drawFireballs(context: BurstContext): void {
  const { random, size } = context;
  const heat = (1 - context.age) ** 3;
  context.addLight(vec3.scale(vec3.create(), SPARK_COLOR, 8 * heat), 6 * size);
  context.glows.add({
    center: context.center,
    radius: 2 * size,
    color: SPARK_COLOR,
    brightness: 0.6 * heat,
  });

  for (let ball = 0; ball < FIREBALL_COUNT; ball++) {
    const isMain = ball === 0;
    const delay = isMain ? 0 : random.between(0, 0.16);
    const height = size * (isMain ? 2 : random.between(0.8, 1.3));
    const [outwards, up] = [random.direction(vec3.create()), random.direction(vec3.create())];
    const age = (context.age - delay) / (1 - delay);
    if (age < 0) continue;

    const spread = isMain ? 0 : size * (0.3 + 0.45 * easeOut(age));
    const center = vec3.scaleAndAdd(vec3.create(), context.center, outwards, spread);
    context.fireballs.add({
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
function drawDebris({ center, size, age, random, density, shards }: BurstContext): void {
  for (let shard = 0; shard < SHARD_COUNT * density; shard++) {
    const distance = size * random.between(0.3, 1) * (age + easeOut(age)) * 0.5;
    shards.add({
      center: vec3.scaleAndAdd(vec3.create(), center, random.direction(vec3.create()), distance),
      axis: random.direction(vec3.create()),
      angle: random.between(5, 25) * (1 + age),
      size: size * random.between(0.006, 0.02) * Math.min(4 * (1 - age), 1),
      heat: random.next() * (1 - age) ** 4,
    });
  }
}

/** A ball of light with a few rays through it. */
function drawFlash({ center, size: radius, age, random, glows }: BurstContext): void {
  if (age >= 1) return;
  const color = FLASH_COLOR;
  const brightness = FLASH_BRIGHTNESS * (1 - age) ** 2;
  glows.add({ center, radius: radius * (0.6 + 0.4 * age), color, brightness });
  for (let ray = 0; ray < FLASH_RAYS; ray++) {
    const halfAxis = random.direction(vec3.create());
    vec3.scale(halfAxis, halfAxis, 1.4 * radius);
    glows.add({ center, halfAxis, radius: 0.045 * radius, color, brightness });
  }
}

interface Sparks {
  count: number;
  color: ReadonlyVec3;
  /** A unit vector that keeps them all to one side. */
  bias?: ReadonlyVec3;
}

function drawSparks(context: BurstContext, { count, color, bias = ZERO }: Sparks): void {
  const { random, size, glows } = context;
  const direction = vec3.create();
  for (let spark = 0; spark < count * context.density; spark++) {
    vec3.normalize(direction, vec3.add(direction, random.direction(direction), bias));
    const distance = size * random.between(0.3, 1);
    const age = context.age / random.between(0.4, 1);
    if (age >= 1) continue;

    glows.add({
      center: vec3.scaleAndAdd(vec3.create(), context.center, direction, distance * easeOut(age)),
      halfAxis: vec3.scale(vec3.create(), direction, SPARK_HALF_LENGTH * distance * (1 - age)),
      radius: SPARK_RADIUS * size,
      color,
      brightness: SPARK_BRIGHTNESS * (1 - age),
    });
  }
}
