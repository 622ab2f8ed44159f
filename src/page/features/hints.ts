import type { Device } from '../../input/devices';
import { element } from '../../ui/dom';
import type { Action } from '../../ui/help/actions';
import { hintList } from '../../ui/help/hints';
import { readAddress } from '../address';
import type { Feature } from '../feature';
import type { Game } from '../game';

/** Ticks of using the ship's controls, after which the player is taken to know them. */
const TICKS_TO_LEARN = 600;

const ALWAYS_SHOWN = ['Menu', 'Help'];

/** The level's bindings in a corner of the view, for the device in the player's hands. */
export default function hints(game: Game): Feature {
  if (!readAddress().showsHud) return {};
  const corner = game.root.appendChild(element('aside', 'hints'));
  let shown: { device: Device; actions: readonly Action[] } | undefined;
  let practice = 0;

  function show(device: Device, actions: readonly Action[]): void {
    // A restart does not bring the list back, but different controls do.
    if (JSON.stringify(actions) !== JSON.stringify(shown?.actions)) practice = 0;

    const pageActions = game.pageActions.filter(({ label }) => ALWAYS_SHOWN.includes(label));
    const shipKeys = hintList('ship-keys', actions, device);
    if (device === 'keyboard' && game.input.mouse.canSteer) {
      shipKeys.append(element('li', 'note', 'Click to steer with the mouse'));
    }
    corner.replaceChildren(hintList('page-keys', pageActions, device), shipKeys);
    corner.hidden = device === 'touch';
    shown = { device, actions };
  }

  return {
    afterTick() {
      if (game.actions.some(({ controls }) => game.flight.world.input.isHeld(controls))) practice++;
    },
    draw() {
      const { actions, input } = game;
      if (shown?.device !== input.device || shown.actions !== actions) show(input.device, actions);
      corner.classList.toggle('learned', practice >= TICKS_TO_LEARN);
    },
  };
}
