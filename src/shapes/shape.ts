/** Collision shapes as plain data, in the axes of their body at scale 1. */
import type { ReadonlyPose } from '../math/pose';
import type { ReadonlyVec3 } from '../math/vector';

export interface Triangles {
  /** x, y and z of each vertex. */
  readonly positions: Float32Array;
  /** Three to a triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
}

export type Shape = ReadonlyPose &
  (
    | { readonly kind: 'sphere'; readonly radius: number }
    | { readonly kind: 'box'; readonly halfSize: ReadonlyVec3 }
    /** Lies along its own Y axis; `halfHeight` reaches the centre of a cap. */
    | { readonly kind: 'capsule'; readonly radius: number; readonly halfHeight: number }
    /** Convex, closed and not flat. */
    | ({ readonly kind: 'hull' } & Triangles)
    | ({ readonly kind: 'triangles' } & Triangles)
    /** Endless, and solid below its own y = 0. */
    | { readonly kind: 'plane' }
  );
