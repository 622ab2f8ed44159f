/** What a HUD may know of the mission. Reading it changes nothing. */
import { TICK_SECONDS, type World } from '../../ecs';
import type { Marker, Progress } from '../conditions';
import { resultOf, type Result } from '../ending';
import { runningSteps } from '../scripts';
import type { Step } from '../step';
import { messagesOf, type ShownMessage } from './actions/message';
import { raceIn, type Race } from './goals/route';
import { missionSteps } from './run';

/** A line in the list of objectives. */
export interface Objective {
  readonly text: string;
  readonly status: 'open' | 'met' | 'failed';
  /** A race has none: its count is in `RaceView`. */
  readonly progress?: Progress;
  readonly secondsLeft?: number;
  readonly markers: readonly Marker[];
  /** When it was met or failed, in seconds of the level, unless that was as it began. */
  readonly endedAt?: number;
}

/** `lap`, `gate` and `rank` count from 1. */
export interface RaceView {
  readonly lap: number;
  readonly laps: number;
  readonly gate: number;
  readonly gates: number;
  readonly rank: number;
  readonly racers: number;
  /** When the route began, in seconds of the level. */
  readonly startTime: number;
  /** Seconds from then to each gate passed. */
  readonly splits: readonly number[];
  readonly isFinished: boolean;
}

/** What a HUD may know of the mission. */
export interface MissionView {
  /** Those begun so far, as the level writes them. */
  readonly objectives: readonly Objective[];
  /** Stops when the mission ends. A race starts it afresh, and stops it at the last gate. */
  readonly time: number;
  /** False if the level wants that time left off the HUD. */
  readonly showsClock: boolean;
  readonly race?: RaceView;
  /** The latest whose turn has come. */
  readonly messages: readonly ShownMessage[];
  readonly result?: Result;
}

/** How the mission stands for a seat; `undefined` in a level with none. */
export function missionView(world: World, seat = 0): MissionView | undefined {
  const steps = missionSteps(world);
  if (steps.length === 0) return undefined;
  const race = raceIn(world, steps, seat);
  const result = resultOf(world);
  const raceView = race && viewRace(race);
  return {
    objectives: steps.flatMap((step) => listObjective(step, seat, race)),
    time: timeOf(world, raceView, result),
    showsClock: steps[0].node.values.clock === true,
    race: raceView,
    messages: messagesOf(world, seat),
    result,
  };
}

/** A rule may have any number of runs, and the list must fit the screen. */
const MAX_FROM_RULES = 6;

/** The mission's objectives, and then the goals with `text` in the rules that are running. */
export function objectivesOf(world: World, seat = 0): Objective[] {
  const fromRules = runningSteps(world).filter((step) => step.isInRule && step.text);
  return [
    ...(missionView(world, seat)?.objectives ?? []),
    ...fromRules.slice(0, MAX_FROM_RULES).flatMap((step) => listObjective(step, seat)),
  ];
}

function timeOf(world: World, race?: RaceView, result?: Result): number {
  if (race?.isFinished) return race.splits.at(-1)!;
  // A win by some other goal is no quick lap.
  if (result?.outcome === 'win') return result.time;
  return (result?.time ?? world.time) - (race?.startTime ?? 0);
}

function listObjective(step: Step, seat: number, race?: Race): Objective[] {
  const { text, status } = step;
  if (!text || status === 'ahead' || status === 'dropped') return [];
  if (status !== 'open') {
    const endedAt = step.endedAt === step.beganAt ? undefined : step.endedAt! * TICK_SECONDS;
    return [{ text, status, markers: [], endedAt }];
  }
  const secondsLeft = Math.min(step.secondsLeft, step.goal?.secondsLeft?.() ?? Infinity);
  return [
    {
      text,
      status,
      progress: step === race?.step ? undefined : step.goal?.progress?.(seat),
      secondsLeft: Number.isFinite(secondsLeft) ? Math.max(secondsLeft, 0) : undefined,
      markers: markersOf(step, seat),
    },
  ];
}

/** A goal also shows the markers of those in it that are not listed themselves. */
function markersOf(step: Step, seat: number): Marker[] {
  const unlisted = step.children.filter((child) => !child.text);
  return [
    ...(step.liveGoal?.markers?.(seat) ?? []),
    ...unlisted.flatMap((child) => markersOf(child, seat)),
  ];
}

function viewRace({ step, circuit, splits, place, racers }: Race): RaceView {
  const { gates, laps } = circuit;
  const passed = Math.min(splits.length, gates.length * laps - 1);
  return {
    lap: 1 + Math.floor(passed / gates.length),
    laps,
    gate: 1 + (passed % gates.length),
    gates: gates.length,
    rank: place,
    racers,
    startTime: step.beganAt * TICK_SECONDS,
    splits,
    isFinished: splits.length === gates.length * laps,
  };
}
