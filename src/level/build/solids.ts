/** The level's solid bodies as it starts, for scatters to keep clear of and warnings to check. */
import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Place } from '../../ecs/element';
import { valuesIn, type Prefab } from '../../ecs/prefab';
import { composePoses, createPose, untransformPoint, type ReadonlyPose } from '../../math/pose';
import { atan2 } from '../../math/scalar';
import { readVec3, vec3, type ReadonlyVec3 } from '../../math/vector';
import { distanceToShape } from '../../physics/geometry/distance';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Shape, Triangles } from '../../shapes/shape';
import { Refusal } from '../diagnostic';
import { checkCoordinates, COORDINATE_LIMIT, MAX_COORDINATE } from '../limits';
import { quote, whereIs } from '../wording';
import { SphereGrid } from './sphere-grid';

interface ScaledPose extends ReadonlyPose {
  readonly scale: number;
}

/** A body that is not a sensor, where it stands as the level starts. */
export interface Solid extends ScaledPose {
  readonly prefab: Prefab;
  /** Its topmost ancestor, or itself. */
  readonly root: Prefab;
  readonly model: PhysicsModel;
  readonly isDynamic: boolean;
}

/** The solid bodies that a level places by hand. */
export class Solids {
  readonly all: Solid[] = [];
  private readonly grid: SphereGrid;

  constructor(
    entities: readonly Prefab[],
    readonly models: readonly PhysicsModel[],
  ) {
    for (const entity of entities) this.add(entity, entity, transformOf(entity));
    this.grid = new SphereGrid(this.all.length);
    for (const solid of this.all) this.grid.add(solid.position, radiusOfSolid(solid));
  }

  /** The first solid that `accept` says yes to, of those whose bounding sphere a sphere touches. */
  find(center: ReadonlyVec3, radius: number, accept: (solid: Solid) => boolean): Solid | undefined {
    let last: Solid | undefined;
    const isFound = this.grid.some(center, radius, (index) => accept((last = this.all[index])));
    return isFound ? last : undefined;
  }

  private add(prefab: Prefab, root: Prefab, transform: ScaledPose): void {
    const collider = valuesIn(prefab, Collider);
    if (collider && collider.response !== 'sensor') {
      const isDynamic = prefab === root && valuesIn(prefab, RigidBody)!.type === 'dynamic';
      const { position, rotation, scale } = transform;
      const model = this.models[collider.model!];
      if (Number.isFinite(model.radius) && model.radius * scale > MAX_COORDINATE) {
        throw new Refusal(prefab.place!, `at its scale this body is over ${COORDINATE_LIMIT}`);
      }
      this.all.push({ position, rotation, scale, prefab, root, model, isDynamic });
    }
    for (const child of prefab.children ?? []) {
      const local = transformOf(child);
      const position = vec3.scale(vec3.create(), local.position, transform.scale);
      const pose = composePoses(createPose(), transform, { position, rotation: local.rotation });
      checkCoordinates(pose.position, 0, child.place!);
      this.add(child, root, { ...pose, scale: transform.scale * local.scale });
    }
  }
}

/** A level's prefabs have all of these values. */
export function transformOf(prefab: Prefab): ScaledPose {
  return valuesIn(prefab, Transform) as ScaledPose;
}

/** From a point to the nearest of a body's shapes; negative inside one. */
export function distanceToSolid(point: ReadonlyVec3, solid: Solid): number {
  return solid.model.shapes.reduce(
    (least, shape) => Math.min(least, distanceToShape(point, shape, solid, solid.scale)),
    Infinity,
  );
}

/** True if one of the body's triangle meshes, which have no inside of their own, closes round it. */
export function isEnclosed(point: ReadonlyVec3, solid: Solid): boolean {
  const local = untransformPoint(vec3.create(), point, solid);
  vec3.scale(local, local, 1 / solid.scale);
  return solid.model.shapes.some((shape) => isShellRound(local, shape));
}

export function radiusOfSolid({ model, scale }: Solid): number {
  return model.radius * scale;
}

/** How a message at `from` speaks of a body. */
export function describeSolid({ prefab: { name, place } }: Solid, from: Place): string {
  if (name) return quote(name);
  return place === from ? 'this body' : `the body on ${whereIs(place!, from)}`;
}

/** True if the shape is a triangle mesh that closes round a point in the body's axes. */
function isShellRound(bodyPoint: ReadonlyVec3, shape: Shape): boolean {
  if (shape.kind !== 'triangles') return false;
  // A closed surface fills 4π of the view from inside and 0 from outside; an endless floor, 2π.
  const point = untransformPoint(vec3.create(), bodyPoint, shape);
  return Math.abs(solidAngle(point, shape)) > 3 * Math.PI;
}

/** Signed by which side of each triangle faces the point (Van Oosterom and Strackee's formula). */
function solidAngle(point: ReadonlyVec3, { positions, indices }: Triangles): number {
  const readDirection = (out: vec3, corner: number): vec3 =>
    vec3.normalize(out, vec3.subtract(out, readVec3(out, positions, indices[corner]), point));

  const [a, b, c, normal] = [vec3.create(), vec3.create(), vec3.create(), vec3.create()];
  let sum = 0;
  for (let first = 0; first < indices.length; first += 3) {
    readDirection(a, first);
    readDirection(b, first + 1);
    readDirection(c, first + 2);
    const volume = vec3.dot(a, vec3.cross(normal, b, c));
    sum += 2 * atan2(volume, 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
  }
  return sum;
}
