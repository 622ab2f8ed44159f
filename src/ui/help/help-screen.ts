/** The help card, and the rows and key caps that it shares with the hints. */
import type { Keys } from '../../ecs';
import type { Action } from '../../input/action';
import { deviceOf, type Device } from '../../input/devices';
import { element } from '../dom';
import { heading, wideScreen, type Choice } from '../menus/screens';
import { controlNames } from './control-names';
import './help.css';

const DEVICE_TITLES: Record<Device, string> = {
  keyboard: 'Keys',
  mouse: 'Mouse',
  gamepad: 'Gamepad',
  joystick: 'Joystick',
  touch: 'Touch',
};

/** The help card: every binding of the level, and then the page's own keys. */
export function helpScreen(
  sections: Readonly<Record<string, readonly Action[]>>,
  devices: readonly Device[],
  back: Choice,
): HTMLElement {
  const tables = Object.entries(sections).map(([title, actions]) => table(title, actions, devices));
  const isEmpty = tables.every((each) => each === undefined);
  const screen = wideScreen(
    heading('Help', 'Controls'),
    element('div', 'bindings', ...tables, isEmpty && 'There is nothing to steer in this level.'),
    back,
  );
  screen.classList.add('help');
  return screen;
}

/** It has a column for each device that the actions use, and none if they use none. */
function table(
  title: string,
  actions: readonly Action[],
  devices: readonly Device[],
): HTMLElement | undefined {
  const uses = (controls: readonly string[], device: Device): boolean =>
    controls.some((control) => deviceOf(control) === device);
  const columns = devices.filter((device) =>
    actions.some(({ controls }) => uses(controls, device)),
  );
  if (columns.length === 0) return undefined;

  const titles = [title, ...columns.map((device) => DEVICE_TITLES[device])];
  const rows = pairUp(actions).filter(({ sides }) =>
    columns.some((device) => uses(sides.flat(), device)),
  );
  return element(
    'table',
    '',
    element('tr', '', ...titles.map((text) => element('th', 'caption', text))),
    ...rows.map((row) => tableRow(row, columns, actions)),
  );
}

function tableRow(
  { label, sides }: HelpRow,
  columns: readonly Device[],
  actions: readonly Action[],
): HTMLElement {
  const cells = columns.map((device) => {
    const own = sides.map((side) => side.filter((control) => deviceOf(control) === device));
    return element('td', '', keyCaps(own, actions));
  });
  return element('tr', '', element('td', '', label), ...cells);
}

/** One line of help: an action, or two opposite ones such as "Yaw left / right". */
interface HelpRow {
  readonly label: string;
  readonly sides: readonly Keys[];
}

/** Two neighbours share a row if their labels differ only in the last word. */
export function pairUp(actions: readonly Action[]): HelpRow[] {
  const rows: HelpRow[] = [];
  for (const { label, controls } of actions) {
    const previous = rows.at(-1);
    const stem = stemOf(label);
    if (stem && previous?.sides.length === 1 && stemOf(previous.label) === stem) {
      rows[rows.length - 1] = {
        label: `${previous.label} / ${label.slice(stem.length)}`,
        sides: [previous.sides[0], controls],
      };
    } else {
      rows.push({ label, sides: [controls] });
    }
  }
  return rows;
}

function stemOf(label: string): string {
  return label.slice(0, label.lastIndexOf(' ') + 1);
}

/** The controls of an action, or of two opposite actions with a slash between them. */
export function keyCaps(sides: readonly Keys[], actions?: readonly Action[]): HTMLElement {
  const names = joinDirections(sides.map((side) => controlNames(side, actions)));
  const isEmpty = names.flat().length === 0;
  const caps = names.flatMap((side, index) => [
    !isEmpty && index > 0 && '/',
    !isEmpty && side.length === 0 && element('span', '', 'none'),
    ...side.map((name) => element('kbd', '', name)),
  ]);
  return element('span', 'caps', ...caps);
}

/** "L stick ↑" and "L stick ↓" read better as "L stick ↑↓". */
function joinDirections(names: string[][]): string[][] {
  const [first, second] = names;
  if (first.length !== 1 || second?.length !== 1 || !/ [↑↓←→]$/.test(first[0])) return names;
  const isSameStick = first[0].slice(0, -1) === second[0].slice(0, -1);
  return isSameStick ? [[first[0] + second[0].at(-1)]] : names;
}
