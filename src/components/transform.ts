import { defineComponent, number, rotation, vector, withComponent } from '../ecs';
import type { Entity, Prefab, System, World } from '../ecs';
import { valuesIn } from '../ecs/prefab';
import { composePoses, createPose } from '../math/pose';
import { NO_ROTATION, vec3, ZERO } from '../math/vector';
import { Attached } from './attached';

/** An entity's `position`, `rotation` and `scale`, in world axes. */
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
  onSpawn: (world, entity, prefab): void => spawnChildren(world, entity, prefab),
});

function spawnChildren(world: World, parent: Entity, { children }: Prefab): void {
  if (!children) return;
  for (const child of children) {
    const parentPose = world.get(parent, Transform);
    const local = valuesIn(child, Transform);
    const offset = {
      position: vec3.scale(vec3.create(), local?.position ?? ZERO, parentPose.scale),
      rotation: local?.rotation ?? NO_ROTATION,
    };
    const pose = composePoses(createPose(), parentPose, offset);
    const scale = parentPose.scale * (local?.scale ?? 1);
    const attached = withComponent(child, Attached, { parent, ...offset });
    world.spawn(withComponent(attached, Transform, { ...pose, scale }));
  }
}

/** Stops frames from interpolating the entity in from where it was. */
export function forgetPreviousPose(world: World, entity: Entity): void {
  const { position, rotation, previousPosition, previousRotation } = world.ownColumns(Transform);
  for (let i = 3 * entity; i < 3 * entity + 3; i++) previousPosition[i] = position[i];
  for (let i = 4 * entity; i < 4 * entity + 4; i++) previousRotation[i] = rotation[i];
}

/** Keeps the poses that a tick starts from, for frames to interpolate and controllers to sweep. */
export const rememberPoses: System = {
  name: 'poses',
  update(world) {
    const { position, rotation, previousPosition, previousRotation } = world.ownColumns(Transform);
    previousPosition.set(position);
    previousRotation.set(rotation);
  },
};
