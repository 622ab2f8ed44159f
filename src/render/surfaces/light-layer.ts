import { Light } from '../../components/light';
import { Transform } from '../../components/transform';
import { transformPoint } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { vec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import { toLinear } from '../color';
import type { Layer } from '../layer';
import type { Stage } from '../stage';

/** Lights the lamps that ride on entities. */
export function createLightLayer({ world }: Stage): Layer {
  return {
    update({ blend, lights }) {
      for (const entity of world.query(Light, Transform)) {
        const pose = blendedPose(world, entity, blend);
        const { scale } = world.get(entity, Transform);

        for (const light of world.rows(entity, Light)) {
          const position = vec3.scale(vec3.create(), light.position, scale);
          const direction = vec3.normalize(vec3.create(), light.direction);
          rotate(direction, direction, pose.rotation);
          lights.add({
            position: transformPoint(position, position, pose),
            color: toLinear(light.color, light.intensity),
            range: light.range,
            cone: light.type === 'spot' ? { direction, angle: light.angle } : undefined,
          });
        }
      }
    },
  };
}
