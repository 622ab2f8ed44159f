/** What loading takes, and the level that it gives. */
import type { Declaration, ElementNode } from '../ecs/element';
import type { Prefab } from '../ecs/prefab';
import type { Exit } from '../elements/exit';
import type { ReadonlyVec3 } from '../math/vector';
import type { Mesh } from '../meshes/mesh';
import type { PhysicsModel } from '../shapes/physics-model';
import type { MeshCache } from './build/mesh-cache';
import type { Diagnostic } from './diagnostic';
import type { ScatterNode } from './elements';

/** A checked level. It never changes, so any number of worlds can start from it. */
export interface Level {
  readonly path: string;
  /** The `<level>` element, then its children and those of the files it includes, but no entities. */
  readonly elements: readonly ElementNode[];
  /** `Renderable.mesh` is an index into this list. */
  readonly meshes: readonly Mesh[];
  readonly models: readonly PhysicsModel[];
  readonly prefabs: ReadonlyMap<string, Prefab>;
  /** The entities that it starts with. */
  readonly entities: readonly Prefab[];
  readonly scatters: readonly ScatterPlan[];
  /** How many can play it together: its `<Player>`s, or 1 if it has none. */
  readonly seatCount: number;
  /** The levels that it can lead to. */
  readonly exits: readonly Exit[];
  /** Every file that it was made from, by path. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/**
 * Where the copies of one `<Scatter>` stand. It keeps only what was costly to find: their turn and
 * motion are drawn from `seed` each time a world is made.
 */
export interface ScatterPlan {
  readonly values: ScatterNode['values'];
  /** Of its attributes as written. */
  readonly digest: string;
  readonly templates: readonly Prefab[];
  /** The region's Y axis, which orbits turn about. */
  readonly axis: ReadonlyVec3;
  readonly seed: number;
  /** For each copy, an index into `templates`. */
  readonly choices: Uint32Array;
  readonly positions: Float64Array;
  readonly scales: Float64Array;
}

/** Where levels come from. Paths use `/`. */
export interface LevelSource {
  /** Gives `undefined` if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** Where to look for a model, image or sound that is not beside the level. */
  readonly assetsFolder: string;
  /** What is wrong with an image, if anything. A page has none, as it decodes each to draw it. */
  findImageDamage?(bytes: Uint8Array): Promise<string | undefined>;
}

export interface LoadOptions {
  readonly source: LevelSource;
  /** The components, controllers and elements that a level may use besides the built-in ones. */
  readonly declarations: readonly Declaration[];
  /** @internal For a level that is loaded again and again. */
  readonly meshCache?: MeshCache;
}

export interface LoadResult {
  /** Missing if there is any error. */
  readonly level?: Level;
  readonly diagnostics: readonly Diagnostic[];
}
