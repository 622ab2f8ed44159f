/** A container ship: an armoured bow, a spine hung with cargo, and the bridge over the engines. */
import { Random } from '../../../src/math/random';
import { greebles, plated, smooth, tiled, windows, withFinish } from '../kit/details';
import * as finish from '../kit/finishes';
import { bothSides, mirrored, moved, repeat } from '../kit/shape';
import type { Point, Shape } from '../kit/shape';
import { bevelledBox, box, lathe, loft, octagon, rod, symmetric } from '../kit/solids';
import type { Section } from '../kit/solids';
import { nozzle } from './engine';

const { BLUE_LIGHT, CHARCOAL, GREY, IRON, PAINT, STEEL, WARM_LIGHT, WHITE, hullColor } = finish;
const SEAM = 0.09;
const CARGO_COLORS = [
  PAINT,
  PAINT,
  WHITE,
  hullColor(0.2, 0.04, 0.022),
  hullColor(0.025, 0.07, 0.16),
  GREY,
];
const MACHINERY = { spacing: 1.7, chance: 0.4, height: 0.55, finishes: [GREY, STEEL, CHARCOAL] };
const PORTHOLES = { spacing: 0.9, chance: 0.6, height: 0.14, finishes: [WARM_LIGHT] };

export function freighter(): Shape {
  const sideLight: Point = [-20, -1, 10.75];
  return [
    ...bow(),
    ...cargo(),
    ...stern(),
    ...bridge(),
    ...bothSides(outrigger()),
    ...box(sideLight, [1.2, 0.5, 0.5], finish.GREEN_LIGHT),
    ...mirrored(box(sideLight, [1.2, 0.5, 0.5], finish.RED_LIGHT)),
  ];
}

function bow(): Shape {
  const rib = (x: number, width: number, top: number, keel: number): Section =>
    symmetric(x, [
      [top, 0.5 * width],
      [0.7 * top + 0.3 * keel, width],
      [0.45 * top + 0.55 * keel, width],
      [keel, 0.4 * width],
    ]);
  const ribs = [
    rib(30, 2.6, -0.6, -2.6),
    rib(26.5, 5.4, 2.2, -4.8),
    rib(23.5, 7, 3.6, -5.8),
    rib(18, 7.6, 3.8, -6),
    rib(16.5, 6, 2.6, -5),
  ];
  const armour = loft(ribs, (band, side) => {
    if (band === 3 || side === 2 || side === 6) return CHARCOAL;
    if (band === 1) return PAINT;
    return side === 0 && band === 2 ? GREY : WHITE;
  });
  const flanks = armour.filter(({ corners: [{ normal }] }) => Math.abs(normal[1]) < 0.2);
  return [
    ...plated(SEAM, tiled(3.2, armour)),
    ...windows(flanks, { ...PORTHOLES, spacing: 1.1, chance: 0.4 }),
    ...greebles(withFinish(GREY, armour), MACHINERY),
    ...bothSides(rod([27, -3.8, 3], 5.6, 0.14, STEEL)),
  ];
}

function cargo(): Shape {
  const random = new Random(5);
  const bays = repeat(4, (bay) => {
    const stack = repeat(8, (slot) => {
      const centre: Point = [0, slot < 4 ? 1.2 : -3.2, [-6.3, -2.7, 2.7, 6.3][slot % 4]];
      return random.next() < 0.1 ? [] : container(centre, random.pick(CARGO_COLORS));
    });
    const frame = [
      ...bevelledBox([3.75, -1, 0], [0.7, 7, 15], 0.3, CHARCOAL),
      ...bevelledBox([3.75, -1, 0], [1, 10, 2.4], 0.35, GREY),
      ...box([3.75, 4.1, 0], [0.4, 0.25, 0.9], BLUE_LIGHT),
    ];
    return moved([12.4 - 7.5 * bay, 0, 0], [...stack, ...frame]);
  });
  const pipes = bothSides(rod([1, 2.9, 0.42], 32, 0.3, finish.GOLD));
  return [...tiled(4, box([1, -1, 0], [32, 7, 1.5], CHARCOAL)), ...pipes, ...bays];
}

function container(centre: Point, color: finish.Finish): Shape {
  const straps = [-2.9, 2.9].flatMap((x) => box([x, 0, 0], [0.3, 3.85, 3.45], GREY));
  return moved(centre, [...bevelledBox([0, 0, 0], [6.6, 3.7, 3.3], 0.2, color), ...straps]);
}

function stern(): Shape {
  const sections = [
    octagon(-13.5, 3.6, 4.6, 1.6),
    octagon(-15.5, 4.8, 6.2, 2.2),
    octagon(-18, 4.8, 6.2, 2.2),
    octagon(-24, 4.8, 5.8, 2.2),
    octagon(-26, 4, 4.4, 2),
  ];
  const hull = loft(sections, (band, side) => {
    if (band === 2) return side % 2 === 0 ? GREY : WHITE;
    return band === 1 ? PAINT : CHARCOAL;
  });
  const radiators = repeat(5, (index) => box([-20.5, -5.8, index - 2], [7, 2.4, 0.2], IRON));
  const machinery = greebles(withFinish(GREY, hull), MACHINERY);
  return [
    ...moved([0, -1, 0], [...plated(SEAM, tiled(3.2, hull)), ...machinery, ...radiators]),
    ...nozzle([-30, -1, 0], 3, BLUE_LIGHT),
  ];
}

function bridge(): Shape {
  const sections = [
    octagon(-16, 0.5, 3.4, 0.3),
    octagon(-16.5, 0.8, 4.2, 0.4),
    octagon(-17.2, 1, 4.6, 0.5),
    octagon(-21, 1, 4, 0.5),
    octagon(-22.5, 0.5, 2.4, 0.3),
  ];
  const deck = loft(sections, (band) => [IRON, WARM_LIGHT, WHITE, PAINT][band]);
  const tower = box([-20, 4.4, 0], [4.4, 1.8, 3.6], CHARCOAL);
  return [
    ...moved([0, 5.8, 0], plated(SEAM, deck)),
    ...tower,
    ...windows(tower, PORTHOLES),
    ...box([-20.5, 7.2, 1.5], [0.15, 1.2, 0.15], STEEL),
    ...box([-20.5, 7.85, 1.5], [0.3, 0.3, 0.3], finish.RED_LIGHT),
    ...bevelledBox([-19.5, 7, -1.2], [1.6, 0.7, 1.6], 0.25, GREY),
  ];
}

function outrigger(): Shape {
  const pod = lathe(10, [
    [-15, 0, IRON],
    [-14.5, 1.7, CHARCOAL],
    [-16.5, 2.8, PAINT],
    [-18.5, 3, WHITE],
    [-22, 3, WHITE],
    [-25, 2.7, IRON],
    [-25, 0, IRON],
  ]);
  return [
    ...moved([0, -1, 7.6], plated(SEAM, smooth(pod))),
    ...nozzle([-28, -1, 7.6], 2.2, BLUE_LIGHT),
  ];
}
