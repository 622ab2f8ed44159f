import { Target } from '../../../components/target';
import type { Entity } from '../../../ecs';
import { vec3, ZERO } from '../../../math/vector';
import { COLORS } from '../../theme';
import { drawnPosition, markGoal, nearest } from '../markers';
import type { HudFrame, HudPart } from '../part';
import { DIAMOND } from '../pen/icons';

const MAX_ROUTES = 4;

/** The followed ship's waypoints, and those of others if the player has nowhere else to go. */
export const waypoints: HudPart = {
  draw(frame) {
    const { world, ship, hasGoal } = frame;
    if (ship !== undefined && world.has(ship, Target)) return drawRoute(frame, ship);
    if (hasGoal) return;
    for (const pilot of nearest(frame, world.query(Target), MAX_ROUTES)) drawRoute(frame, pilot);
  },
};

function drawRoute(frame: HudFrame, pilot: Entity): void {
  const { world, ship, camera, pen } = frame;
  const { current } = world.get(pilot, Target);

  world.rows(pilot, Target).forEach(({ position, mark }, index) => {
    const anchor = world.resolve(mark);
    // A wingman's place beside the player is no news to the player.
    if (mark && (anchor === undefined || pilot !== ship)) return;
    const origin = anchor === undefined ? ZERO : drawnPosition(frame, anchor);
    const place = vec3.add(vec3.create(), origin, position);

    const color = COLORS.warn;
    if (pilot === ship && index === current) return markGoal(frame, place, { color });

    const spot = camera.project(place);
    const ink = { color, alpha: index === current ? 1 : 0.7 };
    if (!spot.isOnScreen) return;
    pen.icon(DIAMOND, spot, { ...ink, scale: 0.75 });
    pen.text(`${index + 1}`, { x: spot.x, y: spot.y + 8 }, { ...ink, align: 0.5 });
  });
}
