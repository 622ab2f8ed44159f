/** Prints a flight as it goes: reports to standard output, faults to standard error. */
import { eventsOfType, Fault } from '../ecs/events';
import type { GameEvent } from '../ecs/events';
import { vec3 } from '../math/vector';
import type { Flight } from '../simulation/flight';
import type { EventReport, Report } from '../simulation/report';
import { Progress } from './progress';

export class Reporter {
  hasSeenFault = false;

  private readonly progress: Progress;
  private eventsPrinted = 0;

  constructor(
    private readonly flight: Flight,
    private readonly options: { seconds: number; json?: boolean },
  ) {
    this.progress = new Progress(flight.level.path, options.seconds);
  }

  afterTick(events: readonly GameEvent[]): void {
    for (const { time, message } of eventsOfType(events, Fault)) {
      this.progress.clear();
      console.error(`${this.flight.level.path}: error: at ${time.toFixed(2)} s, ${message}`);
      this.hasSeenFault = true;
    }
    this.progress.show(this.flight.world.time);
  }

  /** Holds the events since the report before it. */
  printReport(): void {
    const report = this.flight.report(this.eventsPrinted);
    this.eventsPrinted += report.events.length;
    this.finish();
    console.log(this.options.json ? JSON.stringify(report) : describeReport(report));
  }

  finish(): void {
    this.progress.clear();
  }
}

function describeReport({ time, outcome, entityCount, hash, entities, events }: Report): string {
  const bodies = Object.entries(entities).map(([name, { position, velocity }]) => {
    const place = position.map((part) => part.toFixed(1)).join(' ');
    return `  ${name} is at ${place}, moving at ${vec3.length(velocity).toFixed(1)} m/s`;
  });
  const summary = `${stamp(time)}  ${outcome}, ${entityCount} entities, hash ${hash}`;
  return [...events.map(describeEvent), summary, ...bodies].join('\n');
}

function describeEvent({ time, type, entity, other, ...details }: EventReport): string {
  const facts = Object.entries(details)
    .filter(([, value]) => typeof value !== 'object' && value !== undefined)
    .map(([key, value]) => `${key} ${typeof value === 'number' ? +value.toFixed(2) : value}`);
  return `${stamp(time)}  ${type}: ${[entity, other, ...facts].filter(Boolean).join(', ')}`;
}

function stamp(time: number): string {
  return `${time.toFixed(2).padStart(7)} s`;
}
