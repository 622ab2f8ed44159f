import { AUTOPILOT_CONTROL } from '../../ecs/controls';
import { holding } from '../../ecs/input';
import { TICKS_PER_SECOND } from '../../ecs/system';
import { OnlineClient, randomCode, type ClientOptions } from '../../features/online/client/client';
import { withLag } from '../../features/online/client/lag';
import type { Ending } from '../../features/online/client/status';
import { dialThrough } from '../../features/online/colyseus/dial';
import { MAX_MEMBERS, ROOM_CODE } from '../../features/online/protocol/limits';
import type { Flight } from '../../simulation/flight';
import { MAX_SECONDS, isRecording, writeRecording } from '../../simulation/replay/recording';
import { codeEdition } from '../boot/edition.js';
import { readArguments, readNumber, readWholeNumber, UsageError, type Command } from '../command';
import { locationOf } from '../level-location';
import { loadPackage } from '../online-packages';
import { CampaignOpener } from '../open-campaign';
import { checkOutputs, writeOutput } from '../outputs';
import { ownerKeyFor } from '../owner-key';
import { Reporter } from '../reporter';
import { readInput } from '../run-options';

const OPTIONS = {
  room: { type: 'string' },
  players: { type: 'string' },
  name: { type: 'string', default: 'Robot' },
  hold: { type: 'string', multiple: true },
  autopilot: { type: 'boolean' },
  seconds: { type: 'string', default: '300' },
  lag: { type: 'string', default: '0' },
  jitter: { type: 'string', default: '0' },
  record: { type: 'string' },
  json: { type: 'boolean' },
} as const;

const MAX_LAG_MILLISECONDS = 4000;

/** A page's frames come about as often. */
const FRAME_MILLISECONDS = 16;

/** After the end, a line to a relay that has gone silent is not waited for any longer. */
const CLOSING_MILLISECONDS = 3000;

const INTERRUPTED: Ending = { reason: 'failed', message: 'interrupted; the seat is given up' };

export const join: Command = {
  usage:
    'ADDRESS FILE --room CODE [--players N] [--name NAME] [--hold KEY,KEY] [--autopilot] ' +
    '[--seconds S] [--lag MS] [--jitter MS] [--record OUT] [--json]',
  summary:
    'Plays online with no browser, until the time is up (300 s) or the game ends. ADDRESS is ws://HOST:PORT.',
  async run(args) {
    const { positionals, values } = readArguments(args, 'ADDRESS FILE', OPTIONS);
    const [address, file] = positionals;
    const { room = '', players, name } = values;
    if (!/^wss?:\/\//.test(address) || !URL.canParse(address))
      throw new UsageError(`ADDRESS is such as ws://127.0.0.1:2567, not "${address}"`);
    if (!ROOM_CODE.test(room))
      throw new UsageError('--room takes a code of 1 to 64 letters, digits, - and _');
    const startAt =
      players === undefined ? undefined : readWholeNumber('players', players, 1, MAX_MEMBERS);
    const seconds = readNumber('seconds', values.seconds, 0, MAX_SECONDS);
    const roundTrip = readNumber('lag', values.lag, 0, MAX_LAG_MILLISECONDS);
    const jitter = readNumber('jitter', values.jitter, 0, MAX_LAG_MILLISECONDS);
    const controls = {
      ...readInput(values.hold)(0).controls,
      ...holding(values.autopilot ? [AUTOPILOT_CONTROL] : []).controls,
    };

    const { levels = [] } = (await new CampaignOpener().open(file)) ?? {};
    if (levels.length === 0) return 1;
    const outputs = [values.record]
      .filter((path) => path !== undefined)
      .map((path) => ({ option: 'record', path, kind: 'a recording', recognizes: isRecording }));
    await checkOutputs(
      outputs,
      levels.flatMap(({ files }) => [...files.keys()]),
    );

    const now = (): number => performance.now();
    const direct = dialThrough(loadPackage('colyseus.js'), address);
    const lag = { roundTrip, jitter, now, random: Math.random, schedule: setTimeout };
    const reporter = new Reporter({ label: file, seconds, json: values.json, watched: [] });
    const { ending, confirmed } = await play(reporter, {
      dial: roundTrip + jitter > 0 ? withLag(direct, lag) : direct,
      room,
      level: levels[0],
      openLevel: async (path) => levels.find((level) => level.path === path)!,
      codeEdition: codeEdition(),
      name,
      token: randomCode(),
      ownerKey: ownerKeyFor(room, name),
      startAt,
      lastTick: Math.round(seconds * TICKS_PER_SECOND),
      now,
      sample: () => controls,
    });

    if (ending!.reason !== 'left') throw new Error(ending!.message);
    const flight = confirmed!;
    reporter.printReport(flight);
    for (const output of outputs) {
      if (!(await writeOutput(output, () => writeRecording(flight.recording(locationOf)))))
        return 1;
    }
    setTimeout(() => process.stdout.write('', () => process.exit()), CLOSING_MILLISECONDS).unref();
    return reporter.hasSeenFault ? 1 : 0;
  },
};

/** Leaves at the last tick, or at the end of the game. Gives the client once it has ended. */
function play(
  reporter: Reporter,
  options: ClientOptions & { lastTick: number },
): Promise<OnlineClient> {
  return new Promise((resolve) => {
    let drawn: Flight | undefined;
    let isFirst: boolean | undefined;

    function leaveIfDone(): void {
      const { confirmed, tick } = client;
      if (confirmed!.nextLevel !== undefined) return;
      if (tick < options.lastTick && !confirmed!.isOver) return;
      if (client.status === 'mending')
        console.error("The report is of this player's own world, which is not yet mended.");
      client.leave();
    }

    function onChange(): void {
      const { ending, status, members } = client;
      if (ending) {
        clearInterval(frames);
        return resolve(client);
      }

      // With no --players, whoever makes the room starts it.
      isFirst ??= members.filter(({ isAway }) => !isAway).length === 1;
      if (status === 'lobby' && isFirst && !options.startAt) client.start();
      if (status === 'playing') leaveIfDone();
      if (status === 'reconnecting') console.error('The line has dropped; trying again.');
    }

    const client: OnlineClient = new OnlineClient({
      ...options,
      listener: {
        onChange,
        onFlight(predicted) {
          drawn?.dispose();
          drawn = predicted;
          leaveIfDone();
        },
        onConfirmed(events) {
          reporter.afterTick(client.confirmed!, events);
          leaveIfDone();
        },
        onDesync: ({ message }) => console.error(message),
        onBadSnapshot: ({ message }) => console.error(`A peer's snapshot was refused: ${message}`),
      },
    });
    const frames = setInterval(() => client.update(), FRAME_MILLISECONDS);
    // Ctrl+C gives the seat up. A player who is killed has it kept.
    process.once('SIGINT', () => client.leave(INTERRUPTED));
  });
}
