import { defineComponent, number, optional, rotation, vector } from '../../ecs';

/** A berth on an entity. */
export const DockingPort = defineComponent({
  tag: 'DockingPort',
  doc: 'A berth. Its +X points out along the approach lane; a docked ship faces in, with the same way up.',
  fields: {
    position: vector({ unit: 'm', doc: "Where a docked ship's origin is, in the entity's axes." }),
    rotation: rotation({ doc: "In the entity's axes." }),
    lane: optional(
      number({
        above: 0,
        unit: 'm',
        doc: 'How far out pilots line up, if not just clear of the entity.',
      }),
    ),
    radius: number({ default: 4, above: 0, unit: 'm', doc: 'How near a docked ship must be.' }),
    maxSpeed: number({ default: 2, above: 0, unit: 'm/s', doc: 'How fast it may be moving.' }),
    maxAngle: number({ default: 10, above: 0, unit: 'deg', doc: 'How far its nose may be off.' }),
    maxRoll: number({ default: 180, above: 0, unit: 'deg', doc: 'How far its wings may be off.' }),
  },
});
