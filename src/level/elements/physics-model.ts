import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { defineElement, name, number, optional, vector, words } from '../../ecs';
import type { ElementNode } from '../../ecs';
import { Plane, TriangleMesh } from './shapes';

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
        doc: "Moments about the body's axes, in place of those of the shapes.",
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
      if (shape.declaration !== Plane && shape.declaration !== TriangleMesh) continue;
      const remedy = 'give its <PhysicsModel> type="static" or type="kinematic"';
      complain(`<${shape.declaration.tag}> is not for dynamic bodies; ${remedy}`, undefined, shape);
    }
  },
});

export type ModelNode = ElementNode<typeof PhysicsModel.fields>;
