/** `serve`, `join` and the dev server's relay, as real processes on the loopback address. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join as joinPath } from 'node:path';
import * as colyseus from 'colyseus.js';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { codeEdition } from '../../src/cli/boot/edition.js';
import { diskSource } from '../../src/cli/disk-source';
import { randomCode } from '../../src/features/online/client/client';
import { PIECE_BYTES, PROTOCOL_VERSION } from '../../src/features/online/protocol/limits';
import { decodeFromRelay, encodeMessage } from '../../src/features/online/protocol/messages';
import { loadLevel } from '../../src/level/load';
import { declarations, game } from '../../src/simulation/game-setup';
import { levelEdition } from '../../src/simulation/level-identity';
import { arena } from '../online/support';
import { findProgram } from '../support/programs';
import {
  driftwing,
  makeScratchFolder,
  OWN_BIN,
  startServer,
  userEnvironment,
} from '../support/project-copy';

const scratch = makeScratchFolder();
const children = [];
afterAll(() => {
  for (const child of children) child.kill('SIGKILL');
  scratch.remove();
});

const WAIT = { timeout: 60_000 };

/** Its snapshot takes many pieces. */
const ARENA = scratch.write(
  'arena.xml',
  arena(2).replace('count="20" radius="12"', 'count="400" radius="60"'),
);

function start(program, args) {
  // Under load, a place must not lapse before a test has counted it.
  const env = { ...userEnvironment, COLYSEUS_SEAT_RESERVATION_TIME: '300' };
  const child = spawn(program, args.map(String), { env });
  children.push(child);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  const says = (pattern) => vi.waitFor(() => expect(output.stdout).toMatch(pattern), WAIT);
  return { child, output, ended, says };
}

async function serve(...args) {
  const relay = start(process.execPath, [OWN_BIN, 'serve', '--port', 0, ...args]);
  await relay.says(/^ws:\/\/127\.0\.0\.1:\d+\n$/);
  return { ...relay, address: relay.output.stdout.trim() };
}

const join = (address, file, room, ...args) =>
  start(process.execPath, [OWN_BIN, 'join', address, file, '--room', room, '--json', ...args]);

