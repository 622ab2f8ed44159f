/** The rows that menus are made of. */
import { button, element } from '../dom';

export interface Choice {
  readonly label: string;
  choose(): void;
}

/** A row of the pause menu that steps through values, such as a volume. */
export interface Setting {
  readonly label: string;
  value(): string;
  change(direction: 1 | -1): void;
}

export function choiceItem({ label, choose }: Choice): HTMLElement {
  return button('item choice', choose, label);
}

/** A click on the row steps forwards; its arrows, and left and right, step either way. */
export function settingItem(setting: Setting): HTMLElement {
  const value = element('output', '', setting.value());
  const [less, more] = [arrow('Left', '‹'), arrow('Right', '›')];
  const item = element('button', 'item setting', element('span', '', setting.label));
  item.append(less, value, more);
  item.addEventListener('click', ({ target }) => {
    setting.change(target === less ? -1 : 1);
    value.textContent = setting.value();
  });
  return item;
}

function arrow(direction: string, symbol: string): HTMLElement {
  const made = element('span', 'arrow', symbol);
  made.dataset.direction = direction;
  made.ariaHidden = 'true';
  return made;
}

export function heading(caption: string, title: string): HTMLElement {
  return element('header', '', element('p', 'caption', caption), element('h1', '', title));
}
