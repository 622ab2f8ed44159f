import type { World } from './world';

/** State that belongs to a world but to no entity. `world.resource` makes it on first use. */
export interface Resource<Value = unknown> {
  create(world: World): Value;
  /** Frees what the garbage collector cannot. */
  dispose?(value: Value): void;
}

export function defineResource<Value>(spec: Resource<Value>): Resource<Value> {
  return spec;
}
