/** Works out where a level's entities and scatters stand, through the groups that hold them. */
import { Membership } from '../../components/membership';
import { Transform } from '../../components/transform';
import type { Place } from '../../ecs/element';
import { withComponent } from '../../ecs/prefab';
import type { Prefab } from '../../ecs/prefab';
import { composePoses, createPose } from '../../math/pose';
import type { ReadonlyPose } from '../../math/pose';
import { Group, isEntity } from '../elements/entities';
import type { EntityNode, GroupNode } from '../elements/entities';
import { Scatter } from '../elements/scatter';
import type { ScatterNode } from '../elements/scatter';
import { checkCoordinates, MAX_ENTITIES } from '../limits';
import { Refusal } from '../problems';
import type { LevelNode } from '../read/level-node';
import { REGIONS } from '../scatter/regions';
import type { PrefabBuilder } from './prefabs';

export interface PlacedScatter {
  readonly node: ScatterNode;
  readonly pose: ReadonlyPose;
  readonly templates: readonly Prefab[];
}

/** The sum of the groups round an element. */
interface Frame {
  readonly pose?: ReadonlyPose;
  readonly groups: readonly string[];
}

export class Layout {
  /** In world axes. */
  readonly entities: Prefab[] = [];
  readonly scatters: PlacedScatter[] = [];

  private entityCount = 0;
  private readonly familySizes = new Map<Prefab, number>();

  constructor(
    nodes: readonly LevelNode[],
    private readonly builder: PrefabBuilder,
  ) {
    this.addAll(nodes, { groups: [] });
  }

  private addAll(nodes: readonly LevelNode[], frame: Frame): void {
    for (const node of nodes) {
      if (node.declaration === Group) this.addGroup(node as LevelNode & GroupNode, frame);
      else if (!node.isSound) continue;
      else if (node.declaration === Scatter)
        this.addScatter(node as LevelNode & ScatterNode, frame);
      else if (isEntity(node)) this.addEntity(node, frame);
    }
  }

  private addGroup({ values, children }: LevelNode & GroupNode, frame: Frame): void {
    const groups = values.name ? [...frame.groups, values.name] : frame.groups;
    this.addAll(children, { pose: poseIn(frame, values), groups });
  }

  private addEntity(node: EntityNode, frame: Frame): void {
    const pose = poseIn(frame, node.values);
    checkCoordinates(pose.position, 0, node.given.get('position') ?? node.place);
    const prefab = this.build(node, frame);
    this.count(this.familySize(prefab), node.place);
    this.entities.push(frame.pose ? withComponent(prefab, Transform, pose) : prefab);
  }

  private addScatter(node: ScatterNode, frame: Frame): void {
    const templates = node.children.filter(isEntity).map((child) => this.build(child, frame));
    const largest = templates.reduce((most, each) => Math.max(most, this.familySize(each)), 0);
    this.count(node.values.count * largest, node.given.get('count')!);
    const pose = poseIn(frame, node.values);
    const reach = REGIONS[node.values.shape].reach(node.values);
    checkCoordinates(pose.position, reach, node.given.get('position') ?? node.place);
    this.scatters.push({ node, pose, templates });
  }

  private build(node: EntityNode, { groups }: Frame): Prefab {
    const prefab = this.builder.build(node);
    return groups.length > 0 ? withComponent(prefab, Membership, { groups }) : prefab;
  }

  private count(added: number, place: Place): void {
    this.entityCount += added;
    if (this.entityCount <= MAX_ENTITIES) return;
    const limit = MAX_ENTITIES.toLocaleString('en');
    throw new Refusal(place, `the count of entities is over the limit of ${limit}`);
  }

  /** The entity and all that ride on it. Remembered, since nested prefabs multiply. */
  private familySize(prefab: Prefab): number {
    if (!prefab.children?.length) return 1;
    if (!this.familySizes.has(prefab)) {
      const riders = prefab.children.reduce((sum, child) => sum + this.familySize(child), 0);
      this.familySizes.set(prefab, 1 + riders);
    }
    return this.familySizes.get(prefab)!;
  }
}

function poseIn(frame: Frame, { position, rotation }: ReadonlyPose): ReadonlyPose {
  const pose = { position, rotation };
  return frame.pose ? composePoses(createPose(), frame.pose, pose) : pose;
}
