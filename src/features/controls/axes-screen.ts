/** How each bound axis of a joystick is read, with a bar that shows the result. */
import { joystickPart, shapeAxis } from '../../input/joystick';
import { DEFAULT_AXIS, type AxisSettings } from '../../input/settings';
import { backChoice } from '../../page/menus';
import { element, setText } from '../../ui/dom';
import { choiceItem, heading, settingItem, type Setting } from '../../ui/menus/screens';
import { withAxis } from './changes';
import type { Editor } from './editor';
import { percentSetting, switchSetting, whileShown } from './widgets';
import { DEAD_ZONES } from './stored';

const NONE_BOUND =
  'No axis is bound. Go back, choose an action and Add control, then move the stick, throttle or ' +
  'pedal. A browser finds a device once one of its buttons has been pressed.';

export function openAxesScreen(editor: Editor): void {
  const { game } = editor;
  const controls = editor.addedControls.filter((each) => joystickPart(each)?.kind === 'Axis');
  const axes = [...new Set(controls.map((control) => control.slice(0, -1)))].sort();
  const panels = axes.map((axis) => axisPanel(editor, axis));
  const screen = element(
    'section',
    'screen wide controls',
    heading('Controls', 'Joystick axes'),
    axes.length === 0 && element('p', '', NONE_BOUND),
    axes.length > 0 && element('div', 'columns axes', ...panels.map(({ panel }) => panel)),
    element('nav', '', choiceItem(backChoice(game))),
  );
  game.menus.open(screen);
  whileShown(screen, () => panels.forEach(({ update }) => update()));
}

function axisPanel(editor: Editor, axis: string): { panel: HTMLElement; update(): void } {
  const { device, number } = joystickPart(axis)!;
  const get = (): AxisSettings => editor.settings.axes[axis] ?? DEFAULT_AXIS;
  const set = (change: Partial<AxisSettings>): void =>
    editor.apply(withAxis(editor.settings, axis, change));
  const settings: Setting[] = [
    {
      label: 'Rests at',
      value: () => (get().isLever ? 'End' : 'Centre'),
      change: () => set({ isLever: !get().isLever }),
    },
    switchSetting(
      'Invert',
      () => get().isInverted,
      (isInverted) => set({ isInverted }),
    ),
    percentSetting(
      'Dead zone',
      DEAD_ZONES,
      () => get().deadZone,
      (deadZone) => set({ deadZone }),
    ),
  ];

  const bars = ['-', '+'].flatMap((sign, side) => {
    const control = axis + sign;
    if (!editor.addedControls.includes(control)) return [];
    const owner = editor.bindings.find(({ controls }) => controls.includes(control));
    const meter = element('meter', '');
    return { side, meter, row: element('label', 'bar', owner?.label ?? 'In another level', meter) };
  });
  const status = element('p', 'warning');

  function update(): void {
    const value = editor.game.input.joysticks.reading.axes.get(axis);
    const pushes = value === undefined ? [0, 0] : shapeAxis(value, get());
    for (const { side, meter } of bars) meter.value = pushes[side];
    setText(status, value === undefined ? 'Not connected' : '');
  }

  const title = element('h2', 'caption', `${device}, axis ${number}`);
  const rows = [...bars.map(({ row }) => row), ...settings.map(settingItem)];
  return { panel: element('nav', '', title, status, ...rows), update };
}
