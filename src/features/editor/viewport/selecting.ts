/** What is at a point or in a box of the screen, and what a click there makes of the selection. */
import { Transform } from '../../../components/transform';
import { Renderable } from '../../../components/renderable';
import { readVec3, vec3, type ReadonlyVec3 } from '../../../math/vector';
import { rayCast } from '../../../physics/queries';
import { isFloor } from '../../../render/bounds';
import type { Lens, ScreenPoint } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import { outermost, type LevelElement } from '../text/element';
import { isEntityElement, isPlaced } from '../text/poses';
import type { Handle } from './handles';
import type { LevelView } from './level-view';
import { entityAt } from './picking';
import { isInBox, pixelsBetween } from './screen';

/** A handle where it is drawn. */
export interface Marker {
  readonly handle: Handle;
  readonly spot: ScreenPoint;
}

/** A point on an entity is left out while it is this near to that one's middle, or it would hide it. */
const CLEAR_PIXELS = 16;
/** The nearest are kept. More could not be told apart. */
const MAX_MARKERS = 400;

export function markersOf(view: LevelView, lens: Lens): Marker[] {
  const { landmarks, selected } = view;
  const spotOf = (handle: Handle): ScreenPoint => lens.project(view.poseOf(handle).position);

  function isShown({ handle: { element, anchor }, spot }: Marker): boolean {
    if (!spot.isOnScreen) return false;
    if (selected.elements.has(element) || !isEntityElement(anchor?.element)) return true;
    const [holder] = view.handles.of(anchor!.element);
    return !holder || pixelsBetween(spot, spotOf(holder)) > CLEAR_PIXELS;
  }

  return [...landmarks.handles, ...selected.inherited]
    .map((handle) => ({ handle, spot: spotOf(handle) }))
    .filter(isShown)
    .sort((a, b) => a.spot.depth - b.spot.depth)
    .slice(0, MAX_MARKERS);
}

export function nearestTo<Item extends { readonly spot: Point }>(
  items: readonly Item[],
  point: Point,
  pixels: number,
): Item | undefined {
  return items
    .filter(({ spot }) => pixelsBetween(spot, point) <= pixels)
    .sort((a, b) => pixelsBetween(a.spot, point) - pixelsBetween(b.spot, point))
    .at(0);
}

/** The element that made what is drawn at a point. */
export function elementAt(
  { shown }: LevelView,
  lens: Lens,
  point: Point,
  pixels: number,
): LevelElement | undefined {
  if (!shown) return undefined;
  const { world, loaded } = shown;
  const floorAt = (): number | undefined => {
    if (!loaded.level.meshes.some(({ planes }) => planes?.length)) return undefined;
    const hit = rayCast(world, {
      origin: lens.position,
      direction: lens.rayThrough(point.x, point.y),
    });
    return hit && isFloor(world, hit.entity) ? hit.entity : undefined;
  };
  const entity = entityAt(world, loaded.level.meshes, lens, point, pixels) ?? floorAt();
  return entity === undefined ? undefined : loaded.elementOf(world, entity);
}

/** The entities and places whose middles are in a box. A group or a scatter takes a click. */
export function elementsIn(view: LevelView, lens: Lens, from: Point, to: Point): LevelElement[] {
  const isInside = (position: ReadonlyVec3): boolean => {
    const spot = lens.project(position);
    return spot.isInFront && isInBox(spot, from, to);
  };
  const found = markersOf(view, lens)
    .filter(
      ({ handle: { element, copy } }) => !copy && (isEntityElement(element) || !isPlaced(element)),
    )
    .filter(({ spot }) => isInBox(spot, from, to))
    .map(({ handle }) => handle.element);

  if (view.shown) {
    const { world, loaded } = view.shown;
    const { position } = world.readColumns(Transform);
    const middle = vec3.create();
    for (const entity of world.query(Renderable)) {
      const isWritten = world.entities.origins[entity] > 0;
      if (!isWritten || isFloor(world, entity) || !isInside(readVec3(middle, position, entity)))
        continue;
      const element = loaded.elementOf(world, entity);
      if (element) found.push(element);
    }
  }
  return outermost(found);
}

/** With `adds`, a click on what is selected takes it out. */
export function afterClick(
  selection: readonly LevelElement[],
  clicked: LevelElement | undefined,
  adds: boolean,
): readonly LevelElement[] {
  if (!adds) return clicked ? [clicked] : [];
  if (!clicked) return selection;
  return selection.includes(clicked)
    ? selection.filter((each) => each !== clicked)
    : [...selection, clicked];
}
