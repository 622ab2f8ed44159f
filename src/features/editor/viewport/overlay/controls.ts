/** Draws the gizmo, the box of a selection and the compass. */
import type { Point } from '../../../../ui/hud/pen';
import { compassOf } from '../compass';
import type { Grip } from '../gizmo';
import { pixelsBetween } from '../screen';
import { FAINT, INKS, type Sketch } from './sketch';

const ARROWHEAD = { length: 15, halfWidth: 5.5 };
const KNOB_PIXELS = 5;

/** `lit` is the one under the pointer. */
export function drawGrips(sketch: Sketch, grips: readonly Grip[], lit?: Grip): void {
  for (const { kind, axis, outline } of grips) {
    const isLit = kind === lit?.kind && axis === lit.axis;
    const ownInk = axis === undefined ? INKS.dim : INKS.axes[axis];
    const ink = isLit ? INKS.plain : ownInk;
    if (kind === 'plane') {
      sketch.polygon(outline, ink + (axis === undefined ? '22' : FAINT), ink);
      continue;
    }
    sketch.outline(outline, INKS.shadow + FAINT, 5);
    sketch.outline(outline, ink, axis === undefined ? 1.5 : 2.5);
    if (kind === 'arrow') sketch.polygon(arrowhead(outline[0], outline[1]), ink);
    if (kind === 'knob') sketch.polygon(square(outline[1]), ink);
  }
}

function arrowhead(from: Point, tip: Point): Point[] {
  const pixels = pixelsBetween(from, tip);
  const [dx, dy] = [(tip.x - from.x) / pixels, (tip.y - from.y) / pixels];
  const { length, halfWidth } = ARROWHEAD;
  const barbs = [halfWidth, -halfWidth].map((side) => ({
    x: tip.x - length * dx - side * dy,
    y: tip.y - length * dy + side * dx,
  }));
  return [{ x: tip.x + 3 * dx, y: tip.y + 3 * dy }, ...barbs];
}

function square({ x, y }: Point): Point[] {
  return cornersOf(
    { x: x - KNOB_PIXELS, y: y - KNOB_PIXELS },
    { x: x + KNOB_PIXELS, y: y + KNOB_PIXELS },
  );
}

function cornersOf(from: Point, to: Point): Point[] {
  return [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
}

export function drawBox(sketch: Sketch, from: Point, to: Point): void {
  sketch.polygon(cornersOf(from, to), `${INKS.course}22`, INKS.course);
}

export function drawCompass(sketch: Sketch): void {
  const { middle, points } = compassOf(sketch.camera);
  for (const { axis, isPositive, spot } of points.toReversed()) {
    const ink = INKS.axes[axis];
    if (isPositive) sketch.outline([middle, spot], ink, 2);
    sketch.disc(spot, isPositive ? 8 : 5, isPositive ? ink : INKS.shadow, ink + FAINT);
    if (isPositive) sketch.glyph('XYZ'[axis], spot, INKS.shadow);
  }
}
