/** The HUD's colours as 0xRRGGBB: `ink`, `dim`, `accent`, `warn`, `danger`, `good` and `shadow`. */
export const COLORS = {
  // theme.css has the same for the menus.
  ink: 0xeaf4ff,
  dim: 0xa4b8cc,
  accent: 0x6fdcff,
  warn: 0xffc35c,
  danger: 0xff6257,
  good: 0x74e6a8,
  shadow: 0x040912,
} as const;

export const FONT = 'Oxanium Variable';
