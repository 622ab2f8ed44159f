/** The overlay's pen: lines of the world, and shapes and words on the screen. */
import type { Point, Rect } from '../../../../ui/hud/pen';
import { FONT } from '../../../../ui/theme';
import { WorldPen } from '../../../../ui/world-pen';

export const INKS = {
  axes: ['#ff5466', '#86dc3c', '#3f9bff'],
  plain: '#eaf4ff',
  dim: '#a4b8cc',
  selected: '#ffa033',
  course: '#6fdcff',
  place: '#74e6a8',
  light: '#ffe58a',
  joint: '#ff8cf0',
  region: '#b7a6ff',
  crash: '#ff6257',
  shadow: '#040912',
};

/** The last two digits of a colour that is to stay in the background. */
export const FAINT = '66';

const LINE_PIXELS = 13;

export class Sketch extends WorldPen {
  /** Where this picture has words already. */
  private written: Rect[] = [];

  override clear(width: number, height: number): void {
    super.clear(width, height);
    this.written = [];
    Object.assign(this.context, { font: `600 11px "${FONT}"`, textBaseline: 'middle' });
    Object.assign(this.context, { lineJoin: 'round', lineCap: 'round' });
  }

  dashed(color: string, draw: () => void, width = 1): void {
    this.context.setLineDash([5, 5]);
    this.stroke(color, draw, width);
    this.context.setLineDash([]);
  }

  outline(points: readonly Point[], color: string, width = 1): void {
    this.stroke(color, () => points.forEach(({ x, y }) => this.context.lineTo(x, y)), width);
  }

  polygon(corners: readonly Point[], fill: string, edge = fill): void {
    this.outline([...corners, corners[0]], edge);
    this.context.fillStyle = fill;
    this.context.fill();
  }

  disc({ x, y }: Point, radius: number, fill: string, edge = INKS.shadow): void {
    this.stroke(edge, () => this.context.arc(x, y, radius, 0, 2 * Math.PI), 3);
    this.context.fillStyle = fill;
    this.context.fill();
  }

  /** Centred on the point, as in a disc. */
  glyph(text: string, { x, y }: Point, color: string): void {
    Object.assign(this.context, { fillStyle: color, textAlign: 'center' });
    this.context.fillText(text, x, y + 1);
  }

  /** To the right of a point. It is left out if it would run into one that was written before. */
  label(text: string, spot: Point, color: string): void {
    const { context } = this;
    const [x, y] = [spot.x + 12, spot.y + 1];
    const { width } = context.measureText(text);
    const isInTheWay = (other: Rect): boolean =>
      Math.abs(other.y - y) < LINE_PIXELS && x < other.x + other.width && other.x < x + width;
    if (this.written.some(isInTheWay)) return;

    this.written.push({ x, y, width, height: LINE_PIXELS });
    Object.assign(context, {
      fillStyle: color,
      strokeStyle: INKS.shadow,
      lineWidth: 3,
      textAlign: 'left',
    });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
