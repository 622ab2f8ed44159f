import { clamp } from '../../../math/scalar';
import type { HudFrame } from '../../../ui/hud/part';
import type { MissionView } from '../view';

const FADE_SECONDS = 0.4;
const MAX_MESSAGES = 2;

/** What the mission says, above the middle of the view. */
export function drawMessages({ world, pen, layout }: HudFrame, { messages }: MissionView): void {
  const { width, height, briefing, isSmall } = layout;
  const showing = messages.filter(({ time, seconds }) => world.time < time + seconds);
  // On a narrow screen there is no room between the corners, so messages go below them.
  const roomBetween = width - 2 * (briefing.used.x + briefing.width);
  const isBetween = roomBetween > 280;
  const wrapWidth = Math.min(620, isBetween ? roomBetween : width - 48);
  let y = isBetween ? 0.12 * height : Math.max(0.26 * height, briefing.next.y + 16);

  for (const { text, time, seconds } of showing.slice(-MAX_MESSAGES)) {
    const alpha = clamp((time + seconds - world.time) / FADE_SECONDS, 0, 1);
    const style = isSmall ? 'smallMessage' : 'message';
    const box = pen.text(text, { x: width / 2, y }, { style, align: 0.5, wrapWidth, alpha });
    pen.shadow(box, 0.7 * alpha);
    y += box.height + 8;
  }
}
