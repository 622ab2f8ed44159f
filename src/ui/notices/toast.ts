import { element } from '../dom';

/** Time to notice it, and then to read at an easy pace. */
const NOTICE_MILLISECONDS = 1500;
const MILLISECONDS_PER_LETTER = 50;

/** One short line that goes away by itself. */
export class Toast {
  readonly element = element('p', 'toast panel');
  private timer?: number;

  constructor() {
    this.element.role = 'status';
    this.element.hidden = true;
  }

  show(text: string): void {
    this.element.textContent = text;
    this.element.hidden = false;
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(
      () => (this.element.hidden = true),
      NOTICE_MILLISECONDS + text.length * MILLISECONDS_PER_LETTER,
    );
  }
}
