/** A cargo lander, which flies roof up. Its legs are a model of their own, since they slide. */
import { greebles, plated, smooth, withFinish } from '../kit/details';
import { BLUE_LIGHT, CHARCOAL, GLASS, GOLD, GREEN_LIGHT, GREY, IRON } from '../kit/finishes';
import { PAINT, RED_LIGHT, STEEL, WARM_LIGHT, WHITE } from '../kit/finishes';
import { bothSides, moved, turned } from '../kit/shape';
import type { Shape } from '../kit/shape';
import { bevelledBox, box, loft, octagon, rod } from '../kit/solids';
import { column, dish, ringOf, strut, tank, upright } from '../kit/upright';
import { nozzle } from './engine';

const SEAM = 0.03;
/** From the middle to each leg. They stand on the diagonals, at 2.9 m along X and Z. */
const LEG_RADIUS = 2.9 * Math.SQRT2;

export function lander(): Shape {
  return [
    ...descentStage(),
    ...cabin(),
    ...ringOf(4, outrigger(), 45),
    ...bothSides(moved([0, -2.05, 1.05], upright(nozzle([0, 0, 0], 0.6, BLUE_LIGHT)))),
    ...bothSides(sideTank()),
    ...box([0.2, 1.35, 2.42], [0.3, 0.12, 0.1], GREEN_LIGHT),
    ...box([0.2, 1.35, -2.42], [0.3, 0.12, 0.1], RED_LIGHT),
    ...winch(),
    ...backpack(),
    ...aerials(),
  ];
}

/** A piston with a foot. Its origin is at the sole, and it stands 2.6 m high. */
export function landerLeg(): Shape {
  const foot = column(12, [
    [0, 0, IRON],
    [0, 0.45, GOLD],
    [0.16, 0.62, GOLD],
    [0.22, 0.6, CHARCOAL],
    [0.16, 0.3, GREY],
    [0.42, 0.17, GREY],
    [0.42, 0, GREY],
  ]);
  const piston = column(8, [
    [0.4, 0, STEEL],
    [0.4, 0.17, PAINT],
    [0.62, 0.17, STEEL],
    [0.64, 0.11, WHITE],
    [2.6, 0.11, STEEL],
    [2.6, 0, STEEL],
  ]);
  return [...smooth(foot), ...smooth(piston)];
}

function descentStage(): Shape {
  const stage = column(8, [
    [-1.15, 0, CHARCOAL],
    [-1.15, 1.95, CHARCOAL],
    [-0.85, 2.4, GOLD],
    [0.1, 2.4, GREY],
    [0.16, 2.5, PAINT],
    [0.42, 2.5, GREY],
    [0.56, 2.2, GREY],
    [0.56, 0, GREY],
  ]);
  const fittings = {
    spacing: 0.55,
    chance: 0.4,
    height: 0.12,
    finishes: [GOLD, GOLD, STEEL, IRON],
  };
  const lamp = box([2.32, 0.29, 0], [0.06, 0.1, 0.7], WARM_LIGHT);
  return [
    ...plated(SEAM, stage),
    ...greebles(withFinish(GOLD, stage), fittings),
    ...ringOf(4, lamp),
  ];
}

function cabin(): Shape {
  const sections = [
    octagon(-1.35, 0.8, 0.95, 0.35),
    octagon(-1.05, 1.1, 1.25, 0.5),
    octagon(-0.35, 1.1, 1.25, 0.5),
    octagon(0.05, 1.1, 1.25, 0.5),
    octagon(0.85, 1.1, 1.25, 0.5),
    octagon(1.75, 0.62, 0.8, 0.3).map(([x, y, z]) => [x, y - 0.3, z]),
    octagon(1.95, 0.35, 0.5, 0.18).map(([x, y, z]) => [x, y - 0.42, z]),
  ];
  const isWindow = (band: number, side: number): boolean => band === 4 && [0, 1, 7].includes(side);
  const hull = loft(
    sections,
    (band, side) => (isWindow(band, side) ? GLASS : [GREY, WHITE, PAINT, WHITE, WHITE, GREY][band]),
    CHARCOAL,
  );
  const hatch = column(12, [
    [1, 0, GREY],
    [1, 0.58, STEEL],
    [1.3, 0.58, IRON],
    [1.3, 0.44, CHARCOAL],
    [1.2, 0.4, WHITE],
    [1.26, 0, WHITE],
  ]);
  return moved([0.15, 1.66, 0], [...plated(SEAM, hull), ...moved([-0.2, 0, 0], hatch)]);
}

