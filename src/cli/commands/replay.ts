import { readFile } from 'node:fs/promises';
import { normalize } from 'pathe';
import { TICK_SECONDS } from '../../ecs/system';
import { loadLevel } from '../../level/load';
import { declarations } from '../../simulation/game-setup';
import { Playback } from '../../simulation/replay/playback';
import { levelHash, readRecording, type Recording } from '../../simulation/replay/recording';
import { readArguments, type Command } from '../command';
import { diskSource, openLevel } from '../disk-source';
import { filesAt } from '../level-location';
import { Reporter } from '../reporter';

const OPTIONS = { level: { type: 'string' }, json: { type: 'boolean' } } as const;

export const replay: Command = {
  usage: 'RECORDING [--level FILE] [--json]',
  summary: 'Flies a recording again, and fails if it comes out differently.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'RECORDING', OPTIONS);
    const [path] = positionals;
    const recording = await openRecording(path);
    const level = await openLevel(values.level ?? (await findLevel(recording, path)));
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

/** Of several files that may be the level, one that has not changed is the best. */
async function findLevel({ level }: Recording, recordingPath: string): Promise<string> {
  const files = filesAt(level, recordingPath);
  if (files.length === 0) {
    throw new Error(`${recordingPath}: its level ${level.path} is missing; use --level`);
  }
  for (const file of files.length > 1 ? files : []) {
    const loaded = await loadLevel(normalize(file), { source: diskSource, declarations });
    if (loaded.level && levelHash(loaded.level) === level.hash) return file;
  }
  return files[0];
}
