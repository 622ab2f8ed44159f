import { Label } from '../../../components/label';
import { RigidBody } from '../../../components/rigid-body';
import { formatDistance } from '../../format';
import { COLORS } from '../../theme';
import { bracketSizeOf, drawnPosition, nearest, PLAIN_TO_SEE, rangeTo } from '../markers';
import type { HudPart } from '../part';

const MAX_SHIPS = 16;
const MAX_NAMES = 5;

/** Other ships that no feature has marked: a blip on the radar, and a name over the nearest. */
export const ships: HudPart = {
  draw(frame) {
    const { world, camera, pen, marked, blips } = frame;
    const others = world.controllers.entities.filter(
      (entity) => !marked.has(entity) && world.has(entity, RigidBody) && world.nameOf(entity),
    );

    nearest(frame, others, MAX_SHIPS).forEach((ship, rank) => {
      const position = drawnPosition(frame, ship);
      blips.push({ position, color: COLORS.ink });

      const spot = camera.project(position);
      if (!spot.isOnScreen || rank >= MAX_NAMES || world.has(ship, Label)) return;
      const reach = bracketSizeOf(frame, ship, spot.depth);
      if (reach > PLAIN_TO_SEE) return;
      const above = { x: spot.x, y: spot.y - reach - 16 };
      const text = `${world.nameOf(ship)} · ${formatDistance(rangeTo(frame, position))}`;
      pen.text(text, above, { align: 0.5 });
    });
  },
};
