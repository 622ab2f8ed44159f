import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { controlsNamed } from '../../ecs/controls';
import { holding } from '../../ecs/input';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../ecs/system';
import { Flight } from '../../simulation/flight';
import { MAX_SECONDS, writeRecording } from '../../simulation/replay/recording';
import { readArguments, readNumber, UsageError, type Command } from '../command';
import { openLevel } from '../disk-source';
import { drawTrace, Trace } from '../plot';
import { Reporter } from '../reporter';
import { portablePath } from '../site/pack';

const OPTIONS = {
  seconds: { type: 'string', default: '300' },
  hold: { type: 'string', multiple: true },
  autopilot: { type: 'boolean' },
  record: { type: 'string' },
  plot: { type: 'string' },
  every: { type: 'string' },
  json: { type: 'boolean' },
} as const;

/** As a shell reports a command that Ctrl-C ended. */
const EXIT_INTERRUPTED = 130;

export const run: Command = {
  usage:
    'FILE [--seconds S] [--hold KEY,KEY] [--autopilot] [--record OUT] [--plot OUT.svg] [--every S] [--json]',
  summary: 'Simulates a level with no browser, until the time is up (300 s) or its mission ends.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'FILE', OPTIONS);
    const seconds = readNumber('seconds', values.seconds, 0, MAX_SECONDS);
    const every =
      values.every === undefined ? Infinity : readNumber('every', values.every, 0.001, MAX_SECONDS);
    const input = holding(readKeys(values.hold ?? []));

    const level = await openLevel(positionals[0]);
    if (!level) return 1;
    const { record, plot } = values;
    checkOutputs({ record, plot }, level.files.keys());

    const flight = new Flight(level, { autopilot: values.autopilot });
    const { world } = flight;
    const reporter = new Reporter(flight, { seconds, json: values.json });
    const trace = plot ? new Trace(world) : undefined;
    const lastTick = Math.round(seconds * TICKS_PER_SECOND);
    const interruption = new Interruption({ catchCtrlC: Boolean(record ?? plot) });
    while (
      world.tick < lastTick &&
      world.outcome === 'running' &&
      !(await interruption.hasCome())
    ) {
      if (isNearestTickToMultiple(world.tick, every)) reporter.printReport();
      const events = flight.tick(input);
      reporter.afterTick(events);
      trace?.afterTick(events);
    }
    reporter.printReport();

    if (record) {
      await writeFile(record, writeRecording(flight.recording(portablePath(level.path))));
    }
    if (plot && trace) {
      trace.sample();
      await writeFile(plot, drawTrace(trace, `${level.path}, ${+world.time.toFixed(2)} s`));
    }
    if (interruption.isCtrlC) return EXIT_INTERRUPTED;
    return reporter.hasSeenFault ? 1 : 0;
  },
};

function readKeys(lists: string[]): string[] {
  const words = lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
  return words.flatMap((word) => {
    const controls = controlsNamed(word);
    if (!controls) throw new UsageError(`--hold: "${word}" is not a key; try KeyW or Numpad5`);
    return controls;
  });
}

function isNearestTickToMultiple(tick: number, seconds: number): boolean {
  const multiplesBefore = (ticks: number): number => Math.floor((ticks * TICK_SECONDS) / seconds);
  return tick > 0 && multiplesBefore(tick + 0.5) > multiplesBefore(tick - 0.5);
}

/** Soon enough to feel instant, and too seldom to slow a run. */
const LISTEN_MILLISECONDS = 50;

/** Lets a busy loop end in good order when its user, or the reader of its output, has had enough. */
class Interruption {
  isCtrlC = false;

  private isOutputClosed = false;
  private nextListen = 0;

  /** Node cannot catch Ctrl-C in a controller that never returns, so catch it only with cause. */
  constructor({ catchCtrlC }: { catchCtrlC: boolean }) {
    if (catchCtrlC) process.once('SIGINT', () => (this.isCtrlC = true));
    process.stdout.once('error', () => (this.isOutputClosed = true));
  }

  async hasCome(): Promise<boolean> {
    if (performance.now() >= this.nextListen) {
      await setImmediate();
      this.nextListen = performance.now() + LISTEN_MILLISECONDS;
    }
    return this.isCtrlC || this.isOutputClosed;
  }
}

/**
 * Tries the files that are written at the end, so that no long flight is lost.
 * `outputs` are paths by the name of their option. `inputs` must not be written over.
 */
function checkOutputs(outputs: Record<string, string | undefined>, inputs: Iterable<string>): void {
  const taken = new Map([...inputs].map((path) => [realPathOf(path), 'a file of the level']));
  for (const [option, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    if (path === '') throw new UsageError(`--${option} needs the name of a file`);

    const owner = taken.get(realPathOf(path));
    if (owner) throw new UsageError(`--${option} would write over "${path}", ${owner}`);
    taken.set(realPathOf(path), `the file for --${option}`);

    const obstacle = obstacleToWriting(path);
    if (obstacle) throw new Error(`--${option}: cannot write "${path}": ${obstacle}`);
  }
}

/** The same for every spelling of a path, and through symbolic links. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}

function obstacleToWriting(path: string): string | undefined {
  if (isFolder(path) || /[/\\]$/.test(path)) return 'it is a folder';
  if (!isFolder(dirname(path))) return `there is no folder "${dirname(path)}"`;
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
    return undefined;
  } catch {
    return 'it is read-only';
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
