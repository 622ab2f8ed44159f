/** Hulls and triangle meshes have hundreds of edges, so only those that face the eye are drawn. */
import { transformPoint } from '../../math/pose';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import type { Segment } from './wireframes';

interface Face {
  readonly normal: ReadonlyVec3;
  /** Of its plane, along the normal. */
  readonly height: number;
}

interface Edge {
  readonly segment: Segment;
  /** Two, unless the mesh is open here. */
  readonly faces: Face[];
}

const edgesByShape = new WeakMap<Shape, Edge[]>();

/** The edges of the outline, and those within it. All is in the body's axes at scale 1. */
export function edgesSeenFrom(
  eye: ReadonlyVec3,
  shape: Shape & Triangles,
): { outline: Segment[]; within: Segment[] } {
  if (!edgesByShape.has(shape)) edgesByShape.set(shape, findEdges(shape));
  const isSeen = (face?: Face): boolean => !!face && vec3.dot(face.normal, eye) > face.height;

  const outline: Segment[] = [];
  const within: Segment[] = [];
  for (const { segment, faces } of edgesByShape.get(shape)!) {
    const isFirstSeen = isSeen(faces[0]);
    if (faces.length === 1 || isFirstSeen !== isSeen(faces[1])) outline.push(segment);
    else if (isFirstSeen) within.push(segment);
  }
  return { outline, within };
}

function findEdges(shape: Shape & Triangles): Edge[] {
  const edges = new Map<string, Edge>();
  for (let first = 0; first < shape.indices.length; first += 3) {
    const corners = Array.from(shape.indices.subarray(first, first + 3), (index) => {
      const vertex = readVec3(vec3.create(), shape.positions, index);
      return transformPoint(vertex, vertex, shape);
    });
    const face = faceOf(corners);
    corners.forEach((from, corner) => {
      const to = corners[(corner + 1) % 3];
      // By place, since a model repeats a vertex wherever its faces are shaded apart.
      const key = [from.toString(), to.toString()].sort().join(' ');
      if (edges.has(key)) edges.get(key)!.faces.push(face);
      else edges.set(key, { segment: [from, to], faces: [face] });
    });
  }
  return [...edges.values()];
}

function faceOf([a, b, c]: vec3[]): Face {
  const normal = vec3.subtract(vec3.create(), b, a);
  vec3.cross(normal, normal, vec3.subtract(vec3.create(), c, a));
  return { normal, height: vec3.dot(normal, a) };
}
