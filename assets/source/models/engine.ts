import { smooth } from '../kit/details';
import { CHARCOAL, IRON, STEEL } from '../kit/finishes';
import type { Finish } from '../kit/finishes';
import { around, moved } from '../kit/shape';
import type { Point, Shape } from '../kit/shape';
import { arc, lathe } from '../kit/solids';
import type { ProfilePoint } from '../kit/solids';

const PETAL_COUNT = 10;

/** A ring of petals round a glowing throat. It reaches 1.6 radii forward from its mouth. */
export function nozzle(mouth: Point, radius: number, light: Finish): Shape {
  const sized = (profile: ProfilePoint[]): ProfilePoint[] =>
    profile.map(([x, share, finish]) => [x * radius, share * radius, finish]);

  const throat = sized([
    [1.6, 0, IRON],
    [1.6, 1.12, IRON],
    [0.1, 0.92, IRON],
    [0.12, 0.8, light],
    [0.3, 0.62, IRON],
    [0.22, 0.52, IRON],
    [0.22, 0.42, light],
    [0.3, 0, light],
  ]);
  const petal = sized([
    [1.1, 1.05, CHARCOAL],
    [0.95, 1.24, STEEL],
    [0, 1.02, STEEL],
    [0, 0.92, IRON],
  ]);
  const petals = around(PETAL_COUNT, arc(300 / PETAL_COUNT, 1, petal));
  return moved(mouth, [...smooth(lathe(12, throat)), ...petals]);
}
