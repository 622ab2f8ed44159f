/** Frustum culling, and the data that it keeps for each entity. */
import { Renderable } from '../../components/renderable';
import { Transform } from '../../components/transform';
import type { Entity, ReadonlyColumns, World } from '../../ecs';
import type { DirtyRows } from '../../ecs/dirty-rows';
import { rotate } from '../../math/rotation';
import { radians } from '../../math/scalar';
import { NOSE, quat, RIGHT, UP, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import { drawnPoses } from '../corrections';
import type { Rows } from '../gpu/rows';
import { MAX_POINT_PIXELS, MIN_POINT_PIXELS } from './lod';
import type { MeshSummary } from './mesh-summary';

export interface Viewpoint {
  readonly position: ReadonlyVec3;
  /** It looks along its own +X. */
  readonly rotation: ReadonlyQuat;
  readonly fov: number;
  readonly aspect: number;
  /** Radians to a pixel. A larger one picks coarser detail. */
  readonly pixelAngle: number;
}

/** Two opposite sides of the view. */
interface PlanePair {
  readonly axis: ReadonlyVec3;
  readonly slope: number;
}

/** How far the camera may stray before a new frustum is taken. More draws more that is unseen. */
const MARGIN_METRES = 8;
const MARGIN_ANGLE = radians(2);

/**
 * A snapshot of the viewpoint, made a little generous. Instances are culled from it and measured
 * from it, so for as long as it holds, the rows of what stands still stay the same.
 *
 * A sphere at `offset` is out of view if |offset · axis| − slope × (offset · forward) is more than
 * its radius plus `MARGIN_METRES`, for either of `across` and `up`.
 */
export class Frustum {
  readonly position: vec3;
  readonly forward: vec3;
  readonly across: PlanePair;
  readonly up: PlanePair;
  readonly viewpoint: Viewpoint;

  constructor(viewpoint: Viewpoint) {
    const { position, rotation, fov, aspect } = viewpoint;
    this.position = vec3.clone(position);
    this.viewpoint = { ...viewpoint, position: this.position, rotation: quat.clone(rotation) };
    this.forward = rotate(vec3.create(), NOSE, rotation);

    const height = Math.tan(fov / 2);
    const toCorner = Math.atan(height * Math.hypot(1, aspect));
    const right = rotate(vec3.create(), RIGHT, rotation);
    this.across = planePairOf(right, Math.atan(aspect * height), toCorner);
    this.up = planePairOf(rotate(vec3.create(), UP, rotation), fov / 2, toCorner);
  }

  covers({ position, rotation, fov, aspect, pixelAngle }: Viewpoint): boolean {
    const taken = this.viewpoint;
    return (
      vec3.distance(position, taken.position) <= MARGIN_METRES &&
      Math.abs(quat.dot(rotation, taken.rotation)) >= Math.cos(MARGIN_ANGLE / 2) &&
      fov === taken.fov &&
      aspect === taken.aspect &&
      pixelAngle === taken.pixelAngle
    );
  }
}

/** Leans the sides outwards by enough to hold the view's corners after any slight turn. */
function planePairOf(axis: vec3, halfAngle: number, toCorner: number): PlanePair {
  const depth = Math.cos(toCorner + MARGIN_ANGLE);
  // The corners of a view this wide could turn to face backwards.
  if (depth <= 0) return { axis: vec3.zero(axis), slope: 0 };

  const angle = Math.atan2(Math.sin(halfAngle) + MARGIN_ANGLE / depth, Math.cos(halfAngle));
  return { axis: vec3.scale(axis, axis, Math.cos(angle)), slope: Math.sin(angle) };
}

export type Poses = ReadonlyColumns<typeof Transform.fields & typeof Transform.state>;
type RenderableColumns = ReadonlyColumns<typeof Renderable.fields & typeof Renderable.state>;

/** An entity's row: its radius, which is 0 if it is not drawn, then its mesh's colour and its tint. */
export const CULL_STRIDE = 3;
const COLOR = 1;
const TINT = 2;

/** What each entity looks like from afar, refreshed only for dirty rows. */
export class CullData {
  rows = new Float32Array(0);

  readonly columns: RenderableColumns;

  private readonly transforms: Poses;
  private readonly radii: Float64Array;
  private readonly colors: Float32Array;
  private readonly dirty: DirtyRows;

  constructor(
    readonly world: World,
    outlines: readonly MeshSummary[],
  ) {
    this.columns = world.readColumns(Renderable);
    this.transforms = world.readColumns(Transform);
    this.radii = Float64Array.from(outlines, ({ radius }) => radius);
    // Square roots spend the bytes evenly on dark and light.
    this.colors = Float32Array.from(outlines, ({ color }) => pack(Array.from(color, Math.sqrt), 0));
    this.dirty = world.trackDirtyRows(Transform, Renderable);
  }

  get poses(): Poses {
    return drawnPoses(this.world);
  }

  /** `hidden` lists entities to leave out of this frame. */
  update(hidden: readonly Entity[]): void {
    const { length } = this.columns.visible;
    const hasGrown = this.rows.length < CULL_STRIDE * length;
    if (hasGrown) this.rows = new Float32Array(CULL_STRIDE * length);

    if (hasGrown || this.dirty.isAll) {
      for (let entity = 0; entity < length; entity++) this.refresh(entity);
    } else {
      for (const entity of this.dirty.rows) if (entity < length) this.refresh(entity);
    }

    this.dirty.clear();
    for (const entity of hidden) {
      this.rows[CULL_STRIDE * entity] = 0;
      this.dirty.mark(entity);
    }
  }

  destroy(): void {
    this.dirty.stop();
  }

  private refresh(entity: Entity): void {
    const { rows } = this;
    const { mesh, tint, visible } = this.columns;
    const isShown = visible[entity] === 1;
    rows[CULL_STRIDE * entity] = isShown
      ? this.radii[mesh[entity]] * this.transforms.scale[entity]
      : 0;
    if (!isShown) return;
    rows[CULL_STRIDE * entity + COLOR] = this.colors[mesh[entity]];
    rows[CULL_STRIDE * entity + TINT] = pack(tint, 3 * entity);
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

/** `a_Place` is the offset from the frustum's origin, and the radius. `a_Packed` is colour and tint. */
export const POINT_ROW = { a_Place: 4, a_Packed: 2 };
export const VISIBLE_ROW = { offset: 3, pixels: 1, entity: 1, hasMoved: 1 };
/** Where things stand in that row. `pixels` is the most that the entity's radius can span. */
export const VISIBLE = { pixels: 3, entity: 4, hasMoved: 5 } as const;

/**
 * Finds the entities in view. Nearly all of those in a large level are moving points, which go
 * straight to their rows. The rest go to `visible`. With no calls in it, V8 compiles this well.
 */
export function cull(
  entities: Uint32Array,
  { rows: cullData, poses }: CullData,
  frustum: Frustum,
  blend: number,
  out: { points: Rows; visible: Rows },
): void {
  const { position, previousPosition: previous } = poses;
  const originX = frustum.position[0];
  const originY = frustum.position[1];
  const originZ = frustum.position[2];
  const forwardX = frustum.forward[0];
  const forwardY = frustum.forward[1];
  const forwardZ = frustum.forward[2];
  const acrossX = frustum.across.axis[0];
  const acrossY = frustum.across.axis[1];
  const acrossZ = frustum.across.axis[2];
  const upX = frustum.up.axis[0];
  const upY = frustum.up.axis[1];
  const upZ = frustum.up.axis[2];
  const acrossSlope = frustum.across.slope;
  const upSlope = frustum.up.slope;
  const pixelAngle = frustum.viewpoint.pixelAngle;
  const { length } = entities;
  const points = out.points.reserve(length);
  const visible = out.visible.reserve(length);
  const pointStride = out.points.stride;
  const visibleStride = out.visible.stride;
  let pointsEnd = pointStride * out.points.count;
  let visibleEnd = visibleStride * out.visible.count;

  for (let index = 0; index < length; index++) {
    const entity = entities[index] | 0;
    const radius = cullData[CULL_STRIDE * entity];

    // The origin comes off in 64 bits, so the 32 of a row are spent on what is near.
    const at = 3 * entity;
    const fromX = previous[at];
    const fromY = previous[at + 1];
    const fromZ = previous[at + 2];
    const stepX = position[at] - fromX;
    const stepY = position[at + 1] - fromY;
    const stepZ = position[at + 2] - fromZ;
    const x = fromX - originX + stepX * blend;
    const y = fromY - originY + stepY * blend;
    const z = fromZ - originZ + stepZ * blend;

    const ahead = x * forwardX + y * forwardY + z * forwardZ;
    const bound = radius + MARGIN_METRES;
    if (Math.abs(x * acrossX + y * acrossY + z * acrossZ) - ahead * acrossSlope > bound) continue;
    if (Math.abs(x * upX + y * upY + z * upZ) - ahead * upSlope > bound) continue;

    // The least width, in metres, that a pixel can have there.
    const pixel = ahead > bound ? (ahead - MARGIN_METRES) * pixelAngle : 0;
    if (!(radius > MIN_POINT_PIXELS * pixel)) continue;

    const hasMoved = stepX !== 0 || stepY !== 0 || stepZ !== 0;
    if (hasMoved && radius < MAX_POINT_PIXELS * pixel) {
      points[pointsEnd] = x;
      points[pointsEnd + 1] = y;
      points[pointsEnd + 2] = z;
      points[pointsEnd + 3] = radius;
      points[pointsEnd + 4] = cullData[CULL_STRIDE * entity + COLOR];
      points[pointsEnd + 5] = cullData[CULL_STRIDE * entity + TINT];
      pointsEnd += pointStride;
    } else {
      visible[visibleEnd] = x;
      visible[visibleEnd + 1] = y;
      visible[visibleEnd + 2] = z;
      visible[visibleEnd + VISIBLE.pixels] = radius / pixel;
      visible[visibleEnd + VISIBLE.entity] = entity;
      visible[visibleEnd + VISIBLE.hasMoved] = hasMoved ? 1 : 0;
      visibleEnd += visibleStride;
    }
  }
  out.points.count = pointsEnd / pointStride;
  out.visible.count = visibleEnd / visibleStride;
}
