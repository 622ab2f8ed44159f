/**
 * `check --sync`: one flight goes straight on, while a second is restored from its snapshots and
 * flies the same ticks again. Where they first differ, some state is missing from the snapshot.
 */
import { CONTROLS } from '../ecs/controls';
import { holding, NO_INPUT, type InputRecord } from '../ecs/input';
import { TICK_SECONDS, TICKS_PER_SECOND, type Unfinished } from '../ecs/system';
import type { Level } from '../level/level';
import { causeOf } from '../level/wording';
import { Random } from '../math/random';
import { Flight } from '../simulation/flight';
import { ChangeTrace, type TraceEntry } from './change-trace';
import type { FlightCheckResult } from './flight-check';
import { Progress } from './reporter';

/** Ticks between restores, in turn. No common period of a game's code divides them all. */
const SPANS = [1, 7, 29, 61, 97];

/** The second flight first goes this far and is rolled back, which shows state that is left over. */
const FALSE_START_TICKS = 3;

/** It is a new world every so many spans, which shows state that is lost. */
const SPANS_PER_WORLD = 4;

/** Unless told otherwise: a mission is flown to its end, and keys for less. */
const MISSION_SECONDS = 400;
const KEYS_SECONDS = 15;
/** The autopilot switches off the controllers that take input, so they get this long afterwards. */
const KEYS_AFTER_MISSION_SECONDS = 5;
/** And a large level for less still: entities times ticks. */
const WORK = 5_000_000;

/** Keys change this often, and each is down for this share of the time. */
const KEY_TICKS = 10;
const KEY_SHARE = 0.3;

export function checkSync(level: Level, seconds?: number): FlightCheckResult {
  const summary: string[] = [];
  for (const autopilot of [true, false]) {
    const check = new SyncCheck(level, autopilot);
    const problems = autopilot && !check.hasMission ? undefined : check.fly(seconds);
    const time = `${check.seconds.toFixed(1)} s`;
    check.dispose();
    if (problems?.length) return { problems, summary };
    if (problems)
      summary.push(`in sync for ${time} ${autopilot ? 'on autopilot' : 'on random keys'}`);
  }
  return { problems: [], summary };
}

/** A flight with its trace. */
interface Pass {
  readonly flight: Flight;
  readonly trace: ChangeTrace;
}

class SyncCheck {
  private readonly first: Pass;
  private second?: Pass;
  private readonly random = new Random(1);

  constructor(
    private readonly level: Level,
    private readonly autopilot: boolean,
  ) {
    this.first = this.createPass();
  }

  get hasMission(): boolean {
    return this.first.flight.simulation.unfinished().length > 0;
  }

  get seconds(): number {
    return this.first.flight.world.time;
  }

  fly(wanted?: number): Unfinished[] {
    const seconds = this.secondsToFly(wanted);
    const { world } = this.first.flight;
    const lastTick = Math.round(seconds * TICKS_PER_SECOND);
    const progress = new Progress(this.level.path, seconds);
    try {
      for (
        let span = 0;
        world.tick < lastTick && (span === 0 || world.outcome === 'running');
        span++
      ) {
        const ticks = Math.min(SPANS[span % SPANS.length], lastTick - world.tick);
        const problem = this.flyTwice(this.nextInputs(ticks), span);
        if (problem) return [problem];
        progress.show(world.time);
      }
      return [];
    } catch (error) {
      return [this.problemAt(world.tick, causeOf(error))];
    } finally {
      progress.clear();
    }
  }

  dispose(): void {
    this.first.flight.dispose();
    this.second?.flight.dispose();
  }

  private secondsToFly(wanted?: number): number {
    const affordable = (WORK / this.first.flight.world.entities.count) * TICK_SECONDS;
    const seconds = wanted ?? Math.min(this.autopilot ? MISSION_SECONDS : KEYS_SECONDS, affordable);
    const isAfterMission = this.hasMission && !this.autopilot;
    return isAfterMission ? Math.min(seconds, KEYS_AFTER_MISSION_SECONDS) : seconds;
  }

  private nextInputs(ticks: number): InputRecord[] {
    let input = NO_INPUT;
    return Array.from({ length: ticks }, (_, tick) => {
      if (!this.autopilot && tick % KEY_TICKS === 0)
        input = holding(CONTROLS.filter(() => this.random.next() < KEY_SHARE));
      return input;
    });
  }

  /** The first flight goes first, so that what happens only once happens to it. */
  private flyTwice(inputs: readonly InputRecord[], span: number): Unfinished | undefined {
    const { flight, trace } = this.first;
    const snapshot = flight.simulation.snapshot();
    const expected = trace.fly(inputs);

    if (span % SPANS_PER_WORLD === 0) {
      this.second?.flight.dispose();
      this.second = this.createPass();
    }
    const { simulation } = this.second!.flight;
    if (span % SPANS_PER_WORLD !== 0) {
      for (const input of inputs.slice(0, FALSE_START_TICKS)) simulation.tick(input);
    }
    simulation.restore(snapshot);
    const found = this.second!.trace.fly(inputs);

    const culprit = expected.find(({ digest }, index) => digest !== found[index]?.digest);
    if (culprit) return this.blame(culprit);
    if (simulation.hash() === flight.simulation.hash()) return undefined;
    return this.problemAt(flight.world.tick, 'the state of physics differs after a restore');
  }

  private blame({ tick, author, place }: TraceEntry): Unfinished {
    const differs = 'did something else after a restore, so it has state that is not declared';
    if (!('tag' in author)) {
      const advice = 'keep that in a component or a defineResource, not in a variable or a cache';
      return this.problemAt(tick, `the system "${author.name}" ${differs}; ${advice}`);
    }
    const advice = `move that into its "state", out of any ${author.type === 'controller' ? 'module' : 'closure, module'} variable or cache`;
    return this.problemAt(tick, `<${author.tag}> ${differs}; ${advice}`, place);
  }

  private problemAt(
    tick: number,
    message: string,
    place = this.level.elements[0].place,
  ): Unfinished {
    return { place, message: `at ${(tick * TICK_SECONDS).toFixed(2)} s, ${message}` };
  }

  private createPass(): Pass {
    const flight = new Flight(this.level, { autopilot: this.autopilot });
    return { flight, trace: new ChangeTrace(flight.simulation) };
  }
}
