import type { Level } from '../../level/level';
import { errorIn, type Campaign } from '../../simulation/campaign';
import { Flight } from '../../simulation/flight';
import { MAX_SECONDS } from '../../simulation/replay/recording';
import { readArguments, readNumber, type Command } from '../command';
import { printDiagnostics } from '../disk-source';
import { FlightCheck, type FlightCheckResult } from '../flight-check';
import { CampaignOpener } from '../open-campaign';
import { checkSync } from '../sync-check';
import { expandWildcards } from '../wildcards';

const OPTIONS = {
  fly: { type: 'boolean' },
  sync: { type: 'boolean' },
  seconds: { type: 'string' },
} as const;

const FLY_SECONDS = 400;

/** A campaign that comes to one level this often may well go round for ever. */
const MAX_VISITS = 10;

export const check: Command = {
  usage: 'FILE... [--fly] [--sync] [--seconds S]',
  summary:
    'Prints every problem in the levels, and in those they lead to. --fly also plays them through with the ' +
    'autopilot, for up to 400 s each. --sync finds code whose state a save would lose.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'FILE...', OPTIONS);
    const seconds =
      values.seconds === undefined
        ? undefined
        : readNumber('seconds', values.seconds, 0, MAX_SECONDS);

    const opener = new CampaignOpener();
    const results: boolean[] = [];
    const campaigns: Campaign[] = [];
    for (const path of await expandWildcards(positionals)) {
      const campaign = await opener.open(path);
      results.push(campaign !== undefined);
      if (campaign) campaigns.push(campaign);
    }

    // A later level may need what earlier ones have earned, so the longest campaigns go first.
    const flown = new Set<Level>();
    for (const campaign of campaigns.toSorted((a, b) => b.levels.length - a.levels.length)) {
      if (values.fly && !flown.has(campaign.levels[0]))
        results.push(playThrough(campaign, seconds ?? FLY_SECONDS, flown));
    }
    for (const level of new Set(campaigns.flatMap(({ levels }) => levels))) {
      if (values.sync) results.push(print(level, checkSync(level, seconds)));
    }
    return results.includes(false) ? 1 : 0;
  },
};

function playThrough(campaign: Campaign, seconds: number, flown: Set<Level>): boolean {
  const visits: Level[] = [];
  let flight = new Flight(campaign.levels[0], { autopilot: true });
  let isGood = true;
  for (;;) {
    const { level } = flight;
    visits.push(level);
    flown.add(level);
    isGood = print(level, new FlightCheck(flight).fly(seconds)) && isGood;
    if (!flight.nextLevel) break;

    flight = campaign.follow(flight);
    if (visits.filter((each) => each === flight.level).length < MAX_VISITS) continue;
    console.log(`${flight.level.path}: flown ${MAX_VISITS} times, so the check ends here`);
    break;
  }
  flight.dispose();

  for (const { path } of campaign.levels.filter((level) => !flown.has(level))) {
    console.log(`${path}: not flown, as the autopilot did not come to it`);
  }
  return isGood;
}

/** Gives true if there is no problem. */
function print(level: Level, { problems, summary }: FlightCheckResult): boolean {
  printDiagnostics(problems.map(({ place, message }) => errorIn(level, place, message)));
  for (const line of summary) console.log(`${level.path}: ${line}`);
  return problems.length === 0;
}
