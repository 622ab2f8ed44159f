/** Immediate-mode 2D drawing over the scene. */
import { Container, Sprite, Text, TextMetrics, TextStyle, Texture } from 'pixi.js';
import type { DisplayObject, ITextStyle } from 'pixi.js';
import type { ScreenPoint } from '../../render/camera/lens';
import { COLORS, FONT } from '../theme';
import { paintIcon, paintResolution, paintShadow, type Icon } from './icons';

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

const TEXT_STYLES = {
  caption: style(11, { fontWeight: '600', letterSpacing: 1.5 }),
  small: style(12, { fontWeight: '600' }),
  body: style(15),
  message: style(18, { align: 'center' }),
  smallMessage: style(15, { align: 'center' }),
  figure: style(30, { fontWeight: '400' }),
};

/** `caption`, `small`, `body`, `message`, `smallMessage` or `figure`. */
export type TextStyleName = keyof typeof TEXT_STYLES;

/** A point of the screen, in CSS pixels from the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle of the screen, from its top left corner. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** What a pen draws with. */
export interface Ink {
  /** 0xRRGGBB. The default is `COLORS.ink`. */
  readonly color?: number;
  readonly alpha?: number;
}

/** How `pen.text` sets its words. */
export interface TextOptions extends Ink {
  /** `small` if left out. */
  readonly style?: TextStyleName;
  /** 0 starts the text at the point, 0.5 centres it there, and 1 ends it there. */
  readonly align?: number;
  /** Lines break to fit this many pixels. */
  readonly wrapWidth?: number;
}

const MAX_SIZES = 500;

/** Stretching the middle of this gives a line of any length with smooth sides. */
const LINE: Icon = { halfSize: 1, stroke: 'M-9 0H9' };

/**
 * Draws in 2D: shadows, then icons and lines, then text. Everything is drawn afresh in each frame.
 */
export class Pen extends Container {
  private readonly shadows = this.addChild(new Pool(() => new Sprite()));
  private readonly sprites = this.addChild(new Pool(() => new Sprite()));
  private readonly texts = new Map<TextStyleName, Pool<Text>>();
  private readonly icons = new Map<Icon, Texture>();
  /** Measuring is slow, and most texts are the same in the next frame. */
  private readonly sizes = new Map<string, { width: number; height: number }>();
  private readonly shadowTexture = paintShadow();

  /** Removes all that was drawn. The HUD does this for its own pen. */
  clear(): void {
    for (const pool of [this.shadows, this.sprites, ...this.texts.values()]) pool.clear();
  }

  /** `angle` is clockwise, in radians. */
  icon(icon: Icon, at: Point, options: Ink & { angle?: number; scale?: number } = {}): Sprite {
    if (!this.icons.has(icon)) this.icons.set(icon, paintIcon(icon));
    const sprite = place(this.sprites.take(), this.icons.get(icon)!, at, options);
    sprite.rotation = options.angle ?? 0;
    sprite.scale.set(options.scale ?? 1);
    return sprite;
  }

  /** A thin line. */
  line(from: Point, to: Point, ink: Ink = {}): void {
    const [right, down] = [to.x - from.x, to.y - from.y];
    const middle = { x: from.x + right / 2, y: from.y + down / 2 };
    const sprite = this.icon(LINE, middle, { ...ink, angle: Math.atan2(down, right) });
    sprite.width = Math.hypot(right, down);
  }

  /** Joins projected points, leaving out the stretches that cannot be seen. */
  path(spots: readonly ScreenPoint[], ink: Ink = {}): void {
    spots.slice(1).forEach((to, index) => {
      const from = spots[index];
      const isSeen = from.isInFront && to.isInFront && (from.isOnScreen || to.isOnScreen);
      if (isSeen) this.line(from, to, ink);
    });
  }

  /** A filled rectangle, on whole pixels so that its edges are sharp. */
  box(rect: Rect, ink: Ink = {}): void {
    this.fill(Texture.WHITE, rect, ink);
  }

  /** A picture, stretched to fill the rectangle. */
  image(source: HTMLCanvasElement, rect: Rect, ink: Ink = {}): void {
    this.fill(Texture.from(source), rect, { color: 0xffffff, ...ink });
  }

