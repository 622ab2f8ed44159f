import { NO_ENTITY } from '../../../ecs';
import { drawnWith, markGoal, rangeTo } from '../../../ui/hud/markers';
import type { HudFrame } from '../../../ui/hud/part';
import { DIAMOND } from '../../../ui/hud/pen/icons';
import { COLORS } from '../../../ui/theme';
import type { MissionView } from '../view';

const MAX_MARKERS = 6;

export function drawObjectiveMarkers(frame: HudFrame, { objectives }: MissionView): void {
  const { world, camera, pen, marked, tracked, blips } = frame;
  const color = COLORS.warn;
  const markers = objectives
    .flatMap((objective) => objective.markers)
    .map(({ position, entity, mark, upcoming }) => {
      const anchor = world.resolve(entity ?? mark ?? NO_ENTITY);
      const place = anchor === undefined ? position : drawnWith(frame, anchor, position);
      return { place, upcoming, entity: world.resolve(entity ?? NO_ENTITY) };
    })
    .sort((a, b) => rangeTo(frame, a.place) - rangeTo(frame, b.place));

  for (const { place, upcoming, entity } of markers.slice(0, MAX_MARKERS)) {
    if (upcoming) {
      const spot = camera.project(place);
      if (spot.isOnScreen) pen.icon(DIAMOND, spot, { color, alpha: 0.5, scale: 0.7 });
      continue;
    }
    frame.hasGoal = true;
    if (entity !== undefined && tracked.has(entity)) continue;
    if (entity !== undefined) marked.add(entity);
    markGoal(frame, place, { color });
    blips.push({ position: place, color, isGoal: true });
  }
}
