import { deviceOf } from '../../input/devices';
import type { Device } from '../../input/devices';
import { element } from '../dom';
import type { Action } from './actions';
import './help.css';
import { keyCaps } from './key-caps';
import { pairUp } from './pair-up';

/** The short list of controls beside the view: one control to an action, for one device. */
export function hintList(
  className: string,
  actions: readonly Action[],
  device: Device,
): HTMLElement {
  const usable = actions
    .map(({ label, controls }) => ({ label, controls: handiest(controls, device) }))
    .filter(({ controls }) => controls.length > 0);
  const rows = pairUp(usable).map(({ label, sides }) =>
    element('li', '', element('span', '', label), keyCaps(sides)),
  );
  return element('ul', className, ...rows);
}

/** Not every keyboard has a numpad. Both Shift keys are kept, as they are shown as one. */
function handiest(controls: readonly string[], device: Device): string[] {
  const own = controls.filter((control) => deviceOf(control) === device);
  const best = own.find((control) => !control.startsWith('Numpad')) ?? own[0];
  const modifier = /^(Shift|Control|Alt|Meta)/.exec(best)?.[0];
  return own.filter((control) => (modifier ? control.startsWith(modifier) : control === best));
}
