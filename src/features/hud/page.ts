import { readAddress } from '../../page/address';
import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { Hud } from '../../ui/hud/hud';
import { layOut } from '../../ui/hud/layout';
import type { CreateHudPart } from '../../ui/hud/part';
import { Pen } from '../../ui/hud/pen';

/** A `part.ts` in a folder of the game's `src/ui/hud/` needs no feature round it. */
const DROP_IN_PARTS = Object.values(
  import.meta.glob<CreateHudPart>('/src/ui/hud/*/part.ts', { eager: true, import: 'default' }),
);

export default function hud(game: Game): Feature {
  if (!readAddress().showsHud) return {};
  const pen = game.overlay.addChild(new Pen());
  let display: Hud;

  /** Features can be toggled at any time. */
  function listParts(): CreateHudPart[] {
    return [...[...game.features].flatMap((feature) => feature.hud ?? []), ...DROP_IN_PARTS];
  }

  return {
    start({ world }) {
      display = new Hud(world, game.scene.camera);
      display.setParts(listParts());
    },
    afterTick: (events) => display.afterTick(events),
    draw({ width, height, blend }) {
      pen.clear();
      if (game.menus.isOpen) return;
      display.setParts(listParts());
      const { view, covered } = game.panels;
      const isTouch = game.input.device === 'touch';
      display.draw(pen, layOut({ width, height, view, covered, isTouch }), blend);
    },
  };
}
