import { element } from '../dom';
import './menus.css';
import { moveFocus } from './move-focus';
import type { Direction } from './move-focus';

const CHOOSE = ['Enter', 'NumpadEnter', 'Space', 'PadA'];
const BACK = ['Escape', 'PadB'];
const MOVE = /^(?:Arrow|Pad|PadLeftStick)(Up|Down|Left|Right)$/;

/** The open menus, of which the last is shown. Keys and gamepads move the browser's own focus. */
export class MenuStack {
  readonly element = element('div', 'menus');
  /** Called when the first menu opens and when the last one closes. */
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

  get top(): HTMLElement | undefined {
    return this.stack.at(-1)?.screen;
  }

  open(screen: HTMLElement): void {
    this.stack.push({ screen, cameFrom: document.activeElement });
    this.show(screen.querySelector('.item.current') ?? screen.querySelector('.item'));
    // A long page is read from the top, wherever its first button is.
    if (!screen.querySelector('.current')) this.element.scrollTop = 0;
  }

  back(): void {
    this.show(this.stack.pop()?.cameFrom);
  }

  close(): void {
    this.stack.length = 0;
    this.show();
  }

  /** True if the menu has a use for the control. */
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
