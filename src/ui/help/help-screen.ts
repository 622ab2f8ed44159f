import { deviceOf } from '../../input/devices';
import type { Device } from '../../input/devices';
import { element } from '../dom';
import { choiceItem, heading } from '../menus/items';
import type { Choice } from '../menus/items';
import type { Action } from './actions';
import './help.css';
import { keyCaps } from './key-caps';
import { pairUp } from './pair-up';
import type { HelpRow } from './pair-up';

const DEVICE_TITLES: Record<Device, string> = {
  keyboard: 'Keys',
  mouse: 'Mouse',
  gamepad: 'Gamepad',
  touch: 'Touch',
};

/** The help card: every binding of the level, and then the page's own keys. */
export function helpScreen(
  sections: Readonly<Record<string, readonly Action[]>>,
  devices: readonly Device[],
  back: Choice,
): HTMLElement {
  const tables = Object.entries(sections).map(([title, actions]) => table(title, actions, devices));
  return element(
    'section',
    'screen wide help',
    heading('Help', 'Controls'),
    element('div', 'bindings', ...tables),
    element('nav', '', choiceItem(back)),
  );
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
    ...rows.map((row) => tableRow(row, columns)),
  );
}

function tableRow({ label, sides }: HelpRow, columns: readonly Device[]): HTMLElement {
  const cells = columns.map((device) => {
    const own = sides.map((side) => side.filter((control) => deviceOf(control) === device));
    return element('td', '', keyCaps(own));
  });
  return element('tr', '', element('td', '', label), ...cells);
}
