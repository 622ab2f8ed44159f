/**
 * The processor's part of drawing entities. It needs no pixi, so tests and benchmarks can run it.
 */
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, World } from '../../ecs';
import type { Columns } from '../../ecs/fields';
import { DETAIL_PIXELS, detailLevelOf, LEAST_POINT_PIXELS } from './detail-levels';
import type { MeshOutline } from './mesh-outline';
import { Rows } from './rows';
import { Vantage } from './vantage';
import type { Viewpoint } from './vantage';

type Poses = Columns<(typeof Transform)['fields'] & (typeof Transform)['state']>;

/** What stands still has rows of its own, which need no upload when they come out the same. */
export interface Batch {
  readonly moving: Rows;
  readonly still: Rows;
}

/** `a_Place` is the offset from the vantage, then the scale of a mesh or the radius of a point. */
const MESH_ROW = { a_Place: 4, a_Tint: 3, a_Rotation: 4 };
const POINT_ROW = { a_Place: 4, a_Tint: 3, a_PackedColor: 1 };

const POINT_LEVEL = DETAIL_PIXELS.length;

/**
 * Sorts the entities in view into rows: a batch for each mesh and level of detail, and one of
 * points.
 */
export class InstanceBatches {
  /** By mesh, then level of detail. */
  readonly meshes: readonly (readonly Batch[])[];
  readonly points = createBatch(POINT_ROW);
  /** What the rows are measured from. Set by `fill`. */
  vantage!: Vantage;

  private readonly radii: Float64Array;
  private readonly packedColors: Float32Array;
  private readonly allRows: Rows[];
  private isShown = new Uint8Array(0);

  constructor(outlines: readonly MeshOutline[]) {
    this.radii = Float64Array.from(outlines, ({ radius }) => radius);
    this.packedColors = Float32Array.from(outlines, packColor);
    this.meshes = outlines.map(() => DETAIL_PIXELS.map(() => createBatch(MESH_ROW)));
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
    if (!this.vantage?.holdsFor(viewpoint)) this.vantage = new Vantage(viewpoint);
    for (const rows of this.allRows) rows.clear();

    const { visible } = world.readColumns(Renderable);
    if (this.isShown.length !== visible.length) this.isShown = new Uint8Array(visible.length);
    this.isShown.set(visible);
    for (const entity of hidden) this.isShown[entity] = 0;
    this.addRows(world, blend);
  }

  private addRows(world: World, blend: number): void {
    const { vantage, radii, isShown } = this;
    const [originX, originY, originZ] = vantage.position;
    const poses = world.readColumns(Transform);
    const { position, previousPosition: previous, scale } = poses;
    const { mesh, tint } = world.readColumns(Renderable);
    const entities = world.query(Renderable, Transform);

    for (let index = 0; index < entities.length; index++) {
      const entity = entities[index];
      if (isShown[entity] === 0) continue;

      // The origin comes off in 64 bits, so the 32 of a row are spent on what is near.
      const at = 3 * entity;
      const stepX = position[at] - previous[at];
      const stepY = position[at + 1] - previous[at + 1];
      const stepZ = position[at + 2] - previous[at + 2];
      const x = previous[at] - originX + stepX * blend;
      const y = previous[at + 1] - originY + stepY * blend;
      const z = previous[at + 2] - originZ + stepZ * blend;
      const radius = radii[mesh[entity]] * scale[entity];
      const pixels = vantage.pixelsOf(x, y, z, radius);
      if (!(pixels >= LEAST_POINT_PIXELS)) continue;

      const level = detailLevelOf(pixels);
      const isPoint = level === POINT_LEVEL;
      const batch = isPoint ? this.points : this.meshes[mesh[entity]][level];
      const isStill = stepX === 0 && stepY === 0 && stepZ === 0 && !hasTurned(poses, entity);
      const rows = isStill ? batch.still : batch.moving;
      const start = rows.add();
      const { data } = rows;
      data[start] = x;
      data[start + 1] = y;
      data[start + 2] = z;
      data[start + 3] = isPoint ? radius : scale[entity];
      data[start + 4] = tint[at];
      data[start + 5] = tint[at + 1];
      data[start + 6] = tint[at + 2];
      if (isPoint) data[start + 7] = this.packedColors[mesh[entity]];
      else writeRotation(data, start + 7, poses, entity, blend);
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

/** Blends the short way round. The shader normalises the result. */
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

/** Three bytes fit exactly in a 32-bit float. Square roots spend them evenly on dark and light. */
function packColor({ color }: MeshOutline): number {
  const bytes = Array.from(color, (part) => Math.round(255 * Math.sqrt(Math.min(part, 1))));
  return bytes[0] * 0x1_0000 + bytes[1] * 0x100 + bytes[2];
}
