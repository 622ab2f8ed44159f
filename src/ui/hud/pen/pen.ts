import { Container, Sprite, Text, TextMetrics, Texture } from 'pixi.js';
import type { ScreenPoint } from '../../../render/camera/lens';
import { COLORS } from '../../theme';
import type { Icon } from './icons';
import { paintIcon, paintResolution, paintShadow } from './paint-icon';
import { Pool } from './pool';
import { TEXT_STYLES } from './text-styles';
import type { TextStyleName } from './text-styles';

/** In CSS pixels from the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Ink {
  readonly color?: number;
  readonly alpha?: number;
}

export interface TextOptions extends Ink {
  readonly style?: TextStyleName;
  /** 0 starts the text at the point, 0.5 centres it there, and 1 ends it there. */
  readonly align?: number;
  readonly wrapWidth?: number;
}

/** Stretching the middle of this gives a line of any length with smooth sides. */
const LINE: Icon = { reach: 1, stroke: 'M-9 0H9' };

/** Draws in the order shadows, shapes, text. Clear it each frame and draw everything again. */
export class Pen extends Container {
  private readonly shadows = this.addChild(new Pool(() => new Sprite()));
  private readonly shapes = this.addChild(new Pool(() => new Sprite()));
  private readonly texts = new Map<TextStyleName, Pool<Text>>();
  private readonly icons = new Map<Icon, Texture>();
  private readonly shadowTexture = paintShadow();

  clear(): void {
    for (const pool of [this.shadows, this.shapes, ...this.texts.values()]) pool.clear();
  }

  icon(icon: Icon, at: Point, options: Ink & { angle?: number; scale?: number } = {}): Sprite {
    if (!this.icons.has(icon)) this.icons.set(icon, paintIcon(icon));
    const sprite = place(this.shapes.take(), this.icons.get(icon)!, at, options);
    sprite.rotation = options.angle ?? 0;
    sprite.scale.set(options.scale ?? 1);
    return sprite;
  }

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

  /** On whole pixels, so that its edges are sharp. */
  box({ x, y, width, height }: Box, ink: Ink = {}): void {
    const corner = { x: Math.round(x), y: Math.round(y) };
    const sprite = place(this.shapes.take(), Texture.WHITE, corner, ink);
    sprite.anchor.set(0);
    sprite.width = Math.round(width);
    sprite.height = Math.round(height);
  }

  /** Darkens the view behind a block of the HUD. */
  shadow({ x, y, width, height }: Box, alpha = 1): void {
    const center = { x: x + width / 2, y: y + height / 2 };
    const ink = { color: COLORS.shadow, alpha: 0.6 * alpha };
    const sprite = place(this.shadows.take(), this.shadowTexture, center, ink);
    sprite.width = width * 2 + 80;
    sprite.height = height * 2 + 80;
  }

  /** `at` is on the text's top edge. Gives the space that it took. */
  text(content: string, at: Point, options: TextOptions = {}): Box {
    const { style = 'small', align = 0, wrapWidth, color = COLORS.ink, alpha = 1 } = options;
    const text = this.textPool(style).take();
    text.text = style === 'caption' ? content.toUpperCase() : content;
    text.style.wordWrap = wrapWidth !== undefined;
    text.style.wordWrapWidth = wrapWidth ? balancedWidth(text, wrapWidth) : 0;
    text.resolution = paintResolution();
    text.tint = color;
    text.alpha = alpha;

    const { width, height } = text;
    text.position.set(Math.round(at.x - align * width), Math.round(at.y));
    return { x: text.x, y: text.y, width, height };
  }

  override destroy(): void {
    super.destroy({ children: true });
    for (const texture of [this.shadowTexture, ...this.icons.values()]) texture.destroy(true);
  }

  private textPool(style: TextStyleName): Pool<Text> {
    if (!this.texts.has(style)) {
      this.texts.set(style, this.addChild(new Pool(() => new Text('', TEXT_STYLES[style]))));
    }
    return this.texts.get(style)!;
  }
}

/** A width that gives lines of about equal length, rather than one word on the last. */
function balancedWidth({ text, style }: Text, limit: number): number {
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