async function reportOf({ ended }) {
  const { status, stdout, stderr } = await ended;
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

const matchmake = (address, path, body) =>
  fetch(`${address.replace('ws', 'http')}/matchmake/${path}`, {
    method: 'POST',
    body: JSON.stringify(body),
  });

/** Resolves once a player is connected to the room. Each look reserves one more place. */
async function untilEntered(address, code) {
  let looks = 0;
  await vi.waitFor(
    async () => {
      const { room } = await (await matchmake(address, 'join/flight', { code })).json();
      expect(room.clients).toBeGreaterThan(++looks);
    },
    { ...WAIT, interval: 500 },
  );
}

async function editionFor(file) {
  const { level } = await loadLevel(file, { source: diskSource, declarations });
  return { game: game.id, code: codeEdition(), level: levelEdition(level) };
}

/** A player, in a level of two seats, that flies nothing, and keeps the last message of each type. */
async function enter(address, code, edition = { game: '', code: '', level: '' }) {
  const room = await new colyseus.Client(address).joinOrCreate('flight', { code });
  onTestFinished(() => room.connection.close());
  const send = (message) => room.sendBytes(0, encodeMessage(message));
  const player = { room, send, last: {}, ticks: 0 };
  room.onMessage(0, (bytes) => {
    const message = decodeFromRelay(bytes);
    player.last[message.type] = message;
    if (message.type !== 'ticks') return;
    // With nobody at the controls, a tick is one byte.
    player.ticks += message.bytes.length;
    send({ type: 'ping', sentAt: 0, roundTrip: 0 });
  });
  const secrets = { token: randomCode(), ownerKey: randomCode() };
  const terms = { version: PROTOCOL_VERSION, edition, seatCount: 2, startAt: 1 };
  send({ type: 'hello', ...terms, ...secrets, name: 'Robot', watches: false });
  return player;
}

describe('a relay', () => {
  let relay;
  beforeAll(async () => void (relay = await serve()));

  test('lets a lone player start at once, and record the flight', async () => {
    const recording = joinPath(scratch.folder, 'alone.flight.json');
    const flags = ['--hold', 'W', '--seconds', 1];
    const report = await reportOf(
      join(relay.address, ARENA, 'alone', ...flags, '--record', recording),
    );
    expect(report.tick).toBe(60);
    expect(report.entities.p0.position[0]).toBeGreaterThan(0);
    expect(JSON.parse(driftwing(['replay', recording, '--json']).stdout).hash).toBe(report.hash);
  });

  test('lets the autopilot win a mission, with a watcher who agrees', async () => {
    const mission = '<Mission><Reach entity="p0" position="20 0 0" radius="5"/></Mission>';
    const file = scratch.write('mission.xml', arena(1, mission).replace(/<Scatter.*Scatter>/, ''));
    const players = [0, 80].map((lag) =>
      join(
        relay.address,
        file,
        'auto',
        '--players',
        2,
        '--autopilot',
        '--lag',
        lag,
        '--seconds',
        30,
      ),
    );
    const [one, other] = await Promise.all(players.map(reportOf));
    expect([one.outcome, one.hash]).toEqual(['win', other.hash]);
  });

  test('lists no rooms, and takes no long request and none without a code', async () => {
    const http = relay.address.replace('ws', 'http');
    await matchmake(relay.address, 'joinOrCreate/flight', { code: 'secret' });
    expect((await fetch(`${http}/matchmake/flight`)).status).toBe(404);
    expect((await matchmake(relay.address, 'joinById/flight', {})).status).toBe(404);
    expect((await matchmake(relay.address, 'join/flight', { code: 'x'.repeat(300) })).status).toBe(
      413,
    );
    for (const body of [{}, null, { code: ['secret'] }]) {
      const answer = await (await matchmake(relay.address, 'join/flight', body)).json();
      expect(answer.error).toBe('that is no room code');
    }
  });

  test.each([
    ["a message of Colyseus's own", (room) => room.send('x'.repeat(200), {})],
    ['a message cut short', (room) => room.connection.send(Uint8Array.of(13, 0xdb, 255, 255))],
    ['a message too long', (room) => room.sendBytes(0, new Uint8Array(20_000))],
  ])('drops a client for %s, and goes on', async (_, misbehave) => {
    const room = await new colyseus.Client(relay.address).joinOrCreate('flight', { code: 'rude' });
    room.onMessage(0, () => {});
    misbehave(room);
    await new Promise((resolve) => room.onLeave(resolve));
    expect([relay.child.exitCode, relay.output.stderr]).toEqual([null, '']);
  });

  test('cuts off a client that does not read, and goes on for the others', async () => {
    const donor = await enter(relay.address, 'unread');
    // By then a latecomer needs a snapshot.
    await vi.waitFor(() => expect(donor.ticks).toBeGreaterThan(130), WAIT);
    const deaf = await enter(relay.address, 'unread');
    const { ws: socket } = deaf.room.connection.transport;
    onTestFinished(() => socket.terminate());
    socket.pause();
    await vi.waitFor(() => expect(donor.last.upload).toBeDefined(), { ...WAIT, interval: 5 });

    // 30 MB is past the limit, and what the system's own buffers hold. The pongs rule out a timeout.
    const { request } = donor.last.upload;
    const pongs = setInterval(() => socket.pong(), 500);
    onTestFinished(() => clearInterval(pongs));
    for (let piece = 0; piece < 1900; piece++)
      donor.send({ type: 'piece', request, bytes: new Uint8Array(PIECE_BYTES) });
    await vi.waitFor(
      () => expect(donor.last.members.members.map(({ isAway }) => isAway)).toEqual([false, true]),
      WAIT,
    );
    const { ticks } = donor;
    await vi.waitFor(() => expect(donor.ticks).toBeGreaterThan(ticks), WAIT);
  });

  test('gives a killed player who is run again the seat that is kept for it', async () => {
    const other = await enter(relay.address, 'again', await editionFor(ARENA));
    const seats = () => other.last.members.members.map(({ seat, isAway }) => [seat, isAway]);
    const untilSeats = (...wanted) => vi.waitFor(() => expect(seats()).toEqual(wanted), WAIT);

    const killed = join(relay.address, ARENA, 'again');
    await untilSeats([0, false], [1, false]);
    killed.child.kill('SIGKILL');
    await untilSeats([0, false], [1, true]);
    const back = join(relay.address, ARENA, 'again');
    await untilSeats([0, false], [1, false]);
    back.child.kill('SIGINT');
    await untilSeats([0, false]);
  });

  test('says when its port is taken', () => {
    const { status, stderr } = driftwing(['serve', '--port', new URL(relay.address).port]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^driftwing: .*in use.*\n$/)]);
  });

  test('tells its players when it has gone, and those who come after', async () => {
    const player = join(relay.address, ARENA, 'doomed');
    await untilEntered(relay.address, 'doomed');
    relay.child.kill();
    expect((await relay.ended).status).toBe(0);
    expect(await player.ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('relay'),
    });
    expect((await join(relay.address, ARENA, 'late').ended).stderr).toBe(
      `driftwing: The room cannot be joined: no relay answers at ${relay.address}.\n`,
    );
  });
});

