import { MSAA_QUALITY, RenderTexture, TYPES } from 'pixi.js';
import type { Size } from '../gpu/gpu';

/** A picture that can hold light brighter than white. */
export function createTarget({ width, height }: Size, multisample = false): RenderTexture {
  return RenderTexture.create({
    width,
    height,
    resolution: 1,
    type: TYPES.HALF_FLOAT,
    multisample: multisample ? MSAA_QUALITY.MEDIUM : MSAA_QUALITY.NONE,
  });
}
