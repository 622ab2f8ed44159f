/** A raider: one big engine, a red eye, and wings that sweep forward into claws. */
import { plated, smooth } from '../kit/details';
import { CHARCOAL, GREY, IRON, PAINT, RED_LIGHT, STEEL, WHITE } from '../kit/finishes';
import { bothSides, moved, repeat, turned } from '../kit/shape';
import type { Shape } from '../kit/shape';
import { airfoil, box, lathe, loft, rod, symmetric } from '../kit/solids';
import type { Section } from '../kit/solids';
import { nozzle } from './engine';

const SEAM = 0.022;

export function enemy(): Shape {
  return [
    ...body(),
    ...nozzle([-3.4, 0, 0], 0.55, RED_LIGHT),
    ...bothSides([...wing(), ...claw(), ...cannon()]),
  ];
}

function body(): Shape {
  const rib = (x: number, width: number, top: number, keel: number): Section =>
    symmetric(x, [
      [top, 0.2 * width],
      [0.55 * top + 0.45 * keel + 0.3 * width, 0.8 * width],
      [0.4 * top + 0.6 * keel, width],
      [keel, 0.4 * width],
    ]);
  const ribs = [
    rib(2.3, 0.14, -0.25, -0.4),
    rib(1.4, 0.55, 0.18, -0.55),
    rib(1, 0.68, 0.42, -0.6),
    rib(0, 0.9, 0.75, -0.7),
    rib(-1.3, 0.95, 0.85, -0.75),
    rib(-2.7, 0.78, 0.7, -0.7),
  ];
  const shell = loft(ribs, (band, side) => {
    const isUpper = side <= 1 || side === 7;
    if (band === 1 && isUpper) return RED_LIGHT;
    if (side === 0 || band === 4) return CHARCOAL;
    return isUpper ? PAINT : GREY;
  });
  const crest = loft([airfoil([0, 0, 0.6], 2.4, 0.16), airfoil([-2.5, 0, 1.3], 1, 0.04)], GREY);
  const gills = repeat(4, (index) =>
    box([-1.6 - 0.26 * index, 0.42, 0.52], [0.09, 0.26, 0.3], RED_LIGHT),
  );
  return [...plated(SEAM, shell), ...turned([-90, 0, 0], crest), ...bothSides(gills)];
}

function wing(): Shape {
  const sections = [
    airfoil([0, -0.1, 0.7], 2.6, 0.45),
    airfoil([-0.5, -0.05, 1.5], 1.9, 0.3),
    airfoil([-0.1, 0, 2.2], 1.7, 0.22),
    airfoil([0.6, 0, 2.9], 1.7, 0.16),
  ];
  const surface = loft(sections, (band, side) => {
    if (side === 2 || side === 3) return CHARCOAL;
    return band > 0 && (side === 1 || side === 4) ? PAINT : WHITE;
  });
  return plated(SEAM, surface);
}

/** A crescent that stands upright on the wingtip. */
function claw(): Shape {
  const sections = [
    airfoil([2.5, 0.5, -1.3], 0.5, 0.03),
    airfoil([1.3, 0.14, -0.8], 1.6, 0.12),
    airfoil([0.8, -0.09, 0], 2.6, 0.2),
    airfoil([1.3, 0.14, 0.8], 1.6, 0.12),
    airfoil([2.5, 0.5, 1.3], 0.5, 0.03),
  ];
  const blade = loft(sections, (band, side) => {
    if (side === 0 || side === 5) return STEEL;
    return band === 0 || band === 3 ? PAINT : WHITE;
  });
  return [
    ...moved([0, 0, 2.8], turned([-90, 0, 0], plated(SEAM, blade))),
    ...box([-1.6, 0, 2.89], [0.6, 0.1, 0.14], RED_LIGHT),
  ];
}

function cannon(): Shape {
  const housing = lathe(8, [
    [1.9, 0, IRON],
    [1.9, 0.13, PAINT],
    [1, 0.24, RED_LIGHT],
    [0.88, 0.24, CHARCOAL],
    [-0.4, 0.3, GREY],
    [-2.6, 0.28, IRON],
    [-2.9, 0.18, RED_LIGHT],
    [-2.85, 0, IRON],
  ]);
  const barrel = [...rod([2.6, 0, 0], 1.4, 0.07, STEEL), ...rod([3.3, 0, 0], 0.4, 0.11, IRON)];
  return moved([0, -0.2, 1.25], [...smooth(housing), ...barrel]);
}
