/**
 * The import for tests. It flies a level without a browser, under Vitest.
 * @module driftwing/test
 */
import { onTestFinished } from 'vitest';
import { describeError } from '../cli/boot/errors.js';
import { diskSource, loadWithHints } from '../cli/disk-source';
import { controlsNamed } from '../ecs/controls';
import type { Declaration } from '../ecs/element';
import { eventsOfType, Fault, type GameEvent } from '../ecs/events';
import { holding } from '../ecs/input';
import { TICKS_PER_SECOND } from '../ecs/system';
import type { World } from '../ecs/world';
import { formatDiagnostic, type Diagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { Campaign } from '../simulation/campaign';
import { Flight, type FlightOptions } from '../simulation/flight';
import { declarations } from '../simulation/game-setup';
import { findLevel } from '../simulation/level-identity';
import { makeReport, reportEvents, type EventReport, type Report } from '../simulation/report';
import type { Simulation } from '../simulation/simulation';

export type { EntityReport, EventReport, Report } from '../simulation/report';

const INLINE_PATH = 'levels/inline.xml';

/** A level that a test flies bit by bit. After a `<GoTo>`, its properties are those of the next. */
export interface FlightTest {
  /** Has `save()`, `snapshot()` and `recording()`. */
  readonly flight: Flight;
  /** The level as it was loaded. */
  readonly level: Level;
  /** To read or change between runs. */
  readonly world: World;
  /** `engageAutopilot()` lets a pilot play the mission. */
  readonly simulation: Simulation;
  /** Flies on with some keys held. The report lists every event since the start. */
  run(seconds: number, keys?: readonly string[]): Report;
}

/**
 * Starts a level, given as XML or as a path. XML is read as if it stood in `levels/`.
 * `extra` adds declarations made in the test itself, and `options` can set variables or load a save.
 */
export async function startFlight(
  xmlOrPath: string,
  extra: readonly Declaration[] = [],
  options: FlightOptions = {},
): Promise<FlightTest> {
  const path = xmlOrPath.includes('<') ? INLINE_PATH : xmlOrPath;
  const read = async (file: string): Promise<Uint8Array | undefined> =>
    file === INLINE_PATH ? new TextEncoder().encode(xmlOrPath) : diskSource.read(file);
  const campaign = (await Campaign.load(path, async (file) => {
    const { level, diagnostics } = await loadWithHints(file, {
      source: { ...diskSource, read },
      declarations: [...declarations, ...extra],
    });
    return level ?? fail(diagnostics);
  }))!;
  if (campaign.problems.length > 0) fail(campaign.problems);

  const { levels } = campaign;
  const saved = options.save && findLevel(levels, options.save.progress.level);
  let flight = new Flight(saved ?? levels[0], options);
  onTestFinished(() => flight.dispose());
  const events: EventReport[] = [];

  function run(seconds: number, keys: readonly string[] = []): Report {
    const input = holding(keys.flatMap((key) => controlsNamed(key) ?? unknownKey(key)));
    for (let tick = 0; tick < Math.round(seconds * TICKS_PER_SECOND); tick++) {
      events.push(...reportEvents(flight.tick(input).map(withPlace)));
      flight = campaign.follow(flight);
    }
    return makeReport(flight.simulation, flight.level, events);
  }

  return {
    get flight() {
      return flight;
    },
    get level() {
      return flight.level;
    },
    get simulation() {
      return flight.simulation;
    },
    get world() {
      return flight.world;
    },
    run,
  };
}

/** Starts a level, flies it with some keys held, and gives the report. */
export async function fly(
  xmlOrPath: string,
  seconds: number,
  keys: readonly string[] = [],
): Promise<Report> {
  return (await startFlight(xmlOrPath)).run(seconds, keys);
}

/** A fault's message starts with the file and line that threw. */
function withPlace(event: GameEvent): GameEvent {
  const [fault] = eventsOfType([event], Fault);
  if (!fault) return event;
  const placed = { ...fault, message: describeError(fault.cause, fault.message) };
  return placed;
}

function fail(problems: readonly Diagnostic[]): never {
  throw new Error(problems.map(formatDiagnostic).join('\n'));
}

function unknownKey(key: string): never {
  throw new Error(`"${key}" is not a key`);
}
