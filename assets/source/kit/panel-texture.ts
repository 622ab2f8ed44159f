/** A tile of fine panel lines, hatches and vents, too small to be worth triangles. */
import { PNG } from 'pngjs';
import { Random } from '../../../src/math/random';

const TILE_PIXELS = 256;
const SMALLEST_PANEL_PIXELS = 28;
const LINE_BRIGHTNESS = 175;
const VENT_BRIGHTNESS = 110;

type Rectangle = readonly [left: number, top: number, width: number, height: number];

export function panelTexture(): Uint8Array {
  const random = new Random(7);
  const image = new PNG({ width: TILE_PIXELS, height: TILE_PIXELS });

  function fill([left, top, width, height]: Rectangle, brightness: number): void {
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        image.data.set([brightness, brightness, brightness, 255], 4 * (y * TILE_PIXELS + x));
      }
    }
  }

  for (const panel of split([0, 0, TILE_PIXELS, TILE_PIXELS], random)) {
    const [left, top, width, height] = panel;
    fill(panel, LINE_BRIGHTNESS);
    fill([left + 1, top + 1, width - 1, height - 1], random.pick([255, 255, 248, 240, 228]));

    const marking = random.pick(['vent', 'hatch', 'rivets', 'rivets', 'none', 'none']);
    if (marking === 'vent') {
      for (let slot = 0; slot < 4; slot++)
        fill([left + 6 + 4 * slot, top + 6, 2, 11], VENT_BRIGHTNESS);
    } else if (marking === 'hatch') {
      fill([left + 6, top + 6, 16, 12], LINE_BRIGHTNESS);
      fill([left + 7, top + 7, 14, 10], 225);
    } else if (marking === 'rivets') {
      for (let x = 4; x < width - 3; x += 6) fill([left + x, top + 4, 1, 1], VENT_BRIGHTNESS);
    }
  }
  return PNG.sync.write(image, { colorType: 0 });
}

/** Cuts across the longer side, again and again, until the pieces are small. */
function split(panel: Rectangle, random: Random): Rectangle[] {
  const [left, top, width, height] = panel;
  const longest = Math.max(width, height);
  if (longest < SMALLEST_PANEL_PIXELS * random.between(2, 4)) return [panel];

  const cut = Math.round(random.between(SMALLEST_PANEL_PIXELS, longest - SMALLEST_PANEL_PIXELS));
  const isWide = width === longest;
  const first: Rectangle = isWide ? [left, top, cut, height] : [left, top, width, cut];
  const second: Rectangle = isWide
    ? [left + cut, top, width - cut, height]
    : [left, top + cut, width, height - cut];
  return [...split(first, random), ...split(second, random)];
}
