/** The best run of a race, as poses. Unlike inputs, they still make sense after the level changes. */
import * as v from 'valibot';
import { poseOf } from '../../components/body';
import { GatePassed } from '../../components/effect-events';
import { shipOfSeat } from '../../components/seated';
import { TICK_SECONDS, type World } from '../../ecs';
import { eventsOfType, type GameEvent } from '../../ecs/events';
import { missionView } from '../../gameplay/missions/view';
import type { Pose, ReadonlyPose } from '../../math/pose';
import { quat, vec3 } from '../../math/vector';
import { finishToBeat, type Offer } from '../../page/best-times';
import { readStored, writeStored } from '../../page/storage';

/** Ten poses a second look smooth, and a five-minute race takes about 150 kB. */
export const TICKS_PER_POSE = 6;

const VERSION = 2;

const trackSchema = v.object({
  /** Of the edition of the level that it was flown in. */
  levelHash: v.string(),
  /** When the race began. */
  startTick: v.number(),
  /** From then to the finish. */
  ticks: v.number(),
  /** Seconds from then to each gate. */
  splits: v.array(v.number()),
  /** A position and a quaternion each, from tick 0 on. */
  poses: v.pipe(v.array(v.pipe(v.array(v.number()), v.length(7))), v.minLength(2)),
});

export type Track = v.InferOutput<typeof trackSchema>;

const version1Schema = v.omit(trackSchema, ['startTick']);

function toTicks(seconds: number): number {
  return Math.round(seconds / TICK_SECONDS);
}

/**
 * Version 1 counted from the start of the level, and did not say when the race began. The best
 * time of the same run tells, as its splits are the track's last ones less that wait.
 */
function migrate(levelPath: string, data: unknown): Track | undefined {
  if (!v.is(version1Schema, data)) return undefined;
  const splits = finishToBeat(levelPath, data.levelHash)?.splits ?? [];
  const gateTimes = data.splits.slice(-splits.length);
  const waits = splits.map((split, gate) => toTicks(gateTimes[gate] - split));
  const isSameRun = waits.length > 0 && waits.every((wait) => wait === waits[0] && wait >= 0);
  if (!isSameRun) return { ...data, startTick: 0 };
  return { ...data, startTick: waits[0], ticks: toTicks(splits.at(-1)!), splits };
}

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

function raceStartTick(world: World): number | undefined {
  const race = missionView(world)?.race;
  return race && toTicks(race.startTime);
}

/** How many ticks later than the track's this race began; `undefined` while it has yet to. */
export function delayOf(world: World, { startTick }: Track): number | undefined {
  const ownStart = raceStartTick(world);
  if (ownStart === undefined) return startTick === 0 ? 0 : undefined;
  return ownStart - startTick;
}

export function bestTrack(levelPath: string): Track | undefined {
  const data = readStored(`ghost:${levelPath}`, VERSION, (old) => migrate(levelPath, old));
  return v.is(trackSchema, data) ? data : undefined;
}

/** Keeps the track if it is the fastest so far, or the first since the level changed. */
export function offerTrack(levelPath: string, track: Track): Offer {
  const best = bestTrack(levelPath);
  if (best?.levelHash === track.levelHash && best.ticks <= track.ticks) return 'beaten';
  return writeStored(`ghost:${levelPath}`, VERSION, track) ? 'kept' : 'refused';
}

/** Twenty minutes, which is about a tenth of what a browser will store. */
const MAX_POSES = 12_000;

/** Notes the player's poses and gate times. */
export class TrackRecorder {
  /** In seconds of the level. */
  readonly gateTimes: number[] = [];
  private readonly poses: number[][] = [];

  constructor(
    private readonly world: World,
    private readonly seat = (): number => 0,
  ) {
    this.afterTick([]);
  }

  afterTick(events: readonly GameEvent[]): void {
    const { world, poses } = this;
    const ship = shipOfSeat(world, this.seat());
    const player = world.resolve(ship);
    if (player === undefined) return;

    const isDue = world.tick === poses.length * TICKS_PER_POSE && poses.length < MAX_POSES;
    if (isDue) poses.push(packPose(poseOf(world, player)));
    for (const { entity, time } of eventsOfType(events, GatePassed)) {
      if (entity === ship) this.gateTimes.push(time);
    }
  }

  /** False once some of the flight has gone unseen, as in a jump in time. */
  get isWhole(): boolean {
    return this.world.tick < this.poses.length * TICKS_PER_POSE;
  }

  /** Seconds from the start of the race to each gate passed since. */
  get splits(): number[] {
    const startTick = raceStartTick(this.world) ?? 0;
    const ticks = this.gateTimes.map((time) => toTicks(time) - startTick);
    return ticks.filter((tick) => tick > 0).map((tick) => tick * TICK_SECONDS);
  }

  /** Gives `undefined` if the flight passed no gate, or is not whole. */
  finish(levelHash: string): Track | undefined {
    const { world, splits, poses } = this;
    if (!this.isWhole || splits.length === 0) return undefined;
    const ticks = toTicks(missionView(world, this.seat())?.time ?? world.time);
    return { levelHash, startTick: raceStartTick(world) ?? 0, ticks, splits, poses };
  }
}
