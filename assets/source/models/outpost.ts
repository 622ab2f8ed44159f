/** A base on a moon. Each model has its origin on the ground, and reaches below it to sit on a curve. */
import { greebles, plated, tiled, windows, withFinish } from '../kit/details';
import { BLUE_LIGHT, CHARCOAL, GLASS, GOLD, GREEN_LIGHT, GREY, IRON } from '../kit/finishes';
import { PAINT, RED_LIGHT, STEEL, WARM_LIGHT, WHITE } from '../kit/finishes';
import { bothSides, moved, repeat, turned } from '../kit/shape';
import type { Point, Shape } from '../kit/shape';
import { arc, bevelledBox, box, loft, octagon } from '../kit/solids';
import { column, dish, ringOf, strut, tank, upright } from '../kit/upright';

const SEAM = 0.07;
const DECK = 1;

/** An octagon 32 m across, whose deck is 1 m up. */
export function landingPad(): Shape {
  const slab = column(8, [
    [-0.6, 0, CHARCOAL],
    [-0.6, 18.6, CHARCOAL],
    [0.75, 17.6, PAINT],
    [DECK, 17.3, WHITE],
    [DECK, 16.2, GREY],
    [DECK, 9.4, CHARCOAL],
    [DECK, 0, CHARCOAL],
  ]);
  const paint = (degrees: number, inner: number, outer: number, finish = PAINT): Shape =>
    upright(
      arc(degrees, 6, [
        [DECK, inner, finish],
        [DECK + 0.06, inner, finish],
        [DECK + 0.06, outer, finish],
        [DECK, outer, finish],
      ]),
    );
  const lamps = [10.2, 12, 13.8].flatMap((x) => box([x, DECK, 0], [0.9, 0.14, 0.22], BLUE_LIGHT));
  const beacon = [
    ...bevelledBox([17.7, 0.7, 0], [1.2, 1.2, 1], 0.15, GREY),
    ...box([17.7, 1.38, 0], [0.4, 0.2, 0.4], WARM_LIGHT),
  ];
  const machinery = { spacing: 1.3, chance: 0.4, height: 0.25, finishes: [STEEL, IRON, GREY] };
  return [
    ...plated(SEAM, tiled(3.4, slab)),
    ...greebles(withFinish(CHARCOAL, slab), machinery),
    ...ringOf(4, paint(70, 6.6, 7.4), 45),
    ...ringOf(8, paint(36, 8.1, 8.24, BLUE_LIGHT)),
    ...ringOf(4, box([2.6, DECK, 0], [3, 0.12, 0.6], WHITE)),
    ...ringOf(4, lamps),
    ...ringOf(8, beacon, 22.5),
  ];
}

/** A drum in a frame, 2.4 m square and centred on its origin. Its eye is at y = 1.7. */
export function cargoPod(): Shape {
  const drum = column(8, [
    [-1.05, 0, GREY],
    [-1.05, 0.95, GREY],
    [-0.8, 1.2, WHITE],
    [-0.3, 1.2, PAINT],
    [0.3, 1.2, WHITE],
    [0.8, 1.2, GREY],
    [1.05, 0.85, GREY],
    [1.05, 0, GREY],
  ]);
  const frame = [
    ...bevelledBox([1.08, 0, 1.08], [0.2, 2.3, 0.2], 0.04, STEEL),
    ...[-1.08, 1.08].flatMap((y) => [
      ...box([1.08, y, 0], [0.16, 0.16, 2], IRON),
      ...bevelledBox([1.04, 0.96 * y, 1.04], [0.32, 0.32, 0.32], 0.05, PAINT),
    ]),
    ...strut([1.04, 1.15, 1.04], [0, 1.65, 0], 0.035, GOLD),
    ...box([1.12, 0.55, 0], [0.04, 0.08, 0.5], GREEN_LIGHT),
  ];
  return [
    ...plated(0.03, drum),
    ...ringOf(4, frame),
    ...bevelledBox([0, 1.68, 0], [0.22, 0.22, 0.22], 0.05, STEEL),
  ];
}

