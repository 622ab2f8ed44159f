import type { ITextStyle } from 'pixi.js';
import { FONT } from '../../theme';

function style(fontSize: number, extra: Partial<ITextStyle> = {}): Partial<ITextStyle> {
  return {
    fontFamily: [FONT, 'sans-serif'],
    fontSize,
    fontWeight: '500',
    lineHeight: Math.round(fontSize * 1.3),
    fill: 'white',
    stroke: 'rgba(4, 9, 18, 0.8)',
    strokeThickness: 3,
    lineJoin: 'round',
    breakWords: true,
    ...extra,
  };
}

export const TEXT_STYLES = {
  caption: style(11, { fontWeight: '600', letterSpacing: 1.5 }),
  small: style(12, { fontWeight: '600' }),
  body: style(15),
  message: style(18, { align: 'center' }),
  smallMessage: style(15, { align: 'center' }),
  figure: style(30, { fontWeight: '400' }),
};

export type TextStyleName = keyof typeof TEXT_STYLES;
