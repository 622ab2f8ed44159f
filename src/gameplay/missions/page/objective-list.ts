import { clamp } from '../../../math/scalar';
import { formatTime } from '../../../ui/format';
import type { HudFrame } from '../../../ui/hud/part';
import { DIAMOND } from '../../../ui/hud/pen/icons';
import type { Icon } from '../../../ui/hud/pen/icons';
import { COLORS } from '../../../ui/theme';
import type { MissionView, Objective } from '../view';

const TICK: Icon = { reach: 9, stroke: 'M-8 0L-3 6L8 -6', lineWidth: 2.5 };
const CROSS: Icon = {
  reach: 7,
  stroke: 'M-6 -6L6 6M-6 6L6 -6',
  lineWidth: 2.5,
};

const LOOKS = {
  open: { icon: DIAMOND, color: COLORS.warn, textColor: COLORS.ink },
  met: { icon: TICK, color: COLORS.good, textColor: COLORS.dim },
  failed: { icon: CROSS, color: COLORS.danger, textColor: COLORS.danger },
};

/** A finished objective stays this long, fading in its last second. */
const LINGER_SECONDS = 4;
const INDENT = 18;

/** What is left to do, and what was just done. */
export class ObjectiveList {
  /** When each was last seen open, by its text. */
  private readonly lastOpenAt = new Map<string, number>();

  draw(frame: HudFrame, { objectives }: MissionView): void {
    const { time } = frame.world;
    const openTexts = objectives.filter(({ status }) => status === 'open').map(({ text }) => text);
    for (const text of openTexts) this.lastOpenAt.set(text, time);

    for (const objective of objectives) {
      if (objective.status !== 'open' && openTexts.includes(objective.text)) continue;
      const closedFor = time - (this.lastOpenAt.get(objective.text) ?? -Infinity);
      const alpha = clamp(LINGER_SECONDS - closedFor, 0, 1);
      if (alpha > 0) drawObjective(frame, objective, alpha);
    }
  }
}

function drawObjective({ pen, layout }: HudFrame, objective: Objective, alpha: number): void {
  const { icon, color, textColor } = LOOKS[objective.status];
  const { x, y } = layout.briefing.next;
  const text = pen.text(
    wordsOf(objective),
    { x: x + INDENT - 2, y },
    {
      style: layout.isSmall ? 'small' : 'body',
      wrapWidth: layout.briefing.width - INDENT,
      color: textColor,
      alpha,
    },
  );
  pen.icon(icon, { x: x + 5, y: y + (layout.isSmall ? 9 : 11) }, { color, alpha, scale: 0.62 });
  layout.briefing.take(text.height + 2);
}

function wordsOf({ text, status, progress, secondsLeft }: Objective): string {
  if (status !== 'open') return text;
  const count = progress && progress.total > 1 ? [`${progress.done}/${progress.total}`] : [];
  const limit = secondsLeft === undefined ? [] : [formatTime(Math.ceil(secondsLeft), 0)];
  return [text, ...count, ...limit].join('  ·  ');
}