/** The sleeve that a leg slides in, on a truss. It lies along +X. */
function outrigger(): Shape {
  const sleeve = column(8, [
    [-1.75, 0, IRON],
    [-1.75, 0.24, CHARCOAL],
    [-1.45, 0.24, IRON],
    [-1.4, 0.19, WHITE],
    [-0.45, 0.19, PAINT],
    [-0.05, 0.19, IRON],
    [0, 0.24, GREY],
    [0.2, 0.24, WARM_LIGHT],
    [0.32, 0.1, WARM_LIGHT],
    [0.32, 0, WARM_LIGHT],
  ]);
  const truss = [
    ...strut([2.2, 0.25, 0.6], [LEG_RADIUS, 0.08, 0], 0.09, GOLD),
    ...strut([2.1, -0.9, 0.6], [LEG_RADIUS, -1.58, 0], 0.08, STEEL),
    ...strut([2.1, -0.9, 0.6], [LEG_RADIUS, 0, 0], 0.05, IRON),
  ];
  return [...moved([LEG_RADIUS, 0, 0], sleeve), ...bothSides(truss)];
}

/** A tank in its cradle, with a block of thrusters. */
function sideTank(): Shape {
  const jets = [0, 90, 180, 270].flatMap((angle) =>
    turned(
      [0, 0, angle],
      column(6, [
        [0.12, 0, IRON],
        [0.12, 0.04, STEEL],
        [0.36, 0.1, IRON],
        [0.3, 0, IRON],
      ]),
    ),
  );
  return [
    ...moved([-0.1, 1.2, 1.78], turned([0, 0, 90], tank(0.6, 1.1, WHITE, PAINT))),
    ...box([-0.1, 0.66, 1.75], [1.3, 0.24, 0.7], CHARCOAL),
    ...strut([0.1, 2.1, 1.2], [0.1, 2.4, 1.85], 0.06, STEEL),
    ...moved([0.1, 2.4, 1.9], [...bevelledBox([0, 0, 0], [0.3, 0.3, 0.3], 0.05, GREY), ...jets]),
  ];
}

/** The rope leaves it at y = −1.5. */
function winch(): Shape {
  return [
    ...rod([0, -1.3, 0], 1.1, 0.24, STEEL),
    ...[-0.6, 0.6].flatMap((x) => bevelledBox([x, -1.3, 0], [0.16, 0.6, 0.6], 0.05, PAINT)),
  ];
}

/** What the chase view sees most of. */
function backpack(): Shape {
  const bay = bevelledBox([-1.5, 1.45, 0], [0.7, 1.3, 1.5], 0.12, GREY);
  const machinery = { spacing: 0.36, chance: 0.5, height: 0.1, finishes: [STEEL, IRON, WHITE] };
  const rail = strut([-2.4, 0.5, 0.28], [-2.75, -1.5, 0.28], 0.035, STEEL);
  const rungs = [0.15, 0.35, 0.55, 0.75, 0.95].flatMap((share) => {
    const [x, y] = [-2.4 - 0.35 * share, 0.5 - 2 * share];
    return strut([x, y, -0.28], [x, y, 0.28], 0.025, WHITE);
  });
  return [
    ...plated(SEAM, bay),
    ...greebles(bay, machinery),
    ...box([-1.72, 2.13, 0], [0.12, 0.08, 1], BLUE_LIGHT),
    ...bothSides(moved([-1.62, 1.15, 1.02], tank(0.26, 0.6, GOLD, IRON))),
    ...bothSides(rail),
    ...rungs,
  ];
}

function aerials(): Shape {
  return [
    ...strut([-0.8, 2.6, -0.7], [-0.95, 3.3, -0.95], 0.05, STEEL),
    ...moved([-0.95, 3.3, -0.95], turned([-25, 0, 35], dish(0.55, WHITE, GOLD))),
    ...strut([-0.8, 2.6, 0.7], [-0.8, 3.8, 0.7], 0.02, STEEL),
    ...box([-0.8, 3.82, 0.7], [0.08, 0.08, 0.08], RED_LIGHT),
  ];
}
