import { element } from '../dom';
import './menus.css';

const CHOOSE = ['Enter', 'NumpadEnter', 'Space', 'PadA'];
const BACK = ['Escape', 'PadB'];
const MOVE = /^(?:Arrow|Pad|PadLeftStick)(Up|Down|Left|Right)$/;

/** The open menus, of which the last is shown. Keys and gamepads move the browser's own focus. */
export class MenuStack {
  /** @internal */
  readonly element = element('div', 'menus');
  /** @internal Called when the first menu opens and when the last one closes. */
  onToggle = (_isOpen: boolean): void => {};

  private readonly stack: { screen: HTMLElement; cameFrom: Element | null }[] = [];

  constructor() {
    this.element.hidden = true;
    this.element.role = 'dialog';
    // The mouse moves the focus too, so that only one item is ever lit.
    this.element.addEventListener('pointermove', ({ target }) => {
      (target as Element).closest<HTMLElement>('.item')?.focus({ preventScroll: true });
    });
  }

  get isOpen(): boolean {
    return this.stack.length > 0;
  }

  /** The screen that is shown. */
  get top(): HTMLElement | undefined {
    return this.stack.at(-1)?.screen;
  }

  /** Shows a screen over those that are open. The game pauses while any is. */
  open(screen: HTMLElement): void {
    this.stack.push({ screen, cameFrom: document.activeElement });
    this.show(screen.querySelector('.item.current') ?? screen.querySelector('.item'));
    // A long page is read from the top, wherever its first button is.
    if (!screen.querySelector('.current')) this.element.scrollTop = 0;
  }

  /** Closes the top screen. */
  back(): void {
    this.show(this.stack.pop()?.cameFrom);
  }

  /** Closes every screen. */
  close(): void {
    this.stack.length = 0;
    this.show();
  }

  /** @internal True if the menu has a use for the control. */
  navigate(control: string): boolean {
    if (!this.top) return false;
    const direction = MOVE.exec(control)?.[1] as Direction | undefined;

    if (direction) moveFocus(this.top, direction);
    else if (CHOOSE.includes(control)) (document.activeElement as HTMLElement | null)?.click();
    else if (BACK.includes(control)) this.back();
    else return false;
    return true;
  }

  private show(focus?: Element | null): void {
    const wasOpen = !this.element.hidden;
    this.element.replaceChildren(this.top ?? '');
    this.element.hidden = !this.isOpen;
    if (this.isOpen && focus instanceof HTMLElement) focus.focus();
    if (wasOpen !== this.isOpen) this.onToggle(this.isOpen);
  }
}

const STEPS = { Up: [0, -1], Down: [0, 1], Left: [-1, 0], Right: [1, 0] } as const;

type Direction = keyof typeof STEPS;

/** Straying sideways counts this much more than going on, which keeps to a row or column. */
const SIDEWAYS_COST = 3;

/** On a page with nowhere else to go, such as the help card, up and down scroll this far. */
const SCROLL_PIXELS = 120;

/** Moves to the nearest item that way, wrapping round. On a setting, sideways changes it. */
function moveFocus(screen: HTMLElement, direction: Direction): void {
  const items = [...screen.querySelectorAll<HTMLElement>('.item')];
  const current = items.find((item) => item === document.activeElement);
  if (!current) return items[0]?.focus();

  if (items.length === 1)
    return screen.parentElement!.scrollBy(0, STEPS[direction][1] * SCROLL_PIXELS);

  const arrow = current.querySelector<HTMLElement>(`[data-direction=${direction}]`);
  if (arrow) return arrow.click();

  const costs = items.map((item) => costOfMove(current, item, direction));
  const least = Math.min(...costs);
  if (least < Infinity) items[costs.indexOf(least)].focus();
  else if (direction === 'Down') items[0].focus();
  else if (direction === 'Up') items.at(-1)!.focus();
}

function costOfMove(from: Element, to: Element, direction: Direction): number {
  const [stepX, stepY] = STEPS[direction];
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const [right, down] = [end.x - start.x, end.y - start.y];
  const ahead = right * stepX + down * stepY;
  const aside = Math.abs(right * stepY + down * stepX);
  return ahead > 1 ? ahead + SIDEWAYS_COST * aside : Infinity;
}
