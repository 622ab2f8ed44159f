/** What is legal, but probably wrong. */
import { Collider } from '../components/collider';
import { RigidBody } from '../components/rigid-body';
import { Target } from '../components/target';
import { KEYBOARD_CONTROLS, MOUSE_CONTROLS } from '../ecs/controls';
import { nodesOf, type ElementNode, type Place } from '../ecs/element';
import type { Fields, Keys } from '../ecs/fields';
import { valuesIn } from '../ecs/prefab';
import { Joint } from '../elements/joint';
import { transformPoint } from '../math/pose';
import { vec3, ZERO, type ReadonlyVec3 } from '../math/vector';
import { boundsOf, pointsOf } from '../meshes/geometry';
import { distanceToShape } from '../physics/geometry/distance';
import type { PhysicsModel } from '../shapes/physics-model';
import type { Shape } from '../shapes/shape';
import { describeSolid, distanceToSolid, radiusOfSolid } from './build/solids';
import type { Solid, Solids } from './build/solids';
import type { Problems } from './diagnostic';
import { fieldsOf } from './read/grammar';
import type { Names } from './read/names';
import { quote } from './wording';

/** Declarations that do nothing until they are used. */
const USED_BY_NAME = ['Mesh', 'PhysicsModel', 'controller', 'Prefab'];

export function findWarnings(
  nodes: readonly ElementNode[],
  names: Names,
  solids: Solids,
  problems: Problems,
): void {
  warnOfUnused(names, nodes[0].place.file, problems);
  warnOfAwkwardKeys(nodes, problems);
  warnOfOverlaps(nodes, solids, problems);
  warnOfBuriedTargets(nodes, solids, problems);
  warnOfMovingStatics(solids, problems);
}

/** An included file is a library, of which a level may take a part. */
function warnOfUnused(names: Names, levelFile: string, problems: Problems): void {
  for (const kind of USED_BY_NAME) {
    for (const [name, place] of names.unused(kind)) {
      if (place.file === levelFile)
        problems.warn(place, `the ${kind} ${quote(name)} is never used`);
    }
  }
}

function warnOfBuriedTargets(
  nodes: readonly ElementNode[],
  solids: Solids,
  problems: Problems,
): void {
  const controllers = nodes.filter(({ declaration }) => declaration.type === 'controller');
  const targets = controllers.flatMap(({ children }) =>
    children.filter(({ declaration }) => declaration === Target),
  );
  for (const { values, given, place } of targets as ElementNode<typeof Target.row.fields>[]) {
    const { position, mark } = values;
    if (mark) continue;
    const isRoundIt = (solid: Solid): boolean =>
      staysPut(solid) && distanceToSolid(position, solid) < 0;
    const solid = solids.find(position, 0, isRoundIt);
    if (!solid) continue;
    const at = given.get('position') ?? place;
    problems.warn(at, `this target is inside ${describeSolid(solid, at)}`);
  }
}

function staysPut({ root }: Solid): boolean {
  const body = valuesIn(root, RigidBody);
  return body?.type === 'static' || !(root.controllers?.length || isMoving(body?.velocity));
}

function warnOfMovingStatics(solids: Solids, problems: Problems): void {
  for (const { prefab } of solids.all) {
    const { type, velocity, angularVelocity } = valuesIn(prefab, RigidBody)!;
    if (type !== 'static' || !(isMoving(velocity) || isMoving(angularVelocity))) continue;
    const message =
      'a static body never moves; for its velocity to count, make its model kinematic';
    problems.warn(prefab.place!, message);
  }
}

function isMoving(rate: ReadonlyVec3 | undefined): boolean {
  return rate !== undefined && vec3.length(rate) > 0;
}

// Awkward keys

interface Binding {
  readonly key: string;
  readonly place: Place;
  readonly controls: Set<string>;
}

const AWKWARD = /^(?:Numpad|Control)/;
const HANDY = new Set(
  [...KEYBOARD_CONTROLS, ...MOUSE_CONTROLS].filter((each) => !AWKWARD.test(each)),
);

