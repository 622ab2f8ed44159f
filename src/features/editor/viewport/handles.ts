/** What can be taken hold of in the viewport, found from the text and the declarations. */
import { isTether, Joint, type JointType } from '../../../components/joint';
import type { AnyField } from '../../../ecs/fields';
import { Prefab, Scatter } from '../../../level/elements';
import { quat } from '../../../math/vector';
import type { LevelElement } from '../text/element';
import { anchorOf, isEntityElement, isPlaced, toWorld } from '../text/poses';
import { worldPointOf, worldPoseOf, type Axes } from '../text/poses';
import { basesOf, textOf, writerOf } from '../text/values';

/** A point of an element, or the pose of an entity, a group or a scatter. */
export interface Handle {
  readonly element: LevelElement;
  /** The field that a move writes. */
  readonly key: string;
  /** In the world, as written. */
  readonly pose: Axes;
  /** What it moves with: it is written in that one's axes, or is an offset from it. */
  readonly anchor?: { readonly element: LevelElement; readonly isOffset: boolean };
  /** For a point of a prefab, the copy that it is shown on. */
  readonly copy?: LevelElement;
}

/** It holds until the text changes. Handles are made as they are asked for, as few ever are. */
export class Handles {
  private readonly own = new Map<LevelElement, Handle[]>();
  private readonly inherited = new Map<LevelElement, Handle[]>();

  /** None for an element with no place in the world, such as one in a prefab. */
  of(element: LevelElement): Handle[] {
    if (!this.own.has(element)) {
      const isTemplate = [element, ...element.ancestors].some(
        (each) => each.is(Prefab) || each.parent?.is(Scatter),
      );
      this.own.set(element, isTemplate ? [] : handlesOf(element));
    }
    return this.own.get(element)!;
  }

  /** Those of the components that an entity has from its prefabs, such as its lights and ports. */
  onCopy(copy: LevelElement): Handle[] {
    if (!this.inherited.has(copy)) {
      const bases = isEntityElement(copy) && isPlaced(copy) ? basesOf(copy) : [];
      const parts = bases.flatMap(({ children }) => children).filter(isPoint);
      this.inherited.set(
        copy,
        parts.flatMap(handlesOf).map((handle) => this.placeOn(copy, handle)),
      );
    }
    return this.inherited.get(copy)!;
  }

  private placeOn(copy: LevelElement, handle: Handle): Handle {
    const axes = this.of(copy)[0].pose;
    const pose = {
      position: toWorld(axes, handle.pose.position),
      rotation: quat.multiply(quat.create(), axes.rotation, handle.pose.rotation),
      scale: axes.scale,
    };
    return { ...handle, pose, copy, anchor: { element: copy, isOffset: false } };
  }
}

/** True for a component whose points are in its entity's own axes. */
function isPoint(element: LevelElement): boolean {
  const { rule } = element;
  return rule?.declaration.type === 'component' && !anchorOf(element, 'position').isOffset;
}

function handlesOf(element: LevelElement): Handle[] {
  const fields = Object.entries(element.rule?.fields ?? {});
  return fields.flatMap(([key, field]): Handle[] => {
    if (!hasHandle(element, key, field)) return [];
    const { holder, isOffset, isUnknown } = anchorOf(element, key);
    if (isUnknown) return [];
    const pose = { ...worldPoseOf(element), position: worldPointOf(element, key) };
    return [{ element, key, pose, anchor: holder && { element: holder, isOffset } }];
  });
}

function hasHandle(element: LevelElement, key: string, field: AnyField): boolean {
  if (field.kind !== 'vector' || !(field.handle ?? key === 'position')) return false;
  if (field === Joint.fields.anchorB) return isTether(textOf(element, 'type') as JointType);
  if (field === Joint.fields.anchorA) return true;
  // Left out, these are no place at all.
  return !(field.optional || field.offsetFrom) || writerOf(element, key) !== undefined;
}

/** The lengths that the scale gizmo multiplies, in an element that has no `scale` of its own. */
export function sizeKeysOf(element: LevelElement): string[] {
  if (element.is(Scatter)) {
    const shape = textOf(element, 'shape')?.toLowerCase();
    if (shape === 'box') return ['size'];
    return ['radius', 'innerRadius', ...(shape === 'ring' ? ['thickness'] : [])];
  }
  return ['radius', 'range', 'actionRadius'].filter((key) => {
    const field = element.rule?.fields[key];
    return field?.kind === 'number' && field.unit === 'm';
  });
}
