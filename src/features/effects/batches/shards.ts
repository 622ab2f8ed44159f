import type { ReadonlyVec3 } from '../../../math/vector';
import { Rows } from '../../../render/instances/rows';
import type { Stage } from '../../../render/stage';
import fragment from './shard.frag?raw';
import vertex from './shard.vert?raw';

export interface Shard {
  /** From the camera, in world axes. */
  center: ReadonlyVec3;
  /** The unit axis that it tumbles about, and how far it has, in radians. */
  axis: ReadonlyVec3;
  angle: number;
  size: number;
  /** From 0 for cold metal to 1 for glowing. */
  heat: number;
}

/** A flattened, lopsided tetrahedron. */
const SPLINTER = {
  attributes: {
    a_Position: {
      size: 3,
      data: Float32Array.of(1, -0.1, 0.1, -0.7, -0.1, -0.6, -0.5, -0.1, 0.6, -0.2, 0.25, 0),
    },
  },
  indices: Uint32Array.of(0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3),
};

/** Solid, sunlit scraps of metal that touch nothing, in one draw call. */
export class Shards {
  private readonly rows = new Rows({ a_Center: 3, a_Turn: 4, a_Size: 1, a_Heat: 1 });

  constructor(stage: Stage) {
    stage.add({ vertex, fragment, shape: SPLINTER, instances: this.rows, blend: 'opaque' });
  }

  clear(): void {
    this.rows.clear();
  }

  add({ center, axis, angle, size, heat }: Shard): void {
    this.rows.push(...center, ...axis, angle, size, heat);
  }
}
