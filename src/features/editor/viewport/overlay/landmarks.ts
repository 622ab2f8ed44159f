/** Draws what is invisible: places and their sizes, courses, regions, wells and joints. */
import { Light } from '../../../../components/light';
import { Group, Scatter } from '../../../../level/elements';
import { rotate } from '../../../../math/rotation';
import { NOSE, UP, vec3, type ReadonlyVec3 } from '../../../../math/vector';
import type { LevelElement } from '../../text/element';
import { isEntityElement, toWorld } from '../../text/poses';
import { basesOf, numberOf, partsOf, textOf } from '../../text/values';
import { sizeKeysOf, type Handle } from '../handles';
import { isActive } from '../insertion';
import type { LevelView } from '../level-view';
import type { Marker } from '../selecting';
import { traceBox } from './entities';
import { FAINT, INKS, type Sketch } from './sketch';

/** Of the arrow that shows which way a port, a spawn or a gate faces. */
const ARROW_PIXELS = 32;
/** Only the nearest markers have labels and sizes, and the first selected. */
const MAX_DETAILED = 60;

function inkOf({ element, key }: Handle): string {
  if (key.startsWith('anchor')) return INKS.joint;
  if (element.is(Light)) return INKS.light;
  if (element.is(Scatter, Group)) return INKS.region;
  if (element.parent?.rule?.declaration.type === 'controller') return INKS.course;
  return element.rule?.declaration.type === 'element' && !isEntityElement(element)
    ? INKS.place
    : INKS.dim;
}

function labelOf({ element, key }: Handle): string {
  const { tag, name, parent } = element;
  if (parent?.rule?.declaration.type === 'controller') {
    const rows = parent.children.filter((child) => child.tag === tag);
    return `${parent.name} ${rows.indexOf(element) + 1}`;
  }
  if (isEntityElement(element)) return name || tag;
  const words = [tag, name || element.attribute('prefab')?.value, key !== 'position' && key];
  return words.filter(Boolean).join(' ');
}

export function drawMarkers(sketch: Sketch, view: LevelView, markers: readonly Marker[]): void {
  markers.forEach(({ handle, spot }, rank) => {
    const { element } = handle;
    const isSelected = view.selected.elements.has(element);
    const ink = isSelected ? INKS.selected : inkOf(handle);
    const isPart =
      element.rule?.declaration.type === 'component' && isEntityElement(handle.anchor?.element);
    sketch.disc(spot, isPart ? 3.5 : 5, ink);
    if (isSelected || rank < MAX_DETAILED) sketch.label(labelOf(handle), spot, ink);
  });
  for (const well of view.landmarks.wells) {
    const spot = sketch.camera.project(view.poseOf(well).position);
    if (spot.isOnScreen) sketch.label('Gravity', { x: spot.x, y: spot.y - 14 }, INKS.region);
  }
}

export function drawExtents(sketch: Sketch, view: LevelView, markers: readonly Marker[]): void {
  const selected = view.selected.handles.slice(0, MAX_DETAILED);
  const regions = view.landmarks.handles.filter(({ element }) => element.is(Scatter));
  const near = markers.slice(0, MAX_DETAILED).map(({ handle }) => handle);
  const all = [...selected, ...near, ...regions.slice(0, MAX_DETAILED), ...view.landmarks.wells];
  for (const handle of new Set(all)) {
    const isSelected = selected.includes(handle);
    const ink = isSelected ? INKS.selected : inkOf(handle) + FAINT;
    sketch.stroke(ink, () => traceExtent(sketch, view, handle, isSelected), isSelected ? 1.5 : 1);
    sketch.dashed(ink, () => traceTies(sketch, view, handle));
  }
}

function traceExtent(sketch: Sketch, view: LevelView, handle: Handle, isSelected: boolean): void {
  const { element } = handle;
  const { position, rotation } = view.poseOf(handle);
  if (element.is(Scatter)) return traceRegion(sketch, view, handle);
  if (isEntityElement(element)) {
    for (const radius of wellRadiiOf(element)) sketch.sphere(position, radius);
    return;
  }
  for (const key of sizeKeysOf(element)) {
    // Every lamp's range at once would hide the rest.
    if (isSelected || key === 'radius') sketch.sphere(position, view.lengthOf(handle, key));
  }
  if (element.rule?.fields.rotation && !element.is(Group))
    traceArrow(sketch, position, rotate(vec3.create(), NOSE, rotation));
}

