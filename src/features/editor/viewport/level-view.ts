/** The level as the viewport has it: a world at time 0 that nobody flies, and the handles on it. */
import { Planet } from '../../../components/planet';
import { Transform } from '../../../components/transform';
import type { Entity, World } from '../../../ecs';
import { Prefab, Scatter } from '../../../level/elements';
import { quat, readVec3, vec3, type ReadonlyVec3 } from '../../../math/vector';
import { drawnRadiusOf } from '../../../render/bounds';
import type { LoadedLevel } from '../loaded-level';
import type { Session } from '../session';
import type { LevelElement } from '../text/element';
import { isEntityElement, isPlaced, type Axes } from '../text/poses';
import { basesOf, isVector, numberOf, partsOf } from '../text/values';
import { Handles, sizeKeysOf, type Handle } from './handles';
import { Landmarks } from './landmarks';
import type { Manipulation } from './manipulation';

export interface Shown {
  readonly world: World;
  readonly loaded: LoadedLevel;
}

export interface Sphere {
  readonly center: ReadonlyVec3;
  readonly radius: number;
}

/** What follows from the selection. */
interface Selected {
  readonly elements: ReadonlySet<LevelElement>;
  /** What the gizmo moves. */
  readonly handles: readonly Handle[];
  /** Points of prefabs, on the selected copy. */
  readonly inherited: readonly Handle[];
  /** What is outlined. A scatter is shown by its region instead. */
  readonly entities: readonly Entity[];
  /** The middle of the handles, with the rotation of the last. */
  readonly pivot?: { readonly position: vec3; readonly rotation: quat };
}

export class LevelView {
  /** Missing until the level has loaded without errors. */
  shown?: Shown;
  handles = new Handles();
  manipulation?: Manipulation;
  /** The handle last pressed, which says which point of an element is meant, and on which copy. */
  private pressed?: Handle;
  private cache: { landmarks?: Landmarks; selected?: Selected } = {};

  constructor(private readonly session: Session) {}

  get landmarks(): Landmarks {
    return (this.cache.landmarks ??= new Landmarks(this.session.text, this.handles, this.shown));
  }

  get selected(): Selected {
    return (this.cache.selected ??= this.findSelected());
  }

  noteText(): void {
    this.handles = new Handles();
    this.cache = {};
  }

  noteWorld(shown: Shown): void {
    this.shown?.world.dispose();
    this.shown = shown;
    this.noteText();
  }

  noteSelection(pressed = this.pressed): void {
    this.pressed = pressed;
    this.cache.selected = undefined;
  }

  /** With the drag that is going on. */
  poseOf(handle: Handle): Axes {
    return this.manipulation?.poseOf(handle) ?? handle.pose;
  }

  /** One of the handle's lengths, such as its `radius`, with the drag that is going on. */
  lengthOf(handle: Handle, key: string): number {
    return (numberOf(handle.element, key) ?? 0) * (this.manipulation?.growthOf(handle) ?? 1);
  }

  radiusOf(entity: Entity): number {
    const { world, loaded } = this.shown!;
    return drawnRadiusOf(world, loaded.level.meshes, entity);
  }

  /** Those that an element makes or holds, but for the copies of scatters. */
  entitiesOf(element: LevelElement): Entity[] {
    const { shown } = this;
    if (!shown || element.is(Scatter) || element.parent?.is(Scatter)) return [];
    const entities = shown.loaded.entitiesOf(shown.world, element);
    return entities.filter((entity) => shown.world.entities.origins[entity] > 0);
  }

  /** Round the selection, or with none, round all but the planets, which would dwarf the rest. */
  bounds(): Sphere | undefined {
    const { handles, entities, elements } = this.selected;
    const courses = this.landmarks.courses.filter(({ owner }) => elements.has(owner));
    const points = [...handles, ...courses.flatMap((course) => course.points)];
    return this.boundsOf(points, entities) ?? this.boundsOfLevel();
  }

  private boundsOfLevel(): Sphere | undefined {
    const { shown } = this;
    if (!shown) return undefined;
    const { world } = shown;
    const written = [...world.query(Transform)].filter((each) => world.entities.origins[each] > 0);
    const small = written.filter((entity) => !world.has(entity, Planet));
    const places = this.landmarks.handles.filter(({ element }) => !isPlaced(element));
    return this.boundsOf(places, small) ?? this.boundsOf(this.landmarks.handles, written);
  }

  private boundsOf(handles: readonly Handle[], entities: readonly Entity[]): Sphere | undefined {
    const spheres = handles.map((handle) => ({
      center: handle.pose.position,
      radius: extentOf(handle.element),
    }));
    for (const entity of entities) {
      const { position } = this.shown!.world.readColumns(Transform);
      spheres.push({
        center: readVec3(vec3.create(), position, entity),
        radius: this.radiusOf(entity),
      });
    }
    if (spheres.length === 0) return undefined;
    const center = middleOf(spheres.map((sphere) => sphere.center));
    const reach = (most: number, each: Sphere): number =>
      Math.max(most, vec3.distance(center, each.center) + each.radius);
    return { center, radius: spheres.reduce(reach, 0) || 1 };
  }

  private findSelected(): Selected {
    const { selection } = this.session;
    const elements = new Set(selection);
    const copy = selection.length === 1 ? this.copyFor(selection[0]) : undefined;
    const inherited = copy ? this.handles.onCopy(copy) : [];
    const handles = selection.flatMap((element) => {
      const own = [
        ...this.handles.of(element),
        ...inherited.filter((each) => each.element === element),
      ];
      return own.find(({ key }) => key === this.pressed?.key) ?? own.slice(0, 1);
    });
    const pivot = handles.at(-1) && {
      position: middleOf(handles.map(({ pose }) => pose.position)),
      rotation: quat.clone(handles.at(-1)!.pose.rotation),
    };
    const outlined = selection.filter((element) => element.parent !== undefined);
    const entities = [...new Set(outlined.flatMap((element) => this.entitiesOf(element)))];
    return { elements, handles, inherited, entities, pivot };
  }

  /** An entity itself, or for a part of a prefab, the copy that it was pressed on or else the first. */
  private copyFor(element: LevelElement): LevelElement | undefined {
    const { parent } = element;
    if (!parent?.is(Prefab)) return isEntityElement(element) ? element : undefined;
    const isCopy = (each: LevelElement | undefined): boolean =>
      !!each?.exists && isEntityElement(each) && isPlaced(each) && basesOf(each).includes(parent);
    return [this.pressed?.copy, ...this.session.text.elements].find(isCopy);
  }
}

function extentOf(element: LevelElement): number {
  const lengths = sizeKeysOf(element).map((key) =>
    isVector(element.rule!.fields[key])
      ? vec3.length(partsOf(element, key)) / 2
      : (numberOf(element, key) ?? 0),
  );
  return Math.max(0, ...lengths);
}

/** Of the box that holds them. */
function middleOf(points: readonly ReadonlyVec3[]): vec3 {
  const [least, most] = [vec3.clone(points[0]), vec3.clone(points[0])];
  for (const point of points) {
    vec3.min(least, least, point);
    vec3.max(most, most, point);
  }
  return vec3.lerp(least, least, most, 0.5);
}
