/** The player's ship. It is mostly seen from behind and above, so the detail is there. */
import { plated, smooth } from '../kit/details';
import * as finish from '../kit/finishes';
import { bothSides, mirrored, moved, repeat, turned } from '../kit/shape';
import type { Point, Shape } from '../kit/shape';
import { airfoil, box, lathe, loft, octagon, rod, symmetric } from '../kit/solids';
import type { Section } from '../kit/solids';
import { nozzle } from './engine';

const { BLUE_LIGHT, CHARCOAL, GLASS, GREY, IRON, PAINT, STEEL, WHITE } = finish;
const SEAM = 0.018;

export function fighter(): Shape {
  const wingtipLight: Point = [-2.95, -0.72, 3.5];
  return [
    ...fuselage(),
    ...canopy(),
    ...spine(),
    ...bothSides([...nacelle(), ...wing(), ...fins(), ...gun()]),
    ...box(wingtipLight, [0.14, 0.1, 0.12], finish.GREEN_LIGHT),
    ...mirrored(box(wingtipLight, [0.14, 0.1, 0.12], finish.RED_LIGHT)),
  ];
}

function fuselage(): Shape {
  const rib = (x: number, width: number, top: number, chine: number, keel: number): Section =>
    symmetric(x, [
      [top, 0.34 * width],
      [top - 0.35 * (top - chine), 0.76 * width],
      [chine, width],
      [keel, 0.5 * width],
    ]);
  const ribs = [
    rib(4, 0.1, -0.42, -0.46, -0.5),
    rib(3.3, 0.32, -0.22, -0.44, -0.62),
    rib(2.3, 0.52, -0.04, -0.4, -0.76),
    rib(1.1, 0.68, 0.06, -0.36, -0.86),
    rib(-0.3, 0.74, 0.3, -0.3, -0.9),
    rib(-1.5, 0.66, 0.32, -0.25, -0.88),
    rib(-2.7, 0.5, 0.18, -0.25, -0.74),
    rib(-4, 0.16, -0.16, -0.28, -0.4),
  ];
  const hull = loft(ribs, (band, side) => {
    if (band === 0) return CHARCOAL;
    if (side >= 3 && side <= 5) return GREY;
    if (side === 0) return band < 3 ? PAINT : CHARCOAL;
    return band === 4 && (side === 1 || side === 7) ? PAINT : WHITE;
  });
  const canard = loft(
    [airfoil([2.5, -0.42, 0.4], 1.1, 0.08), airfoil([1.65, -0.46, 1.15], 0.35, 0.03)],
    PAINT,
  );
  return [...plated(SEAM, hull), ...bothSides(canard)];
}

function canopy(): Shape {
  const hoop = (x: number, width: number, top: number): Section =>
    symmetric(x, [
      [top, 0.25 * width],
      [top - 0.25 * width, 0.72 * width],
      [top - 0.85 * width, width],
      [-0.2, width],
    ]);
  const hoops = [
    hoop(2.3, 0.12, -0.03),
    hoop(1.7, 0.32, 0.33),
    hoop(1.25, 0.39, 0.5),
    hoop(1.17, 0.4, 0.52),
    hoop(0.55, 0.43, 0.63),
    hoop(0, 0.4, 0.62),
    hoop(-0.15, 0.41, 0.62),
    hoop(-1.2, 0.2, 0.36),
  ];
  const bands = [GLASS, GLASS, IRON, GLASS, GLASS, IRON, PAINT];
  return smooth(loft(hoops, (band) => bands[band]));
}

/** The reactor's cooling slots, down the back. */
function spine(): Shape {
  const slots = repeat(5, (index) => box([-0.2 * index, 0, 0], [0.07, 0.08, 0.26], BLUE_LIGHT));
  const ribs = repeat(6, (index) => box([0.1 - 0.2 * index, 0, 0], [0.1, 0.14, 0.36], IRON));
  return [
    ...moved([-1.7, 0.3, 0], turned([0, 0, 6.5], [...slots, ...ribs])),
    ...box([-3.97, -0.27, 0], [0.06, 0.06, 0.16], finish.RED_LIGHT),
  ];
}

function nacelle(): Shape {
  const sections = [
    octagon(-0.1, 0.22, 0.26, 0.1),
    octagon(0.3, 0.28, 0.32, 0.12),
    octagon(-0.7, 0.42, 0.45, 0.22),
    octagon(-1.9, 0.5, 0.5, 0.28),
    octagon(-2.35, 0.51, 0.51, 0.29),
    octagon(-3.3, 0.48, 0.48, 0.28),
  ];
  const bands = [IRON, GREY, WHITE, PAINT, WHITE];
  const cowling = loft(sections, (band) => bands[band], IRON);
  const vents = repeat(4, (index) =>
    box([-2.55 - 0.17 * index, 0.5, -0.02], [0.09, 0.06, 0.3], IRON),
  );
  const pipe = rod([-1.9, 0.43, -0.27], 2.4, 0.05, finish.GOLD);
  return [
    ...moved([0, -0.3, 0.8], [...plated(SEAM, cowling), ...vents, ...pipe]),
    ...nozzle([-3.9, -0.3, 0.8], 0.4, BLUE_LIGHT),
  ];
}

function wing(): Shape {
  const sections = [
    airfoil([0.5, -0.32, 1.05], 3.5, 0.3),
    airfoil([-0.65, -0.42, 1.8], 2.2, 0.22),
    airfoil([-1.1, -0.54, 2.45], 1.75, 0.16),
    airfoil([-1.4, -0.62, 2.9], 1.45, 0.13),
    airfoil([-1.75, -0.72, 3.45], 1.1, 0.1),
  ];
  const surface = loft(sections, (band, side) => {
    if (side === 2 || side === 3) return band === 0 ? CHARCOAL : GREY;
    return band === 2 ? PAINT : WHITE;
  });
  const pod = lathe(8, [
    [-0.7, 0, STEEL],
    [-1.3, 0.08, PAINT],
    [-1.7, 0.1, CHARCOAL],
    [-2.9, 0.1, IRON],
    [-2.9, 0, IRON],
  ]);
  return [
    ...plated(SEAM, surface),
    ...moved([0, -0.72, 3.5], smooth(pod)),
    ...moved(
      [-2.93, -0.37, 1.52],
      turned([7.5, 0, 0], box([0, 0, 0], [0.06, 0.05, 0.42], BLUE_LIGHT)),
    ),
  ];
}

function fins(): Shape {
  const sections = [
    airfoil([-1.5, 0, 0], 1.65, 0.13),
    airfoil([-2.45, 0, 0.8], 1.0, 0.08),
    airfoil([-2.95, 0, 1.22], 0.65, 0.05),
  ];
  const tail = loft(sections, (band, side) => {
    if (band === 1) return PAINT;
    return side === 2 || side === 3 ? GREY : WHITE;
  });
  const keel = loft([airfoil([-2, 0, 0], 1.2, 0.08), airfoil([-2.8, 0, 0.45], 0.5, 0.04)], GREY);
  return [
    ...moved([0, 0.02, 1.02], turned([-60, 0, 0], plated(SEAM, tail))),
    ...moved([0, -0.7, 0.95], turned([60, 0, 0], keel)),
  ];
}

function gun(): Shape {
  return [
    ...rod([-0.7, -0.55, 1.9], 1.5, 0.14, CHARCOAL),
    ...rod([0.6, -0.55, 1.9], 1.6, 0.055, STEEL),
    ...rod([1.45, -0.55, 1.9], 0.3, 0.085, IRON),
  ];
}
