import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { controlsNamed } from '../../ecs/controls';
import { holding } from '../../ecs/input';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../ecs/system';
import { Flight } from '../../simulation/flight';
import { isRecording, MAX_SECONDS, writeRecording } from '../../simulation/replay/recording';
import { readArguments, readNumber, UsageError, type Command } from '../command';
import { openLevel } from '../disk-source';
import { locationOf } from '../level-location';
import { checkOutputs, writeOutput, type Output } from '../outputs';
import { drawTrace, isPlot, Trace } from '../plot';
import { Reporter } from '../reporter';

const OPTIONS = {
  seconds: { type: 'string', default: '300' },
  hold: { type: 'string', multiple: true },
  autopilot: { type: 'boolean' },
  record: { type: 'string' },
  plot: { type: 'string' },
  every: { type: 'string' },
  json: { type: 'boolean' },
} as const;

const KINDS = {
  record: { kind: 'a recording', recognizes: isRecording },
  plot: { kind: 'a plot', recognizes: isPlot },
};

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
    const location = locationOf(level.path);
    const [record, plot] = [outputOf('record', values.record), outputOf('plot', values.plot)];
    const outputs = [record, plot].filter((output) => output !== undefined);
    await checkOutputs(outputs, level.files.keys());

    const flight = new Flight(level, { autopilot: values.autopilot });
    const { world } = flight;
    const reporter = new Reporter(flight, { seconds, json: values.json });
    const trace = plot ? new Trace(world) : undefined;
    const lastTick = Math.round(seconds * TICKS_PER_SECOND);
    const interruption = new Interruption({ hasOutputs: outputs.length > 0 });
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

    trace?.sample();
    const title = `${location.path}, ${+world.time.toFixed(2)} s`;
    const written = [
      !record || (await writeOutput(record, () => writeRecording(flight.recording(location)))),
      !plot || (await writeOutput(plot, () => drawTrace(trace!, title))),
    ];
    if (written.includes(false)) return 1;
    return interruption.exitCode ?? (reporter.hasSeenFault ? 1 : 0);
  },
};

function outputOf(option: keyof typeof KINDS, path: string | undefined): Output | undefined {
  return path === undefined ? undefined : { option, path, ...KINDS[option] };
}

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

/** A shell reports a command that a signal ended as this plus the signal's number. */
const EXIT_BY_SIGNAL = 128;

/** Lets a busy loop end in good order when it is told to, or when nobody is left to see its work. */
class Interruption {
  /** Set once a signal has come. */
  exitCode?: number;

  private isUnread = false;
  private nextListen = 0;

  constructor({ hasOutputs }: { hasOutputs: boolean }) {
    if (!hasOutputs) process.stdout.once('error', () => (this.isUnread = true));
    // Node cannot act on a signal in a controller that never returns, so catch them only with cause.
    // A closing terminal or `npx` may send one twice, and the second must not end the writing.
    for (const signal of hasOutputs ? (['SIGINT', 'SIGTERM', 'SIGHUP'] as const) : []) {
      process.on(signal, () => (this.exitCode ??= EXIT_BY_SIGNAL + constants.signals[signal]));
    }
  }

  async hasCome(): Promise<boolean> {
    if (performance.now() >= this.nextListen) {
      await setImmediate();
      this.nextListen = performance.now() + LISTEN_MILLISECONDS;
    }
    return this.exitCode !== undefined || this.isUnread;
  }
}
