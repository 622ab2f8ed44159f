import { ShotHit } from '../../../components/effect-events';
import { NO_ENTITY } from '../../../ecs';
import type { Entity } from '../../../ecs';
import { eventsOfType } from '../../../ecs/events';
import type { GameEvent } from '../../../ecs/events';
import { drawnPosition } from '../../../ui/hud/markers';
import type { HudFrame } from '../../../ui/hud/part';
import type { Icon } from '../../../ui/hud/pen/icons';
import { COLORS } from '../../../ui/theme';
import { healthOf } from '../view';

const LANDED: Icon = {
  reach: 12,
  stroke: 'M5 5L11 11M-5 5L-11 11M5 -5L11 -11M-5 -5L-11 -11',
};
/** An arc 70 pixels to the right of its centre. */
const TAKEN: Icon = {
  reach: 72,
  stroke: 'M64 -28A70 70 0 0 1 64 28',
  lineWidth: 3,
};

const SHOWN_SECONDS = 0.5;

/** Shows that a shot has landed, and which way one that was taken came from. */
export class HitMarks {
  private hits: GameEvent[] = [];

  note(events: readonly GameEvent[]): void {
    for (const hit of eventsOfType(events, ShotHit)) {
      this.hits = [...this.hits.filter(({ time }) => hit.time - time < SHOWN_SECONDS), hit];
    }
  }

  draw(frame: HudFrame, ship: Entity): void {
    const { world, camera, pen, layout } = frame;
    for (const { entity, other, time } of this.hits) {
      const alpha = 1 - (world.time - time) / SHOWN_SECONDS;
      const [victim, shooter] = [entity, other].map((ref) => world.resolve(ref ?? NO_ENTITY));
      if (alpha <= 0 || victim === undefined || shooter === undefined) continue;

      if (shooter === ship && healthOf(world, victim)) {
        const spot = camera.project(drawnPosition(frame, victim));
        if (spot.isOnScreen) pen.icon(LANDED, spot, { alpha });
      } else if (victim === ship) {
        const spot = camera.project(drawnPosition(frame, shooter));
        const angle = Math.atan2(spot.y - layout.center.y, spot.x - layout.center.x);
        pen.icon(TAKEN, layout.center, { color: COLORS.danger, alpha, angle });
      }
    }
  }
}