function warnOfAwkwardKeys(nodes: readonly ElementNode[], problems: Problems): void {
  for (const { key, place, controls } of bindingsIn(nodes)) {
    const bound = [...controls];
    const awkward = bound.find((control) => AWKWARD.test(control));
    if (!awkward || bound.some((control) => HANDY.has(control))) continue;

    const trouble = awkward.startsWith('Numpad')
      ? 'the numpad, which most laptops lack'
      : 'Ctrl, and Ctrl+W closes the tab';
    problems.warn(place, `${key}: it is bound only to ${trouble}; add another key`);
  }
}

/** Two elements that differ only in their keys, as two motors may, are one binding. */
function bindingsIn(nodes: readonly ElementNode[]): Iterable<Binding> {
  const bindings = new Map<string, Binding>();
  const all = new Set(nodes);
  for (const node of all) {
    for (const child of node.children) all.add(child);

    const fields = fieldsOf(node.declaration);
    for (const [key, place] of node.given) {
      if (fields[key].kind !== 'keys') continue;
      const id = JSON.stringify([node.declaration.tag, key, effectOf(node, fields)]);
      if (!bindings.has(id)) bindings.set(id, { key, place, controls: new Set() });
      for (const control of node.values[key] as Keys) bindings.get(id)!.controls.add(control);
    }
  }
  return bindings.values();
}

function effectOf({ values }: ElementNode, fields: Fields): unknown[] {
  return Object.entries(fields)
    .filter(([, { kind, viewOnly }]) => kind !== 'keys' && kind !== 'name' && !viewOnly)
    .map(([key]) => values[key]);
}

// Bodies that start inside each other

/** Bodies may rest on each other, sunk by up to this part of the smaller one's radius. */
const TOLERANCE = 0.01;

/** A warning is not worth more than a second's wait, so a vast pile is only checked in part. */
const MAX_PAIRS = 20_000;

function warnOfOverlaps(nodes: readonly ElementNode[], solids: Solids, problems: Problems): void {
  const joined = new Set(
    nodesOf(nodes, Joint).flatMap(({ values: { a, b } }) => [pairOf(a, b), pairOf(b, a)]),
  );
  const checked = new Set<Solid>();
  let pairs = 0;

  for (const solid of solids.all.filter(({ isDynamic }) => isDynamic)) {
    const other = solids.find(solid.position, radiusOfSolid(solid), (near) => {
      pairs++;
      // Of two dynamic bodies, the later is blamed.
      if (near.root === solid.root || (near.isDynamic && !checked.has(near))) return false;
      if (joined.has(pairOf(solid.prefab.name, near.prefab.name))) return false;
      return shareLayers(solid, near) && (sinksInto(solid, near) || sinksInto(near, solid));
    });
    checked.add(solid);
    if (other) {
      const place = solid.prefab.place!;
      const message = `${describeSolid(solid, place)} starts inside ${describeSolid(other, place)}`;
      problems.warn(place, `${message}; the overlap will push them apart`);
    }
    if (pairs > MAX_PAIRS) return;
  }
}

function pairOf(a: unknown, b: unknown): string {
  return JSON.stringify([a, b]);
}

function shareLayers(a: Solid, b: Solid): boolean {
  const [first, second] = [a, b].map(({ prefab }) => valuesIn(prefab, Collider)!);
  return (
    (first.layers! & second.collidesWith!) !== 0 && (second.layers! & first.collidesWith!) !== 0
  );
}

function sinksInto(solid: Solid, other: Solid): boolean {
  const allowed = TOLERANCE * Math.min(radiusOfSolid(solid), radiusOfSolid(other));
  const point = vec3.create();
  return innerSpheresOf(solid.model).some(({ center, radius }) => {
    transformPoint(point, vec3.scale(point, center, solid.scale), solid);
    const limit = radius * solid.scale - allowed;
    const isNear = vec3.distance(point, other.position) - radiusOfSolid(other) < limit;
    return isNear && distanceToSolid(point, other) < limit;
  });
}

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

function innerSpheresOf(model: PhysicsModel): readonly InnerSphere[] {
  if (!innerSpheres.has(model)) innerSpheres.set(model, model.shapes.flatMap(innerSpheresIn));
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
