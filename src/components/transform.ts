import { defineComponent, number, rotation, vector, withComponent } from '../ecs';
import type { Entity, Prefab, System, World } from '../ecs';
import { valuesIn } from '../ecs/prefab';
import { composePoses, createPose } from '../math/pose';
import { NO_ROTATION, readQuat, readVec3, vec3, writeQuat, writeVec3, ZERO } from '../math/vector';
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
    const attached = withComponent(child, Attached, {
      parent,
      parentScale: parentPose.scale,
      ...offset,
    });
    world.spawn(withComponent(attached, Transform, { ...pose, scale }));
  }
}

const held = createPose();
const holder = createPose();

/** True if the parent's scale has changed since the child last followed it. */
export function isOutOfScale(world: World, child: Entity, parent: Entity): boolean {
  if (!world.has(parent, Transform)) return false;
  const scale = world.readColumns(Transform).scale[parent];
  // A scale that nothing can have is not handed down.
  return scale !== world.readColumns(Attached).parentScale[child] && scale > 0 && scale < Infinity;
}

/** Gives a child the pose and size at which its parent now holds it. */
export function followParent(world: World, child: Entity, parent: Entity): void {
  const { position, rotation, scale } = world.columns(Transform, child);
  const offset = world.ownColumns(Attached);
  readVec3(held.position, offset.position, child);
  readQuat(held.rotation, offset.rotation, child);

  if (isOutOfScale(world, child, parent)) {
    const growth = scale[parent] / (offset.parentScale[child] || scale[parent]);
    scale[child] *= growth;
    writeVec3(offset.position, child, vec3.scale(held.position, held.position, growth));
    offset.parentScale[child] = scale[parent];
  }
  if (world.has(parent, Transform)) {
    readVec3(holder.position, position, parent);
    readQuat(holder.rotation, rotation, parent);
    composePoses(held, holder, held);
  }
  writeVec3(position, child, held.position);
  writeQuat(rotation, child, held.rotation);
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
    const rows = world.entities.idLimit;
    previousPosition.set(position.subarray(0, 3 * rows));
    previousRotation.set(rotation.subarray(0, 4 * rows));
  },
};
