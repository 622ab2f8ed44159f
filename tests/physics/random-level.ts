/** Pieces for seeded levels. `SEEDS=500` runs each property test with that many seeds. */
import { vec3 } from '../../src/math/vector';
import { box, sphere, tag } from './scene';

export const seeds = (count) =>
  Array.from({ length: Number(process.env.SEEDS ?? count) }, (_, index) => 1 + index);

export const MESHES = [
  tag('Mesh', { name: 'sheet', primitive: 'box', size: [400, 40, 400] }),
  tag('Mesh', { name: 'stone', primitive: 'asteroid', seed: 5, scale: 0.6 }),
  tag('Mesh', { name: 'brick', primitive: 'box', size: [1.2, 0.6, 0.9] }),
];

/** What has been squeezed out may go round the edge of a slab. */
const overSlab = ([x, y, z]) => (Math.max(Math.abs(x), Math.abs(z)) < 199 || y > 0 ? y : Infinity);

/** Surfaces that pass through the origin and face up, with the height of a point over each. */
export const GROUNDS = {
  plane: { shape: '<Plane/>', heightOf: ([, y]) => y },
  plate: { shape: box([400, 0.05, 400], { position: [0, -0.025, 0] }), heightOf: overSlab },
  mesh: {
    shape: tag('TriangleMesh', { mesh: 'sheet', position: [0, -20, 0] }),
    heightOf: overSlab,
  },
  planet: {
    shape: sphere(500, { position: [0, -500, 0] }),
    heightOf: (point) => vec3.distance(point, [0, -500, 0]) - 500,
  },
};

/** A shape that cannot roll, within 1 m of its origin. */
export function anyBlock(random) {
  const size = () => [0, 1, 2].map(() => random.between(0.3, 1.1));
  return random.pick([
    box(size()),
    tag('Hull', { mesh: 'brick' }),
    [box([1.2, 0.3, 0.8]), box([0.3, 0.6, 0.8], { position: [0.45, 0.3, 0] })],
  ]);
}

export function anyShape(random) {
  return random.pick([
    anyBlock(random),
    anyBlock(random),
    sphere(random.between(0.2, 0.9)),
    tag('Capsule', { radius: random.between(0.15, 0.4), height: 1 }),
    tag('Hull', { mesh: 'stone' }),
  ]);
}
