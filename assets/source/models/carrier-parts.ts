/** The carrier's named nodes: what turns, opens or can be shot off. */
import { cos, sin } from '../../../src/math/scalar';
import { plated, smooth, tiled } from '../kit/details';
import * as finish from '../kit/finishes';
import type { NamedPart } from '../kit/glb';
import { withOcclusion } from '../kit/occlusion';
import { around, bothSides, moved, repeat, turned } from '../kit/shape';
import type { Shape } from '../kit/shape';
import { arc, bevelledBox, box, lathe, loft, octagon } from '../kit/solids';
import type { ProfilePoint } from '../kit/solids';
import { BAY, GENERATOR, MOUNTS, RADAR, upright } from './carrier';

const { BLUE_LIGHT, CHARCOAL, GREY, IRON, PAINT, RED_LIGHT, STEEL, WARM_LIGHT, WHITE } = finish;
const SEAM = 0.14;

export function carrierParts(): NamedPart[] {
  const hinge = [BAY.mouth + 0.8, BAY.y - BAY.halfHeight] as const;
  const parts: NamedPart[] = [
    { name: 'turret', origin: MOUNTS.guns[0], shape: turret() },
    { name: 'lance', origin: MOUNTS.lance[0], shape: lance() },
    { name: 'generator', origin: GENERATOR, shape: generator() },
    { name: 'radar', origin: RADAR, shape: radar() },
    { name: 'door_right', origin: [...hinge, BAY.z], shape: door() },
    { name: 'door_left', origin: [...hinge, -BAY.z], shape: door() },
  ];
  return parts.map((part) => ({ ...part, shape: withOcclusion(part.shape) }));
}

/** Round enough to pitch in its barbette. */
function gunHouse(): Shape {
  const sections = [
    octagon(6, 2, 3.6, 1),
    octagon(3.6, 3.8, 5.4, 2),
    octagon(-0.6, 4.4, 6, 2.2),
    octagon(-4.4, 4, 5.4, 2.2),
    octagon(-6.4, 2.2, 3.4, 1.4),
  ];
  const shell = loft(
    sections,
    (band, side) => [GREY, side % 2 ? WHITE : PAINT, WHITE, CHARCOAL][band],
  );
  return [...plated(SEAM, shell), ...box([4.7, 3.05, 0], [0.8, 0.5, 3.6], RED_LIGHT)];
}

function turret(): Shape {
  const barrel = lathe(8, [
    [5, 0, IRON],
    [5, 1.25, CHARCOAL],
    [9, 1.15, STEEL],
    [9.2, 0.7, STEEL],
    [14, 0.62, IRON],
    [14.2, 0.95, IRON],
    [16, 0.9, RED_LIGHT],
    [15.8, 0, RED_LIGHT],
  ]);
  return [...gunHouse(), ...bothSides(moved([0, 0, 1.9], smooth(barrel)))];
}

/** A beam projector: a stack of glowing coils between three prongs. */
function lance(): Shape {
  const coils = repeat<ProfilePoint>(4, (index) => {
    const x = 6.4 + 2.4 * index;
    return [
      [x, 1.7, STEEL],
      [x + 1.4, 1.7, IRON],
      [x + 1.4, 1.2, WARM_LIGHT],
      [x + 2.4, 1.2, IRON],
    ];
  });
  const core = lathe(8, [[5, 0, IRON], [5, 1.7, IRON], ...coils, [18, 0, WARM_LIGHT]]);
  const prong = loft(
    [octagon(4, 0.7, 0.7, 0.2), octagon(15, 0.5, 0.5, 0.15), octagon(20, 0.1, 0.2, 0.05)],
    GREY,
  );
  return [...gunHouse(), ...smooth(core), ...around(3, moved([0, 2.6, 0], prong))];
}

/** A glowing ball in a cage of ribs. */
function generator(): Shape {
  const ball = lathe(
    14,
    repeat<ProfilePoint>(9, (index) => {
      const angle = (Math.PI * index) / 8;
      return [[-7.4 * cos(angle), 7.4 * sin(angle), BLUE_LIGHT]];
    }),
  );
  const rim = (radius: number, half: number, outside: finish.Finish): ProfilePoint[] => [
    [-half, radius - 1.4, CHARCOAL],
    [-half, radius, outside],
    [half, radius, CHARCOAL],
    [half, radius - 1.4, IRON],
  ];
  const rib = turned([0, 90, 0], arc(150, 6, rim(10.4, 0.9, WHITE)));
  const cap = lathe(12, [
    [8, 0, IRON],
    [8, 4.6, GREY],
    [10.6, 3.6, STEEL],
    [11.4, 1, STEEL],
    [16, 0, STEEL],
  ]);
  const foot = lathe(12, [
    [-11, 0, IRON],
    [-11, 6.5, GREY],
    [-7.6, 4.6, IRON],
    [-7.6, 0, IRON],
  ]);
  const girdle = plated(SEAM, lathe(12, rim(11.6, 1, PAINT)));
  return upright([...smooth(ball), ...around(6, rib), ...girdle, ...smooth(cap), ...foot]);
}

function radar(): Shape {
  const array = turned(
    [0, 0, 15],
    [
      ...plated(SEAM, tiled(3.6, bevelledBox([1.6, 0, 0], [1.2, 5, 18], 0.4, WHITE))),
      ...box([0.4, 0, 0], [1.6, 1.4, 14], CHARCOAL),
    ],
  );
  return [...array, ...box([0, -1.6, 0], [1.8, 3.4, 1.8], STEEL)];
}

/** Hinged at its foot, so that it drops forward into a ramp with its lights on top. */
function door(): Shape {
  const { halfHeight, halfWidth } = BAY;
  const slab = box([0, halfHeight, 0], [1.2, 2 * halfHeight, 2 * halfWidth], GREY);
  const bar = turned([28, 0, 0], box([0.7, 0, 0], [0.5, 9, 1.9], PAINT));
  const bars = repeat(5, (index) => moved([0, halfHeight, 4.4 * (index - 2)], bar));
  const lights = repeat(3, (index) => box([-0.7, 3 + 5 * index, 6], [0.4, 3, 0.6], WARM_LIGHT));
  return [...plated(SEAM, tiled(8, slab)), ...bars, ...bothSides(lights)];
}
