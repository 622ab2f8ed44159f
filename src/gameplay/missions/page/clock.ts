import { formatTime } from '../../../ui/format';
import type { HudFrame } from '../../../ui/hud/part';
import { COLORS } from '../../../ui/theme';
import type { MissionView } from '../view';

/** The mission's time, and in a race the player's place, lap and last split. */
export function drawClock({ pen, layout }: HudFrame, { time, race }: MissionView): void {
  const row = layout.briefing.take(38);
  pen.text(formatTime(time, 1), { x: row.x - 2, y: row.y - 4 }, { style: 'figure' });
  if (!race) return;

  const split = race.splits.at(-1);
  const figures = [
    race.racers > 1 && ['Place', `${race.rank}/${race.racers}`],
    race.laps > 1 && ['Lap', `${race.lap}/${race.laps}`],
    ['Gate', `${race.gate}/${race.gates}`],
    split !== undefined && ['Split', formatTime(split)],
  ].filter((figure) => figure !== false);

  const { x, y } = layout.briefing.take(46);
  figures.forEach(([caption, value], index) => {
    const left = x - 1 + index * 58;
    pen.text(caption, { x: left, y }, { style: 'caption', color: COLORS.dim });
    pen.text(value, { x: left, y: y + 14 }, { style: 'body' });
  });
}
