/** A model as its file has it: a tree of named nodes, which meshes are cut from. */
import type { Pose } from '../math/pose';
import { rotate } from '../math/rotation';
import { quat, vec3, type ReadonlyVec3 } from '../math/vector';
import { mergeGeometries } from './geometry';
import type { Geometry, Material, Mesh, MeshPart } from './mesh';

/** A node of a file's scene at rest. All is in the file's own axes. */
export interface ModelNode {
  readonly name: string;
  readonly origin: ReadonlyVec3;
  /** Its own triangles, without its children's. */
  readonly pieces: readonly MeshPart[];
  readonly children: readonly ModelNode[];
}

export interface Model {
  /** Holds the scene's nodes. */
  readonly root: ModelNode;
  /** In words, what the file uses that is not drawn. */
  readonly leftOut: readonly string[];
}

/** The node and all below it, each before its children, apart from the branches in `skipped`. */
export function nodesIn(node: ModelNode, skipped: readonly ModelNode[] = []): ModelNode[] {
  if (skipped.includes(node)) return [];
  return [node, ...node.children.flatMap((child) => nodesIn(child, skipped))];
}

/** Joins the nodes' triangles into one part for each material. */
export function partsOf(nodes: readonly ModelNode[]): MeshPart[] {
  const materials: Material[] = [];
  const batches = new Map<string, { material: Material; pieces: Geometry[] }>();
  for (const { material, geometry } of nodes.flatMap(({ pieces }) => pieces)) {
    if (!materials.includes(material)) materials.push(material);
    const key = [materials.indexOf(material), !geometry.uvs, !geometry.colors].join();
    if (!batches.has(key)) batches.set(key, { material, pieces: [] });
    batches.get(key)!.pieces.push(geometry);
  }
  return [...batches.values()].map(({ material, pieces }) => ({
    material,
    geometry: mergeGeometries(pieces),
  }));
}

/** Where a node's mesh stands in another mesh of its file, in that one's axes. */
export function poseWithin({ source: whole }: Mesh, { source: node }: Mesh): Pose | undefined {
  if (!node?.isNode || node.file !== whole?.file) return undefined;
  const position = vec3.subtract(vec3.create(), node.origin, whole.origin);
  rotate(position, vec3.scale(position, position, whole.scale), whole.rotation);
  const rotation = quat.conjugate(quat.create(), node.rotation);
  return {
    position,
    rotation: quat.normalize(rotation, quat.multiply(rotation, whole.rotation, rotation)),
  };
}
