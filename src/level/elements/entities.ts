import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { defineElement, name, optional, reference, references, rotation, vector } from '../../ecs';
import type { Complain, ElementNode } from '../../ecs/element';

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
  doc: 'A thing that nothing collides with. It holds components, and entities that ride on it.',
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

/** For an element that makes copies of the entities in it. */
export function checkNamesNothing(template: ElementNode, complain: Complain): void {
  const message = `name: the copies that a <${template.declaration.tag}> makes cannot share a name`;
  // A set grows while it is walked, and meets an entity that many prefabs share only once.
  const inside = new Set(template.children.filter(isEntity));
  for (const node of inside) {
    if (node.values.name) complain(message, 'name', node);
    for (const child of node.children.filter(isEntity)) inside.add(child);
  }
}
