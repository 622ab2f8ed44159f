/** Finds the bodies and places that are inside a solid body as a level starts. */
import { Collider } from '../components/collider';
import { RigidBody } from '../components/rigid-body';
import type { LevelOutline } from '../ecs/element';
import { valuesIn, type Prefab } from '../ecs/prefab';
import { transformPoint } from '../math/pose';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { boundsOf, pointsOf } from '../meshes/geometry';
import { distanceToShape } from '../physics/geometry/distance';
import type { PhysicsModel } from '../shapes/physics-model';
import type { Shape } from '../shapes/shape';
import { contains } from './build/enclosure';
import { distanceToSolid, radiusOfSolid, solidsIn, someMesh, transformOf } from './build/solids';
import type { Solid, Solids } from './build/solids';

/** Bodies may rest on each other, sunk by up to this part of the smaller one's radius. */
const TOLERANCE = 0.01;

/** A warning is not worth more than a second's wait, so a vast pile is only checked in part. */
const MAX_PAIRS = 20_000;

type Placement = Parameters<LevelOutline['solidAround']>[1];

export class Overlaps {
  private readonly named: Map<string | undefined, Prefab>;
  private pairs = 0;

  constructor(
    private readonly solids: Solids,
    entities: readonly Prefab[],
  ) {
    this.named = new Map(entities.filter(({ name }) => name).map((each) => [each.name, each]));
  }

  /** A solid that holds the point, and stays put. */
  aroundPoint(point: ReadonlyVec3): Solid | undefined {
    return this.solids.find(point, 0, (near) => staysPut(near.root) && isInside(point, near, 0));
  }

  /** A solid that the body is inside or sunk into, of those that `counts`. */
  aroundBody(body: Solid, counts: (near: Solid) => boolean): Solid | undefined {
    if (this.pairs > MAX_PAIRS) return undefined;
    return this.solids.find(body.position, radiusOfSolid(body), (near) => {
      this.pairs++;
      return counts(near) && shareLayers(body, near) && overlaps(body, near);
    });
  }

  /** A solid that a copy of the prefab would be inside, whenever it were made. */
  aroundCopy(prefab: Prefab, { position, rotation, mark }: Placement): Solid | undefined {
    const anchor = this.named.get(mark);
    if (mark && !anchor) return undefined;
    const keepsItsPlace = ({ root }: Solid): boolean =>
      root === anchor || (staysPut(root) && (!anchor || staysPut(anchor)));

    const own = transformOf(prefab);
    const transform = {
      position: vec3.add(vec3.create(), position, anchor ? transformOf(anchor).position : ZERO),
      rotation: rotation ?? own.rotation,
      scale: own.scale,
    };
    for (const body of solidsIn(prefab, transform, this.solids.models)) {
      const solid = this.aroundBody(body, keepsItsPlace);
      if (solid || ++this.pairs > MAX_PAIRS) return solid;
    }
    return undefined;
  }
}

function staysPut(entity: Prefab): boolean {
  const body = valuesIn(entity, RigidBody);
  const speed = vec3.length(body?.velocity ?? ZERO);
  return body?.type === 'static' || !(entity.controllers?.length || speed > 0);
}

function shareLayers(a: Solid, b: Solid): boolean {
  const [first, second] = [a, b].map(({ prefab }) => valuesIn(prefab, Collider)!);
  return (
    (first.layers! & second.collidesWith!) !== 0 && (second.layers! & first.collidesWith!) !== 0
  );
}

function isInside(point: ReadonlyVec3, solid: Solid, depth: number): boolean {
  const distance = distanceToSolid(point, solid);
  return distance < -depth || (distance > depth && someMesh(solid, point, contains));
}

/** A body that nothing pushes may be set into another on purpose, so only its middle counts. */
function overlaps(body: Solid, other: Solid): boolean {
  const allowed = TOLERANCE * Math.min(radiusOfSolid(body), radiusOfSolid(other));
  const touches =
    body.isDynamic && (sinksInto(body, other, allowed) || sinksInto(other, body, allowed));
  const [deepest] = innerSpheresOf(body.model);
  return touches || (deepest !== undefined && isInside(centerOf(deepest, body), other, allowed));
}

function sinksInto(solid: Solid, other: Solid, allowed: number): boolean {
  return innerSpheresOf(solid.model).some((sphere) => {
    const point = centerOf(sphere, solid);
    const limit = sphere.radius * solid.scale - allowed;
    const isNear = vec3.distance(point, other.position) - radiusOfSolid(other) < limit;
    return isNear && distanceToSolid(point, other) < limit;
  });
}

// Samples of a body's inside

/** A point or ball inside a model, in its axes at scale 1. If it is in another body, the two overlap. */
interface InnerSphere {
  readonly center: ReadonlyVec3;
  readonly radius: number;
}

/** As many as a box has, which is enough to catch a misplaced body. */
const MAX_VERTICES = 27;

const THIRDS = [-1, 0, 1];
const BOX_POINTS = THIRDS.flatMap((x) => THIRDS.flatMap((y) => THIRDS.map((z) => [x, y, z])));
const ALONG_CAPSULE = [-1, -0.5, 0, 0.5, 1];

const innerSpheres = new WeakMap<PhysicsModel, InnerSphere[]>();

function centerOf({ center }: InnerSphere, solid: Solid): vec3 {
  const point = vec3.scale(vec3.create(), center, solid.scale);
  return transformPoint(point, point, solid);
}

/** The largest first. */
function innerSpheresOf(model: PhysicsModel): readonly InnerSphere[] {
  if (!innerSpheres.has(model)) {
    const spheres = model.shapes.flatMap(innerSpheresIn).sort((a, b) => b.radius - a.radius);
    innerSpheres.set(model, spheres);
  }
  return innerSpheres.get(model)!;
}

function innerSpheresIn(shape: Shape): InnerSphere[] {
  return samplesOf(shape).map((sample) => {
    const center = transformPoint(vec3.create(), sample, shape);
    const depth = shape.kind === 'triangles' ? 0 : -distanceToShape(center, shape);
    return { center, radius: depth };
  });
}

function samplesOf(shape: Shape): ReadonlyVec3[] {
  switch (shape.kind) {
    case 'plane':
      return [];
    case 'sphere':
      return [ZERO];
    case 'capsule':
      return ALONG_CAPSULE.map((fraction) => [0, fraction * shape.halfHeight, 0]);
    case 'box':
      return BOX_POINTS.map((point) => vec3.multiply(vec3.create(), point, shape.halfSize));
    case 'hull':
      return [boundsOf(shape.positions).center, ...someVertices(shape.positions)];
    case 'triangles':
      return someVertices(shape.positions);
  }
}

function someVertices(positions: Float32Array): vec3[] {
  const vertices = pointsOf(positions);
  const stride = Math.ceil(vertices.length / MAX_VERTICES);
  return vertices.filter((_, index) => index % stride === 0);
}
