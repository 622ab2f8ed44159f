/** One action's controls, to replace, remove or add to. */
import { deviceOf } from '../../input/devices';
import { FIXED_KEY, type Binding } from '../../input/keymap';
import type { ControlSettings } from '../../input/settings';
import { isTouchButton, touchButtonFor } from '../../input/touch-defaults';
import { backChoice } from '../../page/menus';
import { button, element } from '../../ui/dom';
import { nameWithDevice } from '../../ui/help/control-names';
import { choiceItem, heading, type Choice } from '../../ui/menus/screens';
import type { Captured } from './capture';
import { openCaptureScreen } from './capture-screen';
import { withAxis, withControl, withDefaults, withoutControl } from './changes';
import type { Editor } from './editor';
import { refill } from './widgets';

export function openActionScreen(editor: Editor, opened: Binding, onChange: () => void): void {
  const { game } = editor;
  const isShip = editor.shipBindings.some(({ id }) => id === opened.id);
  const [boundList, choiceList] = [element('nav', ''), element('nav', '')];
  const body = element('div', 'columns', boundList, choiceList);
  const status = element('p', 'warning');
  status.role = 'status';
  let binding = opened;

  function apply(settings: ControlSettings): void {
    const before = editor.bindings;
    editor.apply(settings);
    binding = editor.current(binding);
    status.textContent = describeLosses(binding, before, editor.bindings);
    show();
    onChange();
  }

  function bind({ control, axis }: Captured, replaced?: string): void {
    let { settings } = editor;
    if (replaced) settings = withoutControl(settings, binding, replaced);
    if (axis) {
      const isLever = axis.isLever || binding.isLever === true;
      // The direction that was just pushed is meant, also on an inverted axis.
      const isInverted = settings.axes[axis.name]?.isInverted;
      if (isInverted) control = axis.name + (control.endsWith('+') ? '-' : '+');
      settings = withAxis(settings, axis.name, { isLever });
    }
    apply(withControl(settings, binding, control, editor.bindings));
  }

  function listen(replaced?: string): void {
    const request = { label: binding.label, takesMouseMoves: isShip };
    openCaptureScreen(game, request, (captured) => bind(captured, replaced));
  }

  function controlRow(control: string): HTMLElement {
    const name = nameWithDevice(control, editor.shipBindings);
    const cap = element('kbd', '', name);
    if (control === FIXED_KEY) return element('div', 'bound', element('p', '', cap, 'Always'));

    const remove = button(
      'item',
      () => apply(withoutControl(editor.settings, binding, control)),
      'Remove',
    );
    remove.ariaLabel = `Remove ${name}`;
    const main =
      deviceOf(control) === 'touch'
        ? element('p', '', cap)
        : button('item', () => listen(control), cap, 'Replace');
    return element('div', 'bound', main, remove);
  }

  function choices(): Choice[] {
    const addButton = {
      label: 'Add touch button',
      choose: () => bind({ control: touchButtonFor(binding.id) }),
    };
    const mayAddButton = isShip && !binding.isLever && !binding.controls.some(isTouchButton);
    return [
      { label: 'Add control', choose: () => listen() },
      ...(mayAddButton ? [addButton] : []),
      {
        label: 'Reset',
        choose: () => apply(withDefaults(editor.settings, binding, editor.bindings)),
      },
      backChoice(game),
    ];
  }

  function show(): void {
    const rows = binding.controls.map(controlRow);
    const hadFocus = body.contains(document.activeElement);
    refill(boundList, rows.length > 0 ? rows : [element('p', 'note', 'Not bound')]);
    refill(choiceList, choices().map(choiceItem));
    // The last control may just have been removed.
    if (hadFocus && !body.contains(document.activeElement))
      choiceList.querySelector('button')!.focus();
  }

  show();
  game.menus.open(
    element(
      'section',
      'screen wide controls narrow',
      heading('Controls', binding.label),
      status,
      body,
    ),
  );
}

/** Says which other actions gave up a control to this one. */
function describeLosses(
  gainer: Binding,
  before: readonly Binding[],
  after: readonly Binding[],
): string {
  const sentences = before.flatMap(({ id, label, controls }) => {
    const kept = after.find((each) => each.id === id)?.controls ?? [];
    return controls
      .filter((control) => gainer.controls.includes(control) && !kept.includes(control))
      .map((control) => `${nameWithDevice(control, after)} was taken from ${label}.`);
  });
  return sentences.join(' ');
}
