/** Prints a flight as it goes: reports to standard output, faults to standard error. */
import { fstatSync, writeFileSync } from 'node:fs';
import { clearLine, cursorTo } from 'node:readline';
import { eventsOfType, Fault, type GameEvent } from '../ecs/events';
import type { Part } from '../ecs/snapshot';
import { TICK_SECONDS } from '../ecs/system';
import { vec3 } from '../math/vector';
import type { Flight } from '../simulation/flight';
import type { EntityReport, EventReport, Report } from '../simulation/report';
import { watch } from '../simulation/watch';
import { describeError } from './boot/errors.js';

interface ReporterOptions {
  /** For the line that shows progress. */
  readonly label: string;
  readonly seconds: number;
  readonly json?: boolean;
  readonly watched: readonly Part[];
}

export class Reporter {
  hasSeenFault = false;

  private readonly progress: Progress;
  private eventsPrinted = 0;
  private ticks = 0;

  constructor(private readonly options: ReporterOptions) {
    this.progress = new Progress(options.label, options.seconds);
  }

  afterTick({ level }: Flight, events: readonly GameEvent[]): void {
    for (const { time, message, cause } of eventsOfType(events, Fault)) {
      this.progress.clear();
      const text = describeError(cause, message);
      console.error(`${level.path}: error: at ${time.toFixed(2)} s, ${text}`);
      this.hasSeenFault = true;
    }
    this.progress.show(++this.ticks * TICK_SECONDS);
  }

  /** Holds the events since the report before it. */
  printReport(flight: Flight): void {
    const { world } = flight;
    const report = flight.report(this.eventsPrinted);
    for (const [name, entity] of this.options.watched.length > 0 ? world.entities.named : []) {
      Object.assign(report.entities[name], watch(world, entity, this.options.watched));
    }
    this.eventsPrinted += report.events.length;
    this.progress.clear();
    print(this.options.json ? JSON.stringify(report) : describeReport(report));
  }
}

/** To a file Node writes what fits on the disk, and drops the rest with no error. */
function print(line: string): void {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return console.log(line);
  try {
    writeFileSync(stdout.fd, `${line}\n`);
  } catch (error) {
    stdout.emit('error', error);
  }
}

function describeReport(report: Report): string {
  const { time, outcome, entityCount, hash, entities, variables, events } = report;
  const summary = `${stamp(time)}  ${outcome}, ${entityCount} entities, hash ${hash}`;
  return [
    ...events.map(describeEvent),
    summary,
    ...Object.entries(variables).map(([name, value]) => `  ${name} = ${JSON.stringify(value)}`),
    ...Object.entries(entities).flatMap(([name, entity]) => describeEntity(name, entity)),
  ].join('\n');
}

function describeEntity(name: string, entity: EntityReport): string[] {
  const { position, velocity, rotation: _, angularVelocity: __, ...watched } = entity;
  const place = position.map((part) => part.toFixed(1)).join(' ');
  return [
    `  ${name} is at ${place}, moving at ${vec3.length(velocity).toFixed(1)} m/s`,
    ...Object.entries(watched).map(([tag, values]) => `    ${tag} ${JSON.stringify(values)}`),
  ];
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

/** Also the wait before the first one, so that a quick command shows none. */
const REDRAW_MILLISECONDS = 250;

/** One line on a terminal that says how far a long command has got. Pipes get nothing. */
export class Progress {
  private nextDraw = performance.now() + REDRAW_MILLISECONDS;
  private isShown = false;

  constructor(
    private readonly label: string,
    private readonly totalSeconds: number,
  ) {}

  show(seconds: number): void {
    if (!process.stderr.isTTY || performance.now() < this.nextDraw) return;

    this.clear();
    const line = `${Math.floor(seconds)} of ${Math.ceil(this.totalSeconds)} s: ${this.label}`;
    process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
    this.nextDraw = performance.now() + REDRAW_MILLISECONDS;
    this.isShown = true;
  }

  clear(): void {
    if (!this.isShown) return;
    clearLine(process.stderr, 0);
    cursorTo(process.stderr, 0);
    this.isShown = false;
  }
}
