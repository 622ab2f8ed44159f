/** A wheel that spins about X, with the dock at one end of its axle and the reactor at the other. */
import { greebles, plated, smooth, tiled, windows, withFinish } from '../kit/details';
import * as finish from '../kit/finishes';
import { around, bothSides, moved, repeat, turned } from '../kit/shape';
import type { Shape } from '../kit/shape';
import { arc, box, lathe, loft, octagon } from '../kit/solids';
import { dock, dockHull } from './station-dock';

const { BLUE_LIGHT, CHARCOAL, GLASS, GOLD, GREY, IRON, PAINT, STEEL, WARM_LIGHT, WHITE } = finish;
const SEAM = 0.3;
const WHEEL_X = -20;
const SOLAR_WING_X = -78;
const MACHINERY = { spacing: 7.5, chance: 0.35, height: 2, finishes: [GREY, WHITE] };
const CABINS = { spacing: 3.7, chance: 0.55, height: 0.4, finishes: [WARM_LIGHT] };

export function station(): Shape {
  const hub = axle(16);
  return [
    ...dock(SEAM),
    ...plated(SEAM, hub),
    ...greebles(withFinish(GREY, hub), MACHINERY),
    ...windows(withFinish(CHARCOAL, hub), CABINS),
    ...around(8, tank(), 22.5),
    ...moved([WHEEL_X, 0, 0], [...wheel(), ...around(8, district()), ...around(4, spoke())]),
    ...around(4, solarWing(), 45),
  ];
}

/** The same solids with no detail. */
export function stationCollision(): Shape {
  const ring = (halfWidth: number, inner: number, outer: number): Shape =>
    lathe(32, [
      [-halfWidth, inner, GREY],
      [halfWidth, inner, GREY],
      [halfWidth, outer, GREY],
      [-halfWidth, outer, GREY],
    ]);
  const spokes = around(4, box([0, 80, 0], [10, 96, 12], GREY));
  return [
    ...dockHull(),
    ...axle(12),
    ...around(8, box([22, 27, 0], [28, 14, 14], GREY), 22.5),
    ...moved([WHEEL_X, 0, 0], [...ring(13, 127, 150), ...spokes]),
    ...around(4, box([SOLAR_WING_X, 62, 0], [2, 100, 38], GREY), 45),
  ];
}

function axle(sides: number): Shape {
  return lathe(sides, [
    [40, 0, IRON],
    [40, 20, IRON],
    [6, 20, GREY],
    [-2, 34, PAINT],
    [-9, 36, CHARCOAL],
    [-16, 36, WHITE],
    [-32, 36, PAINT],
    [-38, 34, GREY],
    [-52, 17, STEEL],
    [-70, 13, WHITE],
    [-86, 13, GREY],
    [-92, 21, BLUE_LIGHT],
    [-94, 21, WHITE],
    [-104, 21, STEEL],
    [-110, 12, BLUE_LIGHT],
    [-107, 0, IRON],
  ]);
}

function tank(): Shape {
  const vessel = lathe(8, [
    [37, 0, GOLD],
    [35.5, 4.5, GOLD],
    [31, 7, IRON],
    [29.5, 7, WHITE],
    [14.5, 7, IRON],
    [13, 7, GOLD],
    [8.5, 4.5, GOLD],
    [7, 0, GOLD],
  ]);
  return moved([0, 27, 0], smooth(vessel));
}

function wheel(): Shape {
  const rim = lathe(48, [
    [-6, 128, GREY],
    [6, 128, WHITE],
    [11, 133, CHARCOAL],
    [11, 140, WHITE],
    [6, 146, GREY],
    [-6, 146, WHITE],
    [-11, 140, CHARCOAL],
    [-11, 133, WHITE],
  ]);
  const lightStrip = lathe(48, [
    [-0.5, 127.5, BLUE_LIGHT],
    [0.5, 127.5, BLUE_LIGHT],
    [0, 129, BLUE_LIGHT],
  ]);
  return [
    ...plated(SEAM, rim),
    ...windows(withFinish(CHARCOAL, rim), CABINS),
    ...greebles(withFinish(GREY, rim), { ...MACHINERY, chance: 0.14 }),
    ...lightStrip,
  ];
}

/** A thicker stretch of the wheel. */
function district(): Shape {
  const block = arc(12, 2, [
    [-8, 125, GREY],
    [8, 125, PAINT],
    [14, 131, WHITE],
    [14, 142, PAINT],
    [8, 149, WHITE],
    [-8, 149, PAINT],
    [-14, 142, WHITE],
    [-14, 131, PAINT],
  ]);
  return [
    ...plated(SEAM, block),
    ...box([0, 136.5, 0], [29, 1.2, 20], BLUE_LIGHT),
    ...box([0, 149, 0], [1.6, 2, 1.6], finish.RED_LIGHT),
  ];
}

function spoke(): Shape {
  const sections = [
    octagon(33, 8, 9, 3),
    octagon(48, 5, 6, 2),
    octagon(54, 4, 3.5, 1.5),
    octagon(108, 4, 3.5, 1.5),
    octagon(114, 5, 6, 2),
    octagon(126, 7, 9, 3),
  ];
  const shaft = loft(sections, (band, side) => {
    if (band === 2) return side % 4 === 0 ? CHARCOAL : WHITE;
    return band % 2 === 0 ? WHITE : PAINT;
  });
  const lift = [...plated(SEAM, tiled(20, shaft)), ...windows(withFinish(CHARCOAL, shaft), CABINS)];
  const ties = repeat(5, (index) => box([0, 61 + 10 * index, 0], [3, 1, 12], GREY));
  return [
    ...turned([0, 0, 90], lift),
    ...ties,
    ...bothSides(box([0, 81, 5.5], [1.4, 60, 1], STEEL)),
  ];
}

function solarWing(): Shape {
  const panels = repeat(5, (index) => {
    const cells = repeat(3, (column) => box([0, 0, 5.7 * (column - 1)], [0.5, 15.4, 5.3], GLASS));
    const flatSides = cells.filter(({ corners }) => corners[0].normal[0] !== 0);
    return moved(
      [0, 36 + 17 * index, 10.2],
      [...flatSides, ...box([0, 0, 0], [0.3, 16.4, 17.8], GOLD)],
    );
  });
  const mast = [
    ...box([0, 62, 0], [2, 100, 2], GREY),
    ...box([0, 112.5, 0], [1.4, 1.4, 1.4], finish.RED_LIGHT),
  ];
  return moved([SOLAR_WING_X, 0, 0], [...bothSides(panels), ...mast]);
}
