/** The attribute `orbit`: turning it with its group, and finding the orbits that cannot be flown. */
import { Gravity } from '../../components/gravity';
import { Orbit } from '../../components/orbit';
import { RigidBody } from '../../components/rigid-body';
import type { ElementNode, Place } from '../../ecs/element';
import { valuesIn, withComponent, type Prefab } from '../../ecs/prefab';
import type { ReadonlyPose } from '../../math/pose';
import { rotate } from '../../math/rotation';
import { cbrt } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { Problems } from '../diagnostic';
import { isEntity, Prefab as PrefabElement } from '../elements';
import type { LevelNode } from '../read/reader';
import { quote } from '../wording';
import { transformOf } from './solids';

/** A group tilts the orbits in it, as it does those of a scatter. */
export function withOrbitIn(group: ReadonlyPose | undefined, prefab: Prefab): Prefab {
  const axis = valuesIn(prefab, Orbit)?.axis;
  if (!group || !axis) return prefab;
  return withComponent(prefab, Orbit, { axis: rotate(vec3.create(), axis, group.rotation) });
}

/** Further out than about this share of a moon's Hill sphere, its planet soon takes a satellite. */
const STABLE_SHARE = 0.5;

interface Built {
  readonly entities: readonly Prefab[];
  readonly prefabs: ReadonlyMap<string, Prefab>;
}

/** Reports each `orbit` that cannot give a circle, where it is written. */
export function checkOrbits(nodes: readonly LevelNode[], built: Built, problems: Problems): void {
  // A set grows while it is walked, and meets an entity that many prefabs share only once.
  const all = new Set(nodes);
  const nested = new Set<ElementNode>();
  for (const node of all) {
    for (const child of node.children) {
      all.add(child as LevelNode);
      if (isEntityOrPrefab(node)) nested.add(child);
    }
  }

  const makers = [...all].filter((node) => isEntityOrPrefab(node) || spawnedBy(node));
  let checker: OrbitChecker | undefined;
  for (const node of makers.filter(({ values, isSound }) => values.orbit && isSound)) {
    checker ??= new OrbitChecker(makers, built, problems);
    checker.check(node, nested.has(node));
  }
}

class OrbitChecker {
  private readonly placed: Map<Place | undefined, Prefab>;
  private readonly named: Map<string | undefined, Prefab>;
  /** The entities and spawning actions, by the names that they declare. */
  private readonly declarations: Map<unknown, LevelNode>;

  constructor(
    makers: readonly LevelNode[],
    private readonly built: Built,
    private readonly problems: Problems,
  ) {
    this.placed = new Map(built.entities.map((entity) => [entity.place, entity]));
    this.named = new Map(built.entities.map((entity) => [entity.name, entity]));
    const declaring = makers.filter(({ declaration }) => declaration !== PrefabElement);
    this.declarations = new Map(declaring.map((node) => [node.values.name, node]));
  }

  check(node: LevelNode, isNested: boolean): void {
    const place = node.given.get('orbit') ?? node.place;
    const mistake = isNested
      ? 'a nested entity moves with its parent; write it outside'
      : this.findMistake(node, node.values.orbit as string);
    if (mistake) this.problems.error(place, `orbit: ${mistake}`);
    else this.warnOfTides(this.placed.get(node.place), place);
  }

  private findMistake(node: LevelNode, name: string): string | undefined {
    const body = this.placed.get(node.place);
    const prefab = body ?? this.built.prefabs.get(spawnedBy(node) ?? (node.values.name as string));
    if (prefab && valuesIn(prefab, RigidBody)?.type === 'static') {
      return 'a static body never moves; give its <PhysicsModel> type="kinematic"';
    }

    const primary = this.named.get(name) ?? (body ? undefined : this.findSpawned(name));
    if (!primary || (valuesIn(primary, Gravity)?.strength ?? 0) <= 0) {
      // An unknown name, or an entity with a mistake of its own, has had its message.
      const need = `be no child of another entity${body ? ', and be there from the start' : ''}`;
      const isToBlame = primary ?? this.declarations.get(name)?.isSound;
      return isToBlame ? `${quote(name)} must have <Gravity> that pulls, ${need}` : undefined;
    }
    return body && (this.findCycle(body) ?? findBadDistance(body, primary));
  }

  private findSpawned(name: string): Prefab | undefined {
    const node = this.declarations.get(name);
    return node && this.built.prefabs.get(spawnedBy(node) ?? '');
  }

  private primaryOf(body: Prefab | undefined): Prefab | undefined {
    const name = body && (valuesIn(body, Orbit)?.around as string | undefined);
    return name ? this.named.get(name) : undefined;
  }

  private findCycle(body: Prefab): string | undefined {
    const chain = new Set([body]);
    for (const each of chain) chain.add(this.primaryOf(each) ?? each);
    if (this.primaryOf([...chain].at(-1)) !== body) return undefined;
    const names = [...chain, body].map(({ name }) => quote(name!));
    return `${names.join(' orbits ')}, which is a cycle; take orbit off the heaviest`;
  }

  private warnOfTides(body: Prefab | undefined, place: Place): void {
    const moon = this.primaryOf(body);
    const planet = this.primaryOf(moon);
    if (!body || !moon || !planet) return;

    const [own, outer] = [moon, planet].map((well) => valuesIn(well, Gravity)?.strength ?? 0);
    const limit = STABLE_SHARE * distanceBetween(moon, planet) * cbrt(own / (3 * outer));
    if (!(distanceBetween(body, moon) > limit)) return;
    const remedy = `keep within ${+limit.toPrecision(2)} m of ${quote(moon.name!)}`;
    this.problems.warn(place, `orbit: ${quote(planet.name!)} will pull it away; ${remedy}`);
  }
}

function isEntityOrPrefab(node: ElementNode): boolean {
  return node.declaration === PrefabElement || isEntity(node);
}

/** The prefab that an action such as `<Spawn>` makes copies of. */
function spawnedBy({ declaration, values }: ElementNode): string | undefined {
  return declaration.type === 'element' ? declaration.spawns?.(values)?.prefab : undefined;
}

function findBadDistance(body: Prefab, primary: Prefab): string | undefined {
  const distance = distanceBetween(body, primary);
  const name = quote(primary.name!);
  if (distance === 0) return `it stands at the very centre of ${name}; give it a position`;
  if (distance > (valuesIn(primary, Gravity)!.actionRadius ?? Infinity))
    return `it stands outside the actionRadius of ${name}`;
  return undefined;
}

function distanceBetween(a: Prefab, b: Prefab): number {
  return vec3.distance(transformOf(a).position, transformOf(b).position);
}
