import { expect, test } from 'vitest';
import { ControlState } from '../../src/input/control-state';

test('a held key is in every sample until it is released', () => {
  const state = new ControlState();
  state.set('KeyW', 1);
  expect([state.sample(), state.sample()]).toEqual([{ KeyW: 255 }, { KeyW: 255 }]);
  state.set('KeyW', 0);
  expect(state.sample()).toEqual({});
});

test('a tap between two ticks is seen by exactly one', () => {
  const state = new ControlState();
  state.set('Space', 1);
  state.set('Space', 0);
  expect([state.sample(), state.sample()]).toEqual([{ Space: 255 }, {}]);
});

test('analog values become whole steps, and less than half a step is nothing', () => {
  const state = new ControlState();
  state.set('PadLeftTrigger', 0.2);
  state.set('MouseMoveUp', 0.001);
  expect(state.sample()).toEqual({ PadLeftTrigger: 51 });
});

test('releasing everything drops held keys and waiting taps', () => {
  const state = new ControlState();
  state.set('KeyW', 1);
  state.releaseAll();
  expect(state.sample()).toEqual({});
});

test('a press that the page takes stays from the ship until it is pressed anew', () => {
  const state = new ControlState();
  const seen = [];
  state.intercept = (control) => seen.push(control) === 1;

  // A gamepad repeats its state every frame.
  state.set('PadA', 1);
  state.set('PadA', 1);
  expect(state.sample()).toEqual({});

  state.set('PadA', 0);
  state.set('PadA', 1);
  expect(state.sample()).toEqual({ PadA: 255 });
  expect(seen).toEqual(['PadA', 'PadA']);
});
