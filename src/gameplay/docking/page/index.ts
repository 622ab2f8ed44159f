import type { Entity } from '../../../ecs';
import { vec3 } from '../../../math/vector';
import type { Feature } from '../../../page/feature';
import { drawnWith, nearest } from '../../../ui/hud/markers';
import type { HudFrame, HudPart } from '../../../ui/hud/part';
import { measureDocking, portPose } from '../measure';
import { DockingPort } from '../port';
import { drawAlignment } from './alignment';
import { drawLane } from './lane';

/** Further out than these, in metres, the aids would only be clutter. */
const LANE_RANGE = 2000;
const ALIGNMENT_RANGE = 600;

export default function dockingPage(): Feature {
  return { hud: [dockingHud] };
}

/** Aids for the berth that the mission leads to, or with no mission for the nearest. */
function dockingHud(): HudPart {
  return {
    // After the mission's objectives and markers.
    order: 1,
    draw(frame) {
      const { world, ship } = frame;
      const ports = world
        .query(DockingPort)
        .filter((entity) => entity !== ship && (!frame.hasGoal || isGoal(frame, entity)));
      const station = nearest(frame, ports, 1).at(0);
      if (ship === undefined || station === undefined) return;

      const measure = measureDocking(world, ship, station);
      if (measure.distance < LANE_RANGE) drawLane(frame, ship, station);
      if (measure.distance < ALIGNMENT_RANGE) drawAlignment(frame, { ship, station, measure });
    },
  };
}

function isGoal(frame: HudFrame, station: Entity): boolean {
  const { world, blips } = frame;
  const berth = drawnWith(frame, station, portPose(world, station).position);
  const { radius } = world.get(station, DockingPort);
  return blips.some((blip) => blip.isGoal && vec3.distance(blip.position, berth) < radius);
}
