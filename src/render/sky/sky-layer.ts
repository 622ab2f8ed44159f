import { Sky } from '../../elements/sky';
import { ORDER, POINT } from '../gpu/drawable';
import type { Layer } from '../layer';
import type { Stage } from '../stage';
import lighting from '../surfaces/lighting.glsl?raw';
import { bakeNebula, bakePictures } from './bake-sky';
import skyFragment from './sky.frag?raw';
import skyVertex from './sky.vert?raw';
import starFragment from './star.frag?raw';
import starVertex from './star.vert?raw';
import { scatterStars } from './stars';

const BACKDROP = { depth: 'ignore', order: ORDER.sky } as const;

/** The nebula is a baked cube map. The stars are points, which stay crisp on any screen. */
export async function createSkyLayer(stage: Stage): Promise<Layer> {
  const sky = stage.world.setting(Sky);
  const hasPictures = sky.front !== undefined;
  const cube = hasPictures ? await bakePictures(stage, sky) : bakeNebula(stage, sky);

  stage.add({ ...BACKDROP, vertex: skyVertex, fragment: lighting + skyFragment });
  stage.add({
    ...BACKDROP,
    vertex: lighting + starVertex,
    fragment: starFragment,
    shape: POINT,
    instances: scatterStars(sky.seed, sky.stars ?? (hasPictures ? 0 : 1)),
    blend: 'additive',
  });

  const uniforms = {
    u_Sky: cube,
    u_SkyLevels: Math.floor(Math.log2(cube.width)),
    u_Ambient: sky.ambient,
  };
  return { update: () => Object.assign(stage.gpu.uniforms, uniforms) };
}
