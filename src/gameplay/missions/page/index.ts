/** A mission's part of the HUD: its timer, objectives, markers and messages. */
import { NO_ENTITY, type World } from '../../../ecs';
import { clamp } from '../../../math/scalar';
import type { Debrief, Feature } from '../../../page/feature';
import type { Game } from '../../../page/game';
import { formatTime } from '../../../ui/format';
import { DIAMOND, type Icon } from '../../../ui/hud/icons';
import { drawnPoint, markGoal, rangeTo } from '../../../ui/hud/markers';
import type { HudFrame, HudPart } from '../../../ui/hud/part';
import type { TextOptions } from '../../../ui/hud/pen';
import { nameOfSeat } from '../../../ui/names';
import { COLORS } from '../../../ui/theme';
import { resultOf, winnersOf } from '../../ending';
import { missionView, objectivesOf, type MissionView, type Objective } from '../view';
import { messagesPage } from './messages';

export default function missionsPage(game: Game): Feature {
  const messages = messagesPage(game);
  return Object.assign(messages, {
    hud: [missionHud, ...messages.hud!],
    debrief: (world: World) => debrief(world, game.scene.camera.seat),
  });
}

function missionHud(): HudPart {
  return {
    draw(frame) {
      const mission = missionView(frame.world, frame.camera.seat);
      if (mission) drawTimer(frame, mission);
      const objectives = objectivesOf(frame.world, frame.camera.seat);
      drawObjectives(frame, objectives);
      drawObjectiveMarkers(frame, objectives);
    },
  };
}

/** What the result screen says about the end of a level. */
function debrief(world: World, seat: number): Debrief | undefined {
  const result = resultOf(world);
  if (!result) return undefined;
  const { time = result.time, race } = missionView(world, seat) ?? {};
  // The level's own words are for whoever won.
  const winners = (result.outcome === 'win' && winnersOf(world)) || [];
  const names = winners.includes(seat) ? [] : winners.map((each) => nameOfSeat(world, each));
  const reason = names.length > 0 ? `${names.join(' and ')} won.` : result.reason;
  return { reason, time, splits: race?.splits ?? [] };
}

/** The mission's time, and in a race the player's place, lap and last split. */
function drawTimer({ pen, layout }: HudFrame, { time, showsClock, race }: MissionView): void {
  if (showsClock) {
    const row = layout.briefing.take(38);
    pen.text(formatTime(time, 1), { x: row.x - 2, y: row.y - 4 }, { style: 'figure' });
  }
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
    const left = x - 1 + index * 54;
    pen.text(caption, { x: left, y }, { style: 'caption', color: COLORS.dim });
    pen.text(value, { x: left, y: y + 14 }, { style: 'body' });
  });
}

const TICK: Icon = { halfSize: 9, stroke: 'M-8 0L-3 6L8 -6', lineWidth: 2.5 };
const CROSS: Icon = { halfSize: 7, stroke: 'M-6 -6L6 6M-6 6L6 -6', lineWidth: 2.5 };

const STYLES = {
  open: { icon: DIAMOND, color: COLORS.warn, textColor: COLORS.ink },
  met: { icon: TICK, color: COLORS.good, textColor: COLORS.dim },
  failed: { icon: CROSS, color: COLORS.danger, textColor: COLORS.danger },
};

/** A finished objective stays this long, fading in its last second. */
const LINGER_SECONDS = 4;
const INDENT = 18;

/** What is left to do, and what was just done. */
function drawObjectives(frame: HudFrame, objectives: readonly Objective[]): void {
  const { time } = frame.world;
  const openTexts = objectives.filter(({ status }) => status === 'open').map(({ text }) => text);

  for (const objective of objectives) {
    if (objective.status !== 'open' && openTexts.includes(objective.text)) continue;
    const closedFor = objective.status === 'open' ? 0 : time - (objective.endedAt ?? -Infinity);
    const alpha = clamp(LINGER_SECONDS - closedFor, 0, 1);
    if (alpha > 0) drawObjective(frame, objective, alpha);
  }
}

function drawObjective({ pen, layout }: HudFrame, objective: Objective, alpha: number): void {
  const { icon, color, textColor } = STYLES[objective.status];
  const words = wordsOf(objective);
  const options: TextOptions = {
    style: layout.isSmall ? 'small' : 'body',
    wrapWidth: layout.briefing.width - INDENT,
    color: textColor,
    alpha,
  };
  const { x, y } = layout.briefing.take(pen.measure(words, options).height + 2);
  pen.text(words, { x: x + INDENT - 2, y }, options);
  pen.icon(icon, { x: x + 5, y: y + (layout.isSmall ? 9 : 11) }, { color, alpha, scale: 0.62 });
}

function wordsOf({ text, status, progress, secondsLeft }: Objective): string {
  if (status !== 'open') return text;
  const count = progress && progress.total > 1 ? [`${progress.done}/${progress.total}`] : [];
  const limit = secondsLeft === undefined ? [] : [formatTime(Math.ceil(secondsLeft), 0)];
  return [text, ...count, ...limit].join('  ·  ');
}

const MAX_MARKERS = 6;

function drawObjectiveMarkers(frame: HudFrame, objectives: readonly Objective[]): void {
  const { world, camera, pen, marked, tracked, blips } = frame;
  const color = COLORS.warn;
  const markers = objectives
    .flatMap((objective) => objective.markers)
    .map(({ position, entity, mark, upcoming }) => {
      const anchor = world.resolve(entity ?? mark ?? NO_ENTITY);
      const place = anchor === undefined ? position : drawnPoint(frame, anchor, position);
      return { place, upcoming, entity: world.resolve(entity ?? NO_ENTITY) };
    })
    .sort((a, b) => rangeTo(frame, a.place) - rangeTo(frame, b.place));

  for (const { place, upcoming, entity } of markers.slice(0, MAX_MARKERS)) {
    if (upcoming) {
      const spot = camera.project(place);
      if (spot.isOnScreen) pen.icon(DIAMOND, spot, { color, alpha: 0.5, scale: 0.7 });
      continue;
    }
    frame.hasGoal = true;
    if (entity !== undefined && tracked.has(entity)) continue;
    if (entity !== undefined) marked.add(entity);
    markGoal(frame, place, { color });
    blips.push({ position: place, color, isGoal: true });
  }
}
