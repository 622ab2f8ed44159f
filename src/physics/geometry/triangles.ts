/** Finding the triangles of a mesh that matter, and ruling out the rest. */
import { readVec3, vec3, writeVec3, type ReadonlyVec3 } from '../../math/vector';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Shape, Triangles } from '../../shapes/shape';
import { IdList } from '../id-list';
import { buildBvh, Bvh, finish, RADIUS, ROW, Trace } from './bvh';
import { convexOf, ConvexShape } from './convex';
import { supportAgainst, type RelativeShape } from './gjk';

/** A plane with all of a convex shape beyond it. Under a large shape, it rules out most triangles. */
export class Side {
  private readonly normal = vec3.create();
  private offset = NaN;

  set(shape: RelativeShape, normal: ReadonlyVec3): void {
    vec3.copy(this.normal, normal);
    const radius = shape.convex.radius * shape.scale * vec3.length(normal);
    this.offset = vec3.dot(supportAgainst(shape, normal, 1), normal) - radius;
  }

  /** Moves the plane back, so that the shape stays beyond it while it goes this far. */
  allow(travel: ReadonlyVec3): void {
    this.offset += Math.min(vec3.dot(travel, this.normal), 0);
  }

  /** True if the triangle is sure to be further from the shape than this. */
  keepsOff({ points }: ConvexShape, distance: number): boolean {
    const { normal } = this;
    for (let at = 0; at < 9; at += 3) {
      const height =
        points[at] * normal[0] + points[at + 1] * normal[1] + points[at + 2] * normal[2];
      if (!(this.offset - height > distance)) return false;
    }
    return true;
  }
}

const trace = new Trace();
const found = new IdList();
const vertex = vec3.create();
const center = vec3.create();

/** Finds a mesh's triangles by their bounding spheres. */
class TriangleBvh {
  private readonly bvh = new Bvh();
  private readonly triangle: ConvexShape;

  constructor(
    private readonly mesh: Triangles,
    size: number,
  ) {
    const { bvh } = this;
    this.triangle = new ConvexShape(new Float64Array(9), 0, size);
    bvh.reset(mesh.indices.length / 3);
    for (let row = 0; row < mesh.indices.length / 3; row++) {
      const { points, middle } = this.triangleAt(row);
      let radius = 0;
      for (let corner = 0; corner < 3; corner++) {
        bvh.spheres[ROW * row + corner] = middle[corner];
        radius = Math.max(radius, vec3.distance(readVec3(vertex, points, corner), middle));
      }
      bvh.spheres[ROW * row + RADIUS] = radius;
      bvh.rows.push(row);
    }
    finish(buildBvh(bvh, 0));
  }

  /** The triangles that a moving ball may touch. Good until the next call. */
  findAlong(from: ReadonlyVec3, travel: ReadonlyVec3, radius: number): IdList {
    trace.from.set(from);
    trace.travel.set(travel);
    trace.radius = radius;
    found.length = 0;
    this.bvh.findAlong(trace, found);
    return found;
  }

  /** No part of the triangle is nearer to the point than this. */
  leastDistance(row: number, point: ReadonlyVec3): number {
    const { spheres } = this.bvh;
    vec3.set(center, spheres[ROW * row], spheres[ROW * row + 1], spheres[ROW * row + 2]);
    return vec3.distance(center, point) - spheres[ROW * row + RADIUS];
  }

  /** Good until the next call. */
  triangleAt(row: number): ConvexShape {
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

const bvhs = new WeakMap<Triangles, TriangleBvh>();

export function bvhOf(mesh: Shape & Triangles): TriangleBvh {
  return bvhs.get(mesh) ?? bvhs.set(mesh, new TriangleBvh(mesh, convexOf(mesh).size)).get(mesh)!;
}

/** A large mesh's BVH takes many ticks' time to build, so that is done before play begins. */
export function prepareMeshes(models: readonly PhysicsModel[]): void {
  for (const shape of models.flatMap(({ shapes }) => shapes)) {
    if (shape.kind === 'triangles') bvhOf(shape);
  }
}
