import { Bolt } from '../../components/bolt';
import { Transform } from '../../components/transform';
import { toLinear } from '../../math/color';
import { rotate } from '../../math/rotation';
import { vec3 } from '../../math/vector';
import { GlowBatch } from '../../render/batches';
import { poseFromCamera, type Layer } from '../../render/layer';
import type { Stage } from '../../render/stage';
import fragment from './shaders/bolt.frag?raw';

/** A far bolt is drawn at least this wide, in radians, so that a fight can be read from afar. */
const MIN_APPARENT_RADIUS = 0.003;
/** A new bolt grows to its length, so that its tail does not stick out behind the gun. */
const GROWTH_METRES_PER_SECOND = 250;

export function createBoltLayer(stage: Stage): Layer {
  const { world } = stage;
  const glows = new GlowBatch(stage, fragment);
  return {
    update(frame) {
      glows.clear();
      for (const entity of world.query(Bolt, Transform)) {
        const { color, length, width, startTime } = world.get(entity, Bolt);
        const { position, rotation } = poseFromCamera(world, entity, frame);
        const grown = Math.min(length, (frame.time - startTime) * GROWTH_METRES_PER_SECOND);
        if (grown <= 0) continue;

        const halfAxis = rotate(vec3.create(), [grown / 2, 0, 0], rotation);
        const center = vec3.subtract(position, position, halfAxis);
        const radius = Math.max(width, MIN_APPARENT_RADIUS * vec3.length(center));
        glows.add({ center, halfAxis, radius, color: toLinear(color), brightness: 1 });
      }
    },
  };
}
