import type { Entity } from '../../../ecs';
import type { ReadonlyVec3 } from '../../../math/vector';
import { formatDistance, formatSigned } from '../../../ui/format';
import {
  bracketSizeOf,
  drawBrackets,
  drawnPosition,
  drawnWith,
  markGoal,
  rangeTo,
} from '../../../ui/hud/markers';
import type { HudFrame } from '../../../ui/hud/part';
import { circle } from '../../../ui/hud/pen/icons';
import type { Icon } from '../../../ui/hud/pen/icons';
import { COLORS } from '../../../ui/theme';
import type { LockView } from '../view';
import { stanceColor } from './colors';
import { drawHealthBar } from './combatants';

const LEAD: Icon = { reach: 8, stroke: circle(7), fill: circle(1.5) };

/** The locked target: brackets with its range and closing speed, and where to aim. */
export function drawLock(frame: HudFrame, ship: Entity, lock: LockView): void {
  const { world, camera, pen } = frame;
  const position = drawnPosition(frame, lock.entity);
  const color = stanceColor(world, ship, lock.entity);
  frame.marked.add(lock.entity);
  frame.tracked.add(lock.entity);
  frame.blips.push({ position, color, isGoal: true });

  const spot = camera.project(position);
  if (!spot.isOnScreen) return markGoal(frame, position, { color });

  const reach = bracketSizeOf(frame, lock.entity, spot.depth) + 6;
  const beside = spot.x + reach + 7;
  drawBrackets(frame, spot, reach, { color });
  drawHealthBar(frame, lock.entity, { x: spot.x, y: spot.y - reach - 8 }, color);
  pen.text(formatDistance(lock.range), { x: beside, y: spot.y - 16 });
  const closing = `${formatSigned(lock.closingSpeed)} m/s`;
  pen.text(closing, { x: beside, y: spot.y - 1 }, { color: COLORS.dim });
  if (lock.leadPoint) drawLead(frame, drawnWith(frame, lock.entity, lock.leadPoint), lock.inRange);
}

function drawLead(frame: HudFrame, lead: ReadonlyVec3, isInRange: boolean): void {
  const spot = frame.camera.project(lead);
  if (!spot.isOnScreen) return;

  // With both at one range, the sight covers the marker just when the nose is on it.
  frame.sightRange = rangeTo(frame, lead);
  frame.pen.icon(LEAD, spot, isInRange ? { color: COLORS.warn } : { alpha: 0.45 });
}
