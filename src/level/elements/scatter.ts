import {
  choice,
  defineElement,
  integer,
  number,
  optional,
  range,
  reference,
  rotation,
  vector,
} from '../../ecs';
import type { ElementNode } from '../../ecs';
import { checkNamesNothing } from './entities';

/** The attributes that size each shape. */
const SHAPE_ATTRIBUTES = {
  sphere: ['radius', 'innerRadius'],
  box: ['size'],
  ring: ['radius', 'innerRadius', 'thickness'],
};
const SIZING_ATTRIBUTES = new Set(Object.values(SHAPE_ATTRIBUTES).flat());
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
    const fitting = SHAPE_ATTRIBUTES[values.shape];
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
