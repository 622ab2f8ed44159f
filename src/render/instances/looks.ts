import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, ReadonlyColumns, World } from '../../ecs';
import type { DirtyRows } from '../../ecs/dirty-rows';
import type { MeshOutline } from './mesh-outline';

export type Poses = ReadonlyColumns<typeof Transform.fields & typeof Transform.state>;
type RenderableColumns = ReadonlyColumns<typeof Renderable.fields & typeof Renderable.state>;

/** An entity's row: its radius, which is 0 if it is not drawn, then its mesh's colour and its tint. */
export const LOOK = 3;
export const COLOR = 1;
export const TINT = 2;

/** What each entity looks like from afar, kept for as long as nobody can have written to it. */
export class Looks {
  rows = new Float32Array(0);

  readonly columns: RenderableColumns;
  readonly poses: Poses;

  private readonly radii: Float64Array;
  private readonly colors: Float32Array;
  private readonly dirty: DirtyRows;

  constructor(
    readonly world: World,
    outlines: readonly MeshOutline[],
  ) {
    this.columns = world.readColumns(Renderable);
    this.poses = world.readColumns(Transform);
    this.radii = Float64Array.from(outlines, ({ radius }) => radius);
    // Square roots spend the bytes evenly on dark and light.
    this.colors = Float32Array.from(outlines, ({ color }) => pack(Array.from(color, Math.sqrt), 0));
    this.dirty = world.trackDirtyRows(Transform, Renderable);
  }

  /** `hidden` lists entities to leave out of this frame. */
  update(hidden: readonly Entity[]): void {
    const { length } = this.columns.visible;
    const hasGrown = this.rows.length < LOOK * length;
    if (hasGrown) this.rows = new Float32Array(LOOK * length);

    if (hasGrown || this.dirty.isAll) {
      for (let entity = 0; entity < length; entity++) this.refresh(entity);
    } else {
      for (const entity of this.dirty.rows) if (entity < length) this.refresh(entity);
    }

    this.dirty.clear();
    for (const entity of hidden) {
      this.rows[LOOK * entity] = 0;
      this.dirty.mark(entity);
    }
  }

  private refresh(entity: Entity): void {
    const { rows } = this;
    const { mesh, tint, visible } = this.columns;
    const isShown = visible[entity] === 1;
    rows[LOOK * entity] = isShown ? this.radii[mesh[entity]] * this.poses.scale[entity] : 0;
    if (!isShown) return;
    rows[LOOK * entity + COLOR] = this.colors[mesh[entity]];
    rows[LOOK * entity + TINT] = pack(tint, 3 * entity);
  }
}

/** Three numbers from 0 to 1 as a byte each, which fit exactly in a 32-bit float. */
function pack(values: ArrayLike<number>, first: number): number {
  let packed = 0;
  for (let at = first; at < first + 3; at++) {
    packed = (packed << 8) | (255 * Math.min(Math.max(values[at], 0), 1) + 0.5);
  }
  return packed;
}
