import { defineComponent, number, rotation, vector } from '../ecs';
import type { Entity, System, World } from '../ecs';

export const Transform = defineComponent({
  tag: 'Transform',
  doc: 'Where an entity is, in world axes.',
  authored: false,
  fields: {
    position: vector({ unit: 'm', doc: 'The origin of its mesh and shapes.' }),
    rotation: rotation({ doc: 'Turns about the fixed X, then Y, then Z axis.' }),
    scale: number({ default: 1, above: 0, doc: 'Multiplies the size of its mesh and shapes.' }),
  },
  state: {
    previousPosition: vector({ unit: 'm', viewOnly: true, doc: 'The position a tick ago.' }),
    previousRotation: rotation({ viewOnly: true, doc: 'The rotation a tick ago.' }),
  },
  onAdd: (world, entity): void => forgetPreviousPose(world, entity),
});

/** Stops frames from blending the entity in from where it was. */
export function forgetPreviousPose(world: World, entity: Entity): void {
  const { position, rotation, previousPosition, previousRotation } = world.ownColumns(Transform);
  for (let i = 3 * entity; i < 3 * entity + 3; i++) previousPosition[i] = position[i];
  for (let i = 4 * entity; i < 4 * entity + 4; i++) previousRotation[i] = rotation[i];
}

/** Keeps the poses that a tick starts from, for frames to blend and controllers to sweep. */
export const rememberPoses: System = {
  name: 'poses',
  update(world) {
    const { position, rotation, previousPosition, previousRotation } = world.ownColumns(Transform);
    previousPosition.set(position);
    previousRotation.set(rotation);
  },
};
