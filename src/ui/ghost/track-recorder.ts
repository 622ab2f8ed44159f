import { poseOf } from '../../components/body';
import { GatePassed } from '../../components/effect-events';
import type { World } from '../../ecs';
import { eventsOfType } from '../../ecs/events';
import type { GameEvent } from '../../ecs/events';
import { packPose, TICKS_PER_POSE } from './track';
import type { Track } from './track';

/** Twenty minutes, which is about a tenth of what a browser will store. */
const MAX_POSES = 12_000;

/** Notes the player's poses and gate times. */
export class TrackRecorder {
  readonly splits: number[] = [];
  private readonly poses: number[][] = [];

  constructor(private readonly world: World) {
    this.afterTick([]);
  }

  afterTick(events: readonly GameEvent[]): void {
    const { world, poses } = this;
    const player = world.resolve(world.player);
    if (player === undefined) return;

    const isDue = world.tick === poses.length * TICKS_PER_POSE && poses.length < MAX_POSES;
    if (isDue) poses.push(packPose(poseOf(world, player)));
    for (const { entity, time } of eventsOfType(events, GatePassed)) {
      if (entity === world.player) this.splits.push(time);
    }
  }

  /** Gives `undefined` if the flight passed no gate, or if some of it was not seen. */
  finish(): Track | undefined {
    const { world, splits, poses } = this;
    const isWhole = world.tick < poses.length * TICKS_PER_POSE;
    return isWhole && splits.length > 0 ? { ticks: world.tick, splits, poses } : undefined;
  }
}
