/** Combat's part of the HUD: hulls and shields, the lock, friends and foes, and hit markers. */
import { rootOf } from '../../../components/attached';
import { radiusOf } from '../../../components/body';
import { ShotHit } from '../../../components/effect-events';
import { NO_ENTITY, type Entity, type World } from '../../../ecs';
import { eventsOfType, type GameEvent } from '../../../ecs/events';
import type { ReadonlyVec3 } from '../../../math/vector';
import { formatDistance, formatSigned } from '../../../ui/format';
import { circlePath, type Icon } from '../../../ui/hud/icons';
import {
  bracketSizeOf,
  drawArrowTo,
  drawBrackets,
  drawnPoint,
  drawnPosition,
  markGoal,
  MAX_MARKED_RADIUS,
  nearestEntities,
  rangeTo,
} from '../../../ui/hud/markers';
import { drawMeter, drawReading } from '../../../ui/hud/meter';
import { drawNotice } from '../../../ui/hud/notice';
import type { HudFrame, HudPart } from '../../../ui/hud/part';
import type { Point } from '../../../ui/hud/pen';
import { shownNameOf } from '../../../ui/names';
import { COLORS } from '../../../ui/theme';
import { missilesAfter } from '../missile';
import { lockOf } from '../trigger';
import { combatants, combatView, healthOf, shieldOf, stanceOf } from '../view';
import type { CombatView, HealthView, LockView } from '../view';

export function combatHud(): HudPart {
  let hits: GameEvent[] = [];
  return {
    afterTick(events) {
      const fresh = eventsOfType(events, ShotHit);
      if (fresh.length === 0) return;
      hits = [...hits.filter(({ time }) => fresh[0].time - time < SHOWN_SECONDS), ...fresh];
    },
    draw(frame) {
      const { world, ship } = frame;
      if (ship === undefined) return;
      const view = combatView(world, ship);
      drawShipStatus(frame, ship, view);
      if (view.lock) drawLock(frame, ship, view.lock);
      drawCombatants(frame, ship, view.incoming);
      drawHitMarkers(frame, ship, hits);
    },
  };
}

/** The hull bar turns white for this long after a hit. */
const FLASH_SECONDS = 0.15;

const MAX_FRIENDS = 3;
const MAX_NAME_LENGTH = 10;

/** The ship's hull, shield and weapons, and the hulls of its named friends. */
function drawShipStatus(frame: HudFrame, ship: Entity, view: CombatView): void {
  const { world, pen, layout } = frame;
  drawHull(frame, ship, 'Hull');
  const shield = shieldOf(world, ship);
  if (shield) drawPoints(frame, shield, 'Shield', COLORS.accent);

  if (view.laser) {
    const row = layout.gauges.take(30);
    const { heat, isOverheated } = view.laser;
    const color = isOverheated ? COLORS.danger : COLORS.warn;
    drawReading(pen, row, 'Heat', isOverheated ? 'Cooling' : `${Math.round(100 * heat)}%`);
    drawMeter(pen, { ...row, y: row.y + 18, height: 2 }, color, heat);
  }

  if (view.missiles !== undefined) {
    const color = view.missiles > 0 ? COLORS.ink : COLORS.danger;
    drawReading(pen, layout.gauges.take(20), 'Missiles', `${view.missiles}`, color);
  }

  const friends = combatants(world).filter(
    (other) => other !== ship && world.nameOf(other) && stanceOf(world, ship, other) === 'friend',
  );
  for (const friend of friends.slice(0, layout.isSmall ? 1 : MAX_FRIENDS)) {
    drawHull(frame, friend, shownNameOf(world, friend)!.slice(0, MAX_NAME_LENGTH), COLORS.accent);
  }
}

export function missileWarning(): HudPart {
  return {
    // After the messages, which would otherwise jump aside for it.
    order: 3,
    draw(frame) {
      const { world, ship, layout } = frame;
      if (ship === undefined || missilesAfter(world, ship).length === 0) return;
      drawNotice(frame, layout.alerts, 'Missile incoming', {
        style: 'caption',
        color: COLORS.danger,
      });
    },
  };
}

function drawHull(frame: HudFrame, ship: Entity, caption: string, color?: number): void {
  const health = healthOf(frame.world, ship);
  if (health) drawPoints(frame, health, caption, color);
}

function drawPoints(frame: HudFrame, points: HealthView, caption: string, color?: number): void {
  const { world, pen, layout } = frame;
  const row = layout.gauges.take(30);
  const fraction = fractionOf(points);
  const isFlashing = world.time - points.lastHitTime < FLASH_SECONDS && fraction < 1;
  const barColor = isFlashing ? COLORS.ink : (color ?? healthColor(fraction));
  drawReading(pen, row, caption, `${Math.ceil(100 * fraction)}%`);
  drawMeter(pen, { ...row, y: row.y + 18, height: color ? 2 : 4 }, barColor, fraction);
}