  /** Darkens the view behind a block of the HUD. */
  shadow({ x, y, width, height }: Rect, alpha = 1): void {
    const center = { x: x + width / 2, y: y + height / 2 };
    const ink = { color: COLORS.shadow, alpha: 0.6 * alpha };
    const sprite = place(this.shadows.take(), this.shadowTexture, center, ink);
    sprite.width = width * 2 + 80;
    sprite.height = height * 2 + 80;
  }

  /** `at` is on the text's top edge. Gives the space that it took. */
  text(content: string, at: Point, options: TextOptions = {}): Rect {
    const { style = 'small', align = 0, wrapWidth, color = COLORS.ink, alpha = 1 } = options;
    const text = this.textPool(style).take();
    text.text = wordsOf(content, style);
    wrap(text.text, text.style, wrapWidth);
    text.resolution = paintResolution();
    text.tint = color;
    text.alpha = alpha;

    const { width, height } = text;
    text.position.set(Math.round(at.x - align * width), Math.round(at.y));
    return { x: text.x, y: text.y, width, height };
  }

  /** The size that `text` would take. */
  measure(
    content: string,
    { style = 'small', wrapWidth }: TextOptions = {},
  ): { width: number; height: number } {
    const key = `${style} ${wrapWidth} ${content}`;
    if (!this.sizes.has(key)) {
      if (this.sizes.size === MAX_SIZES) this.sizes.clear();
      const [words, textStyle] = [wordsOf(content, style), new TextStyle(TEXT_STYLES[style])];
      wrap(words, textStyle, wrapWidth);
      const { width, height } = TextMetrics.measureText(words, textStyle);
      this.sizes.set(key, { width, height });
    }
    return { ...this.sizes.get(key)! };
  }

  /** Frees its textures, and takes it off the overlay. */
  override destroy(): void {
    super.destroy({ children: true });
    for (const texture of [this.shadowTexture, ...this.icons.values()]) texture.destroy(true);
  }

  private fill(texture: Texture, { x, y, width, height }: Rect, ink: Ink): void {
    const sprite = place(this.sprites.take(), texture, { x: Math.round(x), y: Math.round(y) }, ink);
    sprite.anchor.set(0);
    sprite.width = Math.round(width);
    sprite.height = Math.round(height);
  }

  private textPool(style: TextStyleName): Pool<Text> {
    if (!this.texts.has(style)) {
      this.texts.set(style, this.addChild(new Pool(() => new Text('', TEXT_STYLES[style]))));
    }
    return this.texts.get(style)!;
  }
}

function wordsOf(content: string, style: TextStyleName): string {
  return style === 'caption' ? content.toUpperCase() : content;
}

function wrap(text: string, style: TextStyle, width?: number): void {
  style.wordWrap = width !== undefined;
  // The limit is on the letters, and their outline comes on top.
  style.wordWrapWidth = width ? balancedWidth(text, style, width - style.strokeThickness) : 0;
}

/** A width that gives lines of about equal length, rather than one word on the last. */
function balancedWidth(text: string, style: TextStyle, limit: number): number {
  const { width } = TextMetrics.measureText(text, style, false);
  return width <= limit ? limit : Math.min(limit, (1.2 * width) / Math.ceil(width / limit));
}

function place(sprite: Sprite, texture: Texture, at: Point, ink: Ink): Sprite {
  sprite.texture = texture;
  sprite.anchor.set(0.5);
  sprite.position.set(at.x, at.y);
  sprite.rotation = 0;
  sprite.tint = ink.color ?? COLORS.ink;
  sprite.alpha = ink.alpha ?? 1;
  return sprite;
}

/** Hands out the same objects in the same order each frame, so that little changes between two. */
class Pool<Item extends DisplayObject> extends Container<Item> {
  private used = 0;

  constructor(private readonly create: () => Item) {
    super();
  }

  take(): Item {
    const item = this.children[this.used++] ?? this.addChild(this.create());
    item.visible = true;
    return item;
  }

  clear(): void {
    for (const item of this.children) item.visible = false;
    this.used = 0;
  }
}
