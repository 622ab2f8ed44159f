import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GAMEPAD_CONTROLS } from '../../src/ecs/controls';
import { readPads } from '../../src/input/gamepad';
import { MouseStick } from '../../src/input/mouse';
import { shapeStick } from '../../src/input/stick';

function pad(axes, pressed = {}) {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ value: pressed[index] ?? 0 }));
  return { axes, buttons };
}

test('shaping keeps a stick in its circle and never turns it', () => {
  const part = fc.double({ min: -3, max: 3, noNaN: true });
  fc.assert(
    fc.property(part, part, (x, y) => {
      const [shapedX, shapedY] = shapeStick([x, y], 0.15);
      expect(Math.hypot(shapedX, shapedY)).toBeLessThan(1 + 1e-12);
      expect(shapedX * y - shapedY * x).toBeCloseTo(0, 9);
      expect(shapedX * x + shapedY * y).toBeGreaterThanOrEqual(-0);
    }),
    { seed: 1 },
  );
});

describe('a gamepad', () => {
  test('at rest, a little off centre, gives nothing', () => {
    expect(readPads([pad([0.1, -0.08, -0.12, 0], { 7: 0.03 })]).size).toBe(0);
  });

  test('rises from zero at the edge of the dead zone to one at the rim', () => {
    const up = (y) => readPads([pad([0, -y, 0, 0])]).get('PadLeftStickUp');
    expect(up(0.16)).toBeLessThan(0.02);
    expect(up(0.575)).toBeCloseTo(0.5);
    expect(up(1)).toBe(1);
  });

  test('has its buttons where the W3C standard mapping puts them', () => {
    const controls = readPads([pad([0, 0, 1, 0], { 0: 1, 7: 1, 9: 1, 14: 1 })]);
    expect([...controls.keys()].sort()).toEqual(
      ['PadA', 'PadLeft', 'PadRightStickRight', 'PadRightTrigger', 'PadStart'].sort(),
    );
  });

  test('can give every control that a level may bind', () => {
    const everyButton = Array(17).fill(1);
    const controls = readPads([pad([1, 1, 1, 1], everyButton), pad([-1, -1, -1, -1])]);
    expect([...controls.keys()].sort()).toEqual([...GAMEPAD_CONTROLS].sort());
  });

  test('with fewer axes and buttons than the standard still works', () => {
    expect([...readPads([{ axes: [1], buttons: [] }])]).toEqual([['PadLeftStickRight', 1]]);
  });
});

describe('the mouse stick', () => {
  function totalTurn(pushes) {
    const stick = new MouseStick();
    let total = 0;
    for (let tick = 0; tick < 600; tick++) {
      stick.push(pushes[tick] ?? 0, 0);
      total += stick.take()[0];
    }
    return total;
  }

  test('turns as far for a slow stroke as for a quick one of the same length', () => {
    expect(totalTurn([60])).toBeGreaterThan(1);
    expect(totalTurn(Array(30).fill(2))).toBeCloseTo(totalTurn([60]));
  });

  test('stops at full deflection, and centres itself within two seconds', () => {
    const stick = new MouseStick();
    stick.push(0, -5000);
    expect(stick.take()).toEqual([0, -1]);
    for (let tick = 0; tick < 120; tick++) stick.take();
    expect(Math.abs(stick.take()[1])).toBeLessThan(0.5 / 255);
  });
});
