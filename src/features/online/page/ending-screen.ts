import { menuScreen, type Choice } from '../../../ui/menus/screens';
import type { Ending } from '../client/status';

const OUTDATED = 'Whoever has the older one should reload the page.';

const ADVICE: Partial<Record<Ending['reason'], string>> = { code: OUTDATED, level: OUTDATED };

/** Says why the player is not in the room, or is no longer. */
export function endingScreen(
  { reason, message }: Ending,
  wasFlying: boolean,
  choices: readonly Choice[],
): HTMLElement {
  const title = wasFlying ? 'Disconnected' : 'Cannot join';
  const text = [message, ADVICE[reason] ?? []].flat().join(' ');
  return menuScreen({ caption: 'Online', title, text, choices });
}
