import { clamp } from '../../math/scalar';
import type { Point, Rect } from './pen';

/** The room that `touch.css` gives its controls, with the gaps round them. */
const STICK_ROOM = 144;
const MENU_BUTTON_ROOM = 48;

/** At full size; the height has room for the stalks. */
export const RADAR = { radius: 80, halfHeight: 48 };

/** The least gap between a row and what it has to pass. */
const GAP = 6;

/** Where a row goes that has no room: drawn there, it is not seen. */
const OUT_OF_SIGHT = { x: -10_000, y: -10_000 };

/** What the columns of one frame share. */
interface Space {
  readonly bounds: Rect;
  readonly taken: Rect[];
}

/**
 * A strip of the screen that parts take rows from in turn, so none needs to know the others. A row
 * moves on past whatever is in its way, and is out of sight if it then has no room.
 */
export class LayoutColumn {
  private edge: number;
  private readonly rows: Rect[] = [];

  /** @internal */
  constructor(
    private readonly space: Space,
    private readonly origin: Point,
    readonly width: number,
    private readonly grows: 'up' | 'down',
  ) {
    this.edge = origin.y;
  }

  /** Everything taken so far. */
  get used(): Rect {
    const { rows, origin, width } = this;
    if (rows.length === 0) return { ...origin, width, height: 0 };
    const top = Math.min(...rows.map(({ y }) => y));
    const bottom = Math.max(...rows.map(({ y, height }) => y + height));
    return { x: origin.x, y: top, width, height: bottom - top };
  }

  /** Whether a row this many pixels high would be seen. */
  fits(height: number): boolean {
    return this.findRow(height) !== undefined;
  }

  /** Takes the next row, this many pixels high. */
  take(height: number): Rect {
    const row = this.findRow(height);
    if (!row) return { ...OUT_OF_SIGHT, width: this.width, height };
    this.edge = this.grows === 'up' ? row.y : row.y + height;
    this.rows.push(row);
    this.space.taken.push(row);
    return row;
  }

  private findRow(height: number, edge = this.edge): Rect | undefined {
    const { bounds, taken } = this.space;
    const isUp = this.grows === 'up';
    const row = { x: this.origin.x, y: isUp ? edge - height : edge, width: this.width, height };
    if (!contains(bounds, row)) return undefined;

    const obstacle = taken.find((other) => !this.rows.includes(other) && overlaps(row, other));
    if (!obstacle) return row;
    return this.findRow(height, isUp ? obstacle.y - GAP : obstacle.y + obstacle.height + GAP);
  }
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  const [right, bottom] = [outer.x + outer.width, outer.y + outer.height];
  return x >= outer.x && y >= outer.y && x + width <= right && y + height <= bottom;
}

/** Where the HUD's parts go in this frame, in CSS pixels. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly center: Point;
  /** A phone either way up, or a window that panels have left as little of. */
  readonly isSmall: boolean;
  /** Objectives and the like, from the top left down. */
  readonly briefing: LayoutColumn;
  /** The ship's state, from the bottom up. */
  readonly gauges: LayoutColumn;
  /** What is said to the player, from the top of the middle down. */
  readonly messages: LayoutColumn;
  /** A few words that must be seen at once, just above the sights. */
  readonly alerts: LayoutColumn;
  /** The radar's centre, and its size against the full one. */
  readonly radar: Point & { readonly scale: number };
}

interface Screen {
  readonly width: number;
  readonly height: number;
  /** The part that docked panels leave. */
  readonly view: Rect;
  /** What stands in the view already. */
  readonly covered: readonly Rect[];
  /** With touch controls the bottom corners belong to the thumbs. */
  readonly isTouch: boolean;
}

export function layOut({ width, height, view, covered, isTouch }: Screen): Layout {
  const shortSide = Math.min(view.width, view.height);
  const margin = clamp(0.04 * shortSide, 14, 28);
  const isSmall = shortSide < 500;
  const [left, top] = [view.x + margin, view.y + margin];
  const [right, bottom] = [view.x + view.width - margin, view.y + view.height - margin];
  const space = { bounds: view, taken: [...covered] };

  const gaugeWidth = isSmall ? 130 : 190;
  const besideStick =
    height > width
      ? { x: right - gaugeWidth, y: bottom - STICK_ROOM }
      : { x: right - gaugeWidth - STICK_ROOM, y: bottom };
  const gaugeOrigin = isTouch ? besideStick : { x: left, y: bottom };

  const scale = isSmall ? 0.66 : 1;
  const radarWidth = 2 * RADAR.radius * scale;
  const radarOrigin = { x: right - radarWidth, y: isTouch ? top + MENU_BUTTON_ROOM : bottom };
  const radarColumn = new LayoutColumn(space, radarOrigin, radarWidth, isTouch ? 'down' : 'up');
  const radar = radarColumn.take(2 * RADAR.halfHeight * scale);

  const briefingWidth = Math.min(isSmall ? 220 : 300, right - left);
  const middle = middleOf(left, right, briefingWidth, radarWidth);
  const middleColumn = (share: number): LayoutColumn =>
    new LayoutColumn(space, { x: middle.x, y: view.y + share * view.height }, middle.width, 'down');

  return {
    width,
    height,
    center: { x: width / 2, y: height / 2 },
    isSmall,
    briefing: new LayoutColumn(space, { x: left, y: top }, briefingWidth, 'down'),
    gauges: new LayoutColumn(space, gaugeOrigin, gaugeWidth, 'up'),
    messages: middleColumn(0.12),
    alerts: middleColumn(isSmall ? 0.22 : 0.3),
    radar: { x: radar.x + radar.width / 2, y: radar.y + radar.height / 2, scale },
  };
}

const MESSAGE_WIDTH = { min: 240, max: 620 };

/**
 * The strip for messages. It is centred between the corners if that leaves enough, or else fills the
 * gap between them, or else takes the whole width, where its rows pass below them.
 */
function middleOf(
  left: number,
  right: number,
  leftCorner: number,
  rightCorner: number,
): { x: number; width: number } {
  const start = left + leftCorner + GAP;
  const ends = [right - leftCorner - GAP, right - rightCorner - GAP];
  const end = ends.find((each) => each - start >= MESSAGE_WIDTH.min);
  const [from, to] = end === undefined ? [left, right] : [start, end];
  const width = Math.min(to - from, MESSAGE_WIDTH.max);
  return { x: (from + to - width) / 2, width };
}
