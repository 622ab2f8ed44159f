/** Starts bursts on the simulation's events, and draws those that are live. */
import { knockOf, radiusOf, velocityOf } from '../../components/body';
import { Collision } from '../../components/collider';
import { Explosion, GatePassed, ShotFired, ShotHit } from '../../components/effect-events';
import type { World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import { Random } from '../../math/random';
import { vec3 } from '../../math/vector';
import { GlowBatch, ShardBatch, SpriteBatch } from '../../render/batches';
import type { Layer, SceneFrame } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { explosion, FIREBALL_GRID, gateSparkle, impact, muzzleFlash, type Burst } from './bursts';
import { Viewer } from './crowds';
import fireballFragment from './shaders/fireball-sheet.frag?raw';
import shockwaveFragment from './shaders/shockwave.frag?raw';

/** A burst that spans fewer radians than this is about a pixel, and is not worked out. */
const MIN_APPARENT_SIZE = 0.001;

/** One that spans fewer than this has fewer particles. */
const FULL_DETAIL_SIZE = 0.02;
/** A burst out of view still lights what is within so many times its size. */
const LIGHT_SIZES = 6;

const FIREBALL_SHEET = {
  kind: 'tile',
  size: 1024,
  softwareSize: 512,
  fragment: fireballFragment,
  uniforms: { u_Grid: FIREBALL_GRID },
} as const;

interface Started {
  burst: Burst;
  time: number;
  seed: number;
}

/** Explosions, sparks and flashes, started by the simulation's events. */
export function createBurstLayer(stage: Stage): Layer {
  const { world } = stage;
  const sheet = stage.bake('fireball', FIREBALL_SHEET);
  const batches = {
    shards: new ShardBatch(stage),
    fireballs: new SpriteBatch(stage, sheet),
    glows: new GlowBatch(stage),
    shockwaves: new GlowBatch(stage, shockwaveFragment),
  };
  const viewer = new Viewer(world);
  let live: Started[] = [];
  let startedCount = 0;

  function draw({ burst, time, seed }: Started, frame: SceneFrame): void {
    // A frame between two ticks is a little earlier than the newest events.
    const elapsed = frame.time - time;
    const position = vec3.scaleAndAdd(vec3.create(), burst.position, burst.velocity, elapsed);
    const center = vec3.subtract(vec3.create(), position, frame.camera.position);
    const apparentSize = burst.size / vec3.length(center);
    if (elapsed >= burst.seconds || apparentSize < MIN_APPARENT_SIZE) return;
    if (!viewer.sees(center, LIGHT_SIZES * burst.size)) return;

    burst.draw({
      ...batches,
      center,
      size: burst.size,
      age: Math.max(elapsed / burst.seconds, 0),
      random: new Random(seed),
      density: frame.quality.particles * Math.min(1, apparentSize / FULL_DETAIL_SIZE),
      addLight: (color, range) => frame.lights.add({ position, color, range }),
    });
  }

  return {
    afterTick(events) {
      live = live.filter(({ burst, time }) => world.time - time <= burst.seconds);
      for (const burst of burstsFor(world, events)) {
        live.push({ burst, time: world.time, seed: startedCount++ });
      }
    },
    afterJump: () => (live = []),
    update(frame) {
      for (const batch of Object.values(batches)) batch.clear();
      viewer.look(frame.camera);
      for (const started of live) draw(started, frame);
    },
  };
}

const SHOT_IMPACT_METRES = 5;
/** A bump that changes the lighter body's speed by less than this, in m/s, strikes no sparks. */
const MIN_SPARKING_JOLT = 3;
/** The jolt at which sparks fly furthest: twice the lighter body's radius. */
const MAX_SPARKING_JOLT = 30;

function burstsFor(world: World, events: readonly GameEvent[]): Burst[] {
  return [
    ...eventsOfType(events, Explosion).flatMap((event) => explosion(event, event.radius)),
    ...eventsOfType(events, ShotFired).map(muzzleFlash),
    ...eventsOfType(events, ShotHit).map((hit) => impact(hit, SHOT_IMPACT_METRES, hit.normal)),
    ...eventsOfType(events, GatePassed).map(gateSparkle),
    ...eventsOfType(events, Collision).flatMap((collision) => scrape(world, collision)),
  ];
}

function scrape(world: World, collision: NonNullable<typeof Collision.data>): Burst[] {
  const knock = knockOf(world, collision);
  if (!knock || knock.speed < MIN_SPARKING_JOLT) return [];
  const { entity, other, point } = collision;
  const heavier = world.resolve(world.refer(knock.body) === entity ? other : entity);
  if (heavier === undefined) return [];

  const violence = Math.min(knock.speed / MAX_SPARKING_JOLT, 1);
  const size = 2 * radiusOf(world, knock.body) * Math.sqrt(violence);
  return [impact({ position: point, velocity: velocityOf(world, heavier) }, size)];
}
