/** The rows that compare ours with itself: with a game going on, and at ten times the size. */
import { readFile } from 'node:fs/promises';
import { race, withContenders } from '../race.js';
import { atMost, describeContacts, figure, printTimes, result } from '../results.js';
import { belt, busyBelt } from '../scenes.js';
import { scaled } from '../settings.js';

const A_MINUTE = { warmUp: 600, steps: 3600 };

export function busy() {
  const count = scaled(100_000);
  const entries = [belt(count), busyBelt(count)].map((xml) => ['Driftwing', xml]);
  return withContenders(entries, async ([quiet, busy]) => {
    await race([quiet, busy], A_MINUTE);
    const title = `Belt of ${figure(count)}`;
    const game = `${figure(busy.mean('shots'))} shots, ships at ${figure(busy.mean('shipSpeed'))} m/s`;
    printTimes(title, [quiet, busy], ['quiet', `busy: ${game}`]);
    return [
      result(`${title}: busy against quiet`, busy.median / quiet.median, '×', atMost(2)),
      result(`${title}, quiet: 99.9% tick against median`, tailOf(quiet), '×', atMost(3)),
      result(`${title}, busy: 99.9% tick against median`, tailOf(busy), '×', atMost(3)),
    ];
  });
}

export function million() {
  const [few, many] = [scaled(100_000), scaled(1_000_000)];
  const entries = [few, many].map((count) => ['Driftwing', belt(count)]);
  return withContenders(entries, async ([small, large]) => {
    await race([small, large], { warmUp: 120, steps: 200 });
    printTimes(
      'Belts',
      [small, large],
      [few, many].map((count) => `${figure(count)} bodies`),
    );
    const title = `Belt of ${figure(many)}`;
    const growth = large.median / many / (small.median / few);
    return [
      result(`${title}: time per body against ${figure(few)}`, growth, '×', atMost(2)),
      result(`${title}: memory per body`, (await large.ask('memory')) / many, ' B', atMost(900)),
    ];
  });
}

/** What it costs to let a controller write to every body. */
export function dirty() {
  const count = scaled(100_000);
  const entries = [false, true].map((takesColumns) => ['Driftwing', belt(count), { takesColumns }]);
  return withContenders(entries, async ([quiet, taken]) => {
    await race([quiet, taken], { warmUp: 600, steps: 600 });
    const title = `Belt of ${figure(count)}`;
    printTimes(title, [quiet, taken], ['quiet', 'world.columns(RigidBody) in every tick']);
    return [
      result(`${title}: every body checked, against quiet`, taken.median / quiet.median, '×'),
    ];
  });
}

/** What copying a world costs, with all that it adds to the tick that follows. */
export function snapshot() {
  const count = scaled(2000);
  const entries = [false, true].map((restores) => ['Driftwing', belt(count), { restores }]);
  return withContenders(entries, async ([plain, restored]) => {
    await race([plain, restored], A_MINUTE);
    const title = `Belt of ${figure(count)}`;
    printTimes(title, [plain, restored], ['a tick', 'a snapshot, a restore and a tick']);
    const ticks = restored.median / plain.median - 1;
    return [result(`${title}: a snapshot and a restore`, ticks, ' ticks', atMost(4))];
  });
}

/** The level that ships, with its gravity, orbits and craggy hulls. */
export async function level() {
  const xml = await readFile('levels/belt.xml', 'utf8');
  return withContenders([['Driftwing', xml]], async ([ours]) => {
    await race([ours], { warmUp: 300, steps: 600 });
    printTimes('belt.xml', [ours], [describeContacts(ours)]);
    return [result('belt.xml: median tick', ours.median, ' ms')];
  });
}

function tailOf(contender) {
  return contender.percentile(0.999) / contender.median;
}
