import { ALPHA_MODES, BaseTexture, ImageBitmapResource, MIPMAP_MODES, WRAP_MODES } from 'pixi.js';
import type { ImageFile } from '../../meshes/mesh';

/** Keeps panels and floors sharp when they are seen at a slant. */
const ANISOTROPY = 8;

export async function decodePicture({ name, bytes }: ImageFile): Promise<BaseTexture> {
  // The numbers in a normal or roughness map are not colours, so the browser must leave them alone.
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  }).catch(() => {
    throw new Error(`The picture ${name} is damaged, or is not a PNG, JPEG or WebP file.`);
  });

  return new BaseTexture(new ImageBitmapResource(bitmap, { ownsImageBitmap: true }), {
    alphaMode: ALPHA_MODES.NO_PREMULTIPLIED_ALPHA,
    mipmap: MIPMAP_MODES.ON,
    wrapMode: WRAP_MODES.REPEAT,
    anisotropicLevel: ANISOTROPY,
  });
}
