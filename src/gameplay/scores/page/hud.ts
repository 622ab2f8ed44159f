import { Killed } from '../../../components/effect-events';
import { seatOf, seatOfShip } from '../../../components/seated';
import { NO_ENTITY, type World } from '../../../ecs';
import { eventsOfType } from '../../../ecs/events';
import { formatValue } from '../../../ecs/expression';
import { clamp } from '../../../math/scalar';
import type { Game } from '../../../page/game';
import { drawNotice } from '../../../ui/hud/notice';
import type { HudFrame, HudPart } from '../../../ui/hud/part';
import { nameOfSeat } from '../../../ui/names';
import { COLORS } from '../../../ui/theme';
import { Scoreboard, standingsOf } from '../scoreboard';

const ROW = { width: 170, height: 18 };
const MAX_NAME_LENGTH = 14;
const NEWS_SECONDS = 4;
const MAX_NEWS = 3;

/** The seats of a ship that was lost, and of whoever did it. */
interface Kill {
  readonly victim: number;
  readonly killer?: number;
  readonly time: number;
}

/** The leaders and the player's own row, and who has just shot down whom. */
export function scoresHud(game: Game): HudPart {
  let kills: Kill[] = [];
  return {
    // Under the objectives.
    order: 1,
    afterTick(events) {
      const { world } = game.flight;
      for (const { entity = NO_ENTITY, other = NO_ENTITY, time } of eventsOfType(events, Killed)) {
        const victim = seatOfShip(world, entity);
        if (victim === undefined) continue;
        kills = [...kills, { victim, killer: seatOf(world, other), time }].slice(-MAX_NEWS);
      }
    },
    draw(frame) {
      if (frame.world.elements(Scoreboard).length === 0) return;
      // A guess could give a point and take it back.
      drawLeaders(frame, game.confirmed.world);
      for (const kill of kills) drawKill(frame, kill);
    },
  };
}

function drawLeaders({ camera, pen, layout }: HudFrame, world: World): void {
  const standings = standingsOf(world);
  const count = layout.isSmall ? 3 : 5;
  const own = standings.findIndex(({ seat }) => seat === camera.seat);
  const shown =
    own < count ? standings.slice(0, count) : [...standings.slice(0, count - 1), standings[own]];

  layout.briefing.take(6);
  for (const { seat, rank, points } of shown) {
    const { x, y } = layout.briefing.take(ROW.height);
    const color =
      seat === camera.seat ? COLORS.accent : world.input.isTaken(seat) ? COLORS.ink : COLORS.dim;
    const options = { style: 'small', color } as const;
    pen.text(`${rank}`, { x: x + 12, y }, { ...options, align: 1 });
    pen.text(shortName(world, seat), { x: x + 18, y }, options);
    pen.text(formatValue(points), { x: x + ROW.width, y }, { ...options, align: 1 });
  }
}

function drawKill(frame: HudFrame, { victim, killer, time }: Kill): void {
  const { world, camera, pen, layout } = frame;
  const alpha = clamp(time + NEWS_SECONDS - world.time, 0, 1);
  if (alpha === 0 || time > world.time) return;

  const loser = shortName(world, victim);
  const winner = killer === undefined || killer === victim ? undefined : shortName(world, killer);
  if (victim === camera.seat) {
    const text = winner ? `Shot down by ${winner}` : 'Your ship is lost';
    drawNotice(frame, layout.alerts, text, { style: 'body', color: COLORS.danger, alpha });
  } else if (killer === camera.seat) {
    drawNotice(frame, layout.alerts, `You shot down ${loser}`, {
      style: 'body',
      color: COLORS.good,
      alpha,
    });
  } else if (!layout.isSmall) {
    const text = winner ? `${winner} shot down ${loser}` : `${loser} is lost`;
    pen.text(text, layout.briefing.take(ROW.height), { style: 'small', color: COLORS.warn, alpha });
  }
}

function shortName(world: World, seat: number): string {
  const letters = [...nameOfSeat(world, seat)];
  return letters.length > MAX_NAME_LENGTH
    ? `${letters.slice(0, MAX_NAME_LENGTH - 1).join('')}…`
    : letters.join('');
}
