import { readVec3, vec3, writeVec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import { IdList } from '../id-list';
import { buildTree } from '../search/build-tree';
import { finish } from '../search/job';
import { SphereTree } from '../search/sphere-tree';
import { RADIUS, ROW, Trace } from '../search/spheres';
import { Core, coreOf } from './core';

const trace = new Trace();
const found = new IdList();
const vertex = vec3.create();
const center = vec3.create();

/** Finds a mesh's triangles by their bounding spheres, with the tree that the near search uses. */
class TriangleTree {
  private readonly tree = new SphereTree();
  private readonly triangle: Core;

  constructor(
    private readonly mesh: Triangles,
    size: number,
  ) {
    const { tree } = this;
    this.triangle = new Core(new Float64Array(9), 0, size);
    tree.reset(mesh.indices.length / 3);
    for (let row = 0; row < mesh.indices.length / 3; row++) {
      const { points, middle } = this.triangleAt(row);
      const reaches = [0, 1, 2].map((corner) =>
        vec3.distance(readVec3(vertex, points, corner), middle),
      );
      tree.spheres.set([...middle, Math.max(...reaches)], ROW * row);
      tree.rows.push(row);
    }
    finish(buildTree(tree, 0));
  }

  /** The triangles that a moving ball may touch. Good until the next call. */
  findAlong(from: ReadonlyVec3, travel: ReadonlyVec3, radius: number): IdList {
    trace.from.set(from);
    trace.travel.set(travel);
    trace.radius = radius;
    found.length = 0;
    this.tree.findAlong(trace, found);
    return found;
  }

  /** No part of the triangle is nearer to the point than this. */
  leastDistance(row: number, point: ReadonlyVec3): number {
    const { spheres } = this.tree;
    vec3.set(center, spheres[ROW * row], spheres[ROW * row + 1], spheres[ROW * row + 2]);
    return vec3.distance(center, point) - spheres[ROW * row + RADIUS];
  }

  /** Good until the next call. */
  triangleAt(row: number): Core {
    const { positions, indices } = this.mesh;
    const { points, middle } = this.triangle;
    vec3.zero(middle);
    for (let corner = 0; corner < 3; corner++) {
      writeVec3(points, corner, readVec3(vertex, positions, indices[3 * row + corner]));
      vec3.scaleAndAdd(middle, middle, vertex, 1 / 3);
    }
    return this.triangle;
  }
}

const trees = new WeakMap<Triangles, TriangleTree>();

export function treeOf(mesh: Shape & Triangles): TriangleTree {
  return trees.get(mesh) ?? trees.set(mesh, new TriangleTree(mesh, coreOf(mesh).size)).get(mesh)!;
}
