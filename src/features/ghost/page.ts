import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { levelHash } from '../../simulation/replay/level-hash';
import { formatSigned } from '../../ui/format';
import { Pen } from '../../ui/hud/pen/pen';
import { COLORS } from '../../ui/theme';
import { createGhostLayer } from './ghost-layer';
import { bestTrack, offerTrack } from './track';
import type { Track } from './track';
import { TrackRecorder } from './track-recorder';

const GAP_SHOWN_SECONDS = 2.5;

/** In a race, the best run flies along, and each gate shows the time gained or lost on it. */
export default function ghost(game: Game): Feature {
  const pen = game.overlay.addChild(new Pen());
  let best: Track | undefined;
  let recorder: TrackRecorder | undefined;

  return {
    layers: [(stage) => createGhostLayer(stage, () => best)],
    start({ level, world }) {
      best = bestTrack(level.path);
      recorder = new TrackRecorder(world);
    },
    afterTick(events) {
      const { world, level } = game.flight;
      recorder?.afterTick(events);
      if (!recorder || world.outcome === 'running') return;

      const track = recorder.finish(levelHash(level));
      if (track && world.outcome === 'win' && game.isFair) offerTrack(level.path, track);
      recorder = undefined;
    },
    draw({ width, height }) {
      pen.clear();
      if (!recorder?.isWhole || game.menus.isOpen) return;
      const gate = recorder.splits.length - 1;
      const [own, rival] = [recorder.splits[gate], best?.splits[gate]];
      if (own === undefined || rival === undefined) return;
      if (game.flight.world.time > own + GAP_SHOWN_SECONDS) return;

      const color = own <= rival ? COLORS.good : COLORS.danger;
      const at = { x: width / 2, y: 0.32 * height };
      pen.text(formatSigned(own - rival, 2), at, { style: 'message', align: 0.5, color });
    },
  };
}
