import type { World } from '../../ecs';
import type { GameEvent } from '../../ecs/events';
import { blendedPosition } from '../../render/blended-pose';
import type { Camera } from '../../render/camera/camera';
import type { Layout } from './layout';
import type { HudFrame, HudPart } from './part';
import { labels } from './parts/labels';
import { radar } from './parts/radar';
import { ships } from './parts/ships';
import { sights } from './parts/sights';
import { speed } from './parts/speed';
import { waypoints } from './parts/waypoints';
import type { Pen } from './pen/pen';

/** Each feature's folder has a `part.ts`, so deleting the folder is enough to remove it. */
const FEATURE_PARTS = Object.values(
  import.meta.glob<() => HudPart>('./*/part.ts', { eager: true, import: 'default' }),
);

/** Far enough that the camera's offset from the ship hardly shows. */
const SIGHT_RANGE = 600;

/** The head-up display of one flight. */
export class Hud {
  private readonly parts: readonly HudPart[] = [
    speed,
    ...FEATURE_PARTS.map((createPart) => createPart()).sort(
      (a, b) => (a.order ?? 0) - (b.order ?? 0),
    ),
    waypoints,
    ships,
    labels,
    sights,
    radar,
  ];

  constructor(
    private readonly world: World,
    private readonly camera: Camera,
  ) {}

  afterTick(events: readonly GameEvent[]): void {
    for (const part of this.parts) part.afterTick?.(events);
  }

  draw(pen: Pen, layout: Layout, blend: number): void {
    const { world, camera } = this;
    const ship = camera.subject;
    const frame: HudFrame = {
      world,
      blend,
      camera,
      pen,
      layout,
      ship,
      origin: ship === undefined ? camera.position : blendedPosition(world, ship, blend),
      blips: [],
      marked: new Set(ship === undefined ? [] : [ship]),
      tracked: new Set(),
      hasGoal: false,
      sightRange: SIGHT_RANGE,
    };

    for (const part of this.parts) part.draw(frame);
    for (const { used } of [layout.briefing, layout.gauges]) if (used.height > 0) pen.shadow(used);
  }
}
