/** The ways into the editor. The rest of it is downloaded at the first use of one. */
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import type { Workbench } from './workbench';

export default function editor(game: Game): Feature {
  /** One for each level, so that its history and its view outlast a flight. */
  const workbenches = new Map<string, Promise<Workbench>>();

  async function workbench(): Promise<Workbench> {
    const [id, { Workbench }] = await Promise.all([game.levels.currentId(), import('./workbench')]);
    const opening = workbenches.get(id) ?? Workbench.open(game, id);
    workbenches.set(id, opening);
    opening.catch(() => workbenches.delete(id));
    return opening;
  }

  function open(name?: string | null): Promise<void> {
    return game.exclusively(async () => {
      game.progress.show('Loading', 0);
      if (!game.takeover) await (await workbench()).show(name ?? undefined);
    });
  }

  const label = 'Edit level';
  return {
    // Opening it would leave a shared flight.
    get keys() {
      return game.driver ? [] : [{ code: 'F1', label, isGlobal: true, press: () => void open() }];
    },
    get choices() {
      return game.driver ? [] : [{ label, choose: () => void open() }];
    },
    keepEdits: async (edits) => (await workbench()).keep(edits),
    async openFirst() {
      const address = new URLSearchParams(location.search);
      if (address.has('edit')) await open(address.get('select'));
      return game.takeover !== undefined;
    },
  };
}
