import { expect, test } from 'vitest';
import { positionOf } from '../../src/components/body';
import { holding, NO_INPUT } from '../../src/ecs/input';
import { angleBetween, rotate } from '../../src/math/rotation';
import { quat, vec3 } from '../../src/math/vector';
import { Clock } from '../../src/page/clock';
import { blendedPosition } from '../../src/render/blended-pose';
import { Camera } from '../../src/render/camera/camera';
import { startFlight } from '../support/flight';

const SHIP = `
  <PhysicsModel name="ship"/>
  <MotorController name="keys"><Motor key="W" force="30 0 0" torque="0 0.2 0.1"/></MotorController>`;

const player = (attributes = '') =>
  `<PhysicsEntity name="player" physicsModel="ship" controller="keys" ${attributes}/>`;

async function watch(xml, { width = 1280, height = 720, level: attributes = '' } = {}) {
  const { level, world, simulation } = await startFlight(`<level ${attributes}>${xml}</level>`);
  const camera = Object.assign(new Camera(), { width, height });
  camera.start(world, level.meshes);
  camera.update(1);
  const clock = new Clock(() => false);

  function frame(seconds, input = NO_INPUT) {
    // The clock drops the ticks of a stall, so a long frame is told to it in slices.
    const slices = Math.ceil(seconds / 0.05);
    for (let slice = 0; slice < slices; slice++) {
      for (let due = clock.advance(seconds / slices); due > 0; due--)
        camera.afterTick(simulation.tick(input));
    }
    camera.update(clock.blend);
  }
  const onScreen = (name) => camera.project(blendedPosition(world, world.find(name), clock.blend));
  return { world, camera, frame, onScreen };
}

test('projects right to the right and up to the top, and never mirrors what is behind', async () => {
  const { camera } = await watch(
    '<Camera fov="90" bearing="0" focus="1 0 0" distance="1" height="0"/>',
  );
  expect(camera.project([10, 5, 10])).toMatchObject({
    x: expect.closeTo(1000),
    y: expect.closeTo(180),
    isOnScreen: true,
  });
  expect(angleBetween(camera.rayThrough(1000, 180), [10, 5, 10])).toBeCloseTo(0, 9);

  const behindLeft = camera.project([-10, 0, -1]);
  expect(behindLeft).toMatchObject({ isInFront: false, isOnScreen: false });
  expect(behindLeft.x).toBeLessThan(0);
});

test('stands where the level says', async () => {
  const { camera } = await watch(
    `${SHIP}${player()}<Entity name="buoy" position="0 0 50"/><Camera owner="buoy" distance="20" height="5" fov="45"/>`,
  );
  expect([...camera.position]).toEqual([-20, 5, 50]);
  expect(camera.fov).toBeCloseTo(Math.PI / 4);
});

test.each(['chase', 'cockpit', 'orbit'])(
  '%s holds still on a ship at 30 km/s and 1e9 m, with uneven frames',
  async (mode) => {
    const motion = 'position="1e9 0 0" velocity="30000 500 0"';
    const { frame, onScreen } = await watch(
      `${SHIP}${player(motion)}<Camera mode="${mode}"/>
     <PhysicsEntity name="wingman" physicsModel="ship" position="1000000020 0 3" velocity="30000 500 0"/>`,
    );
    const start = onScreen('wingman');
    for (let index = 0; index < 100; index++) {
      frame([0.007, 0.033, 0.016, 0.051][index % 4]);
      const { x, y } = onScreen('wingman');
      expect(Math.hypot(x - start.x, y - start.y)).toBeLessThan(0.01);
    }
  },
);

test('a hard turn looks the same at 30 and at 144 frames a second', async () => {
  const cameras = [];
  for (const rate of [30, 144]) {
    const { camera, frame, onScreen } = await watch(SHIP + player());
    for (let index = 0; index < 2 * rate; index++) frame(1 / rate, holding(['KeyW']));
    expect(onScreen('player').isOnScreen).toBe(true);
    cameras.push(camera);
  }
  expect(vec3.distance(cameras[0].position, cameras[1].position)).toBeLessThan(1e-6);
  expect(quat.dot(cameras[0].rotation, cameras[1].rotation)).toBeCloseTo(1, 9);
});

