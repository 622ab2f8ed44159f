/** The tags that the loader itself gives meaning to. */
import { Collider } from '../components/collider';
import { Orbit } from '../components/orbit';
import { Renderable } from '../components/renderable';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import {
  choice,
  color,
  defineElement,
  file,
  integer,
  name,
  number,
  optional,
  range,
  reference,
  references,
  rotation,
  text,
  vector,
  words,
} from '../ecs';
import type { Complain, Declaration, ElementNode } from '../ecs/element';
import type { ReadonlyVec3 } from '../math/vector';
import type { Shape } from '../shapes/shape';
import { COORDINATE_LIMIT, MAX_COORDINATE } from './limits';
import { allOf } from './wording';

export const Include = defineElement({
  tag: 'Include',
  doc: 'Adds the children of another level file. A file that is included twice counts once.',
  fields: {
    file: file({ doc: 'Its path, relative to this file.' }),
  },
});

// Meshes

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
const FILE_ATTRIBUTES = ['forward', 'origin', 'node', 'without'];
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
    node: optional(
      text({
        doc: "Takes only this node and its children, about the node's own origin. `scale` and `forward` default to those of the file's whole mesh.",
      }),
    ),
    without: words({
      doc: 'Nodes to leave out, with their children. Write a space in a name as `_`.',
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
    texture: optional(file({ doc: 'A PNG, JPEG or WebP image to cover it with.' })),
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
      complain(`${key} has no effect on this mesh; a ${source} takes ${allOf(fitting)}`, key);
    }
  },
});

export type MeshNode = ElementNode<typeof Mesh.fields>;
export type MeshValues = MeshNode['values'];

// Physics models and their shapes

export const DEFAULT_LAYER = 'default';

const { type, mass, drag, angularDrag } = RigidBody.fields;

export const PhysicsModel = defineElement({
  tag: 'PhysicsModel',
  doc: 'The shapes, mass and surface that bodies share. With no shape it is a sphere of radius 1.',
  holds: ['shape'],
  fields: {
    name: name({ of: 'PhysicsModel', doc: 'What entities call it.' }),
    type,
    mass,
    density: optional(
      number({ above: 0, unit: 'kg/m³', doc: 'In place of `mass`, which then follows `scale`.' }),
    ),
    centerOfMass: optional(
      vector({ unit: 'm', doc: 'Moves the centre of mass, and keeps the inertia.' }),
    ),
    inertia: optional(
      vector({
        above: 0,
        unit: 'kg·m²',
        mirror: 'none',
        doc: "Moments about the body's axes, in place of those of the shapes. None can be above the sum of the other two.",
      }),
    ),
    drag,
    angularDrag,
    ...Collider.fields,
    layers: words({ default: [DEFAULT_LAYER], doc: 'The collision layers that it is on.' }),
    collidesWith: optional(
      words({ doc: 'The layers that it can touch, if not all. Both bodies must agree.' }),
    ),
  },
  check({ values, given, children }, complain) {
    if (given.has('mass') && given.has('density')) {
      complain('give mass or density, not both', 'density');
    }
    if (values.inertia && Math.min(...values.inertia) === 0) {
      complain('inertia needs all three of its parts', 'inertia');
    }
    for (const shape of values.type === 'dynamic' ? children : []) {
      if (!Object.values(NEVER_DYNAMIC).some((element) => element === shape.declaration)) continue;
      const remedy = 'give its <PhysicsModel> type="static" or type="kinematic"';
      complain(`<${shape.declaration.tag}> is not for dynamic bodies; ${remedy}`, undefined, shape);
    }
  },
  lint({ values: { inertia } }, warn) {
    if (!inertia) return;
    const possible = possibleInertia(inertia);
    if (Math.max(...inertia) <= ROUNDED_UP * Math.max(...possible)) return;
    const used = possible.map((moment) => +moment.toPrecision(6)).join(' ');
    const rule = 'no body has one moment above the sum of the other two';
    warn(`inertia: ${rule}; "${used}" is used instead`, 'inertia');
  },
});

/** A flat plate's largest moment is the very sum of the others, so rounding may put it over. */
const ROUNDED_UP = 1.01;

