import type { LayoutColumn } from './layout';
import type { HudFrame } from './part';
import type { Rect, TextOptions } from './pen';

const ROW_GAP = 6;

/** The height of the row that `drawNotice` would take. */
export function noticeHeight(
  { pen }: HudFrame,
  column: LayoutColumn,
  text: string,
  options: TextOptions = {},
): number {
  return pen.measure(text, { ...options, wrapWidth: column.width }).height + ROW_GAP;
}

/** Takes a row of the column for some words, centred and wrapped. Gives the space that they fill. */
export function drawNotice(
  frame: HudFrame,
  column: LayoutColumn,
  text: string,
  options: TextOptions = {},
): Rect {
  const { x, y, width } = column.take(noticeHeight(frame, column, text, options));
  return frame.pen.text(
    text,
    { x: x + width / 2, y },
    { ...options, align: 0.5, wrapWidth: width },
  );
}
