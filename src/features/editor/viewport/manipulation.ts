/** A drag of the selection. It moves things only in the view's own world, until it is written. */
import { Transform } from '../../../components/transform';
import type { Entity, World } from '../../../ecs';
import { Group, Scatter } from '../../../level/elements';
import { composePoses, createPose, invertPose } from '../../../math/pose';
import { NO_ROTATION, quat, readQuat, readVec3, vec3 } from '../../../math/vector';
import { writeQuat, writeVec3 } from '../../../math/vector';
import { setAttributes, setWorldPoint, setWorldPoses } from '../gestures';
import type { Edit, Value, WorldPose } from '../gestures';
import type { LoadedLevel } from '../loaded-level';
import type { LevelElement } from '../text/element';
import { hasScale, isPlaced, toLocal, type Axes } from '../text/poses';
import { isVector, numberOf, partsOf } from '../text/values';
import { changedPose, NO_CHANGE } from './gizmo-drag';
import { sizeKeysOf, type Handle, type Handles } from './handles';

/** Entities that move, and how they stood: for each, the three, four and one numbers of its pose. */
interface Moving {
  readonly entities: readonly Entity[];
  readonly positions: Float64Array;
  readonly rotations: Float64Array;
  readonly scales: Float64Array;
  /** A scatter's copies spread out as it grows, and keep their size. */
  readonly grows: boolean;
}

const SIZE_DIGITS = 4;
/** Of a larger scatter only the region follows the drag, as its copies would take longer than a frame. */
const MAX_COPIES = 20_000;

export class Manipulation {
  change = NO_CHANGE;

  private readonly held: ReadonlySet<Handle>;
  private readonly heldElements: ReadonlySet<LevelElement>;
  private readonly moving: Moving[];

  constructor(
    handles: readonly Handle[],
    private readonly all: Handles,
    private readonly shown?: { world: World; loaded: LoadedLevel },
  ) {
    this.held = new Set(handles);
    this.heldElements = new Set(handles.map(({ element }) => element).filter(isPlaced));
    const placed = [...this.heldElements]
      .flatMap(withoutGroups)
      .filter((each) => !each.is(Scatter) || numberOf(each, 'count')! <= MAX_COPIES);
    this.moving = [true, false].map((grows) =>
      this.capture(
        placed.filter((each) => each.is(Scatter) !== grows),
        grows,
      ),
    );
  }

  /** Where the drag has taken any handle. */
  poseOf(handle: Handle): Axes {
    const { change } = this;
    const { pose, anchor } = handle;
    if (this.held.has(handle) || (anchor && !anchor.isOffset && this.holds(anchor.element)))
      return { ...changedPose(pose, change), scale: pose.scale * change.growth };

    const [mark] = anchor ? this.all.of(anchor.element) : [];
    if (!mark || !this.holds(mark.element)) return pose;
    const shift = changedPose(mark.pose, change).position;
    vec3.subtract(shift, shift, mark.pose.position);
    return { ...pose, position: vec3.add(shift, shift, pose.position) };
  }

  /** What the drag has multiplied the handle's lengths by, such as its radius. */
  growthOf(handle: Handle): number {
    const isHeld =
      this.held.has(handle) || (isPlaced(handle.element) && this.holds(handle.element));
    return isHeld ? this.change.growth : 1;
  }

  /** Puts the entities where the drag has them. It makes no object for each, as there may be many. */
  showInWorld(): void {
    if (!this.shown) return;
    const { world } = this.shown;
    const { change } = this;
    const [pose, changed] = [createPose(), createPose()];
    for (const { entities, positions, rotations, scales, grows } of this.moving) {
      entities.forEach((entity, row) => {
        readVec3(pose.position, positions, row);
        readQuat(pose.rotation, rotations, row);
        const { position, rotation } = changedPose(pose, change, changed);
        // oxlint-disable-next-line no-restricted-properties -- Nobody flies this world.
        const columns = world.columns(Transform, entity);
        writeVec3(columns.position, entity, position);
        writeVec3(columns.previousPosition, entity, position);
        writeQuat(columns.rotation, entity, rotation);
        writeQuat(columns.previousRotation, entity, rotation);
        if (grows) columns.scale[entity] = scales[row] * change.growth;
      });
    }
  }

  write(edit: Edit): void {
    const { turn, growth } = this.change;
    // A group has no size of its own, so what it holds grows.
    const members = growth === 1 ? [] : [...this.heldElements].flatMap(withoutGroups);
    const handles = new Set([...this.held, ...members.flatMap((each) => this.all.of(each))]);
    const poses: WorldPose[] = [];
    const points: Handle[] = [];
    for (const handle of handles) {
      const { element, key } = handle;
      const { position, rotation, scale } = this.inOwnAxes(handle);
      if (key !== 'position') points.push(handle);
      else if (growth !== 1) poses.push({ element, position, scale });
      else if (quat.exactEquals(turn, NO_ROTATION)) poses.push({ element, position });
      else poses.push({ element, position, rotation });
    }
    setWorldPoses(edit, poses);
    for (const handle of points)
      setWorldPoint(edit, handle.element, handle.key, this.inOwnAxes(handle).position);
    if (growth !== 1) for (const { element } of poses) growSizes(edit, element, growth);
  }

  /** A prefab's points are written as if it stood at the origin. */
  private inOwnAxes(handle: Handle): Axes {
    const pose = this.poseOf(handle);
    if (!handle.copy) return pose;
    const axes = this.poseOf(this.all.of(handle.copy)[0]);
    const local = invertPose(createPose(), axes);
    const { rotation } = composePoses(local, local, pose);
    return { position: toLocal(axes, pose.position), rotation, scale: 1 };
  }

  private holds(element: LevelElement | undefined): boolean {
    return element !== undefined && (this.heldElements.has(element) || this.holds(element.parent));
  }

  private capture(elements: readonly LevelElement[], grows: boolean): Moving {
    const { shown } = this;
    const found = shown
      ? elements.flatMap((each) => shown.loaded.entitiesOf(shown.world, each))
      : [];
    const entities = [...new Set(found)];
    const moving = {
      entities,
      positions: new Float64Array(3 * entities.length),
      rotations: new Float64Array(4 * entities.length),
      scales: new Float64Array(entities.length),
      grows,
    };
    const pose = createPose();
    entities.forEach((entity, row) => {
      const { position, rotation, scale } = shown!.world.readColumns(Transform);
      writeVec3(moving.positions, row, readVec3(pose.position, position, entity));
      writeQuat(moving.rotations, row, readQuat(pose.rotation, rotation, entity));
      moving.scales[row] = scale[entity];
    });
    return moving;
  }
}

function withoutGroups(element: LevelElement): LevelElement[] {
  return element.is(Group) ? element.children.filter(isPlaced).flatMap(withoutGroups) : [element];
}

function growSizes(edit: Edit, element: LevelElement, growth: number): void {
  if (hasScale(element)) return;
  const grown = (length: number): number => Number((length * growth).toPrecision(SIZE_DIGITS));
  const sizes = sizeKeysOf(element).flatMap((key): [string, Value][] => {
    if (isVector(element.rule!.fields[key])) return [[key, partsOf(element, key).map(grown)]];
    const length = numberOf(element, key);
    return length ? [[key, grown(length)]] : [];
  });
  setAttributes(edit, element, Object.fromEntries(sizes));
}
