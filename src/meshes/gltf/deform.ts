/** Morph targets at their default weights, and skins as their joints stand at rest. */
import type { Accessor, Node, Primitive, Skin } from '@gltf-transform/core';
import { mat3, mat4, readVec3, vec3, writeVec3 } from '../../math/vector';

/** All of a primitive's vertices, in the order of its accessors. */
export interface Vertices {
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
}

/** Adds each target's offsets in place. A node's weights replace its mesh's. */
export function applyMorphs(vertices: Vertices, primitive: Primitive, node: Node): void {
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  for (const [index, target] of primitive.listTargets().entries()) {
    if (!weights[index]) continue;
    addOffsets(vertices.positions, target.getAttribute('POSITION'), weights[index]);
    if (vertices.normals)
      addOffsets(vertices.normals, target.getAttribute('NORMAL'), weights[index]);
  }
}

function addOffsets(vectors: Float32Array, offsets: Accessor | null, weight: number): void {
  if (!offsets) return;
  const vector = vec3.create();
  const offset = [0, 0, 0];
  for (let row = 0; row < vectors.length / 3; row++) {
    readVec3(vector, vectors, row);
    vec3.scaleAndAdd(vector, vector, offsets.getElement(row, offset), weight);
    writeVec3(vectors, row, vector);
  }
}

/** The skin that places the primitive, in place of its node's own transform. */
export function skinOf(primitive: Primitive, node: Node): Skin | null {
  return influencesOf(primitive).length > 0 ? node.getSkin() : null;
}

/** Moves the vertices into the scene's axes, in place. True if that mirrors most of them. */
export function applySkin(
  { positions, normals }: Vertices,
  primitive: Primitive,
  skin: Skin,
): boolean {
  const influences = influencesOf(primitive);
  const jointMatrices = jointMatricesOf(skin);
  const [matrix, normalMatrix, vector] = [mat4.create(), mat3.create(), vec3.create()];
  let handedness = 0;

  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    blendJoints(matrix, jointMatrices, influences, vertex);
    handedness += Math.sign(mat4.determinant(matrix));
    readVec3(vector, positions, vertex);
    writeVec3(positions, vertex, vec3.transformMat4(vector, vector, matrix));
    if (!normals || !mat3.normalFromMat4(normalMatrix, matrix)) continue;
    readVec3(vector, normals, vertex);
    writeVec3(normals, vertex, vec3.transformMat3(vector, vector, normalMatrix));
  }
  return handedness < 0;
}

/** Four joints for each vertex, and their weights. */
interface Influences {
  readonly joints: Accessor;
  readonly weights: Accessor;
}

function influencesOf(primitive: Primitive): Influences[] {
  const sets: Influences[] = [];
  for (;;) {
    const joints = primitive.getAttribute(`JOINTS_${sets.length}`);
    const weights = primitive.getAttribute(`WEIGHTS_${sets.length}`);
    if (!joints || !weights) return sets;
    sets.push({ joints, weights });
  }
}

function jointMatricesOf(skin: Skin): mat4[] {
  return skin.listJoints().map((joint, index) => {
    const inverseBind = skin.getInverseBindMatrices()?.getElement(index, []) ?? mat4.create();
    return mat4.multiply(mat4.create(), joint.getWorldMatrix(), inverseBind);
  });
}

/** Exporters round weights, so these are scaled to sum to 1. A vertex with none stays put. */
function blendJoints(
  out: mat4,
  jointMatrices: readonly mat4[],
  influences: readonly Influences[],
  vertex: number,
): mat4 {
  let total = 0;
  mat4.multiplyScalar(out, mat4.identity(out), 0);
  for (const { joints, weights } of influences) {
    const indices = joints.getElement(vertex, [] as number[]);
    for (const [slot, weight] of weights.getElement(vertex, [] as number[]).entries()) {
      if (weight === 0) continue;
      const matrix = jointMatrices[indices[slot]];
      if (!matrix) throw new Error('it is damaged: a joint is missing');
      mat4.multiplyScalarAndAdd(out, out, matrix, weight);
      total += weight;
    }
  }
  return total === 0 ? mat4.identity(out) : mat4.multiplyScalar(out, out, 1 / total);
}
