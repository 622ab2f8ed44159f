/** What a HUD may know of the mission. Reading it changes nothing. */
import type { World } from '../../ecs';
import type { Marker, Progress } from '../conditions';
import { runOf, type Race, type Result, type ShownMessage } from './run';
import type { Step } from './step';

/** A line in the list of objectives. */
export interface Objective {
  readonly text: string;
  readonly status: 'open' | 'met' | 'failed';
  readonly progress?: Progress;
  readonly secondsLeft?: number;
  readonly markers: readonly Marker[];
}

/** `lap`, `gate` and `rank` count from 1. */
export interface RaceView {
  readonly lap: number;
  readonly laps: number;
  readonly gate: number;
  readonly gates: number;
  readonly rank: number;
  readonly racers: number;
  /** Seconds from the start of the route to each gate passed. */
  readonly splits: readonly number[];
}

/** What a HUD may know of the mission. */
export interface MissionView {
  /** Those begun so far, as the level writes them. */
  readonly objectives: readonly Objective[];
  /** Stops when the mission ends. */
  readonly time: number;
  readonly race?: RaceView;
  /** All so far. */
  readonly messages: readonly ShownMessage[];
  readonly result?: Result;
}

/** How the mission stands; `undefined` in a level with none. */
export function missionView(world: World): MissionView | undefined {
  const { steps, messages, race, result } = runOf(world);
  if (steps.length === 0) return undefined;
  return {
    objectives: steps.flatMap(listObjective),
    time: result?.time ?? world.time,
    race: race && viewRace(race),
    messages,
    result,
  };
}

function listObjective(step: Step): Objective[] {
  const { text, status, secondsLeft } = step;
  if (!text || status === 'ahead' || status === 'dropped') return [];
  if (status !== 'open') return [{ text, status, markers: [] }];
  return [
    {
      text,
      status,
      progress: step.goal?.progress?.(),
      secondsLeft: Number.isFinite(secondsLeft) ? Math.max(secondsLeft, 0) : undefined,
      markers: markersOf(step),
    },
  ];
}

/** A goal also shows the markers of those in it that are not listed themselves. */
function markersOf(step: Step): Marker[] {
  const unlisted = step.children.filter((child) => !child.text);
  return [...(step.liveGoal?.markers?.() ?? []), ...unlisted.flatMap(markersOf)];
}

function viewRace({ circuit: { gates, laps }, splits, rank, racers }: Race): RaceView {
  const passed = Math.min(splits.length, gates.length * laps - 1);
  return {
    lap: 1 + Math.floor(passed / gates.length),
    laps,
    gate: 1 + (passed % gates.length),
    gates: gates.length,
    rank,
    racers,
    splits,
  };
}
