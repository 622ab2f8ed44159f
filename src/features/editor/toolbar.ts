import { button, element } from '../../ui/dom';
import type { Command } from './commands';
import { describeChord } from './keys';
import type { ViewOptions } from './viewport/options';
import type { Workbench } from './workbench';

const POINTER_HELP = [
  ['Click, or drag a box', 'Select; with Shift, add'],
  ['Middle drag, Alt+drag', 'Orbit; with Shift, pan'],
  ['Wheel', 'Zoom at the pointer'],
  ['Right drag', 'Look round; W A S D Q E fly'],
  ['Ctrl during a drag', 'Snap, or not'],
];

export function createToolbar(
  { panels, viewport }: Workbench,
  commands: readonly Command[],
): { element: HTMLElement; refresh(): void } {
  const buttons = new Map(commands.map((command) => [command, buttonFor(command)]));
  const group = (name: Command['group'], ...more: HTMLElement[]): HTMLElement => {
    const own = commands.filter((each) => each.group === name).map((each) => buttons.get(each)!);
    return element('div', `group ${name}`, ...own, ...more);
  };
  const steps = snapSteps(viewport.options);
  const help = helpCard(commands);
  const helpButton = Object.assign(element('button', '', 'Keys'), { popoverTargetElement: help });
  const groups = [
    group('tool'),
    group('option', steps),
    group('camera', helpButton),
    group('panel-tabs'),
  ];
  const toolbar = element(
    'nav',
    'editor-toolbar',
    ...groups,
    panels.fileBar.element,
    group('fly'),
    help,
  );
  toolbar.role = 'toolbar';

  return {
    element: toolbar,
    refresh() {
      for (const [command, each] of buttons) {
        if (command.isOn) each.ariaPressed = String(command.isOn());
      }
      steps.hidden = !viewport.options.snaps;
    },
  };
}

function buttonFor({ label, keys, run }: Command): HTMLButtonElement {
  const made = button('', run, label);
  made.title = describeChord(keys[0] ?? '');
  return made;
}

function snapSteps(options: ViewOptions): HTMLElement {
  function choice(
    label: string,
    key: 'snapMetres' | 'snapDegrees',
    values: readonly number[],
    unit: string,
  ): HTMLElement {
    const items = values.map((value) => new Option(value ? value + unit : 'grid', `${value}`));
    const select = element('select', '', ...items);
    select.ariaLabel = select.title = label;
    select.value = String(options[key]);
    select.addEventListener('change', () => {
      options[key] = Number(select.value);
      // With the focus, it would take the editor's keys.
      select.blur();
    });
    return select;
  }
  return element(
    'span',
    'group',
    choice('Step of a move', 'snapMetres', [0, 0.1, 0.5, 1, 5, 10, 50, 100, 1000], ' m'),
    choice('Step of a turn', 'snapDegrees', [1, 5, 15, 45, 90], '°'),
  );
}

function helpCard(commands: readonly Command[]): HTMLElement {
  const lines = [
    ...POINTER_HELP,
    ...commands.filter(({ keys }) => keys[0]).map(({ keys, label }) => [keys[0], label]),
  ];
  const rows = lines.map(([control, use]) =>
    element('p', '', element('kbd', '', describeChord(control)), use),
  );
  return Object.assign(element('div', 'editor-help panel', element('div', '', ...rows)), {
    popover: 'auto',
  });
}