test.each([
  [1280, 720],
  [390, 844],
])('with no player, all of the level fills a %i by %i screen', async (width, height) => {
  const places = ['900 0 0', '1100 0 5', '1000 20 -30'];
  const entities = places.map(
    (place, index) => `<PhysicsEntity name="e${index}" physicsModel="ball" position="${place}"/>`,
  );
  const { camera, onScreen } = await watch(`<PhysicsModel name="ball"/>${entities.join('')}`, {
    width,
    height,
  });
  const points = ['e0', 'e1', 'e2'].map(onScreen);
  expect(camera.mode).toBe('orbit');
  expect(points.every(({ isOnScreen }) => isOnScreen)).toBe(true);
  expect(points[1].x - points[0].x).toBeGreaterThan(width / 2);
});

test('stays upright while a toy tumbles on a floor', async () => {
  const { camera, frame } = await watch(
    `${SHIP}${player('position="0 1 0" angularVelocity="200 0 300"')}
     <PhysicsModel name="floor" type="static"><Plane/></PhysicsModel><PhysicsEntity physicsModel="floor"/>`,
    { level: 'gravity="0 -9.8 0"' },
  );
  camera.isSteady = true;
  const start = [...camera.rotation];
  frame(1);
  expect([...camera.rotation]).toEqual(start);
});

test('cycles through modes and ships, and returns from a destroyed one', async () => {
  const { world, camera, frame } = await watch(
    `${SHIP}${player()}<PhysicsEntity physicsModel="ship" position="0 9 0"/>
     <PhysicsEntity name="drone" physicsModel="ship" controller="keys" position="0 0 50"/>`,
  );
  const after = (step, read) => [1, 2, 3].map(() => (step(), read()));
  expect(
    after(
      () => camera.nextMode(),
      () => camera.mode,
    ),
  ).toEqual(['cockpit', 'orbit', 'chase']);
  expect(
    after(
      () => camera.nextSubject(),
      () => world.nameOf(camera.subject),
    ),
  ).toEqual(['drone', 'player', 'drone']);

  world.destroy(world.find('drone'));
  frame(1);
  expect(camera.position[2]).toBe(50);
  frame(3);
  expect(camera.focus).toEqual(positionOf(world, world.find('player')));
});

test.each([false, true])(
  'shakes on impact and widens on boost, unless steady (%s)',
  async (isSteady) => {
    const crash = await watch(
      `${SHIP}${player('velocity="20 0 0"')}<PhysicsEntity physicsModel="ship" position="3 0 0"/>`,
    );
    crash.camera.isSteady = isSteady;
    const calm = [...crash.camera.rotation];
    crash.frame(0.2);
    expect(quat.getAngle(calm, crash.camera.rotation) > 0.002).toBe(!isSteady);
    crash.frame(1);
    expect(quat.dot(calm, crash.camera.rotation)).toBeCloseTo(1, 9);

    const boost = await watch(
      `<PhysicsModel name="ship"/><FlightController name="keys" maxForce="30" maxTorque="5"/>${player()}`,
    );
    boost.camera.isSteady = isSteady;
    boost.frame(1, holding(['KeyW', 'ShiftLeft']));
    expect(boost.camera.fov > Math.PI / 3 + 0.1).toBe(!isSteady);
  },
);

test('a blow on a part of the ship shakes the camera too', async () => {
  const { camera, frame } = await watch(
    `${SHIP}<PhysicsEntity physicsModel="ship" position="12 0 0"/>
    ${player('velocity="20 0 0"').replace('/>', '><PhysicsEntity physicsModel="ship" position="9 0 0"/></PhysicsEntity>')}`,
  );
  const turnedAfter = (isSteady) => {
    camera.isSteady = isSteady;
    camera.update(1);
    return [...camera.rotation];
  };
  frame(0.2);
  expect(quat.getAngle(turnedAfter(true), turnedAfter(false))).toBeGreaterThan(0.002);
});

const MOON = `<PhysicsModel name="moon" type="static"><Sphere radius="1000"/></PhysicsModel>
  <PhysicsEntity name="moon" physicsModel="moon"><Gravity strength="1e6"/></PhysicsEntity>`;

/** The angle by which the horizon slopes, where `up` is away from the ground. */
const rollOf = ({ rotation }, up) =>
  angleBetween(rotate([], [0, 0, 1], rotation), up) - Math.PI / 2;

