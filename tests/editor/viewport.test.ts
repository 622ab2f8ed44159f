/** Handles, picking and drags, from the text to the world and back. */
import { expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { defineComponent, defineElement, vector } from '../../src/ecs';
import { setWorldPoses } from '../../src/features/editor/gestures';
import { FreeCamera } from '../../src/features/editor/viewport/free-camera';
import { NO_CHANGE } from '../../src/features/editor/viewport/gizmo-drag';
import { aimGate, insertionsOf, insertPoint } from '../../src/features/editor/viewport/insertion';
import { LevelView } from '../../src/features/editor/viewport/level-view';
import { Manipulation } from '../../src/features/editor/viewport/manipulation';
import { elementAt, elementsIn } from '../../src/features/editor/viewport/selecting';
import { createWorld } from '../../src/level/create-world';
import { fromEuler } from '../../src/math/rotation';
import { Lens } from '../../src/render/camera/lens';
import { expectNear } from '../support/expect-near';
import { find, openText } from './support';

const Antenna = defineComponent({
  tag: 'Antenna',
  doc: 'A mast.',
  fields: { tip: vector({ unit: 'm', handle: true, doc: 'Its end.' }) },
});
const Beacon = defineElement({
  tag: 'Beacon',
  doc: 'A place.',
  fields: { position: vector({ unit: 'm', doc: 'Where.' }) },
});

const LEVEL = `<level>
  <Mesh name="ring" primitive="torus" radius="10" tubeRadius="1"/>
  <PhysicsModel name="ball"/>
  <Prefab name="lamp" mesh="ring"><Light position="0 3 0"/></Prefab>
  <TargetController name="patrol" maxForce="1" maxTorque="1" loop="false">
    <Target position="0 0 -60"/>
    <Target position="0 5 0" mark="ship" radius="3"/>
  </TargetController>
  <MotorController name="keys"><Motor key="W" force.x="1" position="1 0 0"/></MotorController>
  <Group name="wing" position="0 0 40" rotation.y="90">
    <PhysicsEntity name="ship" physicsModel="ball" controller="keys" position="10 0 0">
      <Antenna tip="2 0 0"/>
    </PhysicsEntity>
  </Group>
  <Entity name="g1" prefab="lamp" scale="2"/>
  <Entity name="g2" prefab="lamp" position="-100 0 0"/>
  <Entity name="empty" position="0 30 0"/>
  <Beacon position="1 2 3"/>
  <Scatter count="5" shape="ring" radius="50" thickness="4" position="0 500 0"><Entity mesh="ring"/></Scatter>
  <Mission>
    <Route gates="g1 g2"/>
    <Reach position="7 8 9"/>
  </Mission>
</level>`;

const QUARTER_TURN = fromEuler([], [0, Math.PI / 2, 0]);

async function open(...selected) {
  const session = await openText(LEVEL, {}, [Antenna, Beacon]);
  expect(session.hasErrors).toBe(false);
  const view = new LevelView(session);
  view.noteWorld({ world: createWorld(session.loaded.level), loaded: session.loaded });
  session.select(selected.map((name) => find(session, name)));

  function drag(change) {
    const manipulation = new Manipulation(view.selected.handles, view.handles, view.shown);
    manipulation.change = { ...NO_CHANGE, pivot: view.selected.pivot.position, ...change };
    manipulation.showInWorld();
    view.manipulation = manipulation;
    return () => session.change('Drag', (edit) => manipulation.write(edit));
  }
  const changedLines = () =>
    session.text.main.text
      .split('\n')
      .filter((line) => !LEVEL.includes(line))
      .map((line) => line.trim());
  return { session, view, drag, changedLines };
}

function lensFrom(side, radius) {
  const camera = new FreeCamera();
  const lens = Object.assign(new Lens(), { width: 800, height: 600 });
  camera.frame([0, 0, 0], radius);
  camera.viewFrom(side);
  camera.place(lens);
  return lens;
}

test("what is invisible has a handle where it is in the world, and so have a game's own tags", async () => {
  const { view } = await open();
  const found = view.landmarks.handles.map(({ element, pose }) => [
    element.name || element.tag,
    ...Array.from(pose.position, (part) => Math.round(part) + 0),
  ]);
  expect(found).toEqual([
    ['Target', 0, 0, -60],
    ['Target', 0, 5, 30],
    ['wing', 0, 0, 40],
    ['Antenna', 0, 0, 28],
    ['Beacon', 1, 2, 3],
    ['Scatter', 0, 500, 0],
    ['Reach', 7, 8, 9],
    ['empty', 0, 30, 0],
  ]);
});

test.each([
  ['a move', { offset: [5, -2, 1] }],
  ['a turn', { turn: QUARTER_TURN }],
  ['a growth', { growth: 2 }],
])('%s of a group and an entity loads as it was shown during the drag', async (_, change) => {
  const { session, view, drag } = await open('wing', 'g2');
  const write = drag(change);
  const shownTarget = view.poseOf(view.landmarks.handles[1]).position;
  expect(session.text.main.text).toBe(LEVEL);
  write();
  await session.settled();

  const [shown, loaded] = [view.shown.world, createWorld(session.loaded.level)];
  const placeOf = (world, name) => positionOf(world, world.find(name));
  for (const name of ['ship', 'g1', 'g2'])
    expectNear(placeOf(loaded, name), placeOf(shown, name), 1e-3);
  expect(placeOf(loaded, 'g2')).not.toEqual([-100, 0, 0]);
  view.manipulation = undefined;
  view.noteText();
  expectNear(view.landmarks.handles[1].pose.position, shownTarget, 1e-3);
});

test.each([
  ['Scatter', { growth: 1.5 }, 'radius="75" thickness="6" position="0 500 0">'],
  ['Reach', { growth: 0.5 }, '<Reach position="7 8 9" radius="25"/>'],
  ['Antenna', { offset: [0, 0, -1] }, '<Antenna tip="3 0 0"/>'],
  // It is shown on g1, which is twice the size.
  ['Light', { offset: [0, 4, 0] }, '<Light position="0 5 0"/>'],
])('a drag of the %s writes only its own line', async (name, change, expected) => {
  const { drag, changedLines } = await open(name);
  drag(change)();
  expect(changedLines()).toEqual([expect.stringContaining(expected)]);
});

test('a plus sign between two gates adds a gate that faces the way, to the route too', async () => {
  const { session, view, changedLines } = await open('g1');
  const [between] = insertionsOf(view, lensFrom([0, 1, 0], 120));
  session.change('Add', (edit) => insertPoint(edit, between));
  expect(changedLines()).toEqual([
    '<Entity name="g3" prefab="lamp" scale="2" position="-50 0 0" rotation="0 180 0"/>',
    '<Route gates="g1 g3 g2"/>',
  ]);

  const element = find(session, 'g3');
  session.change('Drag', (edit) => {
    setWorldPoses(edit, [{ element, position: [-50, 0, -50] }]);
    aimGate(edit, between, element);
  });
  expect(changedLines()[0]).toContain('position="-50 0 -50" rotation="0 135 0"');
});

test('a plus sign on a path adds a target like the one before', async () => {
  const { session, view, changedLines } = await open('patrol');
  const [between, onward] = insertionsOf(view, lensFrom([0, 1, 0], 120));
  session.change('Add', (edit) => insertPoint(edit, between));
  expect(changedLines()).toEqual(['<Target position="0 3 -15"/>']);
  expect(onward.position[2]).toBeGreaterThan(30);
});

test('a click through a gate finds what is behind it, and a box what it holds', async () => {
  const { view } = await open();
  const lens = lensFrom([1, 0, 0], 30);
  const nameAt = (point) => elementAt(view, lens, lens.project(point), 2)?.name;
  expect(
    [
      [0, 20, 0],
      [-100, 10, 0],
      [0, 12, 0],
    ].map(nameAt),
  ).toEqual(['g1', 'g2', undefined]);

  const above = lensFrom([0, 1, 0], 120);
  const inBox = elementsIn(view, above, above.project([-110, 0, -70]), above.project([5, 0, -1]));
  expect(inBox.map(({ tag }) => tag)).toEqual(['Target']);
});
