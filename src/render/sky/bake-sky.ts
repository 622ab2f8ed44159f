import type { Values } from '../../ecs/fields';
import { SKY_FACES } from '../../elements/sky';
import type { Sky } from '../../elements/sky';
import { toLinear } from '../color';
import { BakedTexture, noiseOffset } from '../gpu/baked-texture';
import film from '../gpu/film.glsl?raw';
import noise from '../gpu/noise.glsl?raw';
import type { Stage } from '../stage';
import nebulaFragment from './nebula.frag?raw';
import picturesFragment from './pictures.frag?raw';
import { GALACTIC_POLE } from './stars';

type SkySettings = Values<typeof Sky.fields>;

/** Texels along the edge of a face. Without a GPU, the larger would take many seconds. */
const NEBULA_SIZE = { hardware: 1024, software: 384 };

/** Every WebGL2 device can hold a cube this large. */
const MAX_PICTURE_SIZE = 2048;

export function bakeNebula(
  stage: Stage,
  { seed, color, accent, nebula }: SkySettings,
): BakedTexture {
  const { gpu } = stage;
  const uniforms = {
    u_Offset: noiseOffset(seed),
    u_Color: toLinear(color),
    u_Accent: toLinear(accent),
    u_Brightness: nebula,
    u_Pole: GALACTIC_POLE,
  };
  const size = gpu.isSoftware ? NEBULA_SIZE.software : NEBULA_SIZE.hardware;
  return stage.cached(
    `sky ${JSON.stringify(uniforms)}`,
    () => new BakedTexture(gpu, { kind: 'cube', size, fragment: noise + nebulaFragment, uniforms }),
  );
}

export async function bakePictures(stage: Stage, sky: SkySettings): Promise<BakedTexture> {
  const pictures = [];
  for (const face of SKY_FACES) {
    const name = sky[face]!;
    pictures.push(await stage.loadTexture({ name, bytes: stage.files.get(name)! }));
  }

  return stage.own(
    new BakedTexture(stage.gpu, {
      kind: 'cube',
      size: Math.min(MAX_PICTURE_SIZE, Math.max(...pictures.map(({ width }) => width))),
      fragment: film + noise + picturesFragment,
      uniforms: { u_Brightness: sky.nebula },
      faceUniforms: pictures.map((picture) => ({ u_Picture: picture })),
    }),
  );
}
