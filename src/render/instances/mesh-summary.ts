import { vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Mesh, MeshPart } from '../../meshes/mesh';

/** What is left of a mesh from far away. */
export interface MeshSummary {
  /** Of the sphere about its origin that holds it. */
  readonly radius: number;
  /** Linear, averaged over its vertices. */
  readonly color: ReadonlyVec3;
}

/** Stands for the colour of a texture, which only the GPU has decoded. */
const TYPICAL_TEXTURE_BRIGHTNESS = 0.4;

const summaries = new WeakMap<Mesh, MeshSummary>();

export function summaryOf(mesh: Mesh): MeshSummary {
  const summary = summaries.get(mesh) ?? { radius: boundingRadiusOf(mesh), color: colorOf(mesh) };
  summaries.set(mesh, summary);
  return summary;
}

function boundingRadiusOf(mesh: Mesh): number {
  let radius = 0;
  for (const { geometry } of mesh.parts) {
    const { positions } = geometry;
    for (let at = 0; at < positions.length; at += 3) {
      radius = Math.max(radius, Math.hypot(positions[at], positions[at + 1], positions[at + 2]));
    }
  }
  return radius;
}

function colorOf({ parts }: Mesh): vec3 {
  const sum = vec3.create();
  const total = parts.reduce((count, { geometry }) => count + geometry.positions.length, 0);
  for (const part of parts) {
    vec3.scaleAndAdd(sum, sum, colorOfPart(part), part.geometry.positions.length / total);
  }
  return sum;
}

function colorOfPart({ geometry, material }: MeshPart): vec3 {
  const brightness = material.colorMap ? TYPICAL_TEXTURE_BRIGHTNESS : 1;
  const color = vec3.scale(vec3.create(), material.color, brightness);
  const { colors } = geometry;
  if (!colors) return color;

  const sum = vec3.create();
  for (let at = 0; at < colors.length; at += 4) vec3.add(sum, sum, colors.subarray(at, at + 3));
  return vec3.multiply(color, color, vec3.scale(sum, sum, 4 / colors.length));
}