function fractionOf({ points, max }: HealthView): number {
  return points > 0 ? points / max : 0;
}

const SUBSYSTEM: Icon = { halfSize: 6, stroke: 'M-4 -4H4V4H-4Z' };
/** A ship of a smaller radius than this many pixels has no room for marks on its subsystems. */
const MIN_DETAILED_RADIUS = 45;

const LEAD: Icon = { halfSize: 8, stroke: circlePath(7), fill: circlePath(1.5) };

/** The locked target: brackets with its range and closing speed, and where to aim. */
function drawLock(frame: HudFrame, ship: Entity, lock: LockView): void {
  const { world, camera, pen } = frame;
  const position = drawnPosition(frame, lock.entity);
  const color = stanceColor(world, ship, lock.entity);
  // Brackets round the whole ship would only hide which part of it is locked.
  frame.marked.add(lock.entity).add(rootOf(world, lock.entity));
  frame.tracked.add(lock.entity);
  frame.blips.push({ position, color, isGoal: true });

  drawSubsystems(frame, lock, color);
  const spot = camera.project(position);
  if (!spot.isOnScreen) return markGoal(frame, position, { color });

  const halfSize = bracketSizeOf(frame, lock.entity, spot.depth) + 6;
  const beside = spot.x + halfSize + 7;
  drawBrackets(frame, spot, halfSize, { color });
  drawHealthBar(frame, lock.entity, { x: spot.x, y: spot.y - halfSize - 8 }, color);
  if (lock.shield && lock.shield.max > 0) {
    drawBar(frame, { x: spot.x, y: spot.y - halfSize - 13 }, COLORS.accent, lock.shield);
  }
  const closing = `${formatSigned(lock.closingSpeed)} m/s`;
  frame.captions.push(
    pen.text(formatDistance(lock.range), { x: beside, y: spot.y - 16 }),
    pen.text(closing, { x: beside, y: spot.y - 1 }, { color: COLORS.dim }),
  );
  if (lock.label) {
    const below = { x: spot.x, y: spot.y + halfSize + 5 };
    frame.captions.push(pen.text(lock.label, below, { style: 'caption', color, align: 0.5 }));
  }
  if (lock.leadPoint) drawLead(frame, drawnPoint(frame, lock.entity, lock.leadPoint), lock.inRange);
}

function drawSubsystems(frame: HudFrame, lock: LockView, color: number): void {
  const { world, camera, pen } = frame;
  const size = radiusOf(world, rootOf(world, lock.entity));
  for (const part of lock.subsystems.filter((each) => !frame.marked.has(each))) {
    const spot = camera.project(drawnPosition(frame, part));
    if (!spot.isOnScreen || size * camera.pixelsPerMetre(spot.depth) < MIN_DETAILED_RADIUS)
      continue;
    pen.icon(SUBSYSTEM, spot, { color, alpha: 0.8 });
    drawHealthBar(frame, part, { x: spot.x, y: spot.y - 12 }, color);
  }
}

function drawLead(frame: HudFrame, lead: ReadonlyVec3, isInRange: boolean): void {
  const spot = frame.camera.project(lead);
  if (!spot.isOnScreen) return;

  // With both at one range, the sight covers the marker just when the nose is on it.
  frame.sightRange = rangeTo(frame, lead);
  frame.pen.icon(LEAD, spot, isInRange ? { color: COLORS.warn } : { alpha: 0.45 });
}

/** In a crowd, only so many are marked. More would hide the fight, and say nothing of it. */
const MAX_MARKED = { hostile: 8, other: 4 };
const MAX_MARKED_ON_SMALL = { hostile: 5, other: 2 };
/** Of the rest, so many show on the radar, to give the shape of the battle. */
const MAX_SPECKS = 160;
const BAR_WIDTH = 34;

/** Friends and foes other than the locked one, and the missiles that are after the ship. */
function drawCombatants(frame: HudFrame, ship: Entity, missiles: readonly Entity[]): void {
  const { world, layout, marked, tracked } = frame;
  const hostiles: Entity[] = [];
  const others: Entity[] = [];
  for (const entity of combatants(world)) {
    if (marked.has(entity)) continue;
    (stanceOf(world, ship, entity) === 'hostile' ? hostiles : others).push(entity);
  }

  const most = layout.isSmall ? MAX_MARKED_ON_SMALL : MAX_MARKED;
  const isAfterShip = (hostile: Entity): boolean => lockOf(world, hostile) === ship;
  const isNamed = (other: Entity): boolean => world.nameOf(other) !== undefined;
  const threats = chooseToMark(frame, hostiles, most.hostile, isAfterShip);
  const company = chooseToMark(frame, others, most.other, isNamed);
  for (const entity of [...threats, ...company]) marked.add(entity);
  for (const threat of threats) tracked.add(threat);

  drawSpecks(frame, ship);
  for (const other of company) mark(frame, other, stanceColor(world, ship, other), false);
  for (const threat of threats) mark(frame, threat, STANCE_COLORS.hostile, true);
  for (const missile of missiles) mark(frame, missile, COLORS.warn, true);
}

