/** The best run of a race, as poses. Unlike inputs, they still make sense after the level changes. */
import * as v from 'valibot';
import { poseOf } from '../../components/body';
import { GatePassed } from '../../components/effect-events';
import type { World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import type { Pose, ReadonlyPose } from '../../math/pose';
import { quat, vec3 } from '../../math/vector';
import { readStored, writeStored } from '../../page/storage';

/** Ten poses a second look smooth, and a five-minute race takes about 150 kB. */
export const TICKS_PER_POSE = 6;

const VERSION = 1;

const trackSchema = v.object({
  /** Of the edition of the level that it was flown in. */
  levelHash: v.string(),
  /** The tick of the finish. */
  ticks: v.number(),
  /** When each gate was passed, in seconds. */
  splits: v.array(v.number()),
  /** A position and a quaternion each, from tick 0 on. */
  poses: v.pipe(v.array(v.pipe(v.array(v.number()), v.length(7))), v.minLength(2)),
});

export type Track = v.InferOutput<typeof trackSchema>;

/** To the centimetre, and to about a tenth of a degree. */
export function packPose({ position, rotation }: ReadonlyPose): number[] {
  return [
    ...[...position].map((part) => Number(part.toFixed(2))),
    ...[...rotation].map((part) => Number(part.toFixed(3))),
  ];
}

/** `tick` may be a fraction. Gives `undefined` once the run is over. */
export function poseAt({ poses }: Track, tick: number): Pose | undefined {
  const place = Math.max(0, tick) / TICKS_PER_POSE;
  const index = Math.floor(place);
  if (index + 1 >= poses.length) return undefined;

  const [from, to] = [poses[index], poses[index + 1]];
  const fraction = place - index;
  const rotation = quat.slerp(quat.create(), from.slice(3), to.slice(3), fraction);
  return {
    position: vec3.lerp(vec3.create(), from, to, fraction),
    rotation: quat.normalize(rotation, rotation),
  };
}

export function bestTrack(levelPath: string): Track | undefined {
  const stored = v.safeParse(trackSchema, readStored(`ghost:${levelPath}`, VERSION));
  return stored.success ? stored.output : undefined;
}

/** Keeps the track if it is the fastest so far, or the first since the level changed. */
export function offerTrack(levelPath: string, track: Track): void {
  const best = bestTrack(levelPath);
  const isBeaten = best?.levelHash === track.levelHash && best.ticks <= track.ticks;
  if (!isBeaten) writeStored(`ghost:${levelPath}`, VERSION, track);
}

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
