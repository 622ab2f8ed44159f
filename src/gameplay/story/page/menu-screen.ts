import { button, element, setText } from '../../../ui/dom';
import type { MenuView } from '../menu';
import './story.css';

type ItemView = MenuView['items'][number];

/** A `<Menu>` as HTML. It is changed in place, so the focus stays on an item that has just been bought. */
export class MenuScreen {
  private readonly portrait = element('canvas', 'portrait');
  private readonly speaker = element('p', 'caption');
  private readonly title = element('h1', '');
  private readonly text = element('p', 'about');
  private readonly list = element('nav', '');
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private face?: HTMLCanvasElement;
  readonly element: HTMLElement;

  constructor(
    readonly opened: MenuView,
    private readonly choose: (control: string) => void,
  ) {
    const header = element('header', '', this.portrait, this.speaker, this.title, this.text);
    const className = opened.pauses ? 'screen story' : 'story prompt panel covers-hud';
    this.element = element('section', className, header, this.list);
  }

  update(menu: MenuView, face?: HTMLCanvasElement): void {
    setText(this.speaker, menu.speaker);
    setText(this.title, menu.title);
    setText(this.text, menu.text);
    this.portrait.hidden = !menu.portrait;
    if (face && face !== this.face) {
      Object.assign(this.portrait, { width: face.width, height: face.height });
      this.portrait.getContext('2d')!.drawImage(face, 0, 0);
      this.face = face;
    }

    const buttons = menu.items.map((item) => this.buttonFor(item));
    const shown = [...this.list.children];
    if (buttons.length === shown.length && buttons.every((each, at) => each === shown[at])) return;
    const focused = shown.find((each) => each === document.activeElement);
    this.list.replaceChildren(...buttons);
    // An item that hides takes the focus with it, so that a second press buys nothing else.
    buttons.find((each) => each === focused)?.focus();
  }

  private buttonFor({ text, control, isEnabled }: ItemView): HTMLButtonElement {
    const made = this.buttons.get(control) ?? button('item option', () => this.choose(control));
    this.buttons.set(control, made);
    setText(made, text);
    made.ariaDisabled = `${!isEnabled}`;
    return made;
  }
}
