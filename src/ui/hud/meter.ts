import { COLORS } from '../theme';
import type { Pen, Rect } from './pen';

/** A bar, filled between two fractions of its length. */
export function drawMeter(pen: Pen, box: Rect, color: number, to: number, from = 0): void {
  pen.box(box, { color: COLORS.dim, alpha: 0.28 });
  const start = Math.min(from, to) * box.width;
  pen.box({ ...box, x: box.x + start, width: Math.abs(to - from) * box.width }, { color });
}

/** A caption on the left of a row and a value on its right. */
export function drawReading(
  pen: Pen,
  row: Rect,
  caption: string,
  value: string,
  color: number = COLORS.ink,
): void {
  pen.text(caption, { x: row.x - 1, y: row.y + 1 }, { style: 'caption', color: COLORS.dim });
  pen.text(value, { x: row.x + row.width + 1, y: row.y }, { align: 1, color });
}
