import { choice, defineComponent, number, vector } from '../ecs';
import { bitOf } from '../ecs/table';

export const BODY_TYPES = ['dynamic', 'static', 'kinematic'] as const;

/** What the `type` column holds. */
export const DYNAMIC = BODY_TYPES.indexOf('dynamic');
export const STATIC = BODY_TYPES.indexOf('static');
export const KINEMATIC = BODY_TYPES.indexOf('kinematic');

/** A body's mass and motion. */
export const RigidBody = defineComponent({
  tag: 'RigidBody',
  doc: 'How an entity moves. Vectors are in world axes.',
  authored: false,
  fields: {
    type: choice(BODY_TYPES, {
      doc: 'A static body never moves. A kinematic one keeps its velocity and spin, and nothing pushes it.',
    }),
    mass: number({ default: 1, above: 0, unit: 'kg', doc: 'Spread over the shapes by volume.' }),
    drag: number({ default: 0, min: 0, unit: '1/s', doc: 'Top speed is force / (mass × drag).' }),
    angularDrag: number({
      default: 0,
      min: 0,
      unit: '1/s',
      doc: 'Slows spin as drag slows speed.',
    }),
    velocity: vector({ unit: 'm/s', doc: 'Of the centre of mass, in world axes.' }),
    angularVelocity: vector({ unit: 'deg/s', mirror: 'axial', doc: 'Spin, in world axes.' }),
  },
  state: {
    force: vector({ unit: 'N', doc: 'Acts during the next tick, which then clears it.' }),
    torque: vector({ unit: 'N·m', doc: 'About the centre of mass; cleared like the force.' }),
  },
});

/** Their bits, for marking a row dirty. */
export const FORCE = bitOf(RigidBody, 'force');
export const TORQUE = bitOf(RigidBody, 'torque');
