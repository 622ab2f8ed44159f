/** The level's solid bodies as it starts, for scatters to keep clear of and warnings to check. */
import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Place } from '../../ecs/element';
import { valuesIn, type Prefab } from '../../ecs/prefab';
import { composePoses, createPose, untransformPoint, type ReadonlyPose } from '../../math/pose';
import { vec3, type ReadonlyVec3 } from '../../math/vector';
import { distanceToShape } from '../../physics/geometry/distance';
import type { PhysicsModel } from '../../shapes/physics-model';
import type { Triangles } from '../../shapes/shape';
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
  /** True for the parts of a dynamic body too. */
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
    for (const entity of entities) {
      for (const solid of solidsIn(entity, transformOf(entity), models)) this.all.push(solid);
    }
    this.grid = new SphereGrid(this.all.length);
    for (const solid of this.all) this.grid.add(solid.position, radiusOfSolid(solid));
  }

  /** The first solid that `accept` says yes to, of those whose bounding sphere a sphere touches. */
  find(center: ReadonlyVec3, radius: number, accept: (solid: Solid) => boolean): Solid | undefined {
    let last: Solid | undefined;
    const isFound = this.grid.some(center, radius, (index) => accept((last = this.all[index])));
    return isFound ? last : undefined;
  }
}

/** The solid bodies of an entity that stands at `transform`, and of its descendants. */
export function* solidsIn(
  prefab: Prefab,
  transform: ScaledPose,
  models: readonly PhysicsModel[],
  root = prefab,
): Generator<Solid> {
  const collider = valuesIn(prefab, Collider);
  if (collider && collider.response !== 'sensor') {
    const isDynamic = valuesIn(root, RigidBody)?.type === 'dynamic';
    const { position, rotation, scale } = transform;
    const model = models[collider.model!];
    if (Number.isFinite(model.radius) && model.radius * scale > MAX_COORDINATE) {
      throw new Refusal(prefab.place!, `at its scale this body is over ${COORDINATE_LIMIT}`);
    }
    yield { position, rotation, scale, prefab, root, model, isDynamic };
  }
  for (const child of prefab.children ?? []) {
    const local = transformOf(child);
    const position = vec3.scale(vec3.create(), local.position, transform.scale);
    const pose = composePoses(createPose(), transform, { position, rotation: local.rotation });
    checkCoordinates(pose.position, 0, child.place!);
    yield* solidsIn(child, { ...pose, scale: transform.scale * local.scale }, models, root);
  }
}

const counts = new WeakMap<Prefab, { entities: number; bodies: number }>();

/** An entity's descendants, and how many of them are bodies. Remembered, since prefabs multiply. */
export function countBelow(prefab: Prefab): { entities: number; bodies: number } {
  const count = counts.get(prefab) ?? { entities: 0, bodies: 0 };
  if (counts.has(prefab) || !prefab.children?.length) return count;
  for (const child of prefab.children) {
    const { entities, bodies } = countBelow(child);
    count.entities += 1 + entities;
    count.bodies += Number(child.components.has(Collider)) + bodies;
  }
  counts.set(prefab, count);
  return count;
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

/** True if `test` holds for one of the body's triangle meshes, given the point in that mesh's axes. */
export function someMesh(
  solid: Solid,
  point: ReadonlyVec3,
  test: (mesh: Triangles, point: ReadonlyVec3) => boolean,
): boolean {
  const local = untransformPoint(vec3.create(), point, solid);
  vec3.scale(local, local, 1 / solid.scale);
  return solid.model.shapes.some(
    (shape) =>
      shape.kind === 'triangles' && test(shape, untransformPoint(vec3.create(), local, shape)),
  );
}

export function radiusOfSolid({ model, scale }: Solid): number {
  return model.radius * scale;
}

/** How a message at `from` speaks of a body. */
export function describeSolid({ prefab: { name, place } }: Solid, from: Place): string {
  if (name) return quote(name);
  return place === from ? 'this body' : `the body on ${whereIs(place!, from)}`;
}
