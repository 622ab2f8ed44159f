import { NO_ENTITY } from '../../../ecs';
import type { MissionView } from '../../../gameplay/missions/view';
import { COLORS } from '../../theme';
import { drawnWith, markGoal, rangeTo } from '../markers';
import type { HudFrame } from '../part';
import { DIAMOND } from '../pen/icons';

const MAX_MARKERS = 6;

export function drawObjectiveMarkers(frame: HudFrame, { objectives }: MissionView): void {
  const { world, camera, pen, marked, tracked, blips } = frame;
  const color = COLORS.warn;
  const markers = objectives
    .flatMap((objective) => objective.markers)
    .map(({ entity, position, upcoming }) => {
      const anchor = world.resolve(entity ?? NO_ENTITY);
      const place = anchor === undefined ? position : drawnWith(frame, anchor, position);
      return { place, upcoming, anchor };
    })
    .sort((a, b) => rangeTo(frame, a.place) - rangeTo(frame, b.place));

  for (const { place, upcoming, anchor } of markers.slice(0, MAX_MARKERS)) {
    if (upcoming) {
      const spot = camera.project(place);
      if (spot.isOnScreen) pen.icon(DIAMOND, spot, { color, alpha: 0.5, scale: 0.7 });
      continue;
    }
    frame.hasGoal = true;
    if (anchor !== undefined && tracked.has(anchor)) continue;
    if (anchor !== undefined) marked.add(anchor);
    markGoal(frame, place, { color });
    blips.push({ position: place, color, isGoal: true });
  }
}
