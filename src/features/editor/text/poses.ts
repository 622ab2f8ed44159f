/** Where elements stand in the world, worked out from the text. All of it is right-handed. */
import { Entity, Group, PhysicsEntity, Prefab, Scatter } from '../../../level/elements';
import { createPose, transformPoint, untransformPoint } from '../../../math/pose';
import type { ReadonlyPose } from '../../../math/pose';
import { fromEuler } from '../../../math/rotation';
import { radians } from '../../../math/scalar';
import { NO_ROTATION, quat, vec3, ZERO, type ReadonlyVec3 } from '../../../math/vector';
import { poseWithin } from '../../../meshes/model';
import type { LevelElement } from './element';
import { attributesFor, inOtherHand, isVector, numberOf, partsOf, textOf } from './values';

/** A pose and a size: the axes that an element gives to what it holds. */
export interface Axes extends ReadonlyPose {
  readonly scale: number;
}

export const WORLD_AXES: Axes = { position: ZERO, rotation: NO_ROTATION, scale: 1 };

export function isEntityElement(element: LevelElement | undefined): boolean {
  return element?.is(Entity, PhysicsEntity) ?? false;
}

/** True for what has a place in the world: an entity, a group or a scatter, outside any prefab. */
export function isPlaced(element: LevelElement): boolean {
  return (
    element.is(Entity, PhysicsEntity, Group, Scatter) &&
    !element.ancestors.some((ancestor) => ancestor.is(Prefab, Scatter))
  );
}

/** For anything with a `position`: an entity, a group, a `<Target>`, a `<Spawn>`, a `<Light>`… */
export function worldPoseOf(element: LevelElement): Axes {
  const axes = axesOf(element, 'position');
  const local = nodePoseOf(element) ?? writtenPoseOf(element);
  return {
    position: toWorld(axes, local.position),
    rotation: quat.multiply(quat.create(), axes.rotation, local.rotation),
    scale: axes.scale * (hasScale(element) ? numberOf(element, 'scale')! : 1),
  };
}

/** Where a point such as a joint's `anchorA` is. */
export function worldPointOf(element: LevelElement, key = 'position'): vec3 {
  if (key === 'position') return vec3.clone(worldPoseOf(element).position);
  return toWorld(axesOf(element, key), vectorOf(element, key));
}

/** What a point of an element is measured from. With no `holder`, that is the world. */
export interface Anchor {
  readonly holder?: LevelElement;
  /** True if the point follows the holder's position alone. */
  readonly isOffset: boolean;
  /** True if it names an entity that the level does not place, such as `event.entity`. */
  readonly isUnknown: boolean;
}

export function anchorOf(element: LevelElement, key: string): Anchor {
  const { parent, rule } = element;
  const naming = (attribute: string, isOffset: boolean): Anchor | undefined => {
    const name = textOf(element, attribute);
    if (!name) return undefined;
    const named = element.file.level.declared('Entity').get(name);
    const holder = isEntityElement(named) ? named : undefined;
    return { holder, isOffset, isUnknown: !holder };
  };
  const heldBy = (holder?: LevelElement): Anchor => ({ holder, isOffset: false, isUnknown: false });

  const entity = isEntityElement(parent) ? parent : undefined;
  if (key === 'anchorA') return naming('a', false) ?? heldBy(entity?.parent);
  if (key === 'anchorB') return naming('b', false) ?? heldBy(entity);

  const field = rule?.fields[key];
  const offsetFrom = field?.kind === 'vector' ? field.offsetFrom : undefined;
  const mark = offsetFrom ?? (rule?.fields.mark && !entity && 'mark');
  if (!mark) return heldBy(parent?.is(Entity, PhysicsEntity, Group) ? parent : undefined);
  return naming(mark, true) ?? { isOffset: true, isUnknown: false };
}

/** The axes that a point of the element is written in. In a prefab, they start at the prefab's origin. */
export function axesOf(element: LevelElement, key: string): Axes {
  const { holder, isOffset } = anchorOf(element, key);
  const axes = holder ? worldPoseOf(holder) : WORLD_AXES;
  if (!isOffset) return axes;
  const isTurned = textOf(element, 'axes')?.toLowerCase() === 'mark';
  return { position: axes.position, rotation: isTurned ? axes.rotation : NO_ROTATION, scale: 1 };
}

export function toWorld(axes: Axes, point: ReadonlyVec3): vec3 {
  const scaled = vec3.scale(vec3.create(), point, axes.scale);
  return transformPoint(scaled, scaled, axes);
}

export function toLocal(axes: Axes, point: ReadonlyVec3): vec3 {
  const local = untransformPoint(vec3.create(), point, axes);
  return vec3.scale(local, local, 1 / axes.scale);
}

/** A scatter's `scale` is a range for its copies, and not a size of its own. */
export function hasScale(element: LevelElement): boolean {
  return element.rule?.fields.scale?.kind === 'number';
}

/** A node of its parent's model stands where the model's file has it, unless the level places it. */
export function nodePoseOf(element: LevelElement): ReadonlyPose | undefined {
  const { parent, file } = element;
  if (!isEntityElement(element) || !parent?.is(Entity, PhysicsEntity, Prefab)) return undefined;
  const isSet = (key: string): boolean =>
    attributesFor(element, key).length > 0 || partsOf(element, key).some((part) => part !== 0);
  if (isSet('position')) return undefined;

  const [whole, part] = [parent, element]
    .map((each) => textOf(each, 'mesh'))
    .map((name) => file.level.meshes.find((mesh) => mesh.name === name));
  const pose = whole && part && poseWithin(whole, part);
  return pose && isSet('rotation') ? { ...pose, rotation: writtenPoseOf(element).rotation } : pose;
}

function writtenPoseOf(element: LevelElement): ReadonlyPose {
  const pose = createPose();
  const { position, rotation } = element.rule?.fields ?? {};
  if (isVector(position)) vec3.copy(pose.position, vectorOf(element, 'position'));
  if (isVector(rotation)) fromEuler(pose.rotation, vectorOf(element, 'rotation').map(radians));
  return pose;
}

function vectorOf(element: LevelElement, key: string): number[] {
  return inOtherHand(element, key, partsOf(element, key));
}
