/** The first screen: the settings, and a row for each action. */
import type { Binding } from '../../input/keymap';
import { DEFAULT_SETTINGS } from '../../input/settings';
import { backChoice } from '../../page/menus';
import { button, element } from '../../ui/dom';
import { nameWithDevice } from '../../ui/help/control-names';
import { choiceItem, heading, menuScreen, settingItem } from '../../ui/menus/screens';
import type { Setting } from '../../ui/menus/screens';
import { openActionScreen } from './action-screen';
import { openAxesScreen } from './axes-screen';
import type { Editor } from './editor';
import { percentSetting, refill, switchSetting } from './widgets';
import { SENSITIVITIES } from './stored';

export function openControlsScreen(editor: Editor): void {
  const { game } = editor;
  const settings = element('nav', '');
  const ship = bindingList(editor, 'Ship', () => editor.shipBindings, refresh);
  const page = bindingList(editor, 'Game', () => editor.pageBindings, refresh);

  function refresh(): void {
    ship.refresh();
    page.refresh();
  }

  function showSettings(): void {
    refill(settings, settingsOf(editor, refresh).map(settingItem));
  }

  function reset(): void {
    editor.apply(DEFAULT_SETTINGS);
    game.menus.back();
    showSettings();
    refresh();
  }

  function confirmReset(): void {
    const choices = [
      { ...backChoice(game), label: 'Keep mine' },
      { label: 'Reset', choose: reset },
    ];
    game.menus.open(
      menuScreen({ caption: 'In every level', title: 'Reset all controls?', choices }),
    );
  }

  const choices = [
    { label: 'Joystick axes', choose: () => openAxesScreen(editor) },
    { label: 'Reset all', choose: confirmReset },
    backChoice(game),
  ];
  showSettings();
  refresh();
  game.menus.open(
    element(
      'section',
      'screen wide controls',
      heading('Choose an action to change it', 'Controls'),
      element('div', 'columns', settings, element('nav', '', ...choices.map(choiceItem))),
      ship.list,
      page.list,
    ),
  );
}

function settingsOf(editor: Editor, onChange: () => void): Setting[] {
  return [
    switchSetting(
      'Invert pitch',
      () => editor.settings.invertPitch,
      (invertPitch) => {
        editor.apply({ ...editor.settings, invertPitch });
        onChange();
      },
    ),
    percentSetting(
      'Mouse sensitivity',
      SENSITIVITIES,
      () => editor.settings.mouseSensitivity,
      (mouseSensitivity) => editor.apply({ ...editor.settings, mouseSensitivity }),
    ),
  ];
}

/** Its rows are filled in again and not replaced, so that going back finds the one that was left. */
function bindingList(
  editor: Editor,
  title: string,
  bindings: () => readonly Binding[],
  onChange: () => void,
): { list: HTMLElement; refresh(): void } {
  const rows = bindings().map((_, index) =>
    button('item binding', () => openActionScreen(editor, bindings()[index], onChange)),
  );
  const list = element('div', '', element('h2', 'caption', title));
  list.append(element('nav', 'columns', ...rows));
  list.hidden = rows.length === 0;

  function refresh(): void {
    const all = editor.bindings;
    bindings().forEach((binding, index) => rows[index]?.replaceChildren(...describe(binding, all)));
  }
  return { list, refresh };
}

function describe(binding: Binding, all: readonly Binding[]): HTMLElement[] {
  const { label, controls, isLever } = binding;
  const names = (some: readonly string[]): string[] =>
    some.map((each) => nameWithDevice(each, all));
  const caps = element('span', 'caps', ...names(controls).map((name) => element('kbd', '', name)));
  const clashes = all.flatMap((other) => {
    const shared = other.controls.filter((control) => controls.includes(control));
    if (other.id === binding.id || shared.length === 0) return [];
    return element('small', 'warning', `${names(shared).join(', ')}: also ${other.label}`);
  });
  const unbound = element('small', isLever ? '' : 'warning', 'Not bound');
  return [element('span', '', label), controls.length > 0 ? caps : unbound, ...clashes];
}
