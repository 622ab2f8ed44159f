/** The plus signs on a selected course, each of which adds a point to it. */
import { fromAxisAngle } from '../../../math/rotation';
import { degrees, radians } from '../../../math/scalar';
import { quat, UP, vec3 } from '../../../math/vector';
import type { Lens } from '../../../render/camera/lens';
import type { Point } from '../../../ui/hud/pen';
import { duplicate, setWorldPoses, type Edit } from '../gestures';
import { spliceValue } from '../gestures/attributes';
import type { LevelElement } from '../text/element';
import { worldPoseOf } from '../text/poses';
import { textOf } from '../text/values';
import type { Course } from './landmarks';
import type { LevelView } from './level-view';
import { pixelsBetween } from './screen';

export interface Insertion {
  readonly course: Course;
  /** Of the point that it follows. */
  readonly index: number;
  readonly position: vec3;
  readonly spot: Point;
}

/** On a shorter leg it would be in the way of the points. */
const LEAST_LEG_PIXELS = 50;
/** Past the end of an open course, it stands this far on. */
const ONWARD_PIXELS = 130;

/** A course is active while it, a point of it or a ship that flies it is selected. */
export function isActive({ owner, points }: Course, { selected }: LevelView): boolean {
  const { elements } = selected;
  if (elements.has(owner) || points.some(({ element }) => elements.has(element))) return true;
  const [only] = elements.size === 1 ? elements : [];
  return !!only && !!owner.name && !!textOf(only, 'controller')?.split(/\s+/).includes(owner.name);
}

export function insertionsOf(view: LevelView, lens: Lens): Insertion[] {
  const active = view.landmarks.courses.filter((course) => isActive(course, view));
  return active.flatMap((course) => {
    const places = course.points.map((point) => view.poseOf(point).position);
    return places.flatMap((from, index) => {
      const start = lens.project(from);
      const to = places[index + 1] ?? (course.isClosed ? places[0] : undefined);
      const position = vec3.create();
      if (to) {
        vec3.lerp(position, from, to, 0.5);
      } else {
        const onward =
          index > 0 ? vec3.subtract(vec3.create(), from, places[index - 1]) : [1, 0, 1];
        const metres = ONWARD_PIXELS / lens.pixelsPerMetre(Math.abs(start.depth));
        vec3.scaleAndAdd(position, from, vec3.normalize(onward, onward), metres);
      }
      const spot = lens.project(position);
      const isClear = spot.isOnScreen && 2 * pixelsBetween(spot, start) > LEAST_LEG_PIXELS;
      return isClear ? { course, index, position, spot } : [];
    });
  });
}

/** The new point is a copy of the one before it. */
export function insertPoint(edit: Edit, insertion: Insertion): LevelElement {
  const { course, index, position } = insertion;
  const [element] = duplicate(edit, [course.points[index].element]);
  setWorldPoses(edit, [{ element, position: vec3.round(vec3.create(), position) }]);
  if (course.gateRadius === undefined) return element;

  aimGate(edit, insertion, element);
  edit.flush();
  const gates = course.owner.attribute('gates')!;
  const { 0: name, index: start } = [...gates.value.matchAll(/\S+/g)][index];
  const at = start + name.length;
  spliceValue(edit, course.owner, gates, [{ from: at, to: at, insert: ` ${element.name}` }]);
  return element;
}

/** Turns a new gate to face the way from the one before it. Any other point is left alone. */
export function aimGate(edit: Edit, { course, index }: Insertion, element: LevelElement): void {
  if (course.gateRadius === undefined) return;
  edit.flush();
  const from = course.points[index].pose.position;
  const [x, , z] = vec3.subtract(vec3.create(), worldPoseOf(element).position, from);
  const yaw = radians(Math.round(degrees(Math.atan2(-z, x))));
  setWorldPoses(edit, [{ element, rotation: fromAxisAngle(quat.create(), UP, yaw) }]);
}
