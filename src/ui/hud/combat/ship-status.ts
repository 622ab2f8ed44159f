import type { Entity } from '../../../ecs';
import { healthOf } from '../../../gameplay/combat/view';
import type { CombatView } from '../../../gameplay/combat/view';
import { COLORS } from '../../theme';
import { drawMeter, drawReading } from '../meter';
import type { HudFrame } from '../part';
import { healthColor } from './colors';

/** The hull bar turns white for this long after a hit. */
const FLASH_SECONDS = 0.15;

/** The hull, the missiles left, and a warning of those coming the other way. */
export function drawShipStatus(frame: HudFrame, ship: Entity, view: CombatView): void {
  const { world, pen, layout } = frame;
  const health = healthOf(world, ship);
  if (health) {
    const row = layout.gauges.take(30);
    const fraction = Math.max(0, health.points / health.max);
    const isFlashing = world.time - health.lastHitTime < FLASH_SECONDS && fraction < 1;
    const color = isFlashing ? COLORS.ink : healthColor(fraction);
    drawReading(pen, row, 'Hull', `${Math.ceil(100 * fraction)}%`);
    drawMeter(pen, { ...row, y: row.y + 18, height: 4 }, color, fraction);
  }

  if (view.missiles !== undefined) {
    const color = view.missiles > 0 ? COLORS.ink : COLORS.danger;
    drawReading(pen, layout.gauges.take(20), 'Missiles', `${view.missiles}`, color);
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
