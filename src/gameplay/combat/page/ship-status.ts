import type { Entity } from '../../../ecs';
import { drawMeter, drawReading } from '../../../ui/hud/meter';
import type { HudFrame } from '../../../ui/hud/part';
import { COLORS } from '../../../ui/theme';
import { combatants, healthOf, stanceOf } from '../view';
import type { CombatView } from '../view';
import { healthColor } from './colors';

/** The hull bar turns white for this long after a hit. */
const FLASH_SECONDS = 0.15;

const MAX_FRIENDS = 3;
const MAX_NAME_LENGTH = 10;

/** The hulls of the ship and its named friends, its missiles, and a warning of others'. */
export function drawShipStatus(frame: HudFrame, ship: Entity, view: CombatView): void {
  const { world, pen, layout } = frame;
  drawHull(frame, ship, 'Hull');

  if (view.missiles !== undefined) {
    const color = view.missiles > 0 ? COLORS.ink : COLORS.danger;
    drawReading(pen, layout.gauges.take(20), 'Missiles', `${view.missiles}`, color);
  }

  const friends = combatants(world).filter(
    (other) => other !== ship && world.nameOf(other) && stanceOf(world, ship, other) === 'friend',
  );
  for (const friend of friends.slice(0, layout.isSmall ? 1 : MAX_FRIENDS)) {
    drawHull(frame, friend, world.nameOf(friend)!.slice(0, MAX_NAME_LENGTH), COLORS.accent);
  }

  if (view.incoming.length > 0) {
    const at = { x: layout.center.x, y: 0.3 * layout.height };
    pen.text('Missile incoming', at, {
      style: 'caption',
      align: 0.5,
      color: COLORS.danger,
    });
  }
}

function drawHull(frame: HudFrame, ship: Entity, caption: string, color?: number): void {
  const { world, pen, layout } = frame;
  const health = healthOf(world, ship);
  if (!health) return;

  const row = layout.gauges.take(30);
  const fraction = Math.max(0, health.points / health.max);
  const isFlashing = world.time - health.lastHitTime < FLASH_SECONDS && fraction < 1;
  const barColor = isFlashing ? COLORS.ink : (color ?? healthColor(fraction));
  drawReading(pen, row, caption, `${Math.ceil(100 * fraction)}%`);
  drawMeter(pen, { ...row, y: row.y + 18, height: color ? 2 : 4 }, barColor, fraction);
}