/** A dome with two wings along Z, tanks, a mast and a row of solar panels. */
export function outpost(): Shape {
  return [
    ...dome(),
    ...bothSides(moved([0, 2.4, 14], turned([0, 90, 0], module()))),
    ...moved([-9.5, 1.9, 0], airlock()),
    ...repeat(3, (index) => moved([7, 3.2, 13 + 4.4 * index], tank(1.9, 3.6, WHITE, PAINT))),
    ...moved([6, 0, -15], mast()),
    ...repeat(4, (index) => moved([1, 0, -28 - 6.5 * index], solarPanel())),
  ];
}

function dome(): Shape {
  const shell = column(16, [
    [-1, 0, GREY],
    [-1, 8.6, CHARCOAL],
    [1, 8.2, PAINT],
    [1.8, 8.2, GREY],
    [3.6, 8, WHITE],
    [5.6, 7, WHITE],
    [7.2, 5.2, GLASS],
    [8.3, 2.6, STEEL],
    [8.7, 2.3, WHITE],
    [8.9, 0, WHITE],
  ]);
  const panes = { spacing: 1.5, chance: 0.75, height: 0.08, finishes: [WARM_LIGHT] };
  return [...plated(SEAM, shell), ...windows(withFinish(GREY, shell), panes)];
}

/** It lies along X, on legs. */
function module(): Shape {
  const sections = [-7, -6, -2.6, -1.4, 2, 6, 7].map((x) =>
    Math.abs(x) === 7 ? octagon(x, 1.3, 1.6, 0.6) : octagon(x, 2, 2.5, 1),
  );
  const hull = loft(sections, (band) => [GREY, WHITE, PAINT, WHITE, WHITE, GREY][band], CHARCOAL);
  const roof = withFinish(WHITE, hull).filter(({ corners }) => corners[0].normal[1] > 0.9);
  const walls = withFinish(WHITE, hull).filter(
    ({ corners }) => Math.abs(corners[0].normal[2]) > 0.9,
  );
  return [
    ...plated(SEAM, hull),
    ...greebles(roof, { spacing: 1.3, chance: 0.6, height: 0.6, finishes: [STEEL, GREY, GOLD] }),
    ...windows(walls, { spacing: 1.6, chance: 0.8, height: 0.08, finishes: [WARM_LIGHT] }),
    ...[-5, 5].flatMap((x) => bothSides(strut([x, -1, 1.8], [x, -3.2, 3], 0.2, STEEL))),
  ];
}

function airlock(): Shape {
  return [
    ...plated(SEAM, bevelledBox([0, -0.4, 0], [5, 4.4, 4.2], 0.6, WHITE)),
    ...box([-2.5, -0.4, 0], [0.2, 2.4, 1.8], PAINT),
    ...box([-2.55, 1, 0], [0.2, 0.16, 1.8], BLUE_LIGHT),
  ];
}

function mast(): Shape {
  const corner = (storey: number, side: number): Point => {
    const half = 1.3 - 0.2 * storey;
    return [half, 3.6 * storey - 1, side * half];
  };
  const face = repeat(5, (storey) => [
    ...strut(corner(storey, 1), corner(storey + 1, 1), 0.11, storey % 2 ? WHITE : PAINT),
    ...strut(corner(storey, -1), corner(storey + 1, 1), 0.06, STEEL),
  ]);
  return [
    ...ringOf(4, face),
    ...moved([0, 17.4, 0], turned([15, 0, -50], dish(3, WHITE, GOLD))),
    ...bevelledBox([-0.5, 17.2, 0], [0.6, 0.6, 0.6], 0.1, RED_LIGHT),
  ];
}

function solarPanel(): Shape {
  const cells = plated(0.05, tiled(1.3, box([0, 0, 0], [5, 0.12, 5.4], GLASS)));
  return [
    ...strut([0, -1.5, 0], [0, 3, 0], 0.16, STEEL),
    ...moved([0, 3.1, 0], turned([0, 0, 50], cells)),
  ];
}
