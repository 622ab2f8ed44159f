/** Draws the corners of what is selected, and the entities' names. */
import { poseOf } from '../../../../components/body';
import { Planet } from '../../../../components/planet';
import { Renderable } from '../../../../components/renderable';
import { Transform } from '../../../../components/transform';
import type { Entity } from '../../../../ecs';
import { readVec3, vec3, type ReadonlyVec3 } from '../../../../math/vector';
import type { Mesh } from '../../../../meshes/mesh';
import { toWorld, type Axes } from '../../text/poses';
import type { LevelView } from '../level-view';
import { FAINT, INKS, type Sketch } from './sketch';

/** With more selected, each gets a dot. */
const MAX_BOXES = 100;
/** One that looks smaller than this gets a square. */
const SQUARE_PIXELS = 12;
/** Of a larger selection, an even sample is marked. */
const MAX_DOTS = 1000;
/** More names than this would only hide the level. */
const MAX_NAMES = 200;
/** The share of each edge that is drawn at either end. */
const CORNER = 0.22;

export function drawSelected(sketch: Sketch, view: LevelView, gridHeight: number): void {
  const { entities, handles } = view.selected;
  const stride = Math.ceil(entities.length / MAX_DOTS);
  const marked = entities.filter((_, index) => index % stride === 0);
  const mayBox = entities.length <= MAX_BOXES;
  sketch.stroke(
    INKS.selected,
    () => marked.forEach((each) => trace(sketch, view, each, mayBox)),
    2,
  );

  // A line down to the grid shows where a thing is, which one view alone cannot.
  sketch.dashed(INKS.selected + FAINT, () => {
    for (const handle of handles.length > MAX_BOXES ? [] : handles) {
      const [x, y, z] = view.poseOf(handle).position;
      sketch.line([x, y, z], [x, gridHeight, z]);
      sketch.mark([x, gridHeight, z], 3);
    }
  });
}

function trace(sketch: Sketch, view: LevelView, entity: Entity, mayBox: boolean): void {
  const { world, loaded } = view.shown!;
  const { position, scale } = world.readColumns(Transform);
  const middle = readVec3(vec3.create(), position, entity);
  if (!mayBox) return sketch.mark(middle, 1);
  const radius = view.radiusOf(entity);
  if (world.has(entity, Planet)) return sketch.sphere(middle, radius);
  if (!world.has(entity, Renderable)) return;

  const mesh = loaded.level.meshes[world.readColumns(Renderable).mesh[entity]];
  const pixels =
    radius * sketch.camera.pixelsPerMetre(vec3.distance(middle, sketch.camera.position));
  if (pixels < SQUARE_PIXELS / 2 || mesh.parts.length === 0) sketch.mark(middle, SQUARE_PIXELS);
  else
    traceBox(sketch, { ...poseOf(world, entity), scale: scale[entity] }, ...boundsOf(mesh), CORNER);
}

/** `share` is how much of an edge is drawn from each of its ends. */
export function traceBox(
  sketch: Sketch,
  axes: Axes,
  least: ReadonlyVec3,
  most: ReadonlyVec3,
  share: number,
): void {
  // A corner's number has a bit for each axis, and an edge joins two that differ in one bit.
  const corners = Array.from({ length: 8 }, (_, bits) =>
    toWorld(
      axes,
      [0, 1, 2].map((axis) => (bits & (1 << axis) ? most : least)[axis]),
    ),
  );
  corners.forEach((corner, bits) => {
    for (const bit of [1, 2, 4])
      sketch.line(corner, vec3.lerp(vec3.create(), corner, corners[bits ^ bit], share));
  });
}

const meshBounds = new WeakMap<Mesh, [vec3, vec3]>();

function boundsOf(mesh: Mesh): [vec3, vec3] {
  if (meshBounds.has(mesh)) return meshBounds.get(mesh)!;
  const least = vec3.fromValues(Infinity, Infinity, Infinity);
  const most = vec3.negate(vec3.create(), least);
  const vertex = vec3.create();
  for (const { positions } of mesh.parts.map(({ geometry }) => geometry)) {
    for (let index = 0; 3 * index < positions.length; index++) {
      vec3.min(least, least, readVec3(vertex, positions, index));
      vec3.max(most, most, vertex);
    }
  }
  meshBounds.set(mesh, [least, most]);
  return [least, most];
}

export function drawNames(sketch: Sketch, view: LevelView): void {
  if (!view.shown) return;
  const { world } = view.shown;
  const { named } = world.entities;
  const { entities } = view.selected;
  const selected = new Set(entities.length > MAX_BOXES ? [] : entities);
  const others = named.size > MAX_NAMES ? [] : named.values();
  const { position } = world.readColumns(Transform);
  for (const entity of new Set([...selected, ...others])) {
    const name = world.nameOf(entity);
    const spot = sketch.camera.project(readVec3(vec3.create(), position, entity));
    if (!name || !spot.isOnScreen || !world.has(entity, Renderable)) continue;
    const ink = selected.has(entity) ? INKS.selected : INKS.plain;
    sketch.label(name, { x: spot.x, y: spot.y + 16 }, ink);
  }
}
