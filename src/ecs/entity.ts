/** A row number in the component columns. Ids are reused, so keep an `EntityRef` between ticks. */
export type Entity = number;

/** An entity's id and generation in one number. `world.resolve` gives the entity while it lives. */
export type EntityRef = number & { readonly brand: 'EntityRef' };

/** Refers to nothing, and never did. */
export const NO_ENTITY = 0 as EntityRef;

const ID_RANGE = 0x100_0000;

export function packRef(entity: Entity, generation: number): EntityRef {
  return (generation * ID_RANGE + entity) as EntityRef;
}

export function entityOfRef(ref: EntityRef): Entity {
  return ref % ID_RANGE;
}

/** Stands for a name that no living entity has. It is dead, since ids start at 1. */
export const MISSING_ENTITY = packRef(0, 1);