/** Lowers a moment that is above the sum of the other two, with which a spin would gain energy. */
export function possibleInertia([x, y, z]: ReadonlyVec3): number[] {
  return [Math.min(x, y + z), Math.min(y, x + z), Math.min(z, x + y)];
}

export type ModelNode = ElementNode<typeof PhysicsModel.fields>;

const SHAPE_POSE = {
  position: vector({ unit: 'm', handle: false, doc: "Where it stands, in the body's axes." }),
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

const Plane = defineElement({
  tag: 'Plane',
  doc: 'An endless floor, solid below its own y = 0. Not for dynamic bodies.',
  family: 'shape',
  fields: SHAPE_POSE,
});

const SHAPES = [Sphere, Box, Capsule, Hull, TriangleMesh, Plane];

/** The shapes that have no volume to spread a mass over. Levels and edits are both held to this. */
export const NEVER_DYNAMIC: Partial<Record<Shape['kind'], Declaration>> = {
  plane: Plane,
  triangles: TriangleMesh,
};

/** What all shapes have in common. */
export type ShapeNode = ElementNode<typeof SHAPE_POSE & { mesh: typeof FITTED_MESH }>;

// Entities

const ENTITY_FIELDS = {
  name: name({ of: 'Entity', default: '', doc: 'What the level and reports call it.' }),
  prefab: optional(reference({ of: 'Prefab', doc: 'A prefab to start from.' })),
  mesh: optional(reference({ of: 'Mesh', doc: 'What it is drawn as.' })),
  controller: references({ of: 'controller', doc: 'Its controllers, separated by spaces.' }),
  ...Transform.fields,
  ...Renderable.fields,
};

const BODY_FIELDS = {
  ...ENTITY_FIELDS,
  physicsModel: reference({ of: 'PhysicsModel', doc: 'Its shapes and mass.' }),
  velocity: RigidBody.fields.velocity,
  angularVelocity: RigidBody.fields.angularVelocity,
  orbit: optional(
    reference({
      of: 'Entity',
      doc: 'An entity with `Gravity`. Adds the velocity of a circular orbit round it.',
    }),
  ),
  orbitAxis: { ...Orbit.fields.axis, doc: 'What that orbit turns about. A `Group` turns it too.' },
};

export const Group = defineElement({
  tag: 'Group',
  doc: 'Places what it holds. Velocities stay in world axes.',
  family: 'group',
  holds: ['entity', 'group'],
  fields: {
    name: name({ of: 'Group', default: '', doc: 'Lets the level speak of all that it holds.' }),
    position: vector({ unit: 'm', doc: 'The origin of what it holds.' }),
    rotation: rotation({ doc: 'Turns what it holds about that origin.' }),
  },
});

export const Entity = defineElement({
  tag: 'Entity',
  doc: 'A thing that nothing collides with. It holds components, and child entities that move with it.',
  family: 'entity',
  holds: ['component', 'entity'],
  fields: ENTITY_FIELDS,
});

export const PhysicsEntity = defineElement({
  tag: 'PhysicsEntity',
  doc: 'An entity with a body. With no mesh it is drawn as its shapes.',
  family: 'entity',
  holds: ['component', 'entity'],
  fields: BODY_FIELDS,
});

export const Prefab = defineElement({
  tag: 'Prefab',
  doc:
    'An entity to make copies of. A copy may override its attributes and those of its components, ' +
    'and add more.',
  holds: ['component', 'entity'],
  fields: {
    ...BODY_FIELDS,
    name: name({ of: 'Prefab', doc: 'What its copies call it.' }),
    physicsModel: optional(BODY_FIELDS.physicsModel),
  },
  check: (node, complain) => checkNamesNothing(node, complain),
});

export type GroupNode = ElementNode<typeof Group.fields>;

/** Any of the three kinds of entity. Those with no body lack the body's values. */
export type EntityNode = ElementNode<typeof Prefab.fields>;

export function isEntity(node: ElementNode): node is EntityNode {
  return node.declaration === Entity || node.declaration === PhysicsEntity;
}

/** The nodes and all that they hold, in the order written, but for entities. */
export function withDescendants(nodes: readonly ElementNode[]): ElementNode[] {
  return nodes.flatMap((node) => (isEntity(node) ? [] : [node, ...withDescendants(node.children)]));
}

/** For an element that makes copies of the entities in it. */
function checkNamesNothing(template: ElementNode, complain: Complain): void {
  const message = `name: the copies that a <${template.declaration.tag}> makes cannot share a name`;
  // A set grows while it is walked, and meets an entity that many prefabs share only once.
  const inside = new Set(template.children.filter(isEntity));
  for (const node of inside) {
    if (node.values.name) complain(message, 'name', node);
    for (const child of node.children.filter(isEntity)) inside.add(child);
  }
}

// Scatters

/** The attributes that size each region. */
const REGION_ATTRIBUTES = {
  sphere: ['radius', 'innerRadius'],
  box: ['size'],
  ring: ['radius', 'innerRadius', 'thickness'],
};
const SIZING_ATTRIBUTES = new Set(Object.values(REGION_ATTRIBUTES).flat());
const SET_BY_SCATTER = ['position', 'rotation', 'velocity', 'angularVelocity'];

export const Scatter = defineElement({
  tag: 'Scatter',
  doc:
    'Fills a region with copies of the entities in it, picked and turned at random. ' +
    "None overlaps another, or the level's other bodies.",
  family: 'group',
  holds: ['entity'],
  fields: {
    count: integer({ min: 0, doc: 'How many copies to make.' }),
    seed: integer({ default: 1, doc: "Picks the arrangement, together with the level's seed." }),
    shape: choice(['sphere', 'box', 'ring'], {
      doc: 'The region that holds their centres. A ring lies in its own XZ plane.',
    }),
    radius: number({ default: 100, above: 0, unit: 'm', doc: 'Of a sphere or ring.' }),
    innerRadius: number({ default: 0, min: 0, unit: 'm', doc: 'Of the hole in its middle.' }),
    thickness: number({ default: 10, min: 0, unit: 'm', doc: 'Of a ring, along its Y axis.' }),
    size: vector({
      default: [100, 100, 100],
      above: 0,
      unit: 'm',
      mirror: 'none',
      doc: "A box's edges.",
    }),
    position: vector({ unit: 'm', doc: 'The centre of the region.' }),
    rotation: rotation({ doc: 'Turns the region.' }),
    clearance: number({
      default: 0,
      min: 0,
      unit: 'm',
      doc: 'The gap to leave round bodies that the level places by hand.',
    }),
    scale: range({ default: [1, 1], above: 0, doc: "Multiplies each copy's scale." }),
    speed: range({ default: [0, 0], min: 0, unit: 'm/s', doc: 'Drift, in a random direction.' }),
    spin: range({ default: [0, 0], min: 0, unit: 'deg/s', doc: 'About a random axis.' }),
    velocity: vector({ unit: 'm/s', doc: 'Added to them all, in world axes.' }),
    orbit: optional(
      reference({
        of: 'Entity',
        doc: "An entity with `Gravity`. Adds the velocity of a circular orbit round it, turning about the region's Y axis.",
      }),
    ),
  },
  check(node, complain) {
    const { values, given, children } = node;
    const fitting = REGION_ATTRIBUTES[values.shape];
    for (const key of given.keys()) {
      if (!SIZING_ATTRIBUTES.has(key) || fitting.includes(key)) continue;
      complain(
        `${key} has no effect on shape="${values.shape}"; it takes ${fitting.join(', ')}`,
        key,
      );
    }
    if (values.innerRadius > values.radius) {
      complain(`innerRadius is more than the radius, ${values.radius}`, 'innerRadius');
    }
    if (children.length === 0) complain('<Scatter> needs an entity inside it to make copies of');
    for (const child of children) {
      for (const key of SET_BY_SCATTER.filter((each) => child.given.has(each))) {
        complain(`${key} is set by the <Scatter> round it`, key, child);
      }
    }
    checkNamesNothing(node, complain);
  },
});

export type ScatterNode = ElementNode<typeof Scatter.fields>;

/** The tags that the loader itself gives meaning to, in the order of the reference page. */
export const CORE_ELEMENTS: readonly Declaration[] = [
  Include,
  Mesh,
  PhysicsModel,
  ...SHAPES,
  Group,
  Entity,
  PhysicsEntity,
  Prefab,
  Scatter,
];
