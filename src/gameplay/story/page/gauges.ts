import { drawMeter, drawReading } from '../../../ui/hud/meter';
import type { HudFrame, HudPart } from '../../../ui/hud/part';
import { COLORS } from '../../../ui/theme';
import type { ReadonlyVec3 } from '../../../math/vector';
import { gaugesOf, type GaugeView } from '../gauge';

const LINE = 18;
const BAR = 4;
const GAP = 6;

/** The level's gauges, as it writes them, under the objectives. A phone has room for few elsewhere. */
export function gaugeHud(): HudPart {
  return {
    order: 1,
    draw(frame) {
      const gauges = gaugesOf(frame.world);
      if (gauges.length > 0 && frame.layout.briefing.used.height > 0)
        frame.layout.briefing.take(GAP);
      for (const gauge of gauges) drawGauge(frame, gauge);
    },
  };
}

function drawGauge({ pen, layout }: HudFrame, { label, text, fraction, color }: GaugeView): void {
  const ink = color && toHex(color);
  const words = pen.measure(label, { style: 'caption' }).width + GAP + pen.measure(text).width;
  const width = Math.min(Math.max(layout.gauges.width, words), layout.briefing.width);
  const wrapped = { wrapWidth: width, color: ink };
  const caption = { style: 'caption', wrapWidth: width, color: COLORS.dim } as const;
  const captionHeight = words > width ? pen.measure(label, caption).height : 0;
  const height = words > width ? captionHeight + pen.measure(text, wrapped).height : LINE;

  const { x, y } = layout.briefing.take(height + (fraction === undefined ? 2 : BAR + GAP));
  if (words > width) {
    pen.text(label, { x: x - 1, y }, caption);
    pen.text(text, { x: x - 1, y: y + captionHeight }, wrapped);
  } else {
    drawReading(pen, { x, y, width, height }, label, text, ink);
  }
  if (fraction === undefined) return;
  drawMeter(pen, { x, y: y + height, width, height: BAR }, ink ?? COLORS.accent, fraction);
}

function toHex([red, green, blue]: ReadonlyVec3): number {
  return [red, green, blue].reduce(
    (hex, part) => 256 * hex + Math.round(255 * Math.min(part, 1)),
    0,
  );
}
