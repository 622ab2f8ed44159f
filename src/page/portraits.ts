/** Turns a level's image files into square pictures, for the HUD and for menus. */
import type { Game } from './game';

/** In pixels: twice the largest that is shown. */
const SIZE = 256;

/** By the file's bytes. One that is `undefined` is on its way, or is no image. */
const painted = new WeakMap<Uint8Array, HTMLCanvasElement | undefined>();

/** A level's image as a square. Gives nothing until it is decoded, and then has the page drawn again. */
export function portraitOf(game: Game, file: string): HTMLCanvasElement | undefined {
  const bytes = game.flight.level.files.get(file);
  if (!bytes || painted.has(bytes)) return bytes && painted.get(bytes);

  painted.set(bytes, undefined);
  paint(bytes, file).then(
    (canvas) => {
      painted.set(bytes, canvas);
      game.redraw();
    },
    () => game.problems.report(`"${file}" is not an image that this browser can show`),
  );
  return undefined;
}

/** The middle of the image. An SVG that is drawn this way runs no script and fetches nothing. */
async function paint(bytes: Uint8Array, file: string): Promise<HTMLCanvasElement> {
  // Browsers tell every other format by its first bytes.
  const type = /\.svg$/i.test(file) ? 'image/svg+xml' : '';
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes.slice()], { type }));
  try {
    await image.decode();
    const scale = SIZE / Math.min(image.width, image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
    const context = canvas.getContext('2d')!;
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, (SIZE - width) / 2, (SIZE - height) / 2, width, height);
    return canvas;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
