import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadBundle } from '../../../src/cli/boot/bundle.js';
import { percentile } from '../race.js';
import { atLeast, atMost, figure, result } from '../results.js';
import { scaled, settings } from '../settings.js';

const SEATS = 8;

/** All the players share one process, which could not send much more. */
const INPUTS_PER_SECOND = 15;
const PINGS_PER_SECOND = 4;

const ROOMS_AT_ONCE = 20;

/** A room is freed a second after its last player has left. */
const FREEING_MILLISECONDS = 3000;

/** `driftwing serve` on the loopback address: busy rooms, and then many made and left. */
export async function relay() {
  const { dialThrough, ScriptedPlayer } = await loadBundle('tests/bench/bundled/online.js');
  const probe = new URL('../relay-probe.js', import.meta.url).href;
  const profiling = settings.profile ? ['--cpu-prof', `--cpu-prof-dir=${settings.profile}`] : [];
  const server = fork('src/cli/bin.js', ['serve', '--port', '0'], {
    execArgv: ['--expose-gc', '--import', probe, ...profiling],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  try {
    const [address] = await once(server.stdout, 'data');
    const dial = dialThrough(await import('colyseus.js'), String(address).trim());
    let rooms = 0;
    const relay = {
      async usage(options = {}) {
        server.send(options);
        // Colyseus reports to a process manager on the same channel.
        for await (const [message] of on(server, 'message')) if (message.bytes) return message;
      },
      fillRoom(seats) {
        const code = `room${rooms++}`;
        const join = (_, seat) => new ScriptedPlayer().join(dial, code, seat, seats);
        return Promise.all(Array.from({ length: seats }, join));
      },
    };
    return [...(await tickRate(relay)), ...(await memory(relay))];
  } finally {
    server.kill();
  }
}

async function tickRate({ fillRoom, usage }) {
  const count = scaled(100);
  const players = [];
  for (let room = 0; room < count; room++) players.push(...(await fillRoom(SEATS)));
  const stops = [
    inTurn(players, INPUTS_PER_SECOND, (player) => player.steer()),
    inTurn(players, PINGS_PER_SECOND, (player) => player.ping()),
  ];
  await sleep(5000);

  const before = await usage();
  const ownBefore = process.cpuUsage();
  const [began, starts] = [
    performance.now(),
    players.map(({ tick, heardAt }) => ({ tick, heardAt })),
  ];
  for (const player of players) Object.assign(player, { gaps: [], inputsSent: 0 });
  await sleep(30_000 * settings.length);
  const elapsed = performance.now() - began;
  const own = process.cpuUsage(ownBefore);
  const rates = players.map(
    ({ tick, heardAt }, index) =>
      (1000 * (tick - starts[index].tick)) / (heardAt - starts[index].heardAt),
  );
  const inputs = players.reduce((sum, { inputsSent }) => sum + inputsSent, 0);
  const gaps = players.flatMap((player) => player.gaps);
  const share = ((await usage()).cpuMilliseconds - before.cpuMilliseconds) / elapsed;
  for (const stop of stops) stop();
  await Promise.all(players.map((player) => player.leave()));

  const title = `A relay with ${figure(count)} rooms of ${SEATS}`;
  return [
    result(`${title}: the slowest player's ticks`, Math.min(...rates), ' a second', atLeast(59.5)),
    result(`${title}: inputs taken`, (1000 * inputs) / elapsed, ' a second'),
    result(`${title}: wait for the next ticks, 99%`, percentile(gaps, 0.99), ' ms'),
    result(`${title}: share of a core`, 100 * share, '%'),
    result(`${title}: the players' share of another`, (own.user + own.system) / 10 / elapsed, '%'),
  ];
}

/** Has each player act so many times a second, and not all at once. Gives a function that stops it. */
function inTurn(players, perSecond, act) {
  const began = performance.now();
  let done = 0;
  const timer = setInterval(() => {
    const due = Math.floor(((performance.now() - began) / 1000) * perSecond * players.length);
    // A busy machine skips turns, or this process would never get to read.
    for (done = Math.max(done, due - players.length / 4) | 0; done < due; done++)
      act(players[done % players.length]);
  }, 2);
  return () => clearInterval(timer);
}

async function memory({ fillRoom, usage }) {
  async function bytesAfter(count) {
    for (let made = 0; made < count; made += ROOMS_AT_ONCE) {
      const rooms = Array.from({ length: Math.min(ROOMS_AT_ONCE, count - made) }, () =>
        fillRoom(2),
      );
      const players = (await Promise.all(rooms)).flat();
      await Promise.all(players.map((player) => player.leave()));
    }
    await sleep(FREEING_MILLISECONDS);
    return (await usage({ collects: true })).bytes;
  }

  // The first rooms also leave compiled code and grown tables behind.
  const count = scaled(1000);
  const before = await bytesAfter(count);
  const growth = (await bytesAfter(count)) / before - 1;
  const title = `A relay after ${figure(count)} more rooms made and left`;
  return [
    result(`${title}: memory`, (before * (1 + growth)) / 1e6, ' MB'),
    result(`${title}: growth`, 100 * growth, '%', atMost(2)),
  ];
}
