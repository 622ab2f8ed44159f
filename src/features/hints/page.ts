import type { Action } from '../../input/action';
import { deviceOf, type Device } from '../../input/devices';
import { readAddress } from '../../page/address';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { element } from '../../ui/dom';
import { keyCaps, pairUp } from '../../ui/help/help-screen';
import '../../ui/help/help.css';

/** Ticks of using the ship's controls, after which the player is taken to know them. */
const TICKS_TO_LEARN = 600;

const ALWAYS_SHOWN = ['Menu', 'Help'];
/** Keys of the page that are part of flying, in a level that has them. */
const FLYING_AIDS = ['Map', 'Time warp'];

/** The level's bindings in a corner of the view, for the device in the player's hands. */
export default function hints(game: Game): Feature {
  if (!readAddress().showsHud) return {};
  const corner = game.root.appendChild(element('aside', 'hints covers-hud'));
  const mouseNote = element('p', 'note', 'Click to steer with the mouse');
  let shown: { device: Device; actions: readonly Action[] } | undefined;
  let practice = 0;

  function show(device: Device, actions: readonly Action[]): void {
    // A restart does not bring the list back, but different controls do.
    if (JSON.stringify(actions) !== JSON.stringify(shown?.actions)) practice = 0;

    const pageActions = game.pageActions.filter(({ label }) => ALWAYS_SHOWN.includes(label));
    const aids = game.pageActions.filter(({ label }) => FLYING_AIDS.includes(label));
    const shipKeys = hintList('ship-keys', [...actions, ...aids], device);
    corner.replaceChildren(hintList('page-keys', pageActions, device), mouseNote, shipKeys);
    corner.hidden = device === 'touch';
    shown = { device, actions };
  }

  /** A player who flies well by the keys is not asked for ever. */
  function invitesClick(): boolean {
    const { mouse, device } = game.input;
    const canStart = mouse.canSteer && mouse.mayGrab && !mouse.isSteering;
    return device === 'keyboard' && canStart && (mouse.isWaiting || practice < TICKS_TO_LEARN);
  }

  return {
    afterTick() {
      const input = game.flight.world.input.ofSeat(game.seat ?? 0);
      if (game.input.keymap.declared.some(({ controls }) => input.isHeld(controls))) practice++;
    },
    draw() {
      const { actions, input } = game;
      if (shown?.device !== input.device || shown.actions !== actions) show(input.device, actions);
      corner.classList.toggle('learned', practice >= TICKS_TO_LEARN);
      mouseNote.hidden = !invitesClick();
    },
  };
}

/** The short list of controls beside the view: one control to an action, for one device. */
function hintList(className: string, actions: readonly Action[], device: Device): HTMLElement {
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
  const on = (each: Device): string[] => controls.filter((control) => deviceOf(control) === each);
  // Whoever has a joystick has keys and a mouse at hand too.
  const devices: Device[] = device === 'gamepad' ? [device] : [device, 'keyboard', 'mouse'];
  const own = devices.map(on).find((some) => some.length > 0) ?? [];
  const best = own.find((control) => !control.startsWith('Numpad')) ?? own[0];
  const modifier = /^(Shift|Control|Alt|Meta)/.exec(best)?.[0];
  return own.filter((control) => (modifier ? control.startsWith(modifier) : control === best));
}
