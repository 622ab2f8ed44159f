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
