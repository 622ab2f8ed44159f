/** Turns entity elements into prefabs, and places them through the groups that hold them. */
import { Collider } from '../../components/collider';
import { Gravity } from '../../components/gravity';
import { Membership } from '../../components/membership';
import { Orbit } from '../../components/orbit';
import { Renderable } from '../../components/renderable';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import { isList, type Component, type List } from '../../ecs/component';
import type { Place } from '../../ecs/element';
import type { Fields, Values } from '../../ecs/fields';
import { valuesIn, withComponent, type Prefab } from '../../ecs/prefab';
import { composePoses, createPose, type ReadonlyPose } from '../../math/pose';
import { poseWithin } from '../../meshes/model';
import { Refusal, type Problems } from '../diagnostic';
import { digestOf } from '../digest';
import { Group, isEntity, Scatter, withDescendants } from '../elements';
import type { EntityNode, GroupNode, ScatterNode } from '../elements';
import { checkCoordinates, ENTITIES_PER_PART, MAX_ENTITIES } from '../limits';
import type { Names } from '../read/names';
import type { LevelNode } from '../read/reader';
import { quote } from '../wording';
import type { Catalog } from './catalog';
import { withOrbitIn } from './orbits';
import { buildJoint, isJoint } from './joints';
import { REGIONS, type PlacedScatter } from './scatter';
import { countBelow } from './solids';

type AnyValues = Partial<Values<Fields>>;

/** Turns an entity's element into the plain data that a world spawns. */
export class PrefabBuilder {
  /** Every copy of a prefab shares its children. */
  private readonly children = new Map<EntityNode, Prefab>();

  /** For each prefab, its name and those of the ones that it builds on. */
  private readonly lineages = new Map<string | undefined, readonly string[]>();

  constructor(
    private readonly catalog: Catalog,
    prefabs: readonly EntityNode[],
    private readonly standIns: ReadonlyMap<string, readonly string[]>,
  ) {
    const bases = new Map(prefabs.map(({ values }) => [values.name, values.prefab]));
    for (const name of bases.keys()) {
      // A set grows while it is walked, and ends a cycle.
      const lineage = new Set([name]);
      for (const each of lineage) lineage.add(bases.get(each) ?? each);
      this.lineages.set(name, [...lineage]);
    }
  }

  build(node: EntityNode): Prefab {
    const components = this.coreComponents(node.values);
    const lists = new Map<List, AnyValues[]>();
    for (const { declaration, values } of node.children) {
      if (declaration.type !== 'component') continue;
      if (!isList(declaration)) components.set(declaration, values);
      else if (lists.has(declaration)) lists.get(declaration)!.push(values);
      else lists.set(declaration, [values]);
    }

    const { name, controller, prefab } = node.values;
    const standIns = (isEntity(node) && this.standIns.get(name)) || [];
    const controllers = [...controller, ...standIns.filter((each) => !controller.includes(each))];
    return {
      name: isEntity(node) && name ? name : undefined,
      components,
      lists: lists.size > 0 ? lists : undefined,
      controllers: controllers.map((each) => this.catalog.controllers.get(each)!),
      children: [
        ...node.children.filter(isJoint).map(buildJoint),
        ...node.children.filter(isEntity).map((child) => this.buildChild(child, node)),
      ],
      copyOf: this.lineages.get(isEntity(node) ? prefab : name),
      place: node.place,
      digest: digestOf(node),
    };
  }

  private buildChild(node: EntityNode, parent: EntityNode): Prefab {
    if (!this.children.has(node)) this.children.set(node, this.build(node));
    const prefab = this.children.get(node)!;

    // A node of its parent's model stands where the file has it, unless the level places it.
    const [whole, part] = [parent, node].map(({ values }) =>
      this.catalog.meshes.get(values.mesh ?? ''),
    );
    const pose = whole && part && poseWithin(whole, part);
    // A value that comes from a prefab is not among those given.
    const isSet = (key: 'position' | 'rotation'): boolean =>
      node.given.has(key) || [0, 1, 2].some((axis) => node.values[key][axis] !== 0);
    if (!pose || isSet('position')) return prefab;
    const rotation = isSet('rotation') ? node.values.rotation : pose.rotation;
    return withComponent(prefab, Transform, { ...pose, rotation });
  }

