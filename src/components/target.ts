import { defineEvent, defineList, entity, number, vector, type EntityRef } from '../ecs';

/** The waypoints of an entity's `TargetController`s. */
export const Target = defineList({
  tag: 'Target',
  doc: 'A waypoint. It is reached when the path of a tick touches its sphere.',
  fields: {
    position: vector({ unit: 'm', doc: 'Its centre; with `mark`, an offset in world axes.' }),
    radius: number({ default: 10, above: 0, unit: 'm', doc: 'How near counts as reached.' }),
    mark: entity({
      doc: 'An entity that it moves with. If that is destroyed, the target is skipped.',
    }),
  },
});

/** Sent when `entity` reaches the target with this `index` in its list. */
export const TargetReached = defineEvent<{ entity: EntityRef; index: number }>('target', {
  reported: ['index'],
  types: { entity: 'entity', index: 'number' },
});
