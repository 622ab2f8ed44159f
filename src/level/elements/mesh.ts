import {
  choice,
  color,
  defineElement,
  file,
  integer,
  name,
  number,
  optional,
  vector,
} from '../../ecs';
import type { ElementNode } from '../../ecs';
import { COORDINATE_LIMIT, MAX_COORDINATE } from '../limits';

/** The attributes that shape each primitive. */
const PRIMITIVE_ATTRIBUTES = {
  sphere: ['radius'],
  box: ['size'],
  capsule: ['radius', 'height'],
  cylinder: ['radius', 'height'],
  cone: ['radius', 'height'],
  torus: ['radius', 'tubeRadius'],
  asteroid: ['radius', 'seed'],
};
const FILE_ATTRIBUTES = ['forward', 'origin'];
const SHAPING_ATTRIBUTES = new Set(
  [FILE_ATTRIBUTES, ...Object.values(PRIMITIVE_ATTRIBUTES)].flat(),
);

export type Primitive = keyof typeof PRIMITIVE_ATTRIBUTES;
const PRIMITIVES = Object.keys(PRIMITIVE_ATTRIBUTES) as Primitive[];

export const Mesh = defineElement({
  tag: 'Mesh',
  doc: 'A model to draw or to fit shapes to: a glTF `file`, or a `primitive`.',
  fields: {
    name: name({ of: 'Mesh', doc: 'What entities and shapes call it.' }),
    file: optional(file({ doc: 'A `.glb` or `.gltf` file, beside the level or in `assets/`.' })),
    scale: number({ default: 1, above: 0, doc: 'Multiplies its size.' }),
    forward: choice(['+z', '-z', '+x', '-x', '+y', '-y'], {
      doc: "The file's front, which is turned onto the nose, +X.",
    }),
    origin: choice(['center', 'file'], {
      doc: "Whether the origin is the centre of the model's bounds, or the file's own.",
    }),

    // `optional` takes no choice, since a column could not hold its absence; a mesh has no column.
    primitive: {
      ...choice(PRIMITIVES, {
        doc: 'A built-in shape. Long ones, and the hole of a torus, lie along X.',
      }),
      optional: true,
    },
    radius: number({ default: 1, above: 0, unit: 'm', doc: 'Of a round primitive.' }),
    height: number({
      default: 2,
      above: 0,
      unit: 'm',
      doc: "Of a cylinder or cone; of a capsule, between its caps' centres.",
    }),
    size: vector({
      default: [1, 1, 1],
      above: 0,
      unit: 'm',
      mirror: 'none',
      doc: "A box's edges.",
    }),
    tubeRadius: number({ default: 0.25, above: 0, unit: 'm', doc: "Of a torus's tube." }),
    seed: integer({ default: 1, doc: 'Picks the shape of an asteroid.' }),

    color: optional(color({ doc: "Replaces the model's colour." })),
    texture: optional(file({ doc: 'A PNG, JPEG or WebP picture to cover it with.' })),
    opacity: optional(number({ min: 0, max: 1, doc: 'Below 1 it can be seen through.' })),
    metalness: optional(number({ min: 0, max: 1, doc: '0 for paint or rock, 1 for bare metal.' })),
    roughness: optional(number({ min: 0, max: 1, doc: '0 for a mirror, 1 for chalk.' })),
    glow: optional(color({ doc: 'The colour of the light that it gives off.' })),
    glowStrength: number({ default: 3, min: 0, doc: 'Multiplies `glow`. From about 2 it blooms.' }),
  },
  check({ values, given }, complain) {
    if (given.has('file') === given.has('primitive')) {
      return complain('<Mesh> needs either a file or a primitive', 'primitive');
    }
    if (values.scale * Math.max(values.radius, values.height, ...values.size) > MAX_COORDINATE) {
      complain(`scale: it takes the mesh over ${COORDINATE_LIMIT}`, 'scale');
    }
    const source = values.file ? 'file' : values.primitive;
    const fitting = source === 'file' ? FILE_ATTRIBUTES : PRIMITIVE_ATTRIBUTES[source];
    for (const key of given.keys()) {
      if (!SHAPING_ATTRIBUTES.has(key) || fitting.includes(key)) continue;
      complain(
        `${key} has no effect on this mesh; a ${source} takes ${fitting.join(' and ')}`,
        key,
      );
    }
  },
});

export type MeshNode = ElementNode<typeof Mesh.fields>;
export type MeshValues = MeshNode['values'];
