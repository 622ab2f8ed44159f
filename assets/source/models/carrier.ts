/** A raider carrier: a wedge of a hull, a hangar pod on each side, and a tower over the engines. */
import { greebles, plated, smooth, tiled, windows, withFinish } from '../kit/details';
import * as finish from '../kit/finishes';
import { bothSides, mirrored, moved, repeat, turned } from '../kit/shape';
import type { Point, Shape } from '../kit/shape';
import { airfoil, bevelledBox, box, lathe, loft, octagon, rod, symmetric } from '../kit/solids';
import type { Section } from '../kit/solids';
import { nozzle } from './engine';

const { CHARCOAL, IRON, PAINT, RED_LIGHT, STEEL, WARM_LIGHT } = finish;
/** Darker than a fighter's white, which would glare at this size. */
const DECK = finish.hullColor(0.095, 0.105, 0.13);
const ARMOUR = finish.hullColor(0.25, 0.265, 0.3);

const SEAM = 0.28;
const PLATE = 13;
const MACHINERY = { spacing: 6.5, chance: 0.42, height: 2, finishes: [DECK, STEEL, CHARCOAL] };
const CABINS = { spacing: 2.8, chance: 0.42, height: 0.35, finishes: [WARM_LIGHT] };

/** The right-hand hangar. */
export const BAY = { mouth: 66, back: 26, y: -2, z: 50, halfHeight: 8, halfWidth: 13 };

/** Sunlight never reaches the bays, so their walls give off a light of their own. */
const BAY_WALL: finish.Finish = {
  material: { ...DECK.material, name: 'bay', roughness: 1, glow: [0.2, 0.07, 0.018] },
  color: [0.06, 0.06, 0.07],
};

/** Where turrets turn: each stands 5 m above a barbette, or hangs as far below one. */
export const MOUNTS: Record<'lance' | 'guns', Point[]> = {
  lance: [[96, 19, 0]],
  guns: [
    [30, 29, 0],
    [-8, 21, BAY.z],
    [-8, 21, -BAY.z],
    [50, -30, 0],
    [-70, -32, 0],
  ],
};

export const GENERATOR: Point = [-122, 38, 0];
export const RADAR: Point = [-66, 68, 0];

export function carrier(): Shape {
  const sideLight: Point = [52, BAY.y + 3, BAY.z + 19.3];
  return [
    ...hull(),
    ...tower(),
    ...engines(),
    ...bothSides([...pod(), ...pylons(), ...fins()]),
    ...[...MOUNTS.lance, ...MOUNTS.guns].flatMap(barbette),
    ...moved([GENERATOR[0], 22, 0], upright(plated(SEAM, plinth()))),
    ...box(sideLight, [4, 1.2, 1.2], finish.GREEN_LIGHT),
    ...mirrored(box(sideLight, [4, 1.2, 1.2], RED_LIGHT)),
  ];
}

/** The main solids alone. */
export function carrierCollision(): Shape {
  return [
    ...hullSolid(),
    ...towerSolid(),
    ...bridgeSolid(),
    ...box([-156, -1, 0], [20, 26, 62], STEEL),
    ...bothSides([...podSolid(), ...pylonSolid(), ...finSolid()]),
  ];
}

/** Stands a solid of revolution on its end. */
export function upright(shape: Shape): Shape {
  return turned([0, 0, 90], shape);
}

function hullSolid(): Shape {
  const rib = (x: number, width: number, top: number, keel: number): Section =>
    symmetric(x, [
      [top, 0.42 * width],
      [0.78 * top + 0.22 * keel, 0.86 * width],
      [0.56 * top + 0.44 * keel, width],
      [0.42 * top + 0.58 * keel, width],
      [keel, 0.36 * width],
    ]);
  const ribs = [
    rib(172, 4, -2, -7),
    rib(148, 12, 5, -13),
    rib(128, 16, 9, -16),
    rib(116, 18, 11, -18),
    rib(74, 23, 12, -21),
    rib(58, 25, 21, -22),
    rib(-30, 28, 21, -24),
    rib(-44, 33, 23, -25),
    rib(-100, 35, 23, -24),
    rib(-114, 35, 23, -23),
    rib(-140, 33, 21, -20),
    rib(-148, 29, 16, -17),
  ];
  return loft(ribs, (band, side) => {
    // Sides count from the deck down the right, and back up the left.
    const level = Math.min(side, 10 - side);
    if (level === 3 || band === 10) return CHARCOAL;
    if (band === 0 || band === 2 || band === 8) return PAINT;
    if (level === 0 || level === 5) return DECK;
    return band === 4 || band === 6 ? DECK : ARMOUR;
  });
}

