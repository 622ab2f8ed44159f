import { Texture } from 'pixi.js';
import type { Icon } from './icons';

/** Room for the line's width and its halo. */
const PADDING = 4;
const LINE_WIDTH = 1.5;

/** A dark edge keeps a pale line readable over a sunlit planet. */
const HALO = { color: 'rgb(4 9 18 / 65%)', width: 2.5 };
const SHADE = 'rgb(4 9 18 / 68%)';

/** Twice the pixels even on a plain screen, which smooths what is turned or between pixels. */
export function paintResolution(): number {
  return Math.max(2, Math.ceil(devicePixelRatio));
}

/** Paints an icon in white, for tinting. A 2D canvas smooths edges that WebGL would leave jagged. */
export function paintIcon({ reach, stroke, fill, shade, lineWidth = LINE_WIDTH }: Icon): Texture {
  const resolution = paintResolution();
  const half = reach + PADDING;
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = 2 * half * resolution;

  const context = canvas.getContext('2d')!;
  context.scale(resolution, resolution);
  context.translate(half, half);
  context.lineJoin = context.lineCap = 'round';

  context.fillStyle = SHADE;
  context.fill(new Path2D(shade));
  context.strokeStyle = HALO.color;
  context.lineWidth = lineWidth + HALO.width;
  context.stroke(new Path2D(stroke));
  context.lineWidth = HALO.width;
  context.stroke(new Path2D(fill));

  context.strokeStyle = context.fillStyle = 'white';
  context.lineWidth = lineWidth;
  context.stroke(new Path2D(stroke));
  context.fill(new Path2D(fill));
  return Texture.from(canvas, { resolution });
}

/** A patch that fades out towards its edge, to stand behind a block of text. */
export function paintShadow(): Texture {
  const size = 64;
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = size;

  const context = canvas.getContext('2d')!;
  const fade = context.createRadialGradient(size / 2, size / 2, 0, size / 2, size / 2, size / 2);
  for (let step = 0; step <= 8; step++) {
    fade.addColorStop(step / 8, `rgb(255 255 255 / ${(1 + Math.cos((step / 8) * Math.PI)) / 2})`);
  }
  context.fillStyle = fade;
  context.fillRect(0, 0, size, size);
  return Texture.from(canvas);
}