  private coreComponents(values: EntityNode['values']): Map<Component, AnyValues> {
    const { catalog } = this;
    const { position, rotation, scale, velocity, angularVelocity, tint, visible } = values;
    const components = new Map<Component, AnyValues>([[Transform, { position, rotation, scale }]]);

    const parts = catalog.bodies.get(values.physicsModel ?? '');
    if (parts) {
      components.set(RigidBody, { ...parts.body, velocity, angularVelocity });
      components.set(Collider, parts.collider);
      if (values.orbit) components.set(Orbit, { around: values.orbit, axis: values.orbitAxis });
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

  private total = NOTHING;

  constructor(
    nodes: readonly LevelNode[],
    private readonly builder: PrefabBuilder,
  ) {
    this.addAll(nodes, { groups: [] });
    for (const joint of withoutGroups(nodes).filter((node) => node.isSound)) {
      if (!isJoint(joint)) continue;
      this.count({ entities: 1, parts: 0 }, 1, joint.place);
      this.entities.push(buildJoint(joint));
    }
  }

  /** Refuses a prefab, or an element that spawns some, if that would take the level over its limit. */
  checkSpawns(nodes: readonly LevelNode[], prefabs: ReadonlyMap<string, Prefab>): void {
    for (const prefab of prefabs.values()) checkSize(sizeOf(prefab), prefab.place!);
    for (const { declaration, values, place, given } of withDescendants(
      nodes.filter((node) => node.isSound),
    )) {
      const spawning = declaration.type === 'element' && declaration.spawns?.(values);
      const prefab = spawning && prefabs.get(spawning.prefab);
      if (prefab)
        checkSize(sum(this.total, sizeOf(prefab), spawning.count), given.get('count') ?? place);
    }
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
    const prefab = withOrbitIn(scope.pose, this.build(node, scope));
    this.count(sizeOf(prefab), 1, node.place);
    this.entities.push(scope.pose ? withComponent(prefab, Transform, pose) : prefab);
  }

  private addScatter(node: ScatterNode, scope: GroupScope): void {
    const templates = node.children.filter(isEntity).map((child) => this.build(child, scope));
    const largest = templates
      .map(sizeOf)
      .reduce((a, b) => (weightOf(a) < weightOf(b) ? b : a), NOTHING);
    this.count(largest, node.values.count, node.given.get('count')!);
    const pose = poseIn(scope, node.values);
    const radius = REGIONS[node.values.shape].boundingRadius(node.values);
    checkCoordinates(pose.position, radius, node.given.get('position') ?? node.place);
    this.scatters.push({ node, pose, templates });
  }

  private build(node: EntityNode, { groups }: GroupScope): Prefab {
    const prefab = this.builder.build(node);
    return groups.length > 0 ? withComponent(prefab, Membership, { groups }) : prefab;
  }

  private count(size: Size, copies: number, place: Place): void {
    this.total = sum(this.total, size, copies);
    checkSize(this.total, place);
  }
}

function poseIn(scope: GroupScope, { position, rotation }: ReadonlyPose): ReadonlyPose {
  const pose = { position, rotation };
  return scope.pose ? composePoses(createPose(), scope.pose, pose) : pose;
}

// The limit on entities

/** Of an entity with its descendants. `parts` are the bodies below a dynamic root. */
interface Size {
  readonly entities: number;
  readonly parts: number;
}

const NOTHING: Size = { entities: 0, parts: 0 };

function sizeOf(root: Prefab): Size {
  const { entities, bodies } = countBelow(root);
  return {
    entities: 1 + entities,
    parts: valuesIn(root, RigidBody)?.type === 'dynamic' ? bodies : 0,
  };
}

function sum(total: Size, added: Size, copies: number): Size {
  return {
    entities: total.entities + copies * added.entities,
    parts: total.parts + copies * added.parts,
  };
}

function weightOf({ entities, parts }: Size): number {
  return entities + (ENTITIES_PER_PART - 1) * parts;
}

function checkSize(size: Size, place: Place): void {
  if (weightOf(size) <= MAX_ENTITIES) return;
  const message = `the count of entities is over the limit of ${MAX_ENTITIES.toLocaleString('en')}`;
  const rule = `, as a body nested in a dynamic one counts as ${ENTITIES_PER_PART}`;
  throw new Refusal(place, size.entities > MAX_ENTITIES ? message : message + rule);
}

// Links between entities

/** Some attributes name an entity that must be of a certain sort, and there from the start. */
const LINKS = [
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
