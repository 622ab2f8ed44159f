import type { World } from '../../ecs';
import type { GameEvent } from '../../ecs/events';
import { blendedPosition } from '../../render/blended-pose';
import type { Camera } from '../../render/camera/camera';
import { labels, ships, waypoints } from './annotations';
import { radar, sights, speed } from './instruments';
import type { Layout } from './layout';
import type { CreateHudPart, HudFrame, HudPart } from './part';
import type { Pen } from './pen';
import { playerNames, respawning } from './seats';

/** Far enough that the camera's offset from the ship hardly shows. */
const SIGHT_RANGE = 600;

/** The head-up display of one flight. */
export class Hud {
  private parts: readonly HudPart[] = [];
  private factories?: readonly CreateHudPart[];
  private created = new Map<CreateHudPart, HudPart>();

  constructor(
    private readonly world: World,
    private readonly camera: Camera,
  ) {}

  /** Sets the parts that features add. One that was there before keeps what it remembers. */
  setParts(factories: readonly CreateHudPart[]): void {
    const before = this.factories;
    if (before?.length === factories.length && before.every((each, i) => each === factories[i]))
      return;

    this.factories = factories;
    this.created = new Map(
      factories.map((create) => [create, this.created.get(create) ?? create()]),
    );
    const added = [...this.created.values()].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    this.parts = [
      speed,
      ...added,
      respawning,
      playerNames,
      waypoints,
      ships,
      labels,
      sights,
      radar,
    ];
  }

  afterTick(events: readonly GameEvent[]): void {
    for (const part of this.parts) part.afterTick?.(events);
  }

  draw(pen: Pen, layout: Layout, blend: number): void {
    const { world, camera } = this;
    const { ship } = camera;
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
      captions: [],
      hasGoal: false,
      sightRange: SIGHT_RANGE,
    };

    for (const part of this.parts) part.draw(frame);
    for (const { used } of [layout.briefing, layout.gauges]) if (used.height > 0) pen.shadow(used);
  }
}
