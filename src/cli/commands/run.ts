import { readFile, stat } from 'node:fs/promises';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../ecs/system';
import { Flight } from '../../simulation/flight';
import { findLevel } from '../../simulation/level-identity';
import { isRecording, MAX_SECONDS, writeRecording } from '../../simulation/replay/recording';
import type { Save } from '../../simulation/saves/save';
import { isSave, MAX_SAVE_BYTES, readSave, writeSave } from '../../simulation/saves/save-file';
import { readArguments, readNumber, UsageError, type Command } from '../command';
import { Interruption } from '../interruption';
import { locationOf } from '../level-location';
import { CampaignOpener } from '../open-campaign';
import { checkOutputs, systemCause, writeOutput, type Output } from '../outputs';
import { drawTrace, isPlot, Trace } from '../plot';
import { Reporter } from '../reporter';
import { readInput, readSettings, readWatched } from '../run-options';

const OPTIONS = {
  seconds: { type: 'string', default: '300' },
  hold: { type: 'string', multiple: true },
  press: { type: 'string', multiple: true },
  autopilot: { type: 'boolean' },
  set: { type: 'string', multiple: true },
  load: { type: 'string' },
  save: { type: 'string' },
  record: { type: 'string' },
  plot: { type: 'string' },
  every: { type: 'string' },
  watch: { type: 'string', multiple: true },
  json: { type: 'boolean' },
} as const;

const KINDS = {
  save: { kind: 'a save', recognizes: isSave },
  record: { kind: 'a recording', recognizes: isRecording },
  plot: { kind: 'a plot', recognizes: isPlot },
};

export const run: Command = {
  usage:
    'FILE [--seconds S] [--hold KEY,KEY] [--press KEY@S,KEY@S-S] [--autopilot] [--set NAME=VALUE] ' +
    '[--load SAVE] [--save OUT] [--record OUT] [--plot OUT.svg] [--every S] [--watch TAG,TAG] [--json]',
  summary:
    'Simulates a level and those it leads to, with no browser, until the time is up (300 s) or the game ends.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'FILE', OPTIONS);
    const seconds = readNumber('seconds', values.seconds, 0, MAX_SECONDS);
    const every =
      values.every === undefined ? Infinity : readNumber('every', values.every, 0.001, MAX_SECONDS);
    const inputAfter = readInput(values.hold, values.press);
    const watched = readWatched(values.watch);

    const campaign = await new CampaignOpener().open(positionals[0]);
    if (!campaign) return 1;
    const { levels } = campaign;
    const loaded = values.load === undefined ? undefined : await openSave(values.load);
    const level = (loaded && findLevel(levels, loaded.progress.level)) ?? levels[0];
    const variables = readSettings(values.set, level, campaign);
    const [save, record, plot] = (['save', 'record', 'plot'] as const).map((option) =>
      outputOf(option, values[option]),
    );
    const outputs = [save, record, plot].filter((output) => output !== undefined);
    await checkOutputs(
      outputs,
      levels.flatMap(({ files }) => [...files.keys()]),
    );

    let flight = new Flight(level, { autopilot: values.autopilot, save: loaded, ...variables });
    for (const note of flight.notes) console.error(`${values.load}: ${note}`);
    flight = campaign.follow(flight);

    const reporter = new Reporter({ label: level.path, seconds, json: values.json, watched });
    let trace = plot && new Trace(flight.world);
    const lastTick = Math.round(seconds * TICKS_PER_SECOND);
    const interruption = new Interruption({ hasOutputs: outputs.length > 0 });
    for (
      let tick = 0;
      tick < lastTick && !flight.isOver && !(await interruption.hasCome());
      tick++
    ) {
      if (isNearestTickToMultiple(tick, every)) reporter.printReport(flight);
      const events = flight.tick(inputAfter(tick));
      reporter.afterTick(flight, events);
      trace?.afterTick(events);

      const next = campaign.follow(flight);
      if (next !== flight) trace &&= new Trace(next.world);
      flight = next;
    }
    reporter.printReport(flight);

    trace?.sample();
    const title = `${locationOf(flight.level.path).path}, ${+flight.world.time.toFixed(2)} s`;
    const written = [
      !save || (await writeOutput(save, () => writeSave(flight.save(locationOf)))),
      !record || (await writeOutput(record, () => writeRecording(flight.recording(locationOf)))),
      !plot || (await writeOutput(plot, () => drawTrace(trace!, title))),
    ];
    if (written.includes(false)) return 1;
    return interruption.exitCode ?? (reporter.hasSeenFault ? 1 : 0);
  },
};

function outputOf(option: keyof typeof KINDS, path: string | undefined): Output | undefined {
  return path === undefined ? undefined : { option, path, ...KINDS[option] };
}

async function openSave(path: string): Promise<Save> {
  if (path === '') throw new UsageError('--load needs the name of a file');
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('This is not a file.');
    if (stats.size > MAX_SAVE_BYTES) {
      throw new Error(
        `This is not a saved game: it is over the limit of ${MAX_SAVE_BYTES / 1e6} MB.`,
      );
    }
    return readSave(await readFile(path));
  } catch (error) {
    throw new Error(`${path}: ${systemCause(error)}`, { cause: error });
  }
}

function isNearestTickToMultiple(tick: number, seconds: number): boolean {
  const multiplesBefore = (ticks: number): number => Math.floor((ticks * TICK_SECONDS) / seconds);
  return tick > 0 && multiplesBefore(tick + 0.5) > multiplesBefore(tick - 0.5);
}
