import { Collider } from '../../components/collider';
import { RigidBody } from '../../components/rigid-body';
import { Transform } from '../../components/transform';
import type { Place } from '../../ecs/element';
import { valuesIn } from '../../ecs/prefab';
import type { Prefab } from '../../ecs/prefab';
import { composePoses, createPose, untransformPoint } from '../../math/pose';
import type { ReadonlyPose } from '../../math/pose';
import { vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import type { PhysicsModel } from '../../shapes/physics-model';
import { checkCoordinates, COORDINATE_LIMIT, MAX_COORDINATE } from '../limits';
import { Refusal } from '../problems';
import { quote, whereIs } from '../wording';
import { distanceToShape } from './distance';
import { isShellRound } from './enclosure';
import { SphereGrid } from './sphere-grid';

export interface Placement extends ReadonlyPose {
  readonly scale: number;
}

/** A body that is not a sensor, where it stands as the level starts. */
export interface Solid extends Placement {
  readonly prefab: Prefab;
  /** The entity that it rides on, through any others; or itself. */
  readonly carrier: Prefab;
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
    for (const entity of entities) this.add(entity, entity, placementOf(entity));
    this.grid = new SphereGrid(this.all.length);
    for (const solid of this.all) this.grid.add(solid.position, radiusOfSolid(solid));
  }

  /** The first solid that `accept` says yes to, of those whose bounding sphere a sphere touches. */
  find(center: ReadonlyVec3, radius: number, accept: (solid: Solid) => boolean): Solid | undefined {
    let last: Solid | undefined;
    const isFound = this.grid.some(center, radius, (index) => accept((last = this.all[index])));
    return isFound ? last : undefined;
  }

  private add(prefab: Prefab, carrier: Prefab, placement: Placement): void {
    const collider = valuesIn(prefab, Collider);
    if (collider && collider.response !== 'sensor') {
      const isDynamic = prefab === carrier && valuesIn(prefab, RigidBody)!.type === 'dynamic';
      const { position, rotation, scale } = placement;
      const model = this.models[collider.model!];
      if (Number.isFinite(model.radius) && model.radius * scale > MAX_COORDINATE) {
        throw new Refusal(prefab.place!, `at its scale this body is over ${COORDINATE_LIMIT}`);
      }
      this.all.push({ position, rotation, scale, prefab, carrier, model, isDynamic });
    }
    for (const rider of prefab.children ?? []) {
      const local = placementOf(rider);
      const position = vec3.scale(vec3.create(), local.position, placement.scale);
      const pose = composePoses(createPose(), placement, { position, rotation: local.rotation });
      checkCoordinates(pose.position, 0, rider.place!);
      this.add(rider, carrier, { ...pose, scale: placement.scale * local.scale });
    }
  }
}

/** A level's prefabs have all of these values. */
export function placementOf(prefab: Prefab): Placement {
  return valuesIn(prefab, Transform) as Placement;
}

/** From a point to the nearest of a body's shapes; negative inside one. */
export function distanceToSolid(point: ReadonlyVec3, solid: Solid): number {
  const local = inModelAxes(point, solid);
  const nearest = solid.model.shapes.reduce(
    (least, shape) => Math.min(least, distanceToShape(local, shape)),
    Infinity,
  );
  return nearest * solid.scale;
}

/** True if one of the body's triangle meshes, which have no inside of their own, closes round it. */
export function isEnclosed(point: ReadonlyVec3, solid: Solid): boolean {
  const local = inModelAxes(point, solid);
  return solid.model.shapes.some((shape) => isShellRound(local, shape));
}

function inModelAxes(point: ReadonlyVec3, solid: Solid): vec3 {
  const local = untransformPoint(vec3.create(), point, solid);
  return vec3.scale(local, local, 1 / solid.scale);
}

export function radiusOfSolid({ model, scale }: Solid): number {
  return model.radius * scale;
}

/** How a message at `from` speaks of a body. */
export function describeSolid({ prefab: { name, place } }: Solid, from: Place): string {
  if (name) return quote(name);
  return place === from ? 'this body' : `the body on ${whereIs(place!, from)}`;
}