test.each(['<Camera/>', '<Camera mode="orbit"/>', '<Camera focus="1001 0 0" distance="20"/>'])(
  "with %s, the ground is below on a moon's equator, however the ship lies",
  async (settings) => {
    const { camera, frame } = await watch(
      `${SHIP}${MOON}${settings}${player('position="1001 0 0" rotation="30 70 10"')}`,
    );
    frame(1);
    expect(rollOf(camera, [1, 0, 0])).toBeCloseTo(0, 2);
    expect(camera.position[0]).toBeGreaterThan(1001);
    expect(camera.project([1000, 0, 0]).y).toBeGreaterThan(camera.project([1002, 0, 0]).y);
  },
);

test.each([
  ['auto', Math.PI / 2],
  ['gravity', 0],
])('in orbit, up="%s" leaves the horizon at %f', async (up, roll) => {
  const { world, camera, frame } = await watch(
    `${SHIP}${MOON}<Camera up="${up}"/>${player('position="0 1200 0" rotation="90 0 0" orbit="moon"')}`,
  );
  frame(4);
  // The ship goes 0.1 rad round the moon meanwhile.
  const error = Math.abs(rollOf(camera, positionOf(world, world.player))) - roll;
  expect(Math.abs(error)).toBeLessThan(0.1);
});

test.each([10, 30, 60])(
  'a level view of a ship %i m up shows the ground below it',
  async (height) => {
    const { camera, onScreen } = await watch(
      `${SHIP}${MOON}<Camera up="gravity" distance="20"/>${player(`position.y="${1000 + height}"`)}`,
    );
    expect(onScreen('player').isOnScreen && camera.project([0, 1000, 0]).isOnScreen).toBe(true);
  },
);

const wall = (attributes = '') =>
  `<PhysicsModel name="wall" type="kinematic"><Box size="0.2 50 50"/></PhysicsModel>
   <PhysicsEntity name="wall" physicsModel="wall" position="-5 0 0" ${attributes}/>
   <Camera distance="10" height="0"/>`;

test.each([0, 30000])(
  'stays this side of a wall at %i m/s, and eases out once it is gone',
  async (speed) => {
    const motion = `velocity.x="${speed}"`;
    const { world, camera, frame } = await watch(SHIP + player(motion) + wall(motion));
    const behind = () => camera.focus[0] - camera.position[0];
    frame(0.108);
    expect(behind()).toBeGreaterThan(4);
    expect(behind()).toBeLessThan(4.7);

    world.destroy(world.find('wall'));
    frame(0.1);
    expect(behind()).toBeLessThan(7);
    frame(1);
    expect(behind()).toBeCloseTo(10);
  },
);

test('passes through a wall that cannot be seen, and a small loose rock', async () => {
  const rock = '<PhysicsEntity physicsModel="ship" position="-7 0 0"/>';
  const { camera } = await watch(SHIP + player() + wall('visible="false"') + rock);
  expect(camera.position[0]).toBeCloseTo(-10);
});

test.each(['<Camera mode="orbit"/>', '<Camera focus="0 1001 0" distance="20"/>'])(
  'with %s, a drag cannot take it under the ground',
  async (settings) => {
    const { camera } = await watch(SHIP + MOON + settings + player('position="0 1001 0"'));
    for (let drag = 0; drag < 20; drag++) {
      camera.orbitBy(10, -25);
      camera.update(1);
      expect(vec3.length(camera.position)).toBeGreaterThan(1000.01);
    }
  },
);

test('a focus and the map both keep the ship whose instruments are shown', async () => {
  const fixed = await watch(`${SHIP}${player()}<Camera focus="0 0 90"/>`);
  expect(fixed.camera.ship).toBe(fixed.world.find('player'));

  const { world, camera } = await watch(SHIP + MOON + player('position="1500 0 0"'), {
    width: 390,
    height: 844,
  });
  camera.openMap({ center: world.find('moon'), radius: 1500 }, [0, 1, 0], [1, 0, 0]);
  camera.update(1);
  expect([camera.mode, camera.ship]).toEqual(['orbit', world.find('player')]);
  expect(camera.project([1500, 0, 0]).y).toBeGreaterThan(844 / 2);
  for (const side of [-1500, 1500]) {
    const { x, isOnScreen } = camera.project([0, 0, side]);
    expect(isOnScreen && Math.abs(x - 195) > 130).toBe(true);
  }
  camera.nextMode();
  expect([camera.mode, camera.showsMap]).toEqual(['chase', false]);
});
