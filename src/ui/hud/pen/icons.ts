/** The HUD's symbols, as SVG paths about their centre, in CSS pixels. */

export interface Icon {
  /** Half the side of the square that holds it. */
  readonly reach: number;
  readonly stroke?: string;
  readonly fill?: string;
  /** A dark backing, which tints leave dark. */
  readonly shade?: string;
  readonly lineWidth?: number;
}

/** `flattening` is its height over its width. */
export function circle(radius: number, flattening = 1): string {
  const half = `A${radius} ${radius * flattening} 0 0 0`;
  return `M${radius} 0${half} ${-radius} 0${half} ${radius} 0`;
}

export const DOT: Icon = { reach: 3, fill: circle(2.5) };
export const DIAMOND: Icon = { reach: 8, stroke: 'M0 -8L8 0L0 8L-8 0Z', fill: circle(1.5) };
/** Points along +x. */
export const ARROW: Icon = { reach: 9, fill: 'M9 0L-6 8L-2 0L-6 -8Z' };
/** The top left corner of a bracket. */
export const CORNER: Icon = { reach: 8, stroke: 'M0 8V0H8' };
