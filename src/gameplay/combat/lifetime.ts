import { defineComponent, number, TICK_SECONDS, type World } from '../../ecs';

/** Destroys an entity after a time. */
export const Lifetime = defineComponent({
  tag: 'Lifetime',
  doc: 'Removes the entity after a time.',
  fields: {
    seconds: number({ above: 0, unit: 's', doc: 'How long it has left.' }),
  },
});

export function expire(world: World): void {
  const entities = world.query(Lifetime);
  if (entities.length === 0) return;

  const { seconds } = world.columns(Lifetime);
  for (const entity of entities) {
    if (world.isNew(entity)) continue;
    seconds[entity] -= TICK_SECONDS;
    if (seconds[entity] < TICK_SECONDS / 2) world.destroy(entity);
  }
}
