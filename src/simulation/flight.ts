import type { World } from '../ecs';
import type { GameEvent } from '../ecs/events';
import { NO_INPUT, type InputRecord } from '../ecs/input';
import { createWorld } from '../level/create-world';
import type { Level } from '../level/level';
import { Recorder } from './replay/recorder';
import type { Recording } from './replay/recording';
import { makeReport, reportEvents, type EventReport, type Report } from './report';
import { Simulation } from './simulation';

export interface FlightOptions {
  /** Lets a pilot that follows the mission fly the player's ship. */
  autopilot?: boolean;
}

/** One run of a level, which remembers its inputs and events. The page and the commands fly these. */
export class Flight {
  readonly world: World;
  readonly simulation: Simulation;

  private readonly recorder: Recorder;
  private readonly events: EventReport[] = [];

  constructor(
    readonly level: Level,
    private readonly options: FlightOptions = {},
  ) {
    this.world = createWorld(level);
    this.simulation = new Simulation(this.world);
    if (options.autopilot) this.simulation.engageAutopilot();
    this.recorder = new Recorder(this.simulation);
  }

  tick(input: InputRecord = NO_INPUT): readonly GameEvent[] {
    const events = this.simulation.tick(input);
    this.recorder.afterTick(input);
    for (const event of reportEvents(events)) this.events.push(event);
    return events;
  }

  /** The state now, with the events so far, less the first `eventsToSkip`. */
  report(eventsToSkip = 0): Report {
    return makeReport(this.simulation, this.events.slice(eventsToSkip));
  }

  /** `levelPath` is where a replay will look for the level. */
  recording(levelPath = this.level.path): Recording {
    return this.recorder.finish(this.level, levelPath, this.options.autopilot ?? false);
  }

  dispose(): void {
    this.simulation.dispose();
  }
}
