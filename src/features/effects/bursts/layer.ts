import { Random } from '../../../math/random';
import { vec3 } from '../../../math/vector';
import type { Layer, SceneFrame } from '../../../render/layer';
import type { Stage } from '../../../render/stage';
import { Glows } from '../batches/glows';
import { Shards } from '../batches/shards';
import { Sprites } from '../batches/sprites';
import type { Burst } from './burst';
import { fireballSheet } from './fireball-sheet';
import shockwaveFragment from './shockwave.frag?raw';
import { burstsFor } from './triggers';

/** A burst that spans fewer radians than this is about a pixel, and is not worked out. */
const MIN_APPARENT_SIZE = 0.001;

interface Started {
  burst: Burst;
  time: number;
  seed: number;
}

/** Explosions, sparks and flashes, started by the simulation's events. */
export function burstLayer(stage: Stage): Layer {
  const { world } = stage;
  const sheet = stage.cached('fireball', () => fireballSheet(stage));
  const batches = {
    shards: new Shards(stage),
    fireballs: new Sprites(stage, sheet),
    glows: new Glows(stage),
    shockwaves: new Glows(stage, shockwaveFragment),
  };
  let live: Started[] = [];
  let startedCount = 0;

  function draw({ burst, time, seed }: Started, frame: SceneFrame): void {
    // A frame between two ticks is a little earlier than the newest events.
    const elapsed = frame.time - time;
    const position = vec3.scaleAndAdd(vec3.create(), burst.position, burst.velocity, elapsed);
    const center = vec3.subtract(vec3.create(), position, frame.camera.position);
    if (elapsed >= burst.seconds || burst.size < MIN_APPARENT_SIZE * vec3.length(center)) return;

    burst.draw({
      ...batches,
      center,
      age: Math.max(elapsed / burst.seconds, 0),
      random: new Random(seed),
      density: frame.quality.particles,
      shine: (color, range) => frame.lights.add({ position, color, range }),
    });
  }

  return {
    afterTick(events) {
      live = live.filter(({ burst, time }) => world.time - time <= burst.seconds);
      for (const burst of burstsFor(world, events)) {
        live.push({ burst, time: world.time, seed: startedCount++ });
      }
    },
    update(frame) {
      batches.shards.clear();
      batches.glows.clear();
      batches.shockwaves.clear();
      for (const started of live) draw(started, frame);
      batches.fireballs.flush();
    },
  };
}
