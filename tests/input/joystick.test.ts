import { describe, expect, test } from 'vitest';
import { JoystickCapture, mouseMoveOf } from '../../src/features/controls/capture';
import { Joysticks, shapeAxis } from '../../src/input/joystick';
import { DEFAULT_AXIS } from '../../src/input/settings';
import { controlName } from '../../src/ui/help/control-names';
import { startFlight } from '../support/flight';

const device = (axes, buttons = [], id = 'Stick') => ({
  id,
  axes,
  buttons: buttons.map((value) => ({ value })),
});
const STICK = 'Joystick:Stick:1:';
const LEVER = { isLever: true, isInverted: false, deadZone: 0 };
/** A hat that is let go gives step 8 of a range of 0 to 7. */
const HAT_AT_REST = (2 * 8) / 7 - 1;

function controlsAfter(frames, axes = {}) {
  const joysticks = new Joysticks();
  for (const devices of frames) joysticks.read(devices);
  return Object.fromEntries(joysticks.controls(axes));
}

test.each([
  [0.05, DEFAULT_AXIS, [0, 0]],
  [-1, DEFAULT_AXIS, [1, 0]],
  [0.6, { ...DEFAULT_AXIS, deadZone: 0.2 }, [0, 0.5]],
  [1, { ...DEFAULT_AXIS, isInverted: true }, [1, 0]],
  [-1, LEVER, [1, 0]],
  [0.5, LEVER, [0.25, 0.75]],
  [0.5, { ...LEVER, isInverted: true }, [0.75, 0.25]],
])('an axis at %s with %o is pushed by %o', (value, settings, pushes) => {
  expect(shapeAxis(value, settings)).toEqual(pushes.map((push) => expect.closeTo(push)));
});

test('a pedal that has not reported yet is not half way down', () => {
  const axes = { [`${STICK}Axis0`]: LEVER };
  expect(controlsAfter([[device([0])]], axes)).toEqual({});
  expect(controlsAfter([[device([-1])], [device([0])]], axes)[`${STICK}Axis0+`]).toBe(0.5);
});

test('a hat on one axis is four buttons, and two on a diagonal', () => {
  const hat = (value) => Object.keys(controlsAfter([[device([HAT_AT_REST])], [device([value])]]));
  expect(hat(HAT_AT_REST)).toEqual([]);
  expect(hat(-1)).toEqual([`${STICK}Hat0Up`]);
  expect(hat(-1 / 7)).toEqual([`${STICK}Hat0Down`, `${STICK}Hat0Right`]);
  expect(hat(5 / 7)).toEqual([`${STICK}Hat0Left`]);
});

test('devices are known by what they are, and twins by their order', () => {
  const [pressed, idle, pedals] = [device([], [1]), device([], [0]), device([], [], 'Pedals')];
  expect(controlsAfter([[pedals, pressed]])).toEqual(controlsAfter([[pressed, pedals]]));
  expect(controlsAfter([[idle, pressed]])).toEqual({ 'Joystick:Stick:2:Button0': 1 });
});

test.each([
  ['Joystick:T.16000M (Vendor: 044f Product: b10a):1:Axis1-', 'T.16000M axis 2−'],
  ['Joystick:044f-b10a-T.16000M:2:Button0', 'T.16000M #2 button 1'],
  ['Joystick:Some Maker Pro Flight Rudder:1:Hat9Up', 'Flight Rudder hat ↑'],
])('%s is called %s', (control, name) => expect(controlName(control)).toBe(name));

describe('binding by moving', () => {
  function captured(first, ...later) {
    const joysticks = new Joysticks();
    joysticks.read([first]);
    const capture = new JoystickCapture(joysticks.reading);
    return later.map((state) => (joysticks.read([state]), capture.next(joysticks.reading))).at(-1);
  }

  test('passes over resting pedals, jitter and a switch that is on', () => {
    expect(captured(device([-1, 1, 0], [1]), device([-0.9, 1, 0.2], [1]))).toBeUndefined();
  });

  test.each([
    [0, -0.8, '-', false],
    [-1, -0.2, '+', true],
    [1, 0.2, '-', true],
  ])('takes an axis from %s to %s as %s', (rest, value, sign, isLever) => {
    expect(captured(device([0, rest]), device([0.3, value]))).toEqual({
      control: `${STICK}Axis1${sign}`,
      axis: { name: `${STICK}Axis1`, isLever },
    });
  });

  test('takes a button or a hat', () => {
    expect(captured(device([], [1, 0]), device([], [1, 1])).control).toBe(`${STICK}Button1`);
    expect(captured(device([HAT_AT_REST]), device([-1])).control).toBe(`${STICK}Hat0Up`);
  });

  test('tells a drag of the mouse from a click', () => {
    expect([mouseMoveOf(3, 2), mouseMoveOf(10, -60)]).toEqual([undefined, 'MouseMoveUp']);
  });
});

test('a throttle lever sets the speed by where it stands, and closed leaves it to the keys', async () => {
  const { simulation, run } = await startFlight(`<level>
    <PhysicsModel name="ship"/>
    <FlightController name="flight" maxForce="200" maxTorque="10" maxSpeed="100"/>
    <PhysicsEntity name="player" physicsModel="ship" controller="flight"/>
  </level>`);
  function speedAfter(controls) {
    for (let tick = 0; tick < 300; tick++) simulation.tick({ controls });
    return run(0).entities.player.velocity[0];
  }
  // The speed goes with the square of the lever.
  expect(speedAfter({ JoystickThrottle: 0.6 * 255 })).toBeCloseTo(36, 0);
  expect(speedAfter({})).toBeCloseTo(0, 0);
  expect(speedAfter({ KeyW: 255 })).toBeCloseTo(100, 0);
  expect(speedAfter({})).toBeCloseTo(100, 0);
});
