/** The drum at the station's +X end, and the bay inside it. */
import { greebles, plated, tiled, windows, withFinish } from '../kit/details';
import * as finish from '../kit/finishes';
import { around, bothSides, mirrored, repeat } from '../kit/shape';
import type { Point, Shape } from '../kit/shape';
import { bevelledBox, box, circle, loft } from '../kit/solids';
import type { Section } from '../kit/solids';

const { BLUE_LIGHT, CHARCOAL, GREY, PAINT, STEEL, WARM_LIGHT, WHITE } = finish;

const BAY = { mouth: 110, back: 50, halfHeight: 13, halfWidth: 22, berth: 75 };
/** A multiple of 8, so that a point of the drum's outline meets each corner of the bay. */
const SIDES = 24;

/** Sunlight never reaches the bay, so its walls give off a little light of their own. */
const BAY_WALL: finish.Finish = {
  material: { ...GREY.material, name: 'bay', roughness: 1, glow: [0.012, 0.02, 0.036] },
  color: [0.06, 0.07, 0.09],
};

export function dockHull(): Shape {
  const sections = [
    circle(38, 22, SIDES),
    circle(47, 36, SIDES),
    circle(66, 36, SIDES),
    circle(74, 36, SIDES),
    circle(94, 36, SIDES),
    circle(101, 36, SIDES),
    circle(106.5, 33, SIDES),
    bayOutline(106.5, 5),
    bayOutline(BAY.mouth, 3),
    bayOutline(BAY.mouth, 0.7),
    bayOutline(BAY.mouth, 0),
    bayOutline(BAY.back, 0),
  ];
  const bands = [
    GREY,
    WHITE,
    CHARCOAL,
    WHITE,
    PAINT,
    WHITE,
    GREY,
    STEEL,
    PAINT,
    BLUE_LIGHT,
    BAY_WALL,
  ];
  return loft(sections, (band) => bands[band]);
}

export function dock(seam: number): Shape {
  const hull = dockHull();
  const machinery = { spacing: 6, chance: 0.3, height: 1.4, finishes: [GREY, WHITE] };
  const cabins = { spacing: 2.6, chance: 0.65, height: 0.4, finishes: [WARM_LIGHT] };
  return [
    ...plated(seam, tiled(14, hull)),
    ...greebles(withFinish(WHITE, hull).slice(0, 2 * SIDES), machinery),
    ...windows(withFinish(CHARCOAL, hull), cabins),
    ...around(2, [...bayFittings(), ...gallery()]),
    ...approachLights(finish.GREEN_LIGHT),
    ...mirrored(approachLights(finish.RED_LIGHT)),
    ...backWall(),
  ];
}

/** The bay's rectangle, with as many points as the drum's circles. */
function bayOutline(x: number, margin: number): Section {
  return circle(x, 1, SIDES).map(([, y, z]): Point => {
    const reach = Math.max(Math.abs(y), Math.abs(z));
    return [x, (y / reach) * (BAY.halfHeight + margin), (z / reach) * (BAY.halfWidth + margin)];
  });
}

/** The floor's; turned over, they are the ceiling's too. */
function bayFittings(): Shape {
  const floor = -BAY.halfHeight;
  const { halfWidth, halfHeight, berth } = BAY;
  const ribs = repeat(5, (index) => {
    const x = 56 + 12 * index;
    return [
      ...box([x, 0, halfWidth], [1.6, 2 * halfHeight, 1.2], GREY),
      ...box([x, 0, halfWidth], [0.5, 15, 1.6], WARM_LIGHT),
      ...box([x, floor, 0], [1.6, 0.5, 2 * halfWidth], CHARCOAL),
    ];
  });
  const runway = repeat(9, (index) => box([54 + 6.4 * index, floor, 9], [3, 0.8, 0.5], BLUE_LIGHT));
  return [...ribs, ...bothSides(runway), ...box([berth, floor, 0], [15, 0.7, 13], PAINT)];
}

/** Traffic control, over the mouth. */
function gallery(): Shape {
  const cabin = bevelledBox([105.5, 23.5, 0], [8, 6.5, 28], 1.4, WHITE);
  const panes = repeat(9, (index) =>
    box([109.4, 23.5, 2.6 * (index - 4)], [0.6, 1.5, 2.1], WARM_LIGHT),
  );
  return [
    ...cabin,
    ...box([109.4, 23.5, 0], [0.4, 2.4, 24.2], CHARCOAL),
    ...panes,
    ...bothSides(
      repeat(4, (index) =>
        box([107, 21.5 - 0.4 * index, 16 + 1.4 * index], [2.4, 5 - index, 0.6], STEEL),
      ),
    ),
    ...box([106.5, 29.5, 0], [2.5, 2, 9], STEEL),
  ];
}

function approachLights(light: finish.Finish): Shape {
  return repeat(3, (index) => box([106.5, 4 * (index - 1), 29.8], [1.4, 1.6, 1.6], light));
}

/** A door, and the control room's windows beside it. */
function backWall(): Shape {
  const panes = repeat(3, (index) =>
    box([BAY.back, 4, 11 + 3.6 * index], [0.8, 2.4, 3], WARM_LIGHT),
  );
  return [
    ...plated(0.2, tiled(6, box([BAY.back, 0, 0], [1.2, 18, 13], GREY))),
    ...box([BAY.back, 0, 0], [0.8, 19, 14], BLUE_LIGHT),
    ...bothSides(panes),
  ];
}
