/**
 * What a level says of its entities, as a world: each placed entity, and one copy of each prefab
 * and of each entity in a `<Scatter>`. Two of these show what a patch has changed.
 */
import { childrenOf } from '../../components/attached';
import type { Entity, Prefab, World } from '../../ecs';
import { digestData } from '../../ecs/data';
import { Variables } from '../../elements/variable';
import { choosePlayer, placeEntities } from '../../level/create-world';
import type { Level, ScatterPlan } from '../../level/level';

/** The keys of prefabs, and of their children, start so. */
export const PREFAB_KEY = 'Prefab ';

export class Baseline {
  private readonly byKey = new Map<string, Entity>();
  private readonly byOrigin = new Map<number, Entity>();

  /** An entity's key stays the same when the rest of the level is edited. */
  constructor(
    readonly world: World,
    readonly keys: ReadonlyMap<Entity, string>,
  ) {
    for (const [entity, key] of keys) {
      this.byKey.set(key, entity);
      const origin = world.entities.origins[entity];
      if (origin !== 0 && !this.byOrigin.has(origin)) this.byOrigin.set(origin, entity);
    }
  }

  find(key: string): Entity | undefined {
    return this.byKey.get(key);
  }

  /** The entity here that one in a flight came from. */
  sourceOf(flown: World, entity: Entity): Entity | undefined {
    return this.byOrigin.get(flown.entities.origins[entity]);
  }
}

export class LevelBaseline extends Baseline {
  constructor(
    world: World,
    keys: ReadonlyMap<Entity, string>,
    /** What each entity was made from. */
    readonly prefabs: ReadonlyMap<Entity, Prefab>,
    /** Those that the level places, without their children. */
    readonly placed: readonly Entity[],
    /** By the key of its first entity. */
    readonly scatters: ReadonlyMap<string, ScatterPlan>,
  ) {
    super(world, keys);
  }
}

const baselines = new WeakMap<Level, LevelBaseline>();

export function baselineOf(level: Level): LevelBaseline {
  if (!baselines.has(level)) baselines.set(level, createBaseline(level));
  return baselines.get(level)!;
}

function createBaseline(level: Level): LevelBaseline {
  const world = placeEntities(level);
  choosePlayer(world);
  world.resource(Variables);
  const keys = new Map<Entity, string>();
  const sources = new Map<Entity, Prefab>();
  const unique = numbering();

  function add(entity: Entity, prefab: Prefab, key: string): void {
    keys.set(entity, key);
    sources.set(entity, prefab);
    const children = prefab.children?.length ? childrenOf(world, entity) : [];
    prefab.children?.forEach((child, index) =>
      add(children[index], child, unique(`${key}/${labelOf(child)}`)),
    );
  }
  function addCopy(prefab: Prefab, key: string): void {
    add(world.idOf(world.spawn(prefab)), prefab, key);
  }

  // Ids are given out in order, so the next one without a key is the next prefab's.
  let next = 1;
  const placed = level.entities.map((prefab) => {
    while (keys.has(next)) next++;
    add(next, prefab, unique(labelOf(prefab)));
    return next;
  });

  for (const [name, prefab] of level.prefabs) addCopy(prefab, PREFAB_KEY + JSON.stringify(name));
  const scatters = new Map<string, ScatterPlan>();
  for (const plan of level.scatters) {
    const key = unique(`Scatter ${digestData([plan.digest, plan.templates.map(labelOf)])}`);
    plan.templates.forEach((template, index) => addCopy(template, `${key} ${index}`));
    scatters.set(`${key} 0`, plan);
  }
  world.flush();
  return new LevelBaseline(world, keys, sources, placed, scatters);
}

function labelOf({ name, digest }: Prefab): string {
  return name ? JSON.stringify(name) : digest!;
}

/** Gives a function that tells equal keys apart by their order. */
export function numbering(): (key: string) => string {
  const counts = new Map<string, number>();
  return (key) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count === 0 ? key : `${key}#${count}`;
  };
}
