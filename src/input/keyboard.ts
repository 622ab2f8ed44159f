import { KEYBOARD_CONTROLS } from '../ecs/controls';
import type { ControlState } from './control-state';

/** Keys go by physical position, so neither NumLock nor the layout matters. */
export function listenToKeyboard(state: ControlState, isBound: (control: string) => boolean): void {
  window.addEventListener('keydown', (event) => {
    // A recording holds only the keys that a level could bind, which leaves out media keys.
    if (!KEYBOARD_CONTROLS.includes(event.code)) return;
    if (isTyping(event) || isBrowserShortcut(event, isBound)) return;
    if (!event.repeat) state.set(event.code, 1);
    if (isBound(event.code) || state.isTaken(event.code)) event.preventDefault();
  });

  window.addEventListener('keyup', (event) => {
    state.set(event.code, 0);
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.key === 'Meta') state.releaseAll();
  });
}

function isTyping({ target }: KeyboardEvent): boolean {
  const fields = 'input:not([type=range], [type=checkbox]), textarea, select';
  return target instanceof Element && target.matches(fields);
}

function isBrowserShortcut(event: KeyboardEvent, isBound: (control: string) => boolean): boolean {
  return ['Control', 'Meta', 'Alt'].some(
    (key) => event.getModifierState(key) && !isBound(`${key}Left`) && !isBound(`${key}Right`),
  );
}
