import { addEntity, createWorld, removeEntity } from 'bitecs';
import { entityOfRef, MISSING_ENTITY, NO_ENTITY, packRef } from './entity';
import type { Entity, EntityRef } from './entity';

/** Which entities live, and what they are called. */
export class Entities {
  /** bitecs's record of the ids in use and the components on each. */
  readonly registry = createWorld();
  /** In the order they were made. */
  readonly named = new Map<string, Entity>();
  count = 0;

  private readonly names = new Map<Entity, string>();
  /** Goes up each time an id is freed, which kills the references to it. */
  private readonly generations: number[] = [-1];

  create(name?: string): Entity {
    const entity = addEntity(this.registry);
    this.generations[entity] ??= 0;
    this.count++;
    if (name) {
      this.names.set(entity, name);
      this.named.set(name, entity);
    }
    return entity;
  }

  remove(entity: Entity): void {
    const name = this.names.get(entity);
    if (name && this.named.get(name) === entity) this.named.delete(name);
    this.names.delete(entity);
    removeEntity(this.registry, entity);
    this.generations[entity]++;
    this.count--;
  }

  nameOf(entity: Entity): string | undefined {
    return this.names.get(entity);
  }

  nameOfRef(ref: EntityRef): string | undefined {
    const entity = this.resolve(ref);
    return entity === undefined ? undefined : this.nameOf(entity);
  }

  refer(entity: Entity): EntityRef {
    return packRef(entity, this.generations[entity]);
  }

  referByName(name: string): EntityRef {
    const entity = this.named.get(name);
    if (entity !== undefined) return this.refer(entity);
    return name === '' ? NO_ENTITY : MISSING_ENTITY;
  }

  resolve(ref: EntityRef): Entity | undefined {
    const entity = entityOfRef(ref);
    return this.refer(entity) === ref ? entity : undefined;
  }
}
