/** Draws scenes with `scene-fixture.js`, and reads their pixels. */
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

export const [WIDTH, HEIGHT] = [320, 180];
export const MIDDLE = [WIDTH / 2, HEIGHT / 2];

/** From the origin along +X, with 90 pixels to 45°. */
export const EYE =
  '<Camera focus="1 0 0" bearing="0" distance="1" height="0" fov="90"/><Dust count="0"/>';
export const DARK_SKY = '<Sky nebula="0" stars="0"/>';
export const SUN_BEHIND = '<Sun direction="-1 0 0"/>';
export const BALL = '<Mesh name="ball" primitive="sphere" color="#ffffff"/>';

export async function openScene(game, options = {}) {
  game.write('fixture.js', readFileSync(new URL('scene-fixture.js', import.meta.url)));
  const page = await game.blank({ viewport: { width: WIDTH, height: HEIGHT }, ...options });
  await page.evaluate('import("/fixture.js").then((fixture) => { window.fixture = fixture; })');
  const run = (code) => page.evaluate(`fixture.${code}`);

  async function draw(ticks = 0) {
    const image = PNG.sync.read(Buffer.from((await run(`draw(${ticks})`)).split(',')[1], 'base64'));
    const at = (x, y) => [...image.data.subarray(4 * (y * image.width + x)).subarray(0, 3)];
    return { ...image, at };
  }
  async function show(xml, files = {}) {
    await run(`show(${JSON.stringify(`<level>${xml}</level>`)}, ${JSON.stringify(files)})`);
    return draw();
  }
  return { page, run, draw, show };
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const difference = (a, b) => sum(a.map((value, index) => Math.abs(value - b[index])));
export const meanDifference = (a, b) => difference([...a.data], b.data) / a.data.length;
export const hueOf = (color) => ['red', 'green', 'blue'][color.indexOf(Math.max(...color))];

export function pngOf(size, colorAt) {
  const png = new PNG({ width: size, height: size });
  for (let at = 0; at < size * size; at++)
    png.data.set([...colorAt(at % size, Math.floor(at / size)), 255].slice(0, 4), 4 * at);
  return [...PNG.sync.write(png)];
}
