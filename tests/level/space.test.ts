/** The first level, flown as its labels say. */
import { expect, test } from 'vitest';
import { Motor } from '../../src/components/motor';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

const PATH = 'levels/space.xml';

// By the right-hand rule, with the nose on +X, the roof on +Y and the right wing on +Z.
test.each([
  ['Thrust forward', 'Numpad5', 'KeyW', 'velocity', [1, 0, 0]],
  ['Thrust back', 'Numpad0', 'KeyS', 'velocity', [-1, 0, 0]],
  ['Roll left', 'Numpad7', 'KeyQ', 'angularVelocity', [-1, 0, 0]],
  ['Roll right', 'Numpad9', 'KeyE', 'angularVelocity', [1, 0, 0]],
  ['Yaw left', 'Numpad4', 'ArrowLeft', 'angularVelocity', [0, 1, 0]],
  ['Yaw right', 'Numpad6', 'ArrowRight', 'angularVelocity', [0, -1, 0]],
  ['Pitch up', 'Numpad8', 'ArrowUp', 'angularVelocity', [0, 0, 1]],
  ['Pitch down', 'Numpad2', 'ArrowDown', 'angularVelocity', [0, 0, -1]],
])('%s, on %s and %s', async (label, numpadKey, laptopKey, rate, direction) => {
  const { world, run } = await startFlight(PATH);
  const motor = world.rows(world.find('player'), Motor).find((each) => each.label === label);
  expect(motor.key).toEqual(expect.arrayContaining([numpadKey, laptopKey]));

  const { player } = run(0.25, [numpadKey]).entities;
  expectNear(vec3.normalize([], player[rate]), direction, 0.1);
});
