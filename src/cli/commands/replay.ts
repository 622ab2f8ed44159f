import { readFile } from 'node:fs/promises';
import { normalize } from 'pathe';
import { TICK_SECONDS } from '../../ecs/system';
import type { Level } from '../../level/level';
import { loadLevel } from '../../level/load';
import { declarations } from '../../simulation/game-setup';
import { levelHash, fileStem } from '../../simulation/level-identity';
import { Playback } from '../../simulation/replay/playback';
import { readRecording, type Recording } from '../../simulation/replay/recording';
import { readArguments, type Command } from '../command';
import { diskSource, openLevel } from '../disk-source';
import { filesAt } from '../level-location';
import { Reporter } from '../reporter';
import { readWatched } from '../run-options';

const OPTIONS = {
  level: { type: 'string' },
  paths: { type: 'boolean' },
  watch: { type: 'string', multiple: true },
  json: { type: 'boolean' },
} as const;

export const replay: Command = {
  usage: 'RECORDING [--level FILE] [--paths] [--watch TAG,TAG] [--json]',
  summary:
    'Flies a recording again, and fails if it comes out differently. --paths then keeps the named ships where they flew.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'RECORDING', OPTIONS);
    const watched = readWatched(values.watch);
    const [path] = positionals;
    const recording = await naming(path, async () => readRecording(await readFile(path, 'utf8')));
    const first = await openLevel(values.level ?? (await findFile(recording, path)));
    if (!first) return 1;

    const ticks = [recording, ...(recording.sequels ?? [])].reduce(
      (sum, each) => sum + each.ticks,
      0,
    );
    const seconds = ticks * TICK_SECONDS;
    const reporter = new Reporter({ label: first.path, seconds, json: values.json, watched });
    const options = { followsPaths: values.paths };
    let playback = await naming(path, async () => new Playback(first, recording, options));
    const levels = new Map<string, Level | undefined>();
    const notices = new Set<string>();
    let hasDiverged = false;
    for (;;) {
      while (!playback.isDone) reporter.afterTick(playback.flight, playback.step());
      const { notice, sequel, flight } = playback;
      if (notice)
        notices.add(recording.sequels ? `${fileStem(flight.level.path)}: ${notice}` : notice);
      hasDiverged ||= playback.hasDiverged;
      if (!sequel) break;

      const file = exitTo(sequel, playback) ?? (await findFile(sequel, path));
      if (!levels.has(file)) levels.set(file, await openLevel(file));
      if (!levels.get(file)) return 1;
      playback = playback.goOn(levels.get(file)!);
      flight.dispose();
    }
    reporter.printReport(playback.flight);

    for (const notice of notices) console.error(`${path}: ${notice}`);
    return hasDiverged || reporter.hasSeenFault ? 1 : 0;
  },
};

async function naming<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
  }
}

/** The next level is beside this one, wherever that was found. A replay that differs may not have left for it. */
function exitTo({ level }: Recording, { flight }: Playback): string | undefined {
  const paths = [flight.nextLevel, ...flight.level.exits.map(({ path }) => path)];
  return paths.find((path) => path && fileStem(path) === fileStem(level.path));
}

/** Of several files that may be the level, one that has not changed is the best. */
async function findFile({ level }: Recording, recordingPath: string): Promise<string> {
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
