/** The ways into a room. The rest of online play is downloaded at the first use of one. */
import { withImportDeadline } from '../../../page/download';
import type { Feature } from '../../../page/feature';
import type { Game } from '../../../page/game';
import type { OnlineOptions } from '..';
import { roomInAddress } from './link';

export default function onlinePage(game: Game, { relay }: OnlineOptions): Feature {
  /** With no `room`, it makes one. */
  async function enter(room?: string): Promise<void> {
    const [levelId, { enterRoom }] = await Promise.all([
      game.levels.currentId(),
      withImportDeadline(import('./session')),
    ]);
    await enterRoom(game, { relay, levelId, room });
  }

  // A link to the level that is open differs only after the #, so the browser loads nothing.
  window.addEventListener('hashchange', () => roomInAddress() && location.reload());

  const choice = { label: 'Play online', choose: () => void enter() };
  const hasRelay = Boolean(import.meta.hot || relay);

  return {
    get choices() {
      return hasRelay && game.ownsFlight ? [choice] : [];
    },
    async openFirst() {
      const room = roomInAddress();
      if (!room || !hasRelay) return false;
      await enter(room);
      return true;
    },
  };
}
