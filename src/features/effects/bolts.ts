import { Bolt } from '../../components/bolt';
import { Transform } from '../../components/transform';
import { rotate } from '../../math/rotation';
import { quat, vec3 } from '../../math/vector';
import { GlowBatch } from '../../render/batches';
import { blendedPosition, blendedRotation } from '../../render/blended-pose';
import type { Layer } from '../../render/layer';
import type { Stage } from '../../render/stage';
import { Palette, Viewer } from './crowds';
import fragment from './shaders/bolt.frag?raw';

/** A far bolt is drawn at least this wide, in radians, so that a fight can be read from afar. */
const MIN_APPARENT_RADIUS = 0.003;
/** A new bolt grows to its length, so that its tail does not stick out behind the gun. */
const GROWTH_METRES_PER_SECOND = 250;

export function createBoltLayer(stage: Stage): Layer {
  const { world } = stage;
  const glows = new GlowBatch(stage, fragment);
  const viewer = new Viewer(world);
  const palette = new Palette();
  const [center, halfAxis, rotation] = [vec3.create(), vec3.create(), quat.create()];
  return {
    update({ camera, blend, time }) {
      glows.clear();
      viewer.look(camera);
      const { color, length, width, startTime } = world.readColumns(Bolt);
      for (const bolt of world.query(Bolt, Transform)) {
        const grown = Math.min(length[bolt], (time - startTime[bolt]) * GROWTH_METRES_PER_SECOND);
        vec3.subtract(center, blendedPosition(world, bolt, blend, center), camera.position);
        const radius = Math.max(width[bolt], MIN_APPARENT_RADIUS * vec3.length(center));
        if (grown <= 0 || !viewer.sees(center, grown + 2 * radius)) continue;

        vec3.set(halfAxis, grown / 2, 0, 0);
        rotate(halfAxis, halfAxis, blendedRotation(world, bolt, blend, rotation));
        vec3.subtract(center, center, halfAxis);
        glows.add({ center, halfAxis, radius, color: palette.at(color, bolt), brightness: 1 });
      }
    },
  };
}
