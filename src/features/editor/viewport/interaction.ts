/** What a press in the viewport does, by what is under it. */
import { NO_ROTATION, NOSE, UP, vec3 } from '../../../math/vector';
import type { ReadonlyPose } from '../../../math/pose';
import { rotate } from '../../../math/rotation';
import type { Lens } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import type { Edit } from '../gestures';
import type { LevelElement } from '../text/element';
import { hasScale, isPlaced } from '../text/poses';
import type { Workbench } from '../workbench';
import { compassOf } from './compass';
import { gripAt, gripsOf, type Grip, type Tool } from './gizmo';
import { GizmoDrag, isNoChange, NO_CHANGE, type SnapSteps } from './gizmo-drag';
import { cellOf } from './grid';
import { sizeKeysOf, type Handle } from './handles';
import { aimGate, insertionsOf, insertPoint, type Insertion } from './insertion';
import { Manipulation } from './manipulation';
import type { Drag } from './navigation';
import { afterClick, elementAt, elementsIn, markersOf, nearestTo } from './selecting';
import type { Viewport } from './viewport';

/** How near a press must be to a grip or a marker. */
const REACH_PIXELS = { mouse: 8, touch: 18 };
const SNAP_GROWTH = 0.1;
/** Seen from lower than this sine, a level plane is no good to drag on. */
const LEAST_ELEVATION = 0.2;
const LABELS = { arrow: 'Move', plane: 'Move', ring: 'Turn', knob: 'Scale' };
const INSERTION_LABEL = 'Add a point';

export class Interaction {
  /** The grip that is under the pointer, or in it. */
  grip?: Grip;
  /** Where the pointer is in a drag of the selection. */
  pointer?: Point;
  /** The corners of a box selection. */
  box?: readonly [Point, Point];

  constructor(
    private readonly workbench: Workbench,
    private readonly viewport: Viewport,
    private readonly lens: Lens,
  ) {}

  /** The gizmo, where the drag has taken it. */
  get grips(): Grip[] {
    const frame = this.frame();
    if (!frame) return [];
    const { offset } = this.viewport.view.manipulation?.change ?? NO_CHANGE;
    const position = vec3.add(vec3.create(), frame.position, offset);
    return gripsOf(this.tool(), { ...frame, position }, this.lens);
  }

  /** Gives true if that changes what is drawn. */
  hover(point: Point): boolean {
    const before = this.grip;
    this.grip = gripAt(this.grips, point, REACH_PIXELS.mouse);
    return before?.kind !== this.grip?.kind || before?.axis !== this.grip?.axis;
  }

  press(point: Point, event: PointerEvent): Drag | undefined {
    const { lens } = this;
    const { navigation, view, camera } = this.viewport;
    if (event.button === 2) return navigation.look(point);
    if (event.button === 1 || event.altKey) return navigation.orbit(point);
    if (event.button !== 0) return undefined;

    const reach = REACH_PIXELS[event.pointerType === 'touch' ? 'touch' : 'mouse'];
    const side = nearestTo(compassOf(lens).points, point, reach + 2);
    if (side) {
      return {
        ...navigation.orbit(point),
        end: (isClick) => isClick && camera.viewFrom(side.direction),
      };
    }

    const marker = nearestTo(markersOf(view, lens), point, reach)?.handle;
    const clicked = (): LevelElement | undefined =>
      marker?.element ?? elementAt(view, lens, point, reach);
    const click = (): void => this.select(clicked(), event.shiftKey, marker);
    const grip = event.shiftKey ? undefined : gripAt(this.grips, point, reach);
    // A click on the gizmo is for what is behind it, if anything is.
    if (grip) return this.manipulate(grip, point, () => clicked() && click());

    const insertion = nearestTo(insertionsOf(view, lens), point, reach);
    if (insertion && !marker) return this.insert(insertion, point);
    if (!event.shiftKey && this.takeHold(clicked(), marker))
      return this.manipulate(this.freeGrip(), point, click);
    if (event.pointerType === 'touch')
      return { ...navigation.orbit(point), end: (isClick) => isClick && click() };
    return this.selectBox(point, event.shiftKey, click);
  }

  private select(element: LevelElement | undefined, adds: boolean, handle?: Handle): void {
    const { session } = this.workbench;
    this.viewport.view.noteSelection(handle);
    session.select(afterClick(session.selection, element, adds));
  }

