import { clamp } from '../../math/scalar';
import type { Point, Rect } from './pen';

/** The room that `touch.css` gives its controls, with the gaps round them. */
const STICK_ROOM = 144;
const MENU_BUTTON_ROOM = 48;

/** At full size; the height has room for the stalks. */
export const RADAR = { radius: 80, halfHeight: 48 };

/** A strip of the screen that parts take rows from in turn, so none needs to know the others. */
export class LayoutColumn {
  private edge: number;

  /** @internal */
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
  get used(): Rect {
    const { x, y } = this.origin;
    return { x, y: Math.min(y, this.edge), width: this.width, height: Math.abs(this.edge - y) };
  }

  /** Takes the next row, this many pixels high. */
  take(height: number): Rect {
    const start = this.edge;
    this.edge += this.grows === 'up' ? -height : height;
    return { x: this.origin.x, y: Math.min(start, this.edge), width: this.width, height };
  }
}

/** Where the HUD's parts go in this frame, in CSS pixels. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly center: Point;
  /** A phone, either way up. */
  readonly isSmall: boolean;
  /** Objectives and the like, from the top left down. */
  readonly briefing: LayoutColumn;
  /** The ship's state, from the bottom up. */
  readonly gauges: LayoutColumn;
  /** The radar's centre, and its size against the full one. */
  readonly radar: Point & { readonly scale: number };
}

interface Screen {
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
  const gaugeWidth = isSmall ? 130 : 190;
  const right = width - margin - gaugeWidth;
  const besideStick = isUpright
    ? { x: right, y: bottom - STICK_ROOM }
    : { x: right - STICK_ROOM, y: bottom };
  const scale = isSmall ? 0.66 : 1;
  const radarY = isTouch
    ? margin + MENU_BUTTON_ROOM + RADAR.halfHeight * scale
    : bottom - RADAR.halfHeight * scale;

  return {
    width,
    height,
    center: { x: width / 2, y: height / 2 },
    isSmall,
    briefing: new LayoutColumn({ x: margin, y: margin }, isSmall ? 220 : 300, 'down'),
    gauges: new LayoutColumn(isTouch ? besideStick : { x: margin, y: bottom }, gaugeWidth, 'up'),
    radar: { x: width - margin - RADAR.radius * scale, y: radarY, scale },
  };
}
