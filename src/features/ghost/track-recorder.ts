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

  /** False once some of the flight has gone unseen, as in a jump in time. */
  get isWhole(): boolean {
    return this.world.tick < this.poses.length * TICKS_PER_POSE;
  }

  /** Gives `undefined` if the flight passed no gate, or is not whole. */
  finish(levelHash: string): Track | undefined {
    const { world, splits, poses } = this;
    if (!this.isWhole || splits.length === 0) return undefined;
    return { levelHash, ticks: world.tick, splits, poses };
  }
}
