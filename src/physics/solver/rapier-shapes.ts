/** Our shapes as Rapier's, and the moves between its vectors and ours. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { quat, vec3 } from '../../math/vector';
import type { ReadonlyQuat, ReadonlyVec3 } from '../../math/vector';
import type { Shape } from '../../shapes/shape';

/** Enough for the rocks of one model that are near another body at once in a large belt. */
const SCALES_KEPT = 256;

export const ORIGIN: RAPIER.Vector = { x: 0, y: 0, z: 0 };
export const UNTURNED: RAPIER.Rotation = { x: 0, y: 0, z: 0, w: 1 };

export function toVector(vector: ReadonlyVec3, out = { ...ORIGIN }): RAPIER.Vector {
  out.x = vector[0];
  out.y = vector[1];
  out.z = vector[2];
  return out;
}

export function toRotation(rotation: ReadonlyQuat, out = { ...UNTURNED }): RAPIER.Rotation {
  out.x = rotation[0];
  out.y = rotation[1];
  out.z = rotation[2];
  out.w = rotation[3];
  return out;
}

export function fromVector(out: vec3, { x, y, z }: RAPIER.Vector): vec3 {
  return vec3.set(out, x, y, z);
}

export function fromRotation(out: quat, { x, y, z, w }: RAPIER.Rotation): quat {
  return quat.normalize(out, quat.set(out, x, y, z, w));
}

type RawShape = ReturnType<RAPIER.Shape['intoRaw']>;

/** Rapier builds and frees a shape for every use, which takes milliseconds for a mesh. This one stays. */
class KeptShape extends RAPIER.Shape {
  readonly type: RAPIER.ShapeType;
  readonly free: () => void;
  private readonly raw: RawShape;

  constructor(shape: RAPIER.Shape) {
    super();
    this.type = shape.type;
    this.raw = shape.intoRaw();
    this.free = this.raw.free.bind(this.raw);
    this.raw.free = (): void => {};
  }

  intoRaw(): RawShape {
    return this.raw;
  }
}

/** For each shape, by scale, with the one used longest ago first. */
const kept = new WeakMap<Shape, Map<number, KeptShape>>();

/** Good for the call that it is passed to. A collider that is made from it keeps its own hold. */
export function rapierShape(shape: Shape, scale: number): RAPIER.Shape {
  const byScale = kept.get(shape) ?? kept.set(shape, new Map()).get(shape)!;
  const result = byScale.get(scale) ?? new KeptShape(convert(shape, scale));
  byScale.delete(scale);
  byScale.set(scale, result);

  if (byScale.size > SCALES_KEPT) {
    const [[oldestScale, oldest]] = byScale;
    byScale.delete(oldestScale);
    oldest.free();
  }
  return result;
}

function convert(shape: Shape, scale: number): RAPIER.Shape {
  const scaled = (length: number): number => length * scale;
  switch (shape.kind) {
    case 'sphere':
      return new RAPIER.Ball(scaled(shape.radius));
    case 'box': {
      const [x, y, z] = Array.from(shape.halfSize, scaled);
      return new RAPIER.Cuboid(x, y, z);
    }
    case 'capsule':
      return new RAPIER.Capsule(scaled(shape.halfHeight), scaled(shape.radius));
    case 'hull':
      return new RAPIER.ConvexPolyhedron(shape.positions.map(scaled));
    case 'triangles': {
      const flags = RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED;
      return new RAPIER.TriMesh(shape.positions.map(scaled), shape.indices, flags);
    }
    case 'plane':
      return new RAPIER.HalfSpace({ x: 0, y: 1, z: 0 });
  }
}
