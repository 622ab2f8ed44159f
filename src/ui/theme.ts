/** The HUD's colours, as 0xRRGGBB. `theme.css` has the same for the menus. */
export const COLORS = {
  ink: 0xeaf4ff,
  dim: 0xa4b8cc,
  accent: 0x6fdcff,
  warn: 0xffc35c,
  danger: 0xff6257,
  good: 0x74e6a8,
  shadow: 0x040912,
} as const;

export const FONT = 'Oxanium Variable';
