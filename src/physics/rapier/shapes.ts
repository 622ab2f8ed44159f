/** Our shapes as Rapier's, and which of them stands in for the ground under an island. */
import * as RAPIER from '@dimforge/rapier3d-deterministic';
import { untransformPoint } from '../../math/pose';
import { quat, readVec3, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Shape, Triangles } from '../../shapes/shape';
import type { SolverBody } from '../contact-graph';
import { PosedShape, Proximity } from '../geometry/convex';
import { measureLocalPoint, measurePoint, pointShapeAt } from '../geometry/distance';
import { measureApart } from '../geometry/gjk';
import { bvhOf } from '../geometry/triangles';
import type { BodyState } from '../integration/motion';

/** Enough for the rocks of one model that are near another body at once in a large belt. */
const SCALES_KEPT = 256;

type RawShape = ReturnType<RAPIER.Shape['intoRaw']>;

/** Rapier builds and frees a shape for each use, in milliseconds for a mesh. This one stays. */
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

/**
 * `solid`: its own shapes.
 *
 * `plane`: the centre of a planet, or the corners of a vast face, may be too far from what stands
 * on it for 32 bits, so the plane that touches it right there stands in.
 *
 * `surface`: Rapier takes contacts from one face of a hull, so what lies across two never settles.
 * Its triangles stand in, unless something has to be pushed out of it.
 */
export type ProxyForm = 'solid' | 'plane' | 'surface';

/** How many times the size of what stands on it a shape must be, to get each form. */
const LEAST_RATIO = { plane: 20, surface: 2 };

const posed = new PosedShape();
const surface = new Proximity();

/** For a solver body that is in `state`, under bodies that spread this far from a point. */
export function formUnder(
  ground: SolverBody,
  state: BodyState,
  point: ReadonlyVec3,
  spread: number,
): ProxyForm {
  const [{ model, scale, boundingRadius }] = ground.fixtures;
  if (ground.fixtures.length > 1 || model.shapes.length > 1) return 'solid';

  posed.place(model.shapes[0], state, scale);
  // The bodies move on during the step, though by less than their size.
  if (boundingRadius > LEAST_RATIO.plane * spread && isFlatAround(posed, point, 2 * spread))
    return 'plane';
  const isTerrain = posed.shape.kind === 'hull' && boundingRadius > LEAST_RATIO.surface * spread;
  return isTerrain && measurePoint(surface, posed, point).distance > 0 ? 'surface' : 'solid';
}

/** Turns the state of a solver body into that of its plane under a point. */
export function toGroundState(
  state: BodyState,
  ground: SolverBody,
  point: ReadonlyVec3,
): BodyState {
  const [{ model, scale }] = ground.fixtures;
  measurePoint(surface, posed.place(model.shapes[0], state, scale), point);
  state.velocityAt(state.velocity, surface.point);
  vec3.copy(state.center, surface.point);
  turnUpTo(state.rotation, surface.normal);
  return state;
}

/** gl-matrix's `rotationTo` rounds small turns to none, and calls `Math.sin`. */
function turnUpTo(out: quat, [x, y, z]: ReadonlyVec3): void {
  if (x === 0 && z === 0 && y < 0) quat.set(out, 1, 0, 0, 0);
  else quat.normalize(out, quat.set(out, z, 0, -x, 1 + y));
}

/** Across this share of its radius, a sphere curves by less than 32 bits can tell. */
const FLAT_SHARE = 8e-4;
/** The slope by which a face may bend, since meshes are stored in 32 bits. */
const MAX_BEND = 1e-5;

const center = vec3.create();
const along = vec3.create();
const across = vec3.create();
const spare = vec3.create();
const face = new Proximity();
const sample = new Proximity();

/** True if all of the surface within `range` of a point outside the shape is one plane. */
function isFlatAround(posed: PosedShape, point: ReadonlyVec3, range: number): boolean {
  const { shape, scale } = posed;
  if (shape.kind === 'plane') return true;
  if (shape.kind === 'sphere') return range < FLAT_SHARE * posed.size;

  const localRange = range / scale;
  vec3.scale(center, untransformPoint(center, point, posed), 1 / scale);
  const { distance } = measureLocalPoint(face, shape, center, localRange);
  if (!(distance > 0 && distance < localRange)) return false;
  if (!spansSquare(shape, localRange)) return false;
  return shape.kind !== 'triangles' || hasNoBump(shape, localRange);
}

/** True if the face reaches the corners of a square, which a convex shape then fills. */
function spansSquare(shape: Shape, localRange: number): boolean {
  const { normal } = face;
  vec3.cross(along, normal, Math.abs(normal[1]) < 0.5 ? [0, 1, 0] : [1, 0, 0]);
  vec3.normalize(along, along);
  for (let corner = 0; corner < 4; corner++) {
    vec3.scaleAndAdd(spare, center, along, Math.SQRT2 * localRange);
    const { distance } = measureLocalPoint(sample, shape, spare, localRange);
    if (Math.abs(distance - face.distance) > MAX_BEND * localRange) return false;
    vec3.copy(along, vec3.cross(across, normal, along));
  }
  return true;
}

function hasNoBump(mesh: Shape & Triangles, localRange: number): boolean {
  const bvh = bvhOf(mesh);
  const { items, length } = bvh.findAlong(center, ZERO, localRange);
  for (let index = 0; index < length; index++) {
    const triangle = bvh.triangleAt(items[index]);
    if (!measureApart(sample, triangle, pointShapeAt(center))) return false;
    if (sample.distance > localRange) continue;

    for (let corner = 0; corner < 3; corner++) {
      vec3.subtract(spare, readVec3(spare, triangle.points, corner), face.point);
      if (Math.abs(vec3.dot(spare, face.normal)) > MAX_BEND * vec3.length(spare)) return false;
    }
  }
  return true;
}
