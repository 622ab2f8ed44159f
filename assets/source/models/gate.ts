/** A race gate: a ring of light, clear to a radius of 20 m, in eight pieces of armour. */
import { plated } from '../kit/details';
import { BLUE_LIGHT, CHARCOAL, GREY, IRON, PAINT, STEEL, WARM_LIGHT, WHITE } from '../kit/finishes';
import { around, turned } from '../kit/shape';
import type { Shape } from '../kit/shape';
import { arc, box, lathe, loft, octagon } from '../kit/solids';

const SEAM = 0.1;

export function gate(): Shape {
  const core = lathe(48, [
    [-0.9, 20.05, BLUE_LIGHT],
    [0.9, 20.05, BLUE_LIGHT],
    [1.2, 20.55, IRON],
    [1.2, 22.6, STEEL],
    [-1.2, 22.6, IRON],
    [-1.2, 20.55, BLUE_LIGHT],
  ]);
  return [...core, ...around(8, armour(), 22.5), ...around(4, pylon()), ...around(4, clamp(), 45)];
}

export function gateCollision(): Shape {
  return lathe(24, [
    [-2, 20.2, GREY],
    [2, 20.2, GREY],
    [2, 24.4, GREY],
    [-2, 24.4, GREY],
  ]);
}

function armour(): Shape {
  const shell = arc(36, 4, [
    [-1.5, 20.9, GREY],
    [1.5, 20.9, CHARCOAL],
    [2.1, 21.6, WHITE],
    [2, 23.3, PAINT],
    [1, 24.4, GREY],
    [-1, 24.4, PAINT],
    [-2, 23.3, WHITE],
    [-2.1, 21.6, CHARCOAL],
  ]);
  return plated(SEAM, shell);
}

function pylon(): Shape {
  const sections = [
    octagon(20.7, 2.2, 1.1, 0.4),
    octagon(22, 2.9, 1.9, 0.6),
    octagon(24.6, 2.9, 1.9, 0.6),
    octagon(27.2, 1.3, 0.7, 0.3),
    octagon(28, 0.8, 0.4, 0.2),
  ];
  const tower = loft(sections, (band) => [CHARCOAL, GREY, PAINT, WARM_LIGHT][band]);
  return [
    ...turned([0, 0, 90], plated(SEAM, tower)),
    ...box([0, 23.3, 0], [6, 1.8, 0.5], BLUE_LIGHT),
  ];
}

function clamp(): Shape {
  return [
    ...box([0, 22.2, 0], [3.4, 2.4, 1.4], GREY),
    ...box([0, 22.2, 0], [3.7, 0.6, 0.6], WARM_LIGHT),
  ];
}
