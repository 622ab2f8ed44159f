/** Turns an entity's element into the plain data that a world spawns. */
import { Collider } from '../../components/collider';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { isList } from '../../ecs/component';
import type { Component, List } from '../../ecs/component';
import type { Fields, Values } from '../../ecs/fields';
import type { Prefab } from '../../ecs/prefab';
import { isEntity } from '../elements/entities';
import type { EntityNode } from '../elements/entities';
import type { Catalog } from './catalog';

type AnyValues = Partial<Values<Fields>>;

export class PrefabBuilder {
  /** Every copy of a prefab shares the entities that ride on it. */
  private readonly riders = new Map<EntityNode, Prefab>();

  constructor(private readonly catalog: Catalog) {}

  build(node: EntityNode): Prefab {
    const components = this.coreComponents(node.values);
    const lists = new Map<List, AnyValues[]>();
    for (const { declaration, values } of node.children) {
      if (declaration.type !== 'component') continue;
      if (!isList(declaration)) components.set(declaration, values);
      else if (lists.has(declaration)) lists.get(declaration)!.push(values);
      else lists.set(declaration, [values]);
    }

    const { name, controller } = node.values;
    return {
      name: isEntity(node) && name ? name : undefined,
      components,
      lists: lists.size > 0 ? lists : undefined,
      controllers: controller.map((each) => this.catalog.controllers.get(each)!),
      children: node.children.filter(isEntity).map((rider) => this.buildRider(rider)),
      place: node.place,
    };
  }

  private buildRider(node: EntityNode): Prefab {
    if (!this.riders.has(node)) this.riders.set(node, this.build(node));
    return this.riders.get(node)!;
  }

  private coreComponents(values: EntityNode['values']): Map<Component, AnyValues> {
    const { catalog } = this;
    const { position, rotation, scale, velocity, angularVelocity, tint, visible } = values;
    const components = new Map<Component, AnyValues>([[Transform, { position, rotation, scale }]]);

    const parts = catalog.bodies.get(values.physicsModel ?? '');
    if (parts) {
      components.set(RigidBody, { ...parts.body, velocity, angularVelocity });
      components.set(Collider, parts.collider);
    }

    const mesh = catalog.meshes.get(values.mesh ?? '') ?? parts?.shapesMesh;
    if (mesh) components.set(Renderable, { tint, visible, mesh: catalog.indexOf(mesh) });
    return components;
  }
}
