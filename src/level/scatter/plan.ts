import type { Prefab } from '../../ecs/prefab';
import type { ReadonlyVec3 } from '../../math/vector';
import type { ScatterNode } from '../elements/scatter';

/** A gravity well for copies to circle. */
export interface Orbit {
  readonly center: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly axis: ReadonlyVec3;
  /** In m³/s². */
  readonly strength: number;
}

/**
 * Where the copies of one `<Scatter>` stand. It keeps only what was costly to find: their turn and
 * motion are drawn from `seed` each time a world is made.
 */
export interface ScatterPlan {
  readonly values: ScatterNode['values'];
  readonly templates: readonly Prefab[];
  readonly orbit?: Orbit;
  readonly seed: number;
  /** For each copy, an index into `templates`. */
  readonly choices: Uint32Array;
  readonly positions: Float64Array;
  readonly scales: Float64Array;
}
