/** The wing's answer to the player's last order. */
import type { Entity, World } from '../../../ecs';
import { drawNotice } from '../../../ui/hud/notice';
import type { HudPart } from '../../../ui/hud/part';
import { COLORS } from '../../../ui/theme';
import { WingController, wingmenOf } from '../wing-controller';

const SHOWN_SECONDS = 3;
const FADE_SECONDS = 0.5;

const ANSWERS = {
  attack: 'attacking your target',
  cover: 'covering you',
  break: 'breaking to engage',
};
const REFUSALS = { noTarget: 'No target is locked', noWingmen: 'No wingmen answer' };

export function wingHud(): HudPart {
  return {
    order: 3,
    draw(frame) {
      const { world, ship, layout } = frame;
      if (ship === undefined || !world.has(ship, WingController)) return;
      const { command, reply, commandTime, group } = world.get(ship, WingController);
      const alpha = Math.min(1, (commandTime + SHOWN_SECONDS - world.time) / FADE_SECONDS);
      if (command === 'none' || alpha <= 0) return;

      const isObeyed = reply === 'obeyed';
      const text = isObeyed
        ? `${callSign(world, ship, group)}: ${ANSWERS[command]}`
        : REFUSALS[reply];
      const color = isObeyed ? COLORS.accent : COLORS.warn;
      drawNotice(frame, layout.alerts, text, { style: 'caption', color, alpha });
    },
  };
}

/** One or two wingmen answer by name. */
function callSign(world: World, leader: Entity, group: string): string {
  const names = wingmenOf(world, leader, group).map((wingman) => world.nameOf(wingman));
  return names.length > 0 && names.length <= 2 && names.every(Boolean) ? names.join(', ') : 'Wing';
}
