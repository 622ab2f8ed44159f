/** The CPU's part of drawing entities. It needs no pixi, so tests and benchmarks can run it. */
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import { Rows } from '../gpu/rows';
import { cull, CULL_STRIDE, CullData, Frustum, POINT_ROW, VISIBLE, VISIBLE_ROW } from './culling';
import type { Poses, Viewpoint } from './culling';
import { LOD_PIXELS, lodOf, MAX_POINT_PIXELS } from './lod';
import type { MeshSummary } from './mesh-summary';

/** What stands still has rows of its own, which need no upload when they come out the same. */
export interface Batch {
  readonly moving: Rows;
  readonly still: Rows;
}

/** `a_Place` is the offset from the frustum's origin, then the scale. */
const MESH_ROW = { a_Place: 4, a_Tint: 3, a_Rotation: 4 };
/** Where things stand in that row. */
export const MESH = { scale: 3, rotation: 7 } as const;

/** Entities to cull at a time: few enough that what was read is still in the cache to fill rows. */
const SLICE = 1024;

/** Sorts the entities in view into rows: a batch for each mesh and LOD, and one of points. */
export class InstanceBatches {
  /** By mesh, then LOD. */
  readonly meshes: readonly (readonly Batch[])[];
  readonly points = createBatch(POINT_ROW);
  /** What the rows are measured from. Set by `fill`. */
  frustum!: Frustum;

  private readonly allRows: Rows[];
  private readonly visible = new Rows(VISIBLE_ROW);
  private cullData!: CullData;

  constructor(private readonly outlines: readonly MeshSummary[]) {
    this.meshes = outlines.map(() => LOD_PIXELS.map(() => createBatch(MESH_ROW)));
    this.allRows = [this.points, ...this.meshes.flat()].flatMap(({ moving, still }) => [
      moving,
      still,
    ]);
  }

  get count(): number {
    return this.allRows.reduce((sum, rows) => sum + rows.count, 0);
  }

  /** `hidden` lists entities to leave out. */
  fill(world: World, viewpoint: Viewpoint, blend: number, hidden: readonly Entity[] = []): void {
    if (!this.frustum?.covers(viewpoint)) this.frustum = new Frustum(viewpoint);
    for (const rows of this.allRows) rows.clear();
    if (this.cullData?.world !== world) this.cullData = new CullData(world, this.outlines);
    this.cullData.update(hidden);
    const out = { points: this.points.moving, visible: this.visible };
    const entities = world.query(Renderable, Transform);
    for (let first = 0; first < entities.length; first += SLICE) {
      this.visible.clear();
      cull(entities.subarray(first, first + SLICE), this.cullData, this.frustum, blend, out);
      this.addVisible(blend);
    }
  }

  /** The world may run on, as when a feature is toggled and the layers are made afresh. */
  destroy(): void {
    this.cullData?.destroy();
  }

  private addVisible(blend: number): void {
    const { data: visible, count, stride } = this.visible;
    const { poses, columns, rows: cullData } = this.cullData;
    const { scale } = poses;
    const { mesh, tint } = columns;

    for (let at = 0; at < count * stride; at += stride) {
      const pixels = visible[at + VISIBLE.pixels];
      const entity = visible[at + VISIBLE.entity] | 0;
      const isPoint = pixels < MAX_POINT_PIXELS;
      const batch = isPoint ? this.points : this.meshes[mesh[entity]][lodOf(pixels)];
      const hasMoved =
        visible[at + VISIBLE.hasMoved] === 1 || (!isPoint && hasTurned(poses, entity));
      const rows = hasMoved ? batch.moving : batch.still;
      const start = rows.add();
      const { data } = rows;
      data[start] = visible[at];
      data[start + 1] = visible[at + 1];
      data[start + 2] = visible[at + 2];
      if (isPoint) {
        for (let part = 0; part < CULL_STRIDE; part++)
          data[start + 3 + part] = cullData[CULL_STRIDE * entity + part];
        continue;
      }

      data[start + 3] = scale[entity];
      data[start + 4] = tint[3 * entity];
      data[start + 5] = tint[3 * entity + 1];
      data[start + 6] = tint[3 * entity + 2];
      writeRotation(data, start + 7, poses, entity, blend);
    }
  }
}

function createBatch(layout: Rows['layout']): Batch {
  return { moving: new Rows(layout), still: new Rows(layout) };
}

function hasTurned({ rotation, previousRotation }: Poses, entity: Entity): boolean {
  for (let at = 4 * entity; at < 4 * entity + 4; at++) {
    if (rotation[at] !== previousRotation[at]) return true;
  }
  return false;
}

/** Interpolates the short way round. The shader normalises the result. */
function writeRotation(
  data: Float32Array,
  start: number,
  poses: Poses,
  entity: Entity,
  blend: number,
): void {
  const { rotation: to, previousRotation: from } = poses;
  const at = 4 * entity;
  const agreement =
    from[at] * to[at] +
    from[at + 1] * to[at + 1] +
    from[at + 2] * to[at + 2] +
    from[at + 3] * to[at + 3];
  const keep = 1 - blend;
  const take = agreement < 0 ? -blend : blend;
  data[start] = from[at] * keep + to[at] * take;
  data[start + 1] = from[at + 1] * keep + to[at + 1] * take;
  data[start + 2] = from[at + 2] * keep + to[at + 2] * take;
  data[start + 3] = from[at + 3] * keep + to[at + 3] * take;
}
