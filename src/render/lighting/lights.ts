/** Point and spot lights. */
import { Light } from '../../components/light';
import { Transform } from '../../components/transform';
import { toLinear } from '../../math/color';
import { transformPoint } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import { blendedPose } from '../blended-pose';
import type { FrameUniforms } from '../gpu/gpu';
import type { DynamicLight, Layer } from '../layer';
import type { Stage } from '../stage';

/** Adds the entities' `Light`s to each frame. */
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

/** Below any cosine, so that every direction lies well inside the cone. */
const NO_CONE = -2;

const offset = vec3.create();

/**
 * Gathers a frame's lights. The shaders have a fixed number of slots, so none is ever recompiled.
 */
export class LightPool {
  private lights: DynamicLight[] = [];

  add(light: DynamicLight): void {
    this.lights.push({
      ...light,
      position: vec3.clone(light.position),
      color: vec3.clone(light.color),
    });
  }

  /** Hands the shaders the lights that matter to most of the view, and forgets them all. */
  flush(uniforms: FrameUniforms, eye: ReadonlyVec3, slots: number): void {
    const weightOf = ({ position, color, range }: DynamicLight): number =>
      (vec3.length(color) * range) / (range + vec3.distance(position, eye));
    const chosen = this.lights.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, slots);

    chosen.forEach(({ position, color, range, cone }, slot) => {
      const edge = cone ? Math.cos(cone.angle / 2) : NO_CONE;
      uniforms.u_LightPlaces.set([...vec3.subtract(offset, position, eye), range], 4 * slot);
      uniforms.u_LightColors.set([...color], 3 * slot);
      uniforms.u_LightCones.set([...(cone?.direction ?? ZERO), edge], 4 * slot);
    });
    uniforms.u_LightCount = chosen.length;
    this.lights = [];
  }
}
