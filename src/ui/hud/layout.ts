import { clamp } from '../../math/scalar';
import type { Box, Point } from './pen/pen';

/** The room that `touch.css` gives a stick, with the gap round it. */
const STICK_ROOM = 128;

/** A strip of the screen that parts take rows from in turn, so none needs to know the others. */
export class Column {
  private edge: number;

  constructor(
    private readonly origin: Point,
    readonly width: number,
    private readonly grows: 'up' | 'down',
  ) {
    this.edge = origin.y;
  }

  /** Where the next row down begins. */
  get next(): Point {
    return { x: this.origin.x, y: this.edge };
  }

  /** Everything taken so far. */
  get used(): Box {
    const { x, y } = this.origin;
    return { x, y: Math.min(y, this.edge), width: this.width, height: Math.abs(this.edge - y) };
  }

  take(height: number): Box {
    const start = this.edge;
    this.edge += this.grows === 'up' ? -height : height;
    return { x: this.origin.x, y: Math.min(start, this.edge), width: this.width, height };
  }
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly center: Point;
  /** A phone, either way up. */
  readonly isSmall: boolean;
  /** Objectives and the like, from the top left down. */
  readonly briefing: Column;
  /** The ship's state, from the bottom left up. */
  readonly gauges: Column;
  readonly radar: Point & { readonly scale: number };
}

export interface Screen {
  readonly width: number;
  readonly height: number;
  /** Pixels along the bottom that something else covers. */
  readonly bottomInset: number;
  /** With touch controls the bottom corners belong to the thumbs. */
  readonly isTouch: boolean;
}

export function layOut({ width, height, bottomInset, isTouch }: Screen): Layout {
  const margin = clamp(0.04 * Math.min(width, height), 14, 28);
  const isSmall = Math.min(width, height) < 500;
  const isUpright = height > width;
  const bottom = height - bottomInset - margin;
  const gauges = {
    x: margin + (isTouch && !isUpright ? STICK_ROOM + margin : 0),
    y: bottom - (isTouch && isUpright ? STICK_ROOM + margin : 0),
  };
  const scale = isSmall ? 0.66 : 1;
  const radarY = isTouch ? margin + 44 + 48 * scale : bottom - 48 * scale;

  return {
    width,
    height,
    center: { x: width / 2, y: height / 2 },
    isSmall,
    briefing: new Column({ x: margin, y: margin }, isSmall ? 220 : 300, 'down'),
    gauges: new Column(gauges, isSmall ? 130 : 190, 'up'),
    radar: { x: width - margin - 80 * scale, y: radarY, scale },
  };
}
