import { BakedTexture } from '../../../render/gpu/baked-texture';
import noise from '../../../render/gpu/noise.glsl?raw';
import type { Stage } from '../../../render/stage';
import fragment from './fireball-sheet.frag?raw';

/** Frames across and down. Few are needed, as each fades into the next. */
export const FIREBALL_GRID = 4;

/** Without a GPU, the larger sheet would hold up loading. */
const SHEET_PIXELS = { hardware: 1024, software: 512 };

export function fireballSheet({ gpu }: Stage): BakedTexture {
  return new BakedTexture(gpu, {
    kind: 'tile',
    size: gpu.isSoftware ? SHEET_PIXELS.software : SHEET_PIXELS.hardware,
    fragment: noise + fragment,
    uniforms: { u_Grid: FIREBALL_GRID },
  });
}
