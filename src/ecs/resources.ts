/** What belongs to a world but to no entity. It is either state or a cache. */
import { Hasher } from '../math/hasher';
import { copyData, hashData } from './data';
import type { EntityRef } from './entity';
import { lookUp, register, registry } from './registry';
import type { World } from './world';

/** A value of which each world has its own. `world.resource` makes it on first use. */
export interface Resource<Value = unknown> {
  /** It may read the level, but nothing that changes: the view may be the first to ask. */
  create(world: World): Value;
  /** Frees what the garbage collector cannot. */
  dispose?(value: Value): void;
}

/** A resource that is part of the simulation's state. */
export interface StateResource<Value = unknown, Saved = unknown> extends Resource<Value> {
  /** Snapshots and saves know it by this. */
  readonly name: string;
  /** For a value that is not plain data: its state as plain data that shares nothing with it. */
  save?(value: Value): Saved;
  /** Puts that back, after the entities and columns. It must leave `saved` as it is. */
  restore?(value: Value, saved: Saved, world: World): void;
  /** False if the level has changed so that `restore` cannot take what was saved. It may throw if that is damaged. */
  fits?(saved: Saved, world: World): boolean;
  /** Runs after `restore`, when a save has been carried into an edited level, which `removed` some entities. */
  afterPatch?(value: Value, world: World, removed: ReadonlySet<EntityRef>): void;
  /** Adds less than all that is saved to the state hash. */
  hash?(value: Value, hasher: Hasher): void;
}

/**
 * Declares state that belongs to no entity, such as a score. It goes into snapshots, saves and the
 * hash. Its value is plain data, or else it has `save` and `restore`. Ask for it in each tick.
 */
export function defineResource<Value extends object, Saved = Value>(
  spec: StateResource<Value, Saved>,
): StateResource<Value, Saved> {
  if (!spec.name) throw new Error('a resource needs a name; one that holds no state is a cache');
  return register('resources', spec.name, spec);
}

/** Declares a resource that follows from the level or the columns. A snapshot leaves it alone. */
export function defineCache<Value>(spec: Resource<Value>): Resource<Value> {
  return { create: spec.create, dispose: spec.dispose };
}

/** Each resource's saved data, by its name. */
export type ResourcesSnapshot = ReadonlyMap<string, unknown>;

/** One world's resources. */
export class Resources {
  private readonly values = new Map<Resource, unknown>();
  /** Those that are state, with the digest that each had when it was made. */
  private readonly states = new Map<string, { resource: StateResource; initial: string }>();

  constructor(private readonly world: World) {}

  get<Value>(resource: Resource<Value>): Value {
    const value = this.values.get(resource);
    if (value !== undefined || this.values.has(resource)) return value as Value;
    this.create(resource);
    return this.values.get(resource) as Value;
  }

  /** One that is borrowed shares the values that are plain data. */
  snapshot(isBorrowed = false): ResourcesSnapshot {
    const copy = isBorrowed ? (value: unknown): unknown => value : copyData;
    const saved = new Map<string, unknown>();
    for (const [name, { resource }] of this.states) {
      const value = this.values.get(resource);
      const data = naming(resource, () => (resource.save ?? copy)(value));
      saved.set(name, data);
    }
    return saved;
  }

  restore(saved: ResourcesSnapshot): void {
    for (const [name, { resource }] of this.states) {
      if (saved.has(name)) continue;
      resource.dispose?.(this.values.get(resource));
      this.values.delete(resource);
      this.states.delete(name);
    }

    // Plain data goes first, since the others may look at it as they restore.
    const resources = Array.from(saved.keys(), (name) => this.find(name));
    for (const resource of resources.filter(({ restore }) => !restore)) {
      this.get(resource);
      this.values.set(resource, copyData(saved.get(resource.name)));
    }
    for (const resource of resources) {
      resource.restore?.(this.get(resource), saved.get(resource.name), this.world);
    }
  }

  hash(hasher: Hasher, isWanted?: (name: string) => boolean): void {
    for (const [name, digest] of this.digests(isWanted)) hasher.addText(name + digest);
  }

  /** Skips those that are as they were made, so that it does not matter who looked at what. */
  digests(isWanted = (_name: string): boolean => true): Map<string, string> {
    const digests = new Map<string, string>();
    for (const name of [...this.states.keys()].filter(isWanted).sort()) {
      const { resource, initial } = this.states.get(name)!;
      const digest = digestOf(resource, this.values.get(resource));
      if (digest !== initial) digests.set(name, digest);
    }
    return digests;
  }

  dispose(): void {
    for (const [resource, value] of this.values) resource.dispose?.(value);
    this.values.clear();
    this.states.clear();
  }

  /** The resource with a name, if the game has one. */
  named(name: string): StateResource | undefined {
    return this.states.get(name)?.resource ?? registry.resources.get(name);
  }

  private find(name: string): StateResource {
    return this.named(name) ?? lookUp(registry.resources, name);
  }

  private create(resource: Resource | StateResource): void {
    const value = resource.create(this.world);
    if ('name' in resource) {
      const { name } = resource;
      if (this.states.has(name)) throw new Error(`two resources have the name ${name}`);
      this.states.set(name, { resource, initial: digestOf(resource, value) });
    }
    this.values.set(resource, value);
  }
}

function digestOf(resource: StateResource, value: unknown): string {
  const hasher = new Hasher();
  if (resource.hash) resource.hash(value, hasher);
  else naming(resource, () => hashData(hasher, resource.save ? resource.save(value) : value));
  return hasher.digest();
}

function naming<Result>({ name }: StateResource, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`the resource ${name} cannot be saved: ${(cause as Error).message}`, { cause });
  }
}
