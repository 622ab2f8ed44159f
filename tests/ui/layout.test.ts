import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, RADAR } from '../../src/ui/hud/layout';
import { screenOf } from '../support/hud';

const COLUMNS = ['briefing', 'gauges', 'messages', 'alerts'];

const shared = (start, size, otherStart, otherSize) =>
  Math.min(start + size, otherStart + otherSize) - Math.max(start, otherStart);
const overlap = (a, b) =>
  Math.min(shared(a.x, a.width, b.x, b.width), shared(a.y, a.height, b.y, b.height)) > 1e-6;

function radarOf({ radar: { x, y, scale } }) {
  const [across, up] = [RADAR.radius * scale, RADAR.halfHeight * scale];
  return { x: x - across, y: y - up, width: 2 * across, height: 2 * up };
}

test('at any size, no row that is seen covers another, the radar, an obstacle or a panel', () => {
  const between = (min, max) => fc.integer({ min, max });
  const rect = (size) =>
    fc.record({ x: between(0, 400), y: between(0, 400), width: size, height: size });
  const rows = fc.array(fc.tuple(fc.constantFrom(...COLUMNS), between(10, 120)), { maxLength: 16 });

  fc.assert(
    fc.property(
      rect(between(100, 1400)),
      rect(between(20, 200)),
      fc.boolean(),
      rows,
      (view, obstacle, isTouch, wanted) => {
        const screen = screenOf(view.x + view.width, view.y + view.height, isTouch);
        const layout = layOut({ ...screen, view, covered: [obstacle] });
        const taken = [
          radarOf(layout),
          ...wanted.map(([name, height]) => layout[name].take(height)),
        ];
        const seen = taken.filter((row) => overlap(row, { ...screen, x: 0, y: 0 }));

        for (const row of seen) {
          expect([obstacle, ...seen].filter((other) => overlap(row, other))).toEqual([row]);
          expect(shared(row.x, row.width, view.x, view.width)).toBeCloseTo(row.width);
          expect(shared(row.y, row.height, view.y, view.height)).toBeCloseTo(row.height);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [390, 844],
  [640, 360],
  [740, 340],
  [800, 450],
  [960, 540],
  [1280, 720],
])('at %i×%i the docking readout, the gauges and a long message all have room', (width, height) => {
  for (const isTouch of [false, true]) {
    const { briefing, gauges, messages, alerts } = layOut(screenOf(width, height, isTouch));
    const rows = [gauges.take(112), briefing.take(160), messages.take(90), alerts.take(30)];
    expect(rows.filter(({ y }) => y < 0)).toEqual([]);
  }
});
