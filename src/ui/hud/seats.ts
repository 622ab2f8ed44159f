/** The HUD parts for a level with seats. */
import { isSeatLost, respawnsLeft, seatCountOf, secondsToRespawn } from '../../components/seated';
import { seatsOf, shipOfSeat } from '../../components/seated';
import { playerNameOf } from '../names';
import { COLORS } from '../theme';
import { overlaps } from './layout';
import { bracketSizeOf, drawnPosition, MAX_MARKED_RADIUS } from './markers';
import { drawReading } from './meter';
import { drawNotice } from './notice';
import type { HudPart } from './part';

/** Lives, and the wait for a new ship. */
export const respawning: HudPart = {
  draw(frame) {
    const { world, camera, pen, layout } = frame;
    if (world.outcome !== 'running') return;
    const spare = respawnsLeft(world, camera.seat);
    if (spare > 0 && spare < Infinity)
      drawReading(pen, layout.gauges.take(20), 'Spare ships', `${spare}`);

    const seconds = secondsToRespawn(world, camera.seat);
    if (seconds !== undefined) {
      drawNotice(frame, layout.alerts, `Back in ${Math.ceil(seconds)}`, { style: 'message' });
    } else if (seatCountOf(world) > 1 && isSeatLost(world, camera.seat)) {
      drawNotice(frame, layout.alerts, 'Out of ships: the others fly on', { style: 'small' });
    }
  },
};

/** Each other player's name, over a ship that some feature has marked without it. */
export const playerNames: HudPart = {
  draw(frame) {
    const { world, camera, pen, marked, captions } = frame;
    for (const seat of seatsOf(world)) {
      const [name, ship] = [playerNameOf(world, seat), world.resolve(shipOfSeat(world, seat))];
      if (!name || ship === undefined || ship === frame.ship || !marked.has(ship)) continue;
      const spot = camera.project(drawnPosition(frame, ship));
      if (!spot.isOnScreen) continue;

      const halfSize = Math.min(bracketSizeOf(frame, ship, spot.depth), MAX_MARKED_RADIUS);
      const size = pen.measure(name);
      const box = { ...size, x: spot.x - size.width / 2, y: spot.y - halfSize - 36 };
      if (captions.some((other) => overlaps(box, other))) continue;
      captions.push(pen.text(name, box, { color: COLORS.ink }));
    }
  },
};
