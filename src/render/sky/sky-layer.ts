/** The backdrop: a nebula or skybox, the stars and the sun. */
import type { BaseTexture } from 'pixi.js';
import type { Values } from '../../ecs/fields';
import { Sky, SKY_FACES } from '../../elements/sky';
import { Sun } from '../../elements/sun';
import { toLinear } from '../../math/color';
import { Random } from '../../math/random';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { ORDER, POINT } from '../gpu/drawable';
import { Rows } from '../gpu/rows';
import { BakedTexture, noiseOffset } from '../gpu/textures';
import type { Layer } from '../layer';
import environment from '../lighting/environment.glsl?raw';
import type { Stage } from '../stage';
import nebulaFragment from './nebula.frag?raw';
import skyFragment from './sky.frag?raw';
import skyVertex from './sky.vert?raw';
import skyboxFragment from './skybox.frag?raw';
import starFragment from './star.frag?raw';
import starVertex from './star.vert?raw';
import sunFragment from './sun.frag?raw';
import sunVertex from './sun.vert?raw';

const BACKDROP = { depth: 'ignore', order: ORDER.sky } as const;

/** At intensity 1, white paint that faces the sun is just short of burning out. */
const SUNLIGHT = 1.8;

/** The nebula is a baked cube map. The stars are points, which stay crisp on any screen. */
export async function createSkyLayer(stage: Stage): Promise<Layer> {
  const sky = stage.world.setting(Sky);
  const sun = stage.world.setting(Sun);
  const hasSkybox = sky.front !== undefined;
  const cube = hasSkybox ? await bakeSkybox(stage, sky) : bakeNebula(stage, sky);

  stage.add({ ...BACKDROP, vertex: skyVertex, fragment: environment + skyFragment });
  stage.add({
    ...BACKDROP,
    vertex: environment + starVertex,
    fragment: starFragment,
    shape: POINT,
    instances: scatterStars(sky.seed, sky.stars ?? (hasSkybox ? 0 : 1)),
    blend: 'additive',
  });
  // The sun's disc. Its lens flare is added in post-processing.
  stage.add({ ...BACKDROP, vertex: sunVertex, fragment: sunFragment, blend: 'additive' });

  const uniforms = {
    u_Sky: cube,
    u_SkyLevels: Math.floor(Math.log2(cube.width)),
    u_Ambient: sky.ambient,
    u_SunDirection: vec3.normalize(vec3.create(), sun.direction),
    u_SunColor: toLinear(sun.color, SUNLIGHT * sun.intensity),
    u_SunRadius: sun.size / 2,
    u_SunGlare: sun.intensity > 0 ? sun.glare : 0,
  };
  return { update: () => Object.assign(stage.gpu.uniforms, uniforms) };
}

type SkySettings = Values<typeof Sky.fields>;

/** Every WebGL2 device can hold a cube this large. */
const MAX_SKYBOX_SIZE = 2048;

/** How an image lies on each face of a cube map: +X, −X, +Y, −Y, +Z, −Z. */
const IMAGE_AXES = [
  { u_ImageRight: [0, 0, 1], u_ImageTop: [0, 1, 0] },
  { u_ImageRight: [0, 0, -1], u_ImageTop: [0, 1, 0] },
  { u_ImageRight: [0, 0, 1], u_ImageTop: [-1, 0, 0] },
  { u_ImageRight: [0, 0, 1], u_ImageTop: [1, 0, 0] },
  { u_ImageRight: [-1, 0, 0], u_ImageTop: [0, 1, 0] },
  { u_ImageRight: [1, 0, 0], u_ImageTop: [0, 1, 0] },
];

function bakeNebula(stage: Stage, { seed, color, accent, nebula }: SkySettings): BaseTexture {
  const uniforms = {
    u_Offset: noiseOffset(seed),
    u_Color: toLinear(color),
    u_Accent: toLinear(accent),
    u_Brightness: nebula,
    u_Pole: GALACTIC_POLE,
  };
  return stage.bake(`sky ${JSON.stringify(uniforms)}`, {
    kind: 'cube',
    size: 1024,
    softwareSize: 384,
    fragment: nebulaFragment,
    uniforms,
  });
}

async function bakeSkybox(stage: Stage, sky: SkySettings): Promise<BaseTexture> {
  const images = [];
  for (const face of SKY_FACES) images.push(await stage.loadTexture(sky[face]!));

  return stage.own(
    new BakedTexture(stage.gpu, {
      kind: 'cube',
      size: Math.min(MAX_SKYBOX_SIZE, Math.max(...images.map(({ width }) => width))),
      fragment: skyboxFragment,
      uniforms: { u_Brightness: sky.nebula },
      faceUniforms: images.map((image, face) => ({ u_Image: image, ...IMAGE_AXES[face] })),
    }),
  );
}

/** Lays the band of the galaxy aslant across the view of a ship that faces +X. */
const GALACTIC_POLE: ReadonlyVec3 = vec3.normalize(vec3.create(), [-0.12, 0.88, 0.46]);

/** Over the whole sky. About a ninth of them are in view. */
const STAR_COUNT = 22_000;

/** The share that crowds into the band, and how flat the band is. */
const BAND_SHARE = 0.5;
const BAND_FLATTENING = 0.8;

/** As in the real sky, each step up in brightness has far fewer stars. */
const FAINTEST = 0.045;
const BRIGHTEST = 14;
const RARITY = 0.72;

/** Linear, from blue giants to red dwarfs. */
const COLORS: readonly ReadonlyVec3[] = [
  [0.5, 0.68, 1.3],
  [0.72, 0.85, 1.2],
  [0.9, 0.95, 1.1],
  [1, 1, 1],
  [1.1, 0.95, 0.75],
  [1.25, 0.8, 0.48],
  [1.3, 0.6, 0.38],
];

function scatterStars(seed: number, density: number): Rows {
  const random = new Random(seed);
  const rows = new Rows({ a_Direction: 3, a_Color: 3, a_Brightness: 1 });
  const direction = vec3.create();

  for (let star = 0; star < STAR_COUNT * density; star++) {
    random.direction(direction);
    if (random.next() < BAND_SHARE) {
      const latitude = vec3.dot(direction, GALACTIC_POLE);
      vec3.scaleAndAdd(direction, direction, GALACTIC_POLE, -BAND_FLATTENING * latitude);
    }
    const brightness = Math.min(FAINTEST / random.next() ** RARITY, BRIGHTEST);
    rows.push(...direction, ...random.pick(COLORS), brightness);
  }
  return rows;
}
