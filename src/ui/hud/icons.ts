/** The HUD's symbols, and painting them into textures. */
import { Texture } from 'pixi.js';

/** A symbol for `pen.icon`, as SVG paths about its centre, in CSS pixels. Make each only once. */
export interface Icon {
  /** Half the side of the square that holds it. */
  readonly halfSize: number;
  readonly stroke?: string;
  readonly fill?: string;
  /** A dark backing, which tints leave dark. */
  readonly shade?: string;
  readonly lineWidth?: number;
}

/** The SVG path of a circle, for an `Icon`. `flattening` is its height over its width. */
export function circlePath(radius: number, flattening = 1): string {
  const half = `A${radius} ${radius * flattening} 0 0 0`;
  return `M${radius} 0${half} ${-radius} 0${half} ${radius} 0`;
}

/** A small disc. */
export const DOT: Icon = { halfSize: 3, fill: circlePath(2.5) };
/** The marker of a goal. */
export const DIAMOND: Icon = { halfSize: 8, stroke: 'M0 -8L8 0L0 8L-8 0Z', fill: circlePath(1.5) };
/** An arrowhead that points along +x. */
export const ARROW: Icon = { halfSize: 9, fill: 'M9 0L-6 8L-2 0L-6 -8Z' };
/** The top left corner of a bracket. */
export const CORNER: Icon = { halfSize: 8, stroke: 'M0 8V0H8' };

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
export function paintIcon({
  halfSize,
  stroke,
  fill,
  shade,
  lineWidth = LINE_WIDTH,
}: Icon): Texture {
  const resolution = paintResolution();
  const half = halfSize + PADDING;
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
