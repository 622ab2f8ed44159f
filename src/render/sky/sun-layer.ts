import { Sun } from '../../elements/sun';
import { vec3 } from '../../math/vector';
import { toLinear } from '../color';
import { ORDER } from '../gpu/drawable';
import type { Layer } from '../layer';
import type { Stage } from '../stage';
import fragment from './sun.frag?raw';
import vertex from './sun.vert?raw';

/** At intensity 1, white paint that faces the sun is just short of burning out. */
const SUNLIGHT = 1.8;

/** The sun's light and its disc. Its glare is added by the finish. */
export function createSunLayer(stage: Stage): Layer {
  const { direction, color, intensity, size, glare } = stage.world.setting(Sun);
  const uniforms = {
    u_SunDirection: vec3.normalize(vec3.create(), direction),
    u_SunColor: toLinear(color, SUNLIGHT * intensity),
    u_SunRadius: size / 2,
    u_SunGlare: intensity > 0 ? glare : 0,
  };
  stage.add({ vertex, fragment, blend: 'additive', depth: 'ignore', order: ORDER.sky });
  return { update: () => Object.assign(stage.gpu.uniforms, uniforms) };
}
