/** What is legal, but probably wrong. */
import { isTether } from '../components/joint';
import { RigidBody } from '../components/rigid-body';
import { Target } from '../components/target';
import { KEYBOARD_CONTROLS, MOUSE_CONTROLS } from '../ecs/controls';
import { nodesOf, type ElementNode, type LevelOutline, type Place } from '../ecs/element';
import type { Fields, Keys } from '../ecs/fields';
import { valuesIn } from '../ecs/prefab';
import { JointElement } from '../components/joint-element';
import { vec3, type ReadonlyVec3 } from '../math/vector';
import { describeSolid, type Solid, type Solids } from './build/solids';
import { complainOf, type Problems } from './diagnostic';
import { withDescendants } from './elements';
import type { Level } from './level';
import { lintEntities } from './lint-entities';
import { Overlaps } from './overlaps';
import { fieldsOf } from './read/grammar';
import type { Names } from './read/names';
import { quote } from './wording';

/** Declarations that do nothing until they are used. */
const USED_BY_NAME = ['Mesh', 'PhysicsModel', 'controller', 'Prefab'];

export function findWarnings(
  level: Level,
  nodes: readonly ElementNode[],
  names: Names,
  solids: Solids,
  problems: Problems,
): void {
  const overlaps = new Overlaps(solids, level.entities);
  warnOfUnused(names, nodes[0].place.file, problems);
  warnOfAwkwardKeys(nodes, problems);
  lintElements(level, overlaps, problems);
  warnOfOverlaps(nodes, solids, overlaps, problems);
  warnOfBuriedTargets(nodes, overlaps, problems);
  warnOfMovingStatics(solids, problems);
}

/** Lets each declaration raise warnings of its own. */
function lintElements(level: Level, overlaps: Overlaps, problems: Problems): void {
  const elements = withDescendants(level.elements);
  const entities = new Map(level.entities.map((entity) => [entity, 1]));
  for (const { templates, choices } of level.scatters) {
    for (const choice of choices) {
      entities.set(templates[choice], (entities.get(templates[choice]) ?? 0) + 1);
    }
  }

  let current: ElementNode;
  const outline: LevelOutline = {
    elements,
    prefabs: level.prefabs,
    entities,
    solidAround(prefab, at) {
      const solid = overlaps.aroundCopy(prefab, at);
      return solid && { entity: solid.root, label: describeSolid(solid, current.place) };
    },
  };
  for (current of elements) {
    if (current.declaration.type !== 'element') continue;
    current.declaration.lint?.(current, complainOf(current, problems.warn.bind(problems)), outline);
  }
  lintEntities(outline, problems);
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

function warnOfOverlaps(
  nodes: readonly ElementNode[],
  solids: Solids,
  overlaps: Overlaps,
  problems: Problems,
): void {
  const joined = new Set(
    nodesOf(withDescendants(nodes), JointElement)
      .filter(({ values }) => !isTether(values.type))
      .flatMap(({ values: { a, b } }) => [pairOf(a, b), pairOf(b, a)]),
  );
  const checked = new Set<Solid>();

  for (const solid of solids.all.filter(({ isDynamic }) => isDynamic)) {
    const other = overlaps.aroundBody(solid, (near) => {
      // Of two dynamic bodies, the later is blamed.
      if (near.root === solid.root || (near.isDynamic && !checked.has(near))) return false;
      return !joined.has(pairOf(solid.root.name, near.root.name));
    });
    checked.add(solid);
    if (!other) continue;
    const place = solid.prefab.place!;
    const message = `${describeSolid(solid, place)} starts inside ${describeSolid(other, place)}`;
    const isMesh = other.model.shapes.some(({ kind }) => kind === 'triangles');
    const result = isMesh ? 'its triangles may trap it' : 'the overlap will push them apart';
    problems.warn(place, `${message}; ${result}`);
  }
}

function pairOf(a: unknown, b: unknown): string {
  return JSON.stringify([a, b]);
}

function warnOfBuriedTargets(
  nodes: readonly ElementNode[],
  overlaps: Overlaps,
  problems: Problems,
): void {
  const controllers = nodes.filter(({ declaration }) => declaration.type === 'controller');
  const targets = controllers.flatMap(({ children }) =>
    children.filter(({ declaration }) => declaration === Target),
  );
  for (const { values, given, place } of targets as ElementNode<typeof Target.row.fields>[]) {
    const { position, mark } = values;
    if (mark) continue;
    const solid = overlaps.aroundPoint(position);
    if (!solid) continue;
    const at = given.get('position') ?? place;
    problems.warn(at, `this target is inside ${describeSolid(solid, at)}`);
  }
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
