/** The rows that compare ours with itself: with a game going on, and at ten times the size. */
import { readFile } from 'node:fs/promises';
import { race, withContenders } from '../race.js';
import { atLeast, atMost, describeContacts, figure, printTimes, result } from '../results.js';
import { belt, busyBelt, lensOf } from '../scenes.js';
import { peers, scaled } from '../settings.js';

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

/** The level that ships, with its gravity, orbits and craggy hulls, as its player first sees it. */
export async function level() {
  const xml = await readFile('levels/belt.xml', 'utf8');
  const entries = [
    ['Driftwing', xml],
    ['Driftwing frames', xml, { viewpoint: lensOf(1080), isFromPlayer: true }],
    ...peers('PhysX').map((name) => [name, belt(100_000), { optimisesWasm: true }]),
  ];
  return withContenders(entries, async (contenders) => {
    await race(contenders, { warmUp: 300, steps: 600 });
    const [ticks, frames, physX] = contenders;
    printTimes('belt.xml', contenders, [
      describeContacts(ticks),
      `${figure(frames.mean('drawn'))} drawn at 1080p`,
      'the belt of 100,000',
    ]);
    const results = [
      result('belt.xml: median tick', ticks.median, ' ms'),
      result('belt.xml: median frame', frames.median, ' ms'),
    ];
    if (!physX) return results;

    const lead = physX.median / (ticks.median + frames.median);
    const title = "belt.xml: speed of a tick and a frame against PhysX's belt";
    return [...results, result(title, lead, '×', atLeast(9))];
  });
}

function tailOf(contender) {
  return contender.percentile(0.999) / contender.median;
}
