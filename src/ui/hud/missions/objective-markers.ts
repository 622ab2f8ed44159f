import type { MissionView } from '../../../gameplay/missions/view';
import { COLORS } from '../../theme';
import { markGoal, placeOf, rangeTo } from '../markers';
import type { HudFrame } from '../part';
import { DIAMOND } from '../pen/icons';

const MAX_MARKERS = 6;

export function drawObjectiveMarkers(frame: HudFrame, { objectives }: MissionView): void {
  const { world, camera, pen, marked, tracked, blips } = frame;
  const color = COLORS.warn;
  const markers = objectives
    .flatMap((objective) => objective.markers)
    .flatMap(({ entity, position, upcoming }) => {
      const place = placeOf(frame, position, entity);
      return place ? { place, upcoming, anchor: entity && world.resolve(entity) } : [];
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
