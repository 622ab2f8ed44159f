import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'pathe';
import { TICK_SECONDS } from '../../ecs/system';
import { Playback } from '../../simulation/replay/playback';
import { readRecording, type Recording } from '../../simulation/replay/recording';
import { gameRoot } from '../boot/folders.js';
import { readArguments, type Command } from '../command';
import { openLevel } from '../disk-source';
import { Reporter } from '../reporter';

const OPTIONS = { level: { type: 'string' }, json: { type: 'boolean' } } as const;

export const replay: Command = {
  usage: 'RECORDING [--level FILE] [--json]',
  summary: 'Flies a recording again, and fails if it comes out differently.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'RECORDING', OPTIONS);
    const [path] = positionals;
    const recording = await openRecording(path);
    const level = await openLevel(values.level ?? findLevel(recording, path));
    if (!level) return 1;

    const playback = new Playback(level, recording);
    const seconds = recording.ticks * TICK_SECONDS;
    const reporter = new Reporter(playback.flight, { seconds, json: values.json });
    while (!playback.isDone) reporter.afterTick(playback.step());
    reporter.printReport();

    if (playback.notice) console.error(`${path}: ${playback.notice}`);
    return playback.hasDiverged || reporter.hasSeenFault ? 1 : 0;
  },
};

async function openRecording(path: string): Promise<Recording> {
  try {
    return readRecording(await readFile(path, 'utf8'));
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
  }
}

/** Looks where the level was, then beside the recording, as when the two were sent together. */
function findLevel({ level }: Recording, recordingPath: string): string {
  const places = [
    resolve(gameRoot, level.path),
    join(dirname(recordingPath), basename(level.path)),
  ];
  const found = places.find((place) => existsSync(place));
  if (!found) throw new Error(`${recordingPath}: its level ${level.path} is missing; use --level`);
  return found;
}
