/** The view of a level with seats: whom it follows, what it calls them, and how it hides a rollback. */
import { describe, expect, test } from 'vitest';
import { fromEuler, Transform } from 'driftwing';
import { startFlight } from 'driftwing/test';
import { newsOf } from '../../src/features/online/page/news';
import { blendedPose } from '../../src/render/blended-pose';
import { Camera } from '../../src/render/camera/camera';
import { Corrections } from '../../src/render/corrections';
import { actionsIn } from '../../src/ui/help/actions';
import { setPlayerNames } from '../../src/ui/names';
import { drawHud } from '../support/hud';

async function start(more = '') {
  const flown = await startFlight(`<level>
    <PhysicsModel name="ball"/>
    <MotorController name="w"><Motor key="W" force.x="1"/></MotorController>
    <MotorController name="i"><Motor key="I" force.y="1"/></MotorController>
    <PhysicsEntity name="a" physicsModel="ball" controller="w"/>
    <PhysicsEntity name="b" physicsModel="ball" controller="i" position.x="100"/>
    <Player entity="a"/><Player entity="b"/>${more}</level>`);
  const { world, level, flight } = flown;
  const camera = new Camera();
  camera.start(world, level.meshes);
  function fly(ticks) {
    for (let tick = 0; tick < ticks; tick++)
      camera.afterTick(flight.tick({ controls: {}, seats: [{}, {}] }));
  }
  return { flown, world, camera, fly, followed: () => world.nameOf(camera.subject ?? 0) };
}

describe('the camera', () => {
  test("follows its seat, even if the level names another's ship, and through a respawn", async () => {
    const { world, camera, fly, followed } = await start(
      '<Camera owner="a"/><Respawn seconds="1"/>',
    );
    camera.seat = 1;
    expect(followed()).toBe('b');
    world.destroy(world.find('b'));
    fly(30);
    expect(followed()).toBeUndefined();
    fly(40);
    expect(followed()).toBe('b');
  });

  test('goes to another player once its own is out', async () => {
    const { world, fly, followed } = await start();
    world.destroy(world.find('a'));
    fly(180);
    expect(followed()).toBe('b');
  });
});

test("a seat's keys are those of its own ship", async () => {
  const { world } = await start();
  const keysOf = (seat) => actionsIn(world, seat).flatMap(({ controls }) => controls);
  expect([0, 1].map(keysOf)).toEqual([['KeyW'], ['KeyI']]);
});

test("the HUD shows a player's name, and the world does not learn it", async () => {
  const { flown, world } = await start();
  const hash = flown.simulation.hash();
  setPlayerNames(world, new Map([[1, 'Zoë']]));
  expect(drawHud(flown).texts).toContain('Zoë · 100 m');
  expect(flown.simulation.hash()).toBe(hash);
});

describe('a correction', () => {
  async function correct(change) {
    const { flown, world, fly } = await start();
    const corrections = new Corrections(world);
    const ship = world.find('a');
    corrections.beforeRollback();
    Object.assign(world.get(ship, Transform), change);
    fly(1);
    corrections.afterRollback();
    return {
      simulation: flown.simulation,
      drawnAfter(seconds) {
        corrections.beginFrame(seconds);
        return blendedPose(world, ship, 0.5);
      },
    };
  }

  test('is not seen at first, and then fades exponentially, with the world untouched', async () => {
    const rotation = fromEuler([0, 0, 0, 1], [0, 0.5, 0]);
    const { simulation, drawnAfter } = await correct({ position: [0, 4, 0], rotation });
    const hash = simulation.hash();
    const atOnce = drawnAfter(0);
    expect(atOnce.position[1]).toBeCloseTo(0, 9);
    expect(atOnce.rotation[1]).toBeCloseTo(0, 9);

    const soon = drawnAfter(0.1);
    expect(soon.position[1]).toBeCloseTo(4 * (1 - 1 / Math.E), 9);
    expect(2 * Math.asin(soon.rotation[1])).toBeCloseTo(0.5 * (1 - 1 / Math.E), 6);
    expect(drawnAfter(2).position[1]).toBe(4);
    expect(simulation.hash()).toBe(hash);
  });

  test('that is far is a jump', async () => {
    const { drawnAfter } = await correct({ position: [0, 500, 0] });
    expect(drawnAfter(0).position[1]).toBe(500);
  });
});

test('players are told who comes, drops, leaves and wants a rematch', () => {
  const member = (id, name, more) => ({
    id,
    name,
    seat: id,
    isAway: false,
    wantsRematch: false,
    ...more,
  });
  const [me, ann] = [member(0, 'Me'), member(1, 'Ann')];
  expect(newsOf([], [me, ann], me)).toBe('');
  expect(newsOf([me], [me, ann], me)).toBe('Ann has joined.');
  expect(newsOf([me, ann], [me, { ...ann, isAway: true }], me)).toBe('Ann has dropped out.');
  expect(newsOf([me, ann], [me, { ...ann, wantsRematch: true }], me)).toBe(
    'Ann wants a rematch (1 of 2).',
  );
  expect(newsOf([me, ann], [me], me)).toBe('Ann has left.');
});
