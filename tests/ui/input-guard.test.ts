import { expect, test } from 'vitest';
import { InputGuard } from '../../src/ui/menus/input-guard';

function raised() {
  const guard = new InputGuard();
  guard.raise();
  return guard;
}

function wait(guard, seconds, isHeld = false) {
  for (let frame = 0; frame < 60 * seconds; frame++) guard.advance(1 / 60, isHeld);
}

test('hammering is ignored for as long as it lasts, and a press after a pause is not', () => {
  const guard = raised();
  for (let press = 0; press < 20; press++) {
    wait(guard, 0.5);
    expect(guard.blocksPress()).toBe(true);
  }
  wait(guard, 1);
  expect([guard.blocksPress(), guard.blocksPress()]).toEqual([false, false]);
});

test('the pause counts from when a held button is let go', () => {
  const guard = raised();
  wait(guard, 5, true);
  wait(guard, 0.3);
  expect(guard.blocksPress()).toBe(true);
});

test('a stalled page is no pause', () => {
  const guard = raised();
  guard.advance(3, false);
  expect(guard.blocksPress()).toBe(true);
});
