import type { Entity } from '../../../ecs';
import {
  bracketSizeOf,
  drawBrackets,
  drawnPosition,
  nearest,
  PLAIN_TO_SEE,
  pointTowards,
} from '../../../ui/hud/markers';
import { drawMeter } from '../../../ui/hud/meter';
import type { HudFrame } from '../../../ui/hud/part';
import type { Point } from '../../../ui/hud/pen/pen';
import { COLORS } from '../../../ui/theme';
import { combatants, healthOf, stanceOf } from '../view';
import { stanceColor } from './colors';

const MAX_COMBATANTS = 24;
const BAR_WIDTH = 34;

/** Friends and foes other than the locked one, and the missiles that are after the ship. */
export function drawCombatants(frame: HudFrame, ship: Entity, missiles: readonly Entity[]): void {
  const { world, marked, tracked } = frame;
  const others = [...combatants(world)].filter((entity) => !marked.has(entity));

  for (const other of nearest(frame, others, MAX_COMBATANTS)) {
    const isHostile = stanceOf(world, ship, other) === 'hostile';
    mark(frame, other, stanceColor(world, ship, other), isHostile);

    marked.add(other);
    if (isHostile) tracked.add(other);
  }
  for (const missile of missiles) mark(frame, missile, COLORS.warn, true);
}

function mark(frame: HudFrame, entity: Entity, color: number, isThreat: boolean): void {
  const position = drawnPosition(frame, entity);
  const spot = frame.camera.project(position);
  frame.blips.push({ position, color });

  if (spot.isOnScreen) {
    const reach = bracketSizeOf(frame, entity, spot.depth);
    if (reach > PLAIN_TO_SEE && !isThreat) return;
    drawBrackets(frame, spot, reach, { color, scale: 0.75 });
    drawHealthBar(frame, entity, { x: spot.x, y: spot.y - reach - 7 }, color);
  } else if (isThreat || frame.world.nameOf(entity)) {
    pointTowards(frame, spot, { color, alpha: 0.75, scale: 0.65 });
  }
}

/** Only for a ship that has taken damage. */
export function drawHealthBar(frame: HudFrame, entity: Entity, at: Point, color: number): void {
  const health = healthOf(frame.world, entity);
  if (!health || health.points >= health.max) return;
  const box = { x: at.x - BAR_WIDTH / 2, y: at.y, width: BAR_WIDTH, height: 3 };
  drawMeter(frame.pen, box, color, Math.max(0, health.points / health.max));
}
