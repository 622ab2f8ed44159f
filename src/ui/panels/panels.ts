import { element } from '../dom';
import type { Rect } from '../hud/pen';
import './panels.css';

/** An edge of the window. In one that is upright, `left` is above the view and `right` below it. */
export type Edge = 'top' | 'bottom' | 'left' | 'right';

/**
 * Shares out the window. Panels are docked at its edges, and what they leave is the view, which holds
 * the HUD, the menus and all else in `game.root`. So none covers another.
 */
export class Panels {
  private readonly docks: Record<Edge, HTMLElement> = {
    top: element('div', 'dock top'),
    left: element('div', 'dock left'),
    right: element('div', 'dock right'),
    bottom: element('div', 'dock bottom'),
  };

  private undoCover?: () => void;

  /** @internal */
  constructor(private readonly root: HTMLElement) {
    const frame = element('div', 'panels');
    root.replaceWith(frame);
    frame.append(root, ...Object.values(this.docks));
  }

  /**
   * Docks a panel after those at that edge, and gives it back. It scrolls if it is short of room,
   * and takes none while it is `hidden` or once it is removed.
   */
  add<Panel extends HTMLElement>(edge: Edge, panel: Panel): Panel {
    return this.docks[edge].appendChild(panel);
  }

  /** @internal Hides all that is docked or in the view, but for `kept`. The canvas joins `cover` there. */
  cover(cover: HTMLElement, canvas: HTMLElement, kept: readonly Element[]): void {
    const hidden = [this.root, ...Object.values(this.docks)]
      .flatMap((holder) => [...holder.children])
      .filter((each) => !kept.includes(each));
    const canvasPlace = document.createComment('');
    for (const each of hidden) each.classList.add('covered');
    canvas.replaceWith(canvasPlace);
    cover.classList.add('cover');
    this.root.prepend(canvas, cover);

    this.undoCover = () => {
      for (const each of hidden) each.classList.remove('covered');
      canvasPlace.replaceWith(canvas);
      cover.remove();
    };
  }

  /** @internal */
  uncover(): void {
    this.undoCover?.();
    this.undoCover = undefined;
  }

  /** What the panels leave of the window, in CSS pixels. */
  get view(): Rect {
    const { x, y, width, height } = this.root.getBoundingClientRect();
    return { x, y, width, height };
  }

  /** What the HUD keeps clear of: the elements in the view that have the class `covers-hud`. */
  get covered(): Rect[] {
    return [...this.root.querySelectorAll('.covers-hud')]
      .map((each) => each.getBoundingClientRect())
      .filter(({ width, height }) => width > 0 && height > 0);
  }
}