function hull(): Shape {
  const solid = hullSolid();
  const belt = withFinish(CHARCOAL, solid).filter(
    ({ corners: [{ normal }] }) => Math.abs(normal[2]) > 0.9,
  );
  const deckLights = repeat(7, (index) =>
    box([-22 + 12 * index, 21.2, 10], [4, 0.7, 0.6], RED_LIGHT),
  );
  const eye = turned([0, 13, 0], box([0, 0, 0], [17, 1.3, 1.4], RED_LIGHT));
  return [
    ...plated(SEAM, tiled(PLATE, solid)),
    ...greebles(withFinish(DECK, solid), MACHINERY),
    ...windows(belt, CABINS),
    ...bothSides([
      ...deckLights,
      ...moved([139, 1.5, 13], eye),
      ...rod([166, -8, 5], 34, 0.6, STEEL),
      ...rod([-4, 15, 22.5], 56, 1.3, finish.GOLD),
    ]),
  ];
}

function podSolid(): Shape {
  const { mouth, back, halfHeight, halfWidth } = BAY;
  const sections = [
    octagon(-84, 8, 11, 4),
    octagon(-72, 13, 17, 6),
    octagon(-52, 15, 19, 6),
    octagon(-36, 15, 19, 6),
    octagon(24, 15, 19, 6),
    octagon(40, 15, 19, 6),
    octagon(58, 14, 19, 5.5),
    octagon(mouth, halfHeight + 3, halfWidth + 3, 3),
    octagon(mouth, halfHeight + 0.7, halfWidth + 0.7, 1.4),
    octagon(mouth, halfHeight, halfWidth, 1),
    octagon(back, halfHeight, halfWidth, 1),
  ];
  const shell = loft(sections, (band, side) => {
    if (band === 3) return side % 2 === 1 ? ARMOUR : side % 4 === 0 ? DECK : CHARCOAL;
    return [CHARCOAL, ARMOUR, PAINT, DECK, ARMOUR, PAINT, DECK, STEEL, RED_LIGHT, BAY_WALL][band];
  });
  return moved([0, BAY.y, BAY.z], shell);
}

function pod(): Shape {
  const solid = podSolid();
  const flank = withFinish(CHARCOAL, solid).filter(({ corners: [{ normal }] }) => normal[2] > 0.99);
  const decks = withFinish(DECK, solid).filter(
    ({ corners: [{ normal }] }) => Math.abs(normal[1]) > 0.99,
  );
  return [
    ...plated(SEAM, tiled(PLATE, solid)),
    ...greebles(decks, MACHINERY),
    ...windows(flank, { ...CABINS, spacing: 3.4 }),
    ...moved([0, BAY.y, BAY.z], [...bayFittings(), ...nozzle([-94, 0, 0], 6.5, RED_LIGHT)]),
  ];
}

function bayFittings(): Shape {
  const { back, halfHeight, halfWidth } = BAY;
  const frames = repeat(4, (index) => {
    const x = back + 6 + 9 * index;
    return [
      ...bothSides(box([x, 0, halfWidth], [1.6, 2 * halfHeight, 1], CHARCOAL)),
      ...bothSides(box([x, 0, halfWidth], [0.6, 9, 1.5], WARM_LIGHT)),
      ...box([x, halfHeight, 0], [0.8, 0.8, 14], WARM_LIGHT),
      ...bothSides(box([x, -halfHeight, 6], [4, 0.6, 0.6], WARM_LIGHT)),
    ];
  });
  return [
    ...frames,
    ...box([back, 0, 0], [1, 11, 16], CHARCOAL),
    ...box([back, 0, 0], [0.6, 12, 17], WARM_LIGHT),
  ];
}

