import { writeFile } from 'node:fs/promises';
import { controlsNamed } from '../../ecs/controls';
import { holding } from '../../ecs/input';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../ecs/system';
import { Flight } from '../../simulation/flight';
import { MAX_SECONDS, writeRecording } from '../../simulation/replay/recording';
import { readArguments, readNumber, UsageError } from '../command';
import type { Command } from '../command';
import { Interruption } from '../interruption';
import { openLevel } from '../open-level';
import { checkOutputs } from '../output-file';
import { drawTrace } from '../plot/svg';
import { Trace } from '../plot/trace';
import { Reporter } from '../reporter';
import { portablePath } from '../site/pack-level';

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
    const { positionals, values } = readArguments(args, { name: 'FILE', min: 1, max: 1 }, OPTIONS);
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
