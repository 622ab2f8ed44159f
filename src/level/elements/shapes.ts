/** The children of a `<PhysicsModel>`. */
import { choice, defineElement, number, optional, reference, rotation, vector } from '../../ecs';
import type { Complain, ElementNode } from '../../ecs/element';

const SHAPE_POSE = {
  position: vector({ unit: 'm', doc: "Where it stands, in the body's axes." }),
  rotation: rotation({ doc: "How it is turned, in the body's axes." }),
};

const FITTED_MESH = optional(reference({ of: 'Mesh', doc: 'A mesh to fit it round.' }));

function checkSizedOnce({ given }: ElementNode, complain: Complain, key: string): void {
  if (given.has('mesh') && given.has(key)) complain(`give ${key} or mesh, not both`, key);
}

export const Sphere = defineElement({
  tag: 'Sphere',
  doc: 'A ball: the quickest shape to collide.',
  family: 'shape',
  fields: {
    radius: number({ default: 1, above: 0, unit: 'm', doc: 'From its centre to its surface.' }),
    mesh: FITTED_MESH,
    ...SHAPE_POSE,
  },
  check: (node, complain) => checkSizedOnce(node, complain, 'radius'),
});

export const Box = defineElement({
  tag: 'Box',
  doc: 'A block.',
  family: 'shape',
  fields: {
    size: vector({ default: [1, 1, 1], above: 0, unit: 'm', mirror: 'none', doc: 'Full edges.' }),
    mesh: FITTED_MESH,
    ...SHAPE_POSE,
  },
  check: (node, complain) => checkSizedOnce(node, complain, 'size'),
});

export const Capsule = defineElement({
  tag: 'Capsule',
  doc: 'A cylinder with round ends.',
  family: 'shape',
  fields: {
    radius: number({ default: 1, above: 0, unit: 'm', doc: 'Of the cylinder and its caps.' }),
    height: number({ default: 2, above: 0, unit: 'm', doc: "Between the caps' centres." }),
    axis: choice(['x', 'y', 'z'], { doc: 'The axis that it lies along.' }),
    ...SHAPE_POSE,
  },
});

export const Hull = defineElement({
  tag: 'Hull',
  doc: 'The convex shape that wraps a mesh.',
  family: 'shape',
  fields: { mesh: reference({ of: 'Mesh', doc: 'The mesh to wrap.' }), ...SHAPE_POSE },
});

export const TriangleMesh = defineElement({
  tag: 'TriangleMesh',
  doc: 'The very triangles of a mesh, holes and all. Not for dynamic bodies.',
  family: 'shape',
  fields: { mesh: reference({ of: 'Mesh', doc: 'The mesh to collide with.' }), ...SHAPE_POSE },
});

export const Plane = defineElement({
  tag: 'Plane',
  doc: 'An endless floor, solid below its own y = 0. Not for dynamic bodies.',
  family: 'shape',
  fields: SHAPE_POSE,
});

export const SHAPES = [Sphere, Box, Capsule, Hull, TriangleMesh, Plane];

/** What all shapes have in common. */
export type ShapeNode = ElementNode<typeof SHAPE_POSE & { mesh: typeof FITTED_MESH }>;
