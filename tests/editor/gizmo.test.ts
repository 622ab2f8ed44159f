/** The camera and the gizmo, against where points land on the screen. */
import { expect, test } from 'vitest';
import { FreeCamera } from '../../src/features/editor/viewport/free-camera';
import { gripAt, gripsOf } from '../../src/features/editor/viewport/gizmo';
import { changedPose, GizmoDrag } from '../../src/features/editor/viewport/gizmo-drag';
import { cellOf, gridHeightOf } from '../../src/features/editor/viewport/grid';
import { fromEuler, rotate } from '../../src/math/rotation';
import { radians } from '../../src/math/scalar';
import { vec3 } from '../../src/math/vector';
import { Lens } from '../../src/render/camera/lens';
import { expectNear } from '../support/expect-near';

const STRAIGHT = [0, 0, 0, 1];
const SNAP = { metres: 5, degrees: 15, growth: 0.1 };

function look(center, radius, side?) {
  const camera = new FreeCamera();
  const lens = Object.assign(new Lens(), { width: 800, height: 600 });
  camera.frame(center, radius);
  if (side) camera.viewFrom(side);
  camera.place(lens);
  return { camera, lens };
}

/** Presses a grip where `from` is drawn, and lets go where `to` is. Both are offsets from the gizmo. */
function drag(lens, frame, [tool, kind, axis], from, to, snap?) {
  const grip = gripsOf(tool, frame, lens).find((each) => each.kind === kind && each.axis === axis);
  const spotOf = (offset) => lens.project(vec3.add([], frame.position, offset));
  const made = new GizmoDrag(grip, frame, lens, spotOf(from));
  made.follow(spotOf(to), snap);
  return made.change;
}

test.each([
  [1, [0, 0, 0]],
  [1, [1e9, 0, -1e9]],
  [1000, [300, 20, 5]],
  [1e9, [0, 0, 0]],
])('in a view of %d m round %j, an arrow follows the pointer to a pixel', (size, position) => {
  const { lens } = look(position, size);
  const frame = { position, rotation: STRAIGHT };
  const { offset } = drag(lens, frame, ['move', 'arrow', 2], [0, 0, size / 5], [0, 0, size]);
  expect([offset[0], offset[1]]).toEqual([0, 0]);
  expect(offset[2] / size).toBeCloseTo(0.8, 2);
});

test('a move is rounded to short numbers, and with snapping lands on the grid', () => {
  const frame = { position: [1.3, 2.7, 0.4], rotation: STRAIGHT };
  const { lens } = look(frame.position, 40);
  const move = (snap?) =>
    drag(lens, frame, ['move', 'plane', 1], [2, 0, 2], [14.3456, 0, -6.789], snap);
  expectNear(move().offset, [12.3, 0, -8.8], 1e-12);
  expectNear(changedPose(frame, move(SNAP)).position, [15, 2.7, -10], 1e-12);
});

test('in local axes it moves along the turned axis, in steps from where it was', () => {
  const frame = { position: [1, 2, 3], rotation: fromEuler([], [0, radians(30), 0]) };
  const { lens } = look(frame.position, 40, [0, 1, 0]);
  const along = (metres) => rotate([], [metres, 0, 0], frame.rotation);
  const { offset } = drag(lens, frame, ['move', 'arrow', 0], along(3), along(14), SNAP);
  expectNear(offset, along(10), 1e-9);
});

test('a ring turns several things about the pivot, by the right-hand rule', () => {
  const frame = { position: [100, 0, 0], rotation: STRAIGHT };
  const { lens } = look(frame.position, 40);
  const change = drag(lens, frame, ['turn', 'ring', 1], [10, 0, 0], [1, 0, -10], SNAP);
  const turned = changedPose({ position: [120, 5, 0], rotation: STRAIGHT }, change);
  expect(change.label).toBe('90°');
  expectNear(turned.position, [100, 5, -20], 1e-9);
  expectNear(rotate([], [1, 0, 0], turned.rotation), [0, 0, -1], 1e-9);
});

test('a ring that is seen edge on turns its near side with the pointer', () => {
  const frame = { position: [0, 0, 0], rotation: STRAIGHT };
  const { lens } = look(frame.position, 40, [0, 0, 1]);
  const { turn } = drag(lens, frame, ['turn', 'ring', 1], [0, 0, 0], [5, 0, 0]);
  expect(rotate([], [0, 0, 1], turn)[0]).toBeGreaterThan(0.2);
});

test('a knob scales by how far it is pulled, and never to nothing', () => {
  const frame = { position: [0, 0, 0], rotation: STRAIGHT };
  const { lens } = look(frame.position, 40);
  const grow = (to) => drag(lens, frame, ['scale', 'knob', 1], [0, 10, 0], [0, to, 0]);
  expect(grow(25).growth).toBe(2.5);
  expect(grow(-5).growth).toBeGreaterThan(0);
  expectNear(changedPose({ ...frame, position: [2, 0, 0] }, grow(25)).position, [5, 0, 0], 1e-12);
});

test('a pointer above the horizon leaves a level drag where it was', () => {
  const frame = { position: [0, 0, 0], rotation: STRAIGHT };
  const { lens } = look(frame.position, 40);
  const grip = gripsOf('move', frame, lens).find(
    ({ kind, axis }) => kind === 'plane' && axis === 1,
  );
  const made = new GizmoDrag(grip, frame, lens, { x: 400, y: 300 });
  made.follow({ x: 400, y: -500 });
  expect(made.change.offset).toEqual([0, 0, 0]);
});

test('each grip is found on its own outline, and an arrow that points at the camera is left out', () => {
  const frame = { position: [0, 0, 0], rotation: STRAIGHT };
  const grips = gripsOf('move', frame, look(frame.position, 40).lens);
  for (const arrow of grips.filter(({ kind }) => kind === 'arrow'))
    expect(gripAt(grips, arrow.outline[1], 8)).toBe(arrow);
  expect(gripAt(grips, { x: 10, y: 10 }, 8)).toBeUndefined();

  const fromAbove = gripsOf('move', frame, look(frame.position, 40, [0, 1, 0]).lens);
  expect(fromAbove.filter(({ kind }) => kind === 'arrow').map(({ axis }) => axis)).toEqual([0, 2]);
});

test.each([1, 1e9])('zooming and panning keep a point under the pointer, at %d m', (size) => {
  const { camera, lens } = look([5 * size, 0, 0], size);
  const point = vec3.add([], camera.focus, rotate([], [0, size / 2, size], lens.rotation));
  const before = lens.project(point);
  camera.zoom(0.3, lens.rayThrough(before.x, before.y));
  camera.place(lens);
  camera.pan(30, -20, lens);
  camera.place(lens);
  const { x, y } = lens.project(point);
  expectNear([x, y], [before.x + 30, before.y - 20], 1e-6);
});

test('looking round leaves the camera where it is', () => {
  const { camera } = look([1, 2, 3], 10);
  const { position } = camera;
  camera.look(200, 80);
  expectNear(camera.position, position, 1e-9);
});

test('the grid has a few cells to the view at any scale, and stays in sight', () => {
  for (const size of [1, 37, 1e4, 1e9]) {
    const { camera } = look([0, 1e9 + 3, 0], size);
    expect(camera.distance / cellOf(camera)).toBeGreaterThanOrEqual(4);
    expect(camera.distance / cellOf(camera)).toBeLessThan(40);
    expect(Math.abs(gridHeightOf(camera) - camera.focus[1])).toBeLessThan(4 * camera.distance);
  }
  expect(gridHeightOf(look([0, 30, 0], 40).camera)).toBe(0);
});