  /** A place can be dragged at once. An entity must be selected first, so that a box can start on one. */
  private takeHold(element: LevelElement | undefined, marker?: Handle): boolean {
    const { view } = this.viewport;
    if (!element) return false;
    if (marker) view.noteSelection(marker);
    if (marker && !view.selected.elements.has(element)) this.select(element, false, marker);
    const isSelected = view.selected.handles.some((handle) => handle.element === element);
    return isSelected && (marker !== undefined || this.tool() === 'move');
  }

  /** For a drag of the thing itself: level if it is seen from above or below, and else across the view. */
  private freeGrip(): Grip {
    const ahead = rotate(vec3.create(), NOSE, this.lens.rotation);
    return Math.abs(ahead[1]) > LEAST_ELEVATION
      ? { kind: 'plane', axis: 1, direction: UP, outline: [] }
      : { kind: 'plane', direction: ahead, outline: [] };
  }

  private insert(insertion: Insertion, point: Point): Drag | undefined {
    const added = this.workbench.change(INSERTION_LABEL, (edit) => insertPoint(edit, insertion));
    if (!added) return undefined;
    this.select(added, false);
    return this.manipulate(
      this.freeGrip(),
      point,
      () => {},
      (edit) => aimGate(edit, insertion, added),
    );
  }

  /** With `endInsertion`, it drags a point that has just been added, in the same undo step. */
  private manipulate(
    grip: Grip,
    start: Point,
    click: () => void,
    endInsertion?: (edit: Edit) => void,
  ): Drag {
    const { viewport, workbench } = this;
    const { view } = viewport;
    const frame = this.frame()!;
    const isFree = grip.outline.length === 0;
    const axes = isFree ? { ...frame, rotation: NO_ROTATION } : frame;
    const drag = new GizmoDrag(grip, axes, this.lens, start);
    let manipulation: Manipulation | undefined;

    const finish = (isWritten: boolean): void => {
      this.grip = this.pointer = undefined;
      viewport.endManipulation(isWritten);
    };
    return {
      move: (point, { ctrlKey, metaKey }) => {
        manipulation ??= new Manipulation(view.selected.handles, view.handles, view.shown);
        drag.follow(point, this.snapSteps(ctrlKey || metaKey));
        manipulation.change = drag.change;
        this.grip = grip;
        this.pointer = point;
        viewport.showManipulation(manipulation);
      },
      end: (isClick) => {
        if (isClick) return click();
        const write = (edit: Edit): boolean => {
          if (!isNoChange(drag.change)) manipulation!.write(edit);
          endInsertion?.(edit);
          edit.flush();
          return edit.undoing.length > 0;
        };
        finish(
          workbench.change(
            endInsertion ? INSERTION_LABEL : LABELS[grip.kind],
            write,
            !!endInsertion,
          ) ?? false,
        );
      },
      cancel: () => finish(false),
    };
  }

  private selectBox(start: Point, adds: boolean, click: () => void): Drag {
    const { session } = this.workbench;
    return {
      move: (point) => (this.box = [start, point]),
      end: (isClick) => {
        if (isClick) return click();
        const inside = elementsIn(this.viewport.view, this.lens, ...this.box!);
        this.box = undefined;
        session.select(adds ? [...session.selection, ...inside] : inside);
      },
      cancel: () => (this.box = undefined),
    };
  }

  /** Ctrl turns snapping on if it is off, and off if it is on. */
  private snapSteps(isToggled: boolean): SnapSteps | undefined {
    const { options, camera } = this.viewport;
    if (options.snaps === isToggled) return undefined;
    const metres = options.snapMetres || cellOf(camera);
    return { metres, degrees: options.snapDegrees, growth: SNAP_GROWTH };
  }

  private frame(): ReadonlyPose | undefined {
    const { view, options } = this.viewport;
    const { pivot } = view.selected;
    return pivot && (options.isLocal ? pivot : { ...pivot, rotation: NO_ROTATION });
  }

  /** A lone point that cannot be turned or scaled can still be moved. */
  private tool(): Tool {
    const { tool } = this.viewport.options;
    const { handles } = this.viewport.view.selected;
    if (handles.length !== 1 || isPlaced(handles[0].element)) return tool;
    const { element } = handles[0];
    if (tool === 'turn') return element.rule?.fields.rotation ? tool : 'move';
    return hasScale(element) || sizeKeysOf(element).length > 0 ? tool : 'move';
  }
}
