/** A `<Joint>` becomes an entity. These are the checks that need the entities around it. */
import { Joint, JOINT_FIELDS } from '../../components/joint';
import { Transform } from '../../components/transform';
import { digestData } from '../../ecs/data';
import type { ElementNode } from '../../ecs/element';
import { EMPTY_PREFAB, withComponent, type Prefab } from '../../ecs/prefab';
import { defaultValues } from '../../ecs/values';
import { JointElement, lintJoint, type JointNode } from '../../components/joint-element';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { complainOf, type Problems } from '../diagnostic';
import { isEntity, Prefab as PrefabElement, Scatter } from '../elements';
import type { LevelNode } from '../read/reader';
import { quote } from '../wording';

export function isJoint(node: ElementNode): node is JointNode {
  return node.declaration === JointElement;
}

export function buildJoint({ values, place }: JointNode): Prefab {
  const { name, a, b, ...settings } = values;
  const placed = withComponent(EMPTY_PREFAB, Transform, defaultValues(Transform.fields));
  return {
    ...withComponent(placed, Joint, { ...settings, nameA: a, nameB: b }),
    name: name || undefined,
    place,
    // A save must know it again after its numbers have been tuned.
    digest: digestData([JointElement.tag, settings.type, a, b]),
  };
}

/** Every node at any depth, with those that hold it. Copies of a prefab share their nodes. */
function parentsOf(nodes: readonly LevelNode[]): Map<LevelNode, LevelNode[]> {
  const parents = new Map<LevelNode, LevelNode[]>(nodes.map((node) => [node, []]));
  // A map grows while it is walked.
  for (const node of parents.keys()) {
    for (const child of node.children) {
      if (!parents.has(child)) parents.set(child, []);
      parents.get(child)!.push(node);
    }
  }
  return parents;
}

/** Checks every joint, and mirrors those of left-handed files. */
export function prepareJoints(
  nodes: readonly LevelNode[],
  leftHandedFiles: ReadonlySet<string>,
  problems: Problems,
): void {
  const parents = parentsOf(nodes);
  const all = [...parents.keys()];
  const joints = all.filter(({ declaration }) => declaration.fields.axis === JOINT_FIELDS.axis);
  if (joints.length === 0) return;

  const named = all.filter((node) => node.values.name && (isEntity(node) || isJoint(node)));
  const entities = new Map(named.map((node) => [node.values.name, node]));
  for (const node of joints.filter(({ isSound }) => isSound)) {
    const { values, place } = node;
    const complain = complainOf(node, problems.error.bind(problems));
    for (const key of ['a', 'b']) {
      const body = entities.get(values[key]);
      if (body?.isSound && !isBody(body))
        complain(`${key}: ${quote(values[key] as string)} must be a <PhysicsEntity>`, key);
    }
    if (isJoint(node)) checkPlace(node, parents, problems);
    lintJoint(node, complainOf(node, problems.warn.bind(problems)));

    // A hinge's axis is that of a spin, and the reader has mirrored it as a direction.
    if (values.type === 'hinge' && leftHandedFiles.has(place.file))
      Object.assign(values, { axis: vec3.negate(vec3.create(), values.axis as ReadonlyVec3) });
  }
}

function checkPlace(
  joint: LevelNode & JointNode,
  parents: ReadonlyMap<LevelNode, readonly LevelNode[]>,
  problems: Problems,
): void {
  const complain = complainOf(joint, problems.error.bind(problems));
  const { a, b, name } = joint.values;
  const holders = parents.get(joint)!.filter((node) => isEntity(node) || isPrefab(node));
  if (holders.length === 0) {
    for (const key of ['a', 'b'] as const) {
      if (!joint.values[key]) complain(`<Joint> needs the attribute ${key}`, key);
    }
    return;
  }

  if (b) return complain('b: in an entity, a <Joint> holds that entity; name the other as a', 'b');
  if (name && isCopied(joint, parents))
    return complain('name: the copies of a <Joint> cannot share a name', 'name');
  // A prefab's use decides whether it has a body and a parent.
  for (const holder of holders.filter((node) => node.isSound && !isPrefab(node))) {
    const above = parents.get(holder)!;
    const hasBodyAbove = above.length > 0 && above.every((node) => !node.isSound || isBody(node));
    const where = `the entity on line ${holder.place.line}`;
    if (!isBody(holder)) complain(`a <Joint> holds bodies, but ${where} is no <PhysicsEntity>`);
    else if (a && a === holder.values.name)
      complain(`a: a <Joint> cannot hold "${a}" to itself`, 'a');
    else if (!a && !hasBodyAbove)
      complain(`<Joint> needs the attribute a, as ${where} is not nested in a body`);
  }
}

function isCopied(node: LevelNode, parents: ReadonlyMap<LevelNode, readonly LevelNode[]>): boolean {
  const lineage = new Set([node]);
  for (const each of lineage) parents.get(each)!.forEach((parent) => lineage.add(parent));
  return [...lineage].some((each) => isPrefab(each) || each.declaration === Scatter);
}

function isPrefab({ declaration }: ElementNode): boolean {
  return declaration === PrefabElement;
}

function isBody({ values }: ElementNode): boolean {
  return values.physicsModel !== undefined;
}
