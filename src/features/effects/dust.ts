/** Specks that fill a box round the camera. One that leaves by a side comes back by the other. */
import { RigidBody } from '../../components/rigid-body';
import type { World } from '../../ecs';
import { Dust } from '../../elements/dust';
import { toLinear } from '../../math/color';
import { Random } from '../../math/random';
import { clamp, lerp } from '../../math/scalar';
import { clampLength, vec3 } from '../../math/vector';
import { GlowBatch } from '../../render/batches';
import type { Layer } from '../../render/layer';
import type { Stage } from '../../render/stage';

const BOX_METRES = 140;
const SPECK_RADIUS = 0.07;
/** A speck is smeared over the way it goes in this time, as by a camera's shutter. */
const SHUTTER_SECONDS = 0.035;
const MAX_STREAK_METRES = 14;
/** Nearer than this a speck fades, or it would be a blot on the lens. */
const NEAR_FADE_METRES = 10;
/** Dust is faint at rest, where it would pass for stars, and at its brightest from this speed. */
const FULL_SPEED = 60;
const BRIGHTNESS = { atRest: 0.15, atSpeed: 1.1 };

export function createDustLayer(stage: Stage): Layer {
  const settings = stage.world.setting(Dust);
  const color = toLinear(settings.color);
  const wind = ambientVelocity(stage.world);
  const glows = new GlowBatch(stage);

  return {
    update({ camera, time, quality }) {
      const travelled = vec3.scaleAndAdd(vec3.create(), camera.position, wind, -time);
      const halfAxis = vec3.subtract(vec3.create(), camera.velocity, wind);
      const pace = Math.min(vec3.length(halfAxis) / FULL_SPEED, 1);
      const strength = lerp(BRIGHTNESS.atRest, BRIGHTNESS.atSpeed, pace);
      vec3.scale(halfAxis, halfAxis, SHUTTER_SECONDS / 2);
      clampLength(halfAxis, halfAxis, MAX_STREAK_METRES / 2);

      glows.clear();
      const random = new Random(1);
      const center = vec3.create();
      for (let speck = 0; speck < settings.count * quality.particles; speck++) {
        for (let axis = 0; axis < 3; axis++) {
          const boxes = random.next() - travelled[axis] / BOX_METRES;
          center[axis] = (boxes - Math.round(boxes)) * BOX_METRES;
        }
        const brightness = strength * fadeAt(vec3.length(center));
        if (brightness > 0)
          glows.add({ center, halfAxis, radius: SPECK_RADIUS, color, brightness });
      }
    },
  };
}

/** Reaches 0 before the box's sides, so that no speck is seen to jump. */
function fadeAt(distance: number): number {
  const near = distance / NEAR_FADE_METRES - 0.3;
  const far = 3 * (1 - distance / (BOX_METRES / 2));
  return clamp(Math.min(near, far), 0, 1);
}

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
