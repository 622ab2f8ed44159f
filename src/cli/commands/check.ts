import type { Level } from '../../level/level';
import { SourceText } from '../../level/xml/source-text';
import { MAX_SECONDS } from '../../simulation/replay/recording';
import { readArguments, readNumber, type Command } from '../command';
import { openLevel, printDiagnostics } from '../disk-source';
import { FlightCheck } from '../flight-check';
import { expandWildcards } from '../wildcards';

const OPTIONS = { fly: { type: 'boolean' }, seconds: { type: 'string', default: '400' } } as const;

export const check: Command = {
  usage: 'FILE... [--fly] [--seconds S]',
  summary:
    'Prints every problem in the levels. --fly also flies each with the autopilot, for up to 400 s.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'FILE...', OPTIONS);
    const seconds = readNumber('seconds', values.seconds, 0, MAX_SECONDS);

    let exitCode = 0;
    for (const path of await expandWildcards(positionals)) {
      const level = await openLevel(path);
      if (!level || (values.fly && !fliesWell(level, seconds))) exitCode = 1;
    }
    return exitCode;
  },
};

function fliesWell(level: Level, seconds: number): boolean {
  const { problems, summary } = new FlightCheck(level).fly(seconds);
  const files = new Set(problems.map(({ place }) => place.file));
  for (const file of files) {
    const source = new SourceText(file, level.files.get(file)!);
    for (const { place, message } of problems.filter((each) => each.place.file === file)) {
      const sourceLine = source.line(place.line);
      printDiagnostics([{ ...place, severity: 'error', message, sourceLine }]);
    }
  }
  for (const line of summary) console.log(`${level.path}: ${line}`);
  return problems.length === 0;
}
