import { ALPHA_MODES, BaseTexture, MIPMAP_MODES, SCALE_MODES } from 'pixi.js';

/** sRGB red, green and blue, and alpha, each from 0 to 1. */
export type Pixel = readonly [number, number, number, number];

/** A square texture. `paint` is given each pixel's place, from 0 to 1 rightwards and downwards. */
export function paintTexture(size: number, paint: (x: number, y: number) => Pixel): BaseTexture {
  const bytes = new Uint8ClampedArray(4 * size * size);
  for (let index = 0; index < size * size; index++) {
    const pixel = paint(((index % size) + 0.5) / size, (Math.floor(index / size) + 0.5) / size);
    for (let part = 0; part < 4; part++) bytes[4 * index + part] = 255 * pixel[part];
  }
  return BaseTexture.fromBuffer(new Uint8Array(bytes.buffer), size, size, {
    alphaMode: ALPHA_MODES.NO_PREMULTIPLIED_ALPHA,
    mipmap: MIPMAP_MODES.ON,
    scaleMode: SCALE_MODES.LINEAR,
  });
}