function pylonSolid(): Shape {
  return [22, -44].flatMap((x) => bevelledBox([x, -2, 28], [26, 13, 16], 3, DECK));
}

function pylons(): Shape {
  const pipes = [-6, 2].flatMap((y) => rod([-11, y, 29.5], 42, 1.4, STEEL));
  return [...plated(SEAM, pylonSolid()), ...pipes];
}

/** Swept like the raiders' wings. */
function finSolid(): Shape {
  const sections = [
    airfoil([-92, 0, 0], 52, 7),
    airfoil([-110, 0, 24], 36, 4.5),
    airfoil([-124, 0, 40], 27, 3),
    airfoil([-140, 0, 50], 16, 1),
  ];
  const fin = loft(sections, (band, side) => {
    if (side === 2 || side === 3) return CHARCOAL;
    return band === 1 ? PAINT : ARMOUR;
  });
  return moved([0, -8, 26], turned([32, 0, 0], fin));
}

function fins(): Shape {
  return plated(SEAM, tiled(PLATE, finSolid()));
}

function towerSolid(): Shape {
  const storey = (y: number, x: number, halfLength: number, halfWidth: number): Section =>
    octagon(y, halfLength, halfWidth, 0.35 * halfWidth).map(([up, along, z]): Point => [
      x + along,
      up,
      z,
    ]);
  const storeys = [
    storey(21, -68, 30, 15),
    storey(30, -70, 24, 13),
    storey(31, -71, 19, 9),
    storey(41, -70, 15, 8),
    storey(50, -67, 12, 7),
  ];
  return loft(storeys, (band) => [ARMOUR, DECK, CHARCOAL, ARMOUR][band]);
}

function bridgeSolid(): Shape {
  const sections = [
    octagon(-47, 1.6, 13, 0.8),
    octagon(-49, 2.6, 17, 1.2),
    octagon(-50.5, 3.4, 19, 1.6),
    octagon(-58, 4.4, 21, 2.2),
    octagon(-70, 4.4, 17, 2.2),
    octagon(-82, 2.4, 8, 1.2),
  ];
  return moved(
    [0, 53, 0],
    loft(sections, (band) => [IRON, WARM_LIGHT, PAINT, ARMOUR, DECK][band]),
  );
}

function tower(): Shape {
  const solid = towerSolid();
  const aerial = (x: number, z: number, height: number): Shape => [
    ...box([x, 57 + height / 2, z], [0.6, height, 0.6], STEEL),
    ...box([x, 57 + height, z], [1.1, 1.1, 1.1], RED_LIGHT),
  ];
  return [
    ...plated(SEAM, tiled(PLATE, solid)),
    ...windows(withFinish(CHARCOAL, solid), { ...CABINS, chance: 0.65 }),
    ...plated(SEAM, bridgeSolid()),
    ...bevelledBox([RADAR[0], 61, 0], [5, 9, 5], 1, DECK),
    ...aerial(-62, 15, 13),
    ...aerial(-62, -15, 9),
    ...aerial(-77, 0, 22),
  ];
}

function engines(): Shape {
  return [
    ...nozzle([-166, -1, 0], 12, RED_LIGHT),
    ...bothSides(nozzle([-160, -1, 22.5], 8, RED_LIGHT)),
  ];
}

function barbette([x, y, z]: Point): Shape {
  const drum = lathe(12, [
    [-10, 0, CHARCOAL],
    [-10, 10.5, DECK],
    [-6, 9, RED_LIGHT],
    [-5.6, 8.8, STEEL],
    [-4, 7.6, IRON],
    [-4, 0, IRON],
  ]);
  return moved([x, y, z], turned([y < 0 ? 180 : 0, 0, 0], upright(smooth(drum))));
}

function plinth(): Shape {
  return lathe(8, [
    [-2, 0, CHARCOAL],
    [-2, 15, DECK],
    [3, 13, CHARCOAL],
    [3, 9, STEEL],
    [6, 8, IRON],
    [6, 0, IRON],
  ]);
}
