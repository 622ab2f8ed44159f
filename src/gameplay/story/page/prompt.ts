import type { Game } from '../../../page/game';

const PAD_STEPS: Record<string, number> = { PadUp: -1, PadDown: 1 };
const PAD_CHOOSE = 'PadRight';

/** A finger or a button that was on its way to the ship's controls has this long to arrive. */
const DEAF_MILLISECONDS = 500;

/**
 * Holds a menu that does not pause. The player flies on, so it leaves the sticks and the trigger
 * alone: an item is chosen by its digit, by the pad's cross, or by a tap.
 */
export class Prompt {
  private panel?: HTMLElement;
  private shownAt = 0;

  constructor(private readonly game: Game) {
    const { state } = game.input;
    const others = state.intercept;
    state.intercept = (control) => this.press(control) || others(control);
  }

  show(panel: HTMLElement | undefined): void {
    this.panel?.remove();
    this.panel = panel && this.game.root.appendChild(panel);
    this.shownAt = performance.now();
    panel?.addEventListener('click', (event) => this.isDeaf && event.stopPropagation(), true);
    // With the focus, the browser would take the key that fires for a click.
    panel?.addEventListener('focusin', ({ target }) => (target as HTMLElement).blur());
  }

  private get isDeaf(): boolean {
    return performance.now() - this.shownAt < DEAF_MILLISECONDS;
  }

  private press(control: string): boolean {
    if (!this.panel || this.game.menus.isOpen || this.game.seat === undefined) return false;
    const items = [...this.panel.querySelectorAll<HTMLElement>('.item')];
    const lit = items.findIndex((item) => item.matches('.lit'));

    if (control in PAD_STEPS) {
      const next = lit < 0 ? 0 : (lit + PAD_STEPS[control] + items.length) % items.length;
      items.forEach((item, index) => item.classList.toggle('lit', index === next));
      items[next].scrollIntoView({ block: 'nearest' });
      return true;
    }
    const digit = /^Digit([1-9])$/.exec(control)?.[1];
    const chosen = control === PAD_CHOOSE ? items[lit] : items[Number(digit) - 1];
    chosen?.click();
    return chosen !== undefined;
  }
}
