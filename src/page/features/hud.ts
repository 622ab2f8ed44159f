import { Hud } from '../../ui/hud/hud';
import { layOut } from '../../ui/hud/layout';
import { Pen } from '../../ui/hud/pen/pen';
import { readAddress } from '../address';
import type { Feature } from '../feature';
import type { Game } from '../game';

/** Room for the bar of a replay. */
const REPLAY_BAR_HEIGHT = 56;

export default function hud(game: Game): Feature {
  if (!readAddress().showsHud) return {};
  const pen = game.overlay.addChild(new Pen());
  let display: Hud;

  return {
    start: ({ world }) => (display = new Hud(world, game.scene.camera)),
    afterTick: (events) => display.afterTick(events),
    draw({ width, height, blend }) {
      pen.clear();
      if (game.menus.isOpen) return;
      const bottomInset = game.playback ? REPLAY_BAR_HEIGHT : 0;
      const isTouch = game.input.device === 'touch';
      display.draw(pen, layOut({ width, height, bottomInset, isTouch }), blend);
    },
  };
}
