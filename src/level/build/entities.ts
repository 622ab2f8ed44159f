/** Turns entity elements into prefabs, and places them through the groups that hold them. */
import { Collider } from '../../components/collider';
import { Gravity } from '../../components/gravity';
import { Membership } from '../../components/membership';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { isList, type Component, type List } from '../../ecs/component';
import type { Place } from '../../ecs/element';
import type { Fields, Values } from '../../ecs/fields';
import { withComponent, type Prefab } from '../../ecs/prefab';
import { Joint } from '../../elements/joint';
import { composePoses, createPose, type ReadonlyPose } from '../../math/pose';
import { Refusal, type Problems } from '../diagnostic';
import { Group, isEntity, Scatter } from '../elements';
import type { EntityNode, GroupNode, ScatterNode } from '../elements';
import { checkCoordinates, MAX_ENTITIES } from '../limits';
import type { Names } from '../read/names';
import type { LevelNode } from '../read/reader';
import { quote } from '../wording';
import type { Catalog } from './catalog';
import { REGIONS, type PlacedScatter } from './scatter';

type AnyValues = Partial<Values<Fields>>;

/** Turns an entity's element into the plain data that a world spawns. */
export class PrefabBuilder {
  /** Every copy of a prefab shares its children. */
  private readonly children = new Map<EntityNode, Prefab>();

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
      children: node.children.filter(isEntity).map((child) => this.buildChild(child)),
      place: node.place,
    };
  }

  private buildChild(node: EntityNode): Prefab {
    if (!this.children.has(node)) this.children.set(node, this.build(node));
    return this.children.get(node)!;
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

/** The sum of the groups round an element. */
interface GroupScope {
  readonly pose?: ReadonlyPose;
  readonly groups: readonly string[];
}

/** Lists the entities and scatters that a level starts with, and holds them to its limits. */
export class EntityCollector {
  /** In world axes. */
  readonly entities: Prefab[] = [];
  readonly scatters: PlacedScatter[] = [];

  private entityCount = 0;
  private readonly treeSizes = new Map<Prefab, number>();

  constructor(
    nodes: readonly LevelNode[],
    private readonly builder: PrefabBuilder,
  ) {
    this.addAll(nodes, { groups: [] });
  }

  private addAll(nodes: readonly LevelNode[], scope: GroupScope): void {
    for (const node of nodes) {
      if (node.declaration === Group) this.addGroup(node as LevelNode & GroupNode, scope);
      else if (!node.isSound) continue;
      else if (node.declaration === Scatter)
        this.addScatter(node as LevelNode & ScatterNode, scope);
      else if (isEntity(node)) this.addEntity(node, scope);
    }
  }

  private addGroup({ values, children }: LevelNode & GroupNode, scope: GroupScope): void {
    const groups = values.name ? [...scope.groups, values.name] : scope.groups;
    this.addAll(children, { pose: poseIn(scope, values), groups });
  }

  private addEntity(node: EntityNode, scope: GroupScope): void {
    const pose = poseIn(scope, node.values);
    checkCoordinates(pose.position, 0, node.given.get('position') ?? node.place);
    const prefab = this.build(node, scope);
    this.count(this.treeSize(prefab), node.place);
    this.entities.push(scope.pose ? withComponent(prefab, Transform, pose) : prefab);
  }

  private addScatter(node: ScatterNode, scope: GroupScope): void {
    const templates = node.children.filter(isEntity).map((child) => this.build(child, scope));
    const largest = templates.reduce((most, each) => Math.max(most, this.treeSize(each)), 0);
    this.count(node.values.count * largest, node.given.get('count')!);
    const pose = poseIn(scope, node.values);
    const radius = REGIONS[node.values.shape].boundingRadius(node.values);
    checkCoordinates(pose.position, radius, node.given.get('position') ?? node.place);
    this.scatters.push({ node, pose, templates });
  }

  private build(node: EntityNode, { groups }: GroupScope): Prefab {
    const prefab = this.builder.build(node);
    return groups.length > 0 ? withComponent(prefab, Membership, { groups }) : prefab;
  }

  private count(added: number, place: Place): void {
    this.entityCount += added;
    if (this.entityCount <= MAX_ENTITIES) return;
    const limit = MAX_ENTITIES.toLocaleString('en');
    throw new Refusal(place, `the count of entities is over the limit of ${limit}`);
  }

  /** The entity and all its descendants. Remembered, since nested prefabs multiply. */
  private treeSize(prefab: Prefab): number {
    if (!prefab.children?.length) return 1;
    if (!this.treeSizes.has(prefab)) {
      const descendants = prefab.children.reduce((sum, child) => sum + this.treeSize(child), 0);
      this.treeSizes.set(prefab, 1 + descendants);
    }
    return this.treeSizes.get(prefab)!;
  }
}

function poseIn(scope: GroupScope, { position, rotation }: ReadonlyPose): ReadonlyPose {
  const pose = { position, rotation };
  return scope.pose ? composePoses(createPose(), scope.pose, pose) : pose;
}

// Links between entities

/** Some attributes name an entity that must be of a certain sort, and there from the start. */
const LINKS = [
  {
    from: Joint,
    keys: ['a', 'b'],
    suits: ({ values }: LevelNode) => values.physicsModel !== undefined,
    need: 'be a <PhysicsEntity> that is no child of another',
  },
  {
    from: Scatter,
    keys: ['orbit'],
    suits: ({ children }: LevelNode) =>
      children.some((child) => child.declaration === Gravity && Number(child.values.strength) > 0),
    need: 'have <Gravity> that pulls, and be no child of another entity',
  },
];

export function checkLinks(nodes: readonly LevelNode[], names: Names, problems: Problems): void {
  const placed = withoutGroups(nodes);
  const named = placed.filter((node) => node.values.name && isEntity(node));
  const entities = new Map(named.map((node) => [node.values.name, node]));

  for (const { from, keys, suits, need } of LINKS) {
    // An unknown name, or an entity with a mistake of its own, has had its message.
    const isWrong = (name: string): boolean => {
      const entity = entities.get(name);
      return entity ? entity.isSound && !suits(entity) : names.has('Entity', name);
    };
    const linking = placed.filter(({ declaration, isSound }) => declaration === from && isSound);
    for (const { values, given } of linking) {
      for (const key of keys) {
        const name = values[key] as string;
        if (isWrong(name)) problems.error(given.get(key)!, `${key}: ${quote(name)} must ${need}`);
      }
    }
  }
}

function withoutGroups(nodes: readonly LevelNode[]): LevelNode[] {
  return nodes.flatMap((node) =>
    node.declaration === Group ? withoutGroups(node.children) : node,
  );
}
