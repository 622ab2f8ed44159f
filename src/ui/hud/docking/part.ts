import { measureDocking } from '../../../gameplay/docking/measure';
import { DockingPort } from '../../../gameplay/docking/port';
import { nearest } from '../markers';
import type { HudPart } from '../part';
import { drawAlignment } from './alignment';
import { drawLane } from './lane';

/** Further out than these, in metres, the aids would only be clutter. */
const LANE_RANGE = 2000;
const ALIGNMENT_RANGE = 600;

/** Aids for the nearest berth. */
export default function docking(): HudPart {
  return {
    // Below the mission's objectives.
    order: 1,
    draw(frame) {
      const { world, ship } = frame;
      const ports = world.query(DockingPort).filter((entity) => entity !== ship);
      const station = nearest(frame, ports, 1).at(0);
      if (ship === undefined || station === undefined) return;

      const measure = measureDocking(world, ship, station);
      if (measure.distance < LANE_RANGE) drawLane(frame, ship, station);
      if (measure.distance < ALIGNMENT_RANGE) drawAlignment(frame, { ship, station, measure });
    },
  };
}