function wellRadiiOf(entity: LevelElement): number[] {
  const parts = [entity, ...basesOf(entity)].flatMap(({ children }) => children);
  const well = parts.find(({ rule }) => rule?.fields.actionRadius);
  const radius = well && numberOf(well, 'actionRadius');
  return radius ? [radius] : [];
}

/** An offset is tied to its mark, and the ends of a joint to each other or to its bodies. */
function traceTies(sketch: Sketch, view: LevelView, handle: Handle): void {
  const { element, key, anchor } = handle;
  const isJoint = key.startsWith('anchor');
  const entities = element.file.level.declared('Entity');
  const other = isJoint ? entities.get(textOf(element, 'b') ?? '') : undefined;
  const tied = isJoint || anchor?.isOffset ? [element, anchor?.element, other] : [];
  for (const end of tied.flatMap((each) => (each ? view.handles.of(each) : [])))
    sketch.line(view.poseOf(handle).position, view.poseOf(end).position);
}

function traceRegion(sketch: Sketch, view: LevelView, handle: Handle): void {
  const { element } = handle;
  const axes = { ...view.poseOf(handle), scale: 1 };
  const shape = textOf(element, 'shape')?.toLowerCase();
  if (shape === 'box') {
    const growth = view.manipulation?.growthOf(handle) ?? 1;
    const most = vec3.scale(vec3.create(), partsOf(element, 'size'), growth / 2);
    return traceBox(sketch, axes, vec3.negate(vec3.create(), most), most, 0.5);
  }

  const pole = rotate(vec3.create(), UP, axes.rotation);
  const half = view.lengthOf(handle, 'thickness') / 2;
  const radii = ['radius', 'innerRadius'].map((key) => view.lengthOf(handle, key));
  for (const radius of radii.filter(Boolean)) {
    if (shape !== 'ring') sketch.sphere(axes.position, radius);
    for (const height of shape === 'ring' ? [half, -half] : [0])
      sketch.circle(toWorld(axes, [0, height, 0]), pole, radius);
  }
}

function traceArrow(sketch: Sketch, from: ReadonlyVec3, direction: vec3): void {
  const { camera } = sketch;
  const metres = ARROW_PIXELS / camera.pixelsPerMetre(vec3.distance(from, camera.position));
  const tip = vec3.scaleAndAdd(vec3.create(), from, direction, metres);
  const side = vec3.subtract(vec3.create(), camera.position, from);
  vec3.normalize(side, vec3.cross(side, side, direction));
  const back = vec3.lerp(vec3.create(), from, tip, 0.75);
  sketch.line(from, tip);
  for (const sign of [1, -1])
    sketch.line(tip, vec3.scaleAndAdd(vec3.create(), back, side, (sign * metres) / 8));
}

export function drawCourses(sketch: Sketch, view: LevelView): void {
  // A gate may be in several races, and shows its number in the longest.
  const courses = view.landmarks.courses.toSorted((a, b) => a.points.length - b.points.length);
  for (const course of courses) {
    const { points, isClosed, gateRadius } = course;
    const ink = isActive(course, view) ? INKS.course : `${INKS.course}88`;
    const poses = points.map((point) => view.poseOf(point));
    const places = poses.map(({ position }) => position);
    sketch.dashed(ink, () => sketch.path(isClosed ? [...places, places[0]] : places));
    if (gateRadius === undefined) continue;

    poses.forEach(({ position, rotation }, index) => {
      const facing = rotate(vec3.create(), NOSE, rotation);
      sketch.stroke(ink, () => {
        sketch.circle(position, facing, gateRadius);
        traceArrow(sketch, position, facing);
      });
      const { x, y, isOnScreen } = sketch.camera.project(position);
      if (!isOnScreen) return;
      sketch.disc({ x: x - 18, y: y - 18 }, 8, INKS.course);
      sketch.glyph(String(index + 1), { x: x - 18, y: y - 18 }, INKS.shadow);
    });
  }
}
