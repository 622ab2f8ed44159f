/** Menus and their rows. A screen takes plain data and gives an element for the `MenuStack`. */
import { button, element, liveText, refreshLiveText } from '../dom';

/** What a menu shows. */
export interface Menu {
  /** Small words above the title. */
  readonly caption: string;
  readonly title: string;
  /** A sentence under the title. */
  readonly text?: string;
  readonly choices: readonly Choice[];
  readonly settings?: readonly Setting[];
}

/** A menu in the style of the pause menu, for `game.menus.open`. */
export function menuScreen({ caption, title, text, choices, settings = [] }: Menu): HTMLElement {
  return element(
    'section',
    'screen pause',
    heading(caption, title),
    !!text && element('p', 'about', text),
    element('nav', '', ...choices.map(choiceItem)),
    settings.length > 0 && element('nav', '', ...settings.map(settingItem)),
  );
}

/** A screen that takes the whole width, with a button that goes back. */
export function wideScreen(header: HTMLElement, body: HTMLElement, back: Choice): HTMLElement {
  return element('section', 'screen wide', header, body, element('nav', '', choiceItem(back)));
}

/** A button of a menu. */
export interface Choice {
  readonly label: string;
  /** Small words under the label. */
  readonly detail?: string;
  /** It changes preferences and not the flight, so a title screen offers it too. */
  readonly isSetting?: boolean;
  choose(): void;
}

/** A row of the pause menu that steps through values, such as a volume. */
export interface Setting {
  readonly label: string;
  /** The text that the row shows now. */
  value(): string;
  /** Steps to the next value, or to the one before. */
  change(direction: 1 | -1): void;
}

/** A button that keys and gamepads can reach, for a screen of your own. */
export function choiceItem({ label, detail, choose }: Choice): HTMLElement {
  return button('item choice', choose, label, !!detail && element('small', '', detail));
}

/** A setting's row, for a screen of your own. A click steps forwards, and its arrows either way. */
export function settingItem(setting: Setting): HTMLElement {
  const value = element(
    'output',
    '',
    liveText(() => setting.value()),
  );
  const [less, more] = [arrow('Left', '‹'), arrow('Right', '›')];
  const item = element('button', 'item setting', element('span', '', setting.label));
  item.append(less, value, more);
  item.addEventListener('click', ({ target }) => {
    setting.change(target === less ? -1 : 1);
    refreshLiveText(item);
  });
  return item;
}

function arrow(direction: string, symbol: string): HTMLElement {
  const made = element('span', 'arrow', symbol);
  made.dataset.direction = direction;
  made.ariaHidden = 'true';
  return made;
}

/** A screen's title, under a small caption. */
export function heading(caption: string, title: string): HTMLElement {
  return element('header', '', element('p', 'caption', caption), element('h1', '', title));
}