/** The nearest of those that matter most, and then the nearest of the rest. */
function chooseToMark(
  frame: HudFrame,
  entities: readonly Entity[],
  count: number,
  matters: (entity: Entity) => boolean,
): Entity[] {
  const first = nearestEntities(frame, entities.filter(matters), count);
  return [...new Set([...first, ...nearestEntities(frame, entities, count)])].slice(0, count);
}

/** They are picked by id, so that the same ones show from frame to frame. */
function drawSpecks(frame: HudFrame, ship: Entity): void {
  const { world, marked, blips } = frame;
  const all = combatants(world);
  const oneIn = 2 ** Math.max(0, Math.ceil(Math.log2(all.length / MAX_SPECKS)));
  for (const entity of all) {
    if (entity % oneIn !== 0 || marked.has(entity)) continue;
    const color = stanceColor(world, ship, entity);
    blips.push({ position: drawnPosition(frame, entity), color, isFaint: true });
  }
}

function mark(frame: HudFrame, entity: Entity, color: number, isThreat: boolean): void {
  const position = drawnPosition(frame, entity);
  const spot = frame.camera.project(position);
  frame.blips.push({ position, color });

  if (spot.isOnScreen) {
    const halfSize = bracketSizeOf(frame, entity, spot.depth);
    if (halfSize > MAX_MARKED_RADIUS && !isThreat) return;
    drawBrackets(frame, spot, halfSize, { color, scale: 0.75 });
    drawHealthBar(frame, entity, { x: spot.x, y: spot.y - halfSize - 7 }, color);
  } else if (isThreat || frame.world.nameOf(entity)) {
    drawArrowTo(frame, spot, { color, alpha: 0.75, scale: 0.65 });
  }
}

/** Only for a ship that has taken damage. */
function drawHealthBar(frame: HudFrame, entity: Entity, at: Point, color: number): void {
  const health = healthOf(frame.world, entity);
  if (health && health.points < health.max) drawBar(frame, at, color, health);
}

function drawBar({ pen }: HudFrame, at: Point, color: number, points: HealthView): void {
  const box = { x: at.x - BAR_WIDTH / 2, y: at.y, width: BAR_WIDTH, height: 3 };
  drawMeter(pen, box, color, fractionOf(points));
}

const LANDED: Icon = { halfSize: 12, stroke: 'M5 5L11 11M-5 5L-11 11M5 -5L11 -11M-5 -5L-11 -11' };
/** An arc 70 pixels to the right of its centre. */
const TAKEN: Icon = { halfSize: 72, stroke: 'M64 -28A70 70 0 0 1 64 28', lineWidth: 3 };

const SHOWN_SECONDS = 0.5;

/** Shows that a shot has landed, and which way one that was taken came from. */
function drawHitMarkers(frame: HudFrame, ship: Entity, hits: readonly GameEvent[]): void {
  const { world, camera, pen, layout } = frame;
  for (const { entity, other, time } of hits) {
    const alpha = 1 - (world.time - time) / SHOWN_SECONDS;
    const [victim, shooter] = [entity, other].map((ref) => world.resolve(ref ?? NO_ENTITY));
    if (alpha <= 0 || victim === undefined || shooter === undefined) continue;

    const isOwn = rootOf(world, victim) === ship;
    if (shooter === ship && !isOwn && healthOf(world, victim)) {
      const spot = camera.project(drawnPosition(frame, victim));
      if (spot.isOnScreen) pen.icon(LANDED, spot, { alpha });
    } else if (shooter !== ship && isOwn) {
      const spot = camera.project(drawnPosition(frame, shooter));
      const angle = Math.atan2(spot.y - layout.center.y, spot.x - layout.center.x);
      pen.icon(TAKEN, layout.center, { color: COLORS.danger, alpha, angle });
    }
  }
}

const STANCE_COLORS = { friend: COLORS.accent, hostile: COLORS.danger, neutral: COLORS.ink };

function stanceColor(world: World, viewer: Entity, other: Entity): number {
  return STANCE_COLORS[stanceOf(world, viewer, other)];
}

function healthColor(fraction: number): number {
  if (fraction < 0.25) return COLORS.danger;
  return fraction < 0.5 ? COLORS.warn : COLORS.good;
}
