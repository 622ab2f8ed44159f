import { controlsOf } from '../../ecs/input';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { isSave } from '../../simulation/saves/save-file';
import { SaveActions } from './actions';
import { openSavedGames } from './screens';
import { isCampaign, slotToContinue } from './store';

/** Autosaves, the keys and the menu for saved games, and what a title screen needs of them. */
export default function saves(game: Game): Feature {
  const actions = new SaveActions(game);
  const { saver } = actions;
  const browse = (): Promise<void> => openSavedGames(game, actions);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden && !game.isBusy) void saver.autosave();
  });
  const keys = [
    { code: 'KeyK', label: 'Quick save', press: () => void actions.quickSave() },
    { code: 'KeyL', label: 'Quick load', press: () => void actions.quickLoad() },
  ];

  return {
    get keys() {
      return game.driver ? [] : keys;
    },
    get choices() {
      return game.driver ? [] : [{ label: 'Saved games', choose: () => void browse() }];
    },
    saves: {
      async latest() {
        const slot = slotToContinue(await actions.list().catch(() => []));
        return slot && { ...slot, isCampaign: isCampaign(slot) };
      },
      continue: () => actions.continue(),
      browse,
    },
    opens: { name: 'a saved game', recognizes: isSave, open: (file) => actions.import(file) },
    start: (flight) => actions.noteStart(flight),
    afterTick() {
      const controls = controlsOf(game.flight.world.input.snapshot(), game.seat ?? 0);
      saver.afterTick(Object.keys(controls ?? {}).length > 0);
    },
    afterJump: () => saver.afterJump(),
    draw() {
      // Any menu may lead away from this flight.
      if (game.menus.isOpen) void saver.autosave();
    },
  };
}