test('a relay makes 1,000 rooms and no more, and still lets players into those', async () => {
  const { address, child } = await serve();
  onTestFinished(() => child.kill('SIGKILL'));
  const ask = async (code) => (await matchmake(address, 'joinOrCreate/flight', { code })).json();
  for (let first = 0; first < 1000; first += 50) {
    const batch = Array.from({ length: 50 }, (_, index) => ask(`room${first + index}`));
    expect((await Promise.all(batch)).filter(({ error }) => error)).toEqual([]);
  }
  expect((await ask('one-more')).error).toBe('the relay is full, with 1000 rooms');
  expect(await ask('room0')).toHaveProperty('sessionId');
});

test.each([
  [['join', 'ws://127.0.0.1:1'], 'FILE is missing'],
  [['join', 'localhost', 'a.xml', '--room', 'a'], 'ADDRESS is such as'],
  [['join', 'ws://127.0.0.1:1', 'a.xml'], '--room takes'],
  [['serve', '--redis', '6379'], '--redis takes'],
])('%j is wrong usage', (args, message) => {
  expect(driftwing(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

describe('with Redis', () => {
  const program = findProgram(['redis-server']);

  test.skipIf(!program && !process.env.CI)('two processes share their rooms', async () => {
    const port = await freePort();
    const redis = start(program, [
      '--port',
      port,
      '--bind',
      '127.0.0.1',
      '--save',
      '',
      '--dir',
      scratch.folder,
    ]);
    await redis.says(/Ready to accept/);
    const url = `redis://127.0.0.1:${port}`;
    const relays = await Promise.all([serve('--redis', url), serve('--redis', url)]);

    const players = relays.map(({ address }) =>
      join(address, ARENA, 'shared', '--players', 2, '--hold', 'W', '--seconds', 2),
    );
    const [one, other] = await Promise.all(players.map(reportOf));
    expect(one.hash).toBe(other.hash);
    expect([one.entities.p0, one.entities.p1].map(({ position }) => position[0] > 0)).toEqual([
      true,
      true,
    ]);
  });

  test('that is not there, it says so and keeps the password to itself', async () => {
    const port = await freePort();
    const { status, stderr } = driftwing([
      'serve',
      '--port',
      0,
      '--redis',
      `redis://:hush@127.0.0.1:${port}`,
    ]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining(`Redis at 127.0.0.1:${port} cannot`),
    ]);
    expect(stderr).not.toContain('hush');
  });
});

test("the dev server has a relay, and its page has the command line's edition", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const address = `${server.url.replace('http', 'ws')}relay`;
  expect((await reportOf(join(address, ARENA, 'dev', '--seconds', 0.5))).tick).toBe(30);
  expect(await (await fetch(`${server.url}code-edition`)).text()).toBe(codeEdition());
});

test("the code's edition goes by what the sources say, and not by where they are", () => {
  const cruise = readFileSync('src/controllers/cruise.ts', 'utf8');
  function editionOf(folder, files) {
    for (const [path, text] of Object.entries(files)) scratch.write(`${folder}/src/${path}`, text);
    return codeEdition([joinPath(scratch.folder, folder)]);
  }
  const edition = editionOf('one', { 'controllers/cruise.ts': cruise });
  const onWindows = `\uFEFF${cruise.replaceAll('\n', '\r\n')}`;
  expect(editionOf('two', { 'controllers/cruise.ts': onWindows, 'a.test.ts': '' })).toBe(edition);
  expect(
    editionOf('one', { 'controllers/cruise.ts': cruise.replace('(world', '( world') }),
  ).not.toBe(edition);
});
