import { TOUCH_CONTROLS } from '../../ecs/controls';
import { element, refreshLiveText } from '../dom';
import { InputGuard } from './input-guard';
import './menus.css';

const CHOOSE = ['Enter', 'NumpadEnter', 'Space', 'PadA'];
const BACK = ['Escape', 'PadB'];
const MOVE = /^(?:Arrow|Pad|PadLeftStick)(Up|Down|Left|Right)$/;

/** Pressed again, each of these could choose or close something. */
const TRIGGERS = [...CHOOSE, ...BACK, 'MouseLeft', ...TOUCH_CONTROLS];

/** The open menus, of which the last is shown. Keys and gamepads move the browser's own focus. */
export class MenuStack {
  /** @internal */
  readonly element = element('div', 'menus');
  /** @internal Called when the first menu opens and when the last one closes. */
  onToggle = (_isOpen: boolean): void => {};

  private readonly stack: { screen: HTMLElement; cameFrom: Element | null }[] = [];
  /** It lies under the stack. */
  private pinned?: HTMLElement;
  private readonly guard = new InputGuard();
  private isPointerDown = false;
  /** The latest press of a pointer began before the top screen was ready for it. */
  private isPressStale = false;

  constructor() {
    this.element.hidden = true;
    this.element.role = 'dialog';
    // The mouse moves the focus too, so that only one item is ever lit, but not out of a text box.
    this.element.addEventListener('pointermove', ({ target }) => {
      if (document.activeElement?.matches('input:not([type], [readonly])')) return;
      (target as Element).closest<HTMLElement>('.item')?.focus({ preventScroll: true });
    });
    // A press beside the items would leave none of them lit.
    this.element.addEventListener('mousedown', (event) => {
      if (!(event.target as Element).closest('.item, input, select, textarea'))
        event.preventDefault();
    });
    this.ignoreStalePresses();
  }

  get isOpen(): boolean {
    return this.top !== undefined;
  }

  /** False if no screen is open, or only a pinned one. */
  get canGoBack(): boolean {
    return this.stack.length > 0;
  }

  /** The screen that is shown. */
  get top(): HTMLElement | undefined {
    return this.stack.at(-1)?.screen ?? this.pinned;
  }

  /** Shows a screen over those that are open. The game pauses while any is. */
  open(screen: HTMLElement): void {
    this.stack.push({ screen, cameFrom: document.activeElement });
    this.showFromStart();
  }

  /**
   * Opens a screen that the player did not ask for, such as a result. It takes no input until the
   * player has let go for a moment, so that firing or steering chooses nothing.
   */
  interrupt(screen: HTMLElement): void {
    this.open(screen);
    this.raiseGuard();
  }

  /**
   * Shows a screen that the player cannot dismiss, such as a shop, in place of any that is pinned.
   * Other screens open over it. With `interrupts` it waits for the player to let go, as above.
   */
  pin(screen: HTMLElement, { interrupts = false } = {}): void {
    this.pinned = screen;
    if (this.canGoBack) return;
    this.showFromStart();
    if (interrupts) this.raiseGuard();
  }

  /** Takes that screen away, if it is the pinned one. */
  unpin(screen: HTMLElement): void {
    if (this.pinned !== screen) return;
    this.pinned = undefined;
    if (!this.canGoBack) this.show();
  }

  /** Closes the top screen, unless it is pinned. */
  back(): void {
    if (this.canGoBack) this.show(this.stack.pop()!.cameFrom);
  }

  /** Closes every screen but a pinned one. */
  close(): void {
    if (this.canGoBack) this.show(this.stack.splice(0)[0].cameFrom);
  }

  /** @internal True if the menu has a use for the control. */
  navigate(control: string): boolean {
    if (!this.top) return false;
    const direction = MOVE.exec(control)?.[1] as Direction | undefined;

    if (!direction && !CHOOSE.includes(control) && !BACK.includes(control)) return false;
    if (BACK.includes(control) && !this.canGoBack) return false;
    // Nobody flies with Escape.
    if (control !== 'Escape' && this.guard.blocksPress()) return true;

    if (direction) moveFocus(this.top, direction);
    else if (BACK.includes(control)) this.back();
    else (document.activeElement as HTMLElement | null)?.click();
    return true;
  }

  /** @internal In each frame, with the real seconds since the last. */
  update(seconds: number, isHeld: (control: string) => boolean): void {
    if (!this.top) return;
    this.guard.advance(seconds, this.isPointerDown || TRIGGERS.some(isHeld));
    this.element.classList.toggle('guarded', this.guard.isUp);
    refreshLiveText(this.top);
  }

  /** The browser clicks a button when a key repeats or a finger lifts, however long ago it went down. */
  private ignoreStalePresses(): void {
    for (const type of ['keydown', 'keyup'] as const) {
      this.element.addEventListener(type, (event) => {
        const isButton = event.target instanceof HTMLButtonElement;
        if (isButton && CHOOSE.includes(event.code)) event.preventDefault();
      });
    }
    this.element.addEventListener('pointerdown', () => {
      this.isPointerDown = true;
      this.isPressStale = this.guard.blocksPress();
    });
    for (const type of ['pointerup', 'pointercancel', 'blur']) {
      window.addEventListener(type, () => (this.isPointerDown = false));
    }
    this.element.addEventListener(
      'click',
      (event) => {
        const isByPointer = event.detail > 0;
        if (isByPointer && this.isPressStale) event.stopPropagation();
      },
      { capture: true },
    );
  }

  private raiseGuard(): void {
    this.guard.raise();
    this.element.classList.add('guarded');
  }

  private showFromStart(): void {
    this.show();
    // A long page is read from the top, wherever its first button is.
    if (!this.top!.querySelector('.current')) this.element.scrollTop = 0;
  }

  private show(focus?: Element | null): void {
    const wasOpen = !this.element.hidden;
    this.guard.lower();
    this.element.classList.remove('guarded');
    this.isPressStale = true;
    this.element.replaceChildren(this.top ?? '');
    this.element.hidden = !this.isOpen;
    if (this.top) itemToFocus(this.top, focus)?.focus();
    if (wasOpen !== this.isOpen) this.onToggle(this.isOpen);
  }
}

function itemToFocus(screen: HTMLElement, wanted?: Element | null): HTMLElement | null {
  if (wanted instanceof HTMLElement && screen.contains(wanted)) return wanted;
  return (
    screen.querySelector('.item.current') ?? screen.querySelector('.item:not([aria-disabled=true])')
  );
}

const STEPS = { Up: [0, -1], Down: [0, 1], Left: [-1, 0], Right: [1, 0] } as const;

type Direction = keyof typeof STEPS;

/** Straying sideways counts this much more than going on, which keeps to a row or column. */
const SIDEWAYS_COST = 3;

/** Past the last item, as on the help card, up and down scroll this far. */
const SCROLL_PIXELS = 120;

/** Moves to the nearest item that way, or else scrolls, or else wraps round. On a setting, sideways changes it. */
function moveFocus(screen: HTMLElement, direction: Direction): void {
  const items = [...screen.querySelectorAll<HTMLElement>('.item:not([hidden])')];
  const current = items.find((item) => item === document.activeElement);
  if (!current) return items[0]?.focus();

  const arrow = current.querySelector<HTMLElement>(`[data-direction=${direction}]`);
  if (arrow) return arrow.click();

  const costs = items.map((item) => costOfMove(current, item, direction));
  const least = Math.min(...costs);
  if (least < Infinity) return items[costs.indexOf(least)].focus();

  const [, down] = STEPS[direction];
  const scroller = screen.parentElement!;
  const { scrollTop } = scroller;
  scroller.scrollBy(0, down * SCROLL_PIXELS);
  const isAtEnd = down !== 0 && scroller.scrollTop === scrollTop;
  if (isAtEnd && items.length > 1) items.at(down > 0 ? 0 : -1)!.focus();
}

function costOfMove(from: Element, to: Element, direction: Direction): number {
  const [stepX, stepY] = STEPS[direction];
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  const [right, down] = [end.x - start.x, end.y - start.y];
  const ahead = right * stepX + down * stepY;
  const aside = Math.abs(right * stepY + down * stepX);
  return ahead > 1 ? ahead + SIDEWAYS_COST * aside : Infinity;
}
