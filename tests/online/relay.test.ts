import { encode } from 'cborg';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diskSource } from '../../src/cli/disk-source';
import { CONTROLS } from '../../src/ecs/controls';
import { concatenate, splitSnapshot } from '../../src/features/online/client/snapshots';
import * as inputs from '../../src/features/online/protocol/inputs';
import {
  cleanName,
  decodeFromClient,
  encodeMessage,
} from '../../src/features/online/protocol/messages';
import { loadLevel } from '../../src/level/load';
import { declarations } from '../../src/simulation/game-setup';
import { pack } from '../../src/simulation/packing';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { withHeader } from '../../src/simulation/saves/save-header';
import { loadGood } from '../level/support';
import { arena, expectAgreement, holdW, mashing, networkOf, positionOf } from './support';

describe('the protocol', () => {
  const controls = fc.dictionary(fc.constantFrom(...CONTROLS), fc.integer({ min: 1, max: 255 }), {
    maxKeys: 6,
    noNullPrototype: true,
  });
  const stick = fc
    .integer({ min: 1, max: 255 })
    .map((value) => ({ KeyW: 255, MouseMoveUp: value }));

  test('carries every control of every seat exactly', () => {
    expect(CONTROLS.length).toBeLessThanOrEqual(256);
    const tick = fc.array(fc.option(fc.oneof(controls, stick)), { minLength: 16, maxLength: 16 });
    const property = fc.property(fc.array(tick, { maxLength: 5 }), (ticks) => {
      const empty = Array(16).fill(null);
      const packed = ticks.map((seats) => seats.map((each) => each && inputs.packControls(each)));
      const decoded = inputs.decodeTicks(empty, inputs.encodeTicks(empty, packed));
      const unpack = (each) => (each === null ? null : inputs.unpackControls(each));
      expect(decoded.map((seats) => seats.map(unpack))).toEqual(ticks);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test.each([
    ['  Ada\n Lovelace ', 'Ada Lovelace'],
    ['<b>&amp;', '<b>&amp;'],
    ['\u001b[31m\u202Ered', '[31m red'],
    ['🚀'.repeat(30), '🚀'.repeat(24)],
    [' ', 'Pilot'],
  ])('takes the name %j as %j', (typed, name) => {
    expect(cleanName(typed)).toBe(name);
    expect(decodeFromClient(encodeMessage({ type: 'rename', name }))).toEqual({
      type: 'rename',
      name,
    });
  });
});

describe('a room', () => {
  test('seats players in order, lets the rest watch, and turns away a 33rd', async () => {
    const network = await networkOf(arena(2));
    const players = Array.from({ length: 33 }, () => network.join());
    await network.run(0.3);
    expect(players.slice(0, 4).map(({ client }) => client.seat)).toEqual([0, 1, null, null]);
    expect(players[0].client.members).toHaveLength(32);
    expect(players[32].client.ending.reason).toBe('full');
  });

  test('shows names and pings, and only a player can start it', async () => {
    const network = await networkOf(arena(2));
    const [watcher, player] = [{ watches: true }, { roundTrip: 120 }].map((each) =>
      network.join(each),
    );
    await network.run(0.3);
    watcher.client.start();
    watcher.client.rename('Eve');
    await network.run(1);
    expect(watcher.client.status).toBe('lobby');
    expect(watcher.client.members).toMatchObject([
      { name: 'Eve', seat: null, ping: 20 },
      { name: 'P1', seat: 0, ping: 120 },
    ]);
    player.client.start();
    await network.until(() => watcher.client.tick > 0, 2);
  });

  test('lets a client speak only for the seat that it has', async () => {
    const network = await networkOf(arena(2));
    const [player, watcher] = await network.gather([{}, { watches: true, sample: holdW }]);
    const controls = inputs.packControls(holdW());
    watcher.send(encodeMessage({ type: 'input', match: 1, tick: 0, controls }));
    watcher.client.sit(0);
    await network.run(1);
    expect(['p0', 'p1'].map((name) => positionOf(player, name)[0])).toEqual([0, 0]);

    watcher.client.sit(1);
    await network.run(1);
    expect(['p0', 'p1'].map((name) => positionOf(player, name)[0] > 0)).toEqual([false, true]);
    watcher.client.sit(null);
    await network.run(0.2);
    expect(player.client.confirmed.world.input.isTaken(1)).toBe(false);
  });

  test.each([
    ['code', async () => ({ codeEdition: 'other' })],
    ['level', async () => ({ level: await loadGood(arena(2, '<Entity/>')) })],
  ])('tells a player with another edition of the %s, who never joins', async (reason, differ) => {
    const network = await networkOf(arena(2));
    const [first] = await network.gather([{}]);
    const odd = network.join(await differ());
    await network.run(0.3);
    expect(odd.client.ending).toEqual({ reason, message: expect.stringContaining(reason) });
    expect(first.client.members).toHaveLength(1);
  });

  test.each([
    ['CRLF', (xml) => Buffer.from(xml.replaceAll('\n', '\r\n'))],
    ['a byte-order mark', (xml) => Buffer.from(`\uFEFF${xml}`)],
    ['UTF-16', (xml) => Buffer.from(`\uFEFF${xml.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('takes a latecomer whose copy of the level has %s, and another name', async (_, save) => {
    const network = await networkOf(arena(2));
    await network.gather([{ sample: mashing(1) }]);
    await network.run(3);
    const source = { ...diskSource, read: async () => save(arena(2)) };
    const { level } = await loadLevel('elsewhere/copy.xml', { source, declarations });
    const late = network.join({ level });
    await network.run(2);
    expect([late.flights, late.refused]).toEqual([['joined'], []]);
    await expectAgreement(network.players);
  });

  test('is empty once all have left, or a minute after the last has dropped out', async () => {
    const network = await networkOf(arena(2));
    const [leaver, killed] = await network.gather([{}, {}]);
    leaver.client.leave();
    killed.kill();
    await network.run(59);
    expect(network.room.isEmpty).toBe(false);
    await network.run(2);
    expect(network.room.isEmpty).toBe(true);
  });

  test('that all have dropped out of keeps its match, whoever else comes first', async () => {
    const network = await networkOf(arena(3));
    const players = await network.gather([{ sample: holdW }, {}]);
    await network.run(3);
    for (const player of players) {
      player.stall({ isFrozen: true });
      player.cut();
    }
    const odd = network.join({ level: await loadGood(arena(4)) });
    await network.run(0.3);
    const friend = network.join();
    await network.run(1);
    for (const player of players) player.resume();
    await network.run(2);

    expect(odd.client.ending.reason).toBe('level');
    expect([...players, friend].map(({ client }) => client.seat)).toEqual([0, 1, 2]);
    expect(players.map(({ flights }) => flights)).toEqual([['start'], ['start']]);
    await expectAgreement([...players, friend]);
  });

  test('starts afresh for a lone member who comes back with an edited level', async () => {
    const network = await networkOf(arena(2));
    const [killed] = await network.gather([{}]);
    await network.run(3);
    killed.kill();
    const { client } = network.join({ token: killed.token, level: await loadGood(arena(3)) });
    await network.run(0.3);
    expect(client).toMatchObject({ status: 'lobby', seat: 0 });
  });

  test('drops a line that never says who it is', async () => {
    const network = await networkOf(arena(1));
    let isClosed = false;
    network.room.connect({ send() {}, close: () => (isClosed = true) });
    await network.run(21);
    expect([isClosed, network.room.isEmpty]).toEqual([true, true]);
  });
});

describe('a client is dropped, and the others play on,', () => {
  const input = encodeMessage({ type: 'input', match: 1, tick: 0, controls: '' });
  test.each([
    ['an empty message', [new Uint8Array()]],
    ['bytes that are no message', [Uint8Array.of(255, 1, 2)]],
    ['arrays nested very deep', [new Uint8Array(16_000).fill(0x81)]],
    ['an unknown message', [encode({ type: 'constructor' })]],
    ["the relay's own message", [encode({ type: 'refused', reason: 'full' })]],
    ['a long name', [encode({ type: 'rename', name: 'x'.repeat(25) })]],
    ['a padded message', [encode({ type: 'start', padding: 'x'.repeat(3000) })]],
    ['a seat that the level lacks', [encode({ type: 'sit', seat: 2 })]],
    ['half a control', [Uint8Array.of(...input, 1)]],
    ['33 controls', [Uint8Array.of(...input, ...Array.from({ length: 66 }, (_, at) => at + 1))]],
    ['a check of a tick to come', [encode({ type: 'check', serial: 1, tick: 3000, digests: [] })]],
    ['a snapshot that nobody asked for', [encode({ type: 'piece', request: 1, bytes: input })]],
    ['a flood', Array(2001).fill(input)],
  ])('for %s', async (what, messages) => {
    const network = await networkOf(arena(2));
    const [rude, other] = await network.gather([{}, { sample: mashing(1) }]);
    messages.forEach(rude.send);
    await network.run(0.3);
    expect(rude.client.ending.reason).toBe(what === 'a flood' ? 'tooFast' : 'nonsense');
    expect(other.client.members).toHaveLength(1);
    await expectAgreement([other]);
  });
});

describe('a latecomer', () => {
  /** Has the player send what `change` makes of its save. */
  function forge(player, change) {
    const pieces = [];
    player.tamper = (bytes) => {
      const message = decodeFromClient(bytes);
      if (message.type === 'piece') return void pieces.push(message.bytes);
      if (message.type !== 'uploaded') return bytes;

      const save = readSave(splitSnapshot(concatenate(pieces.splice(0))).file);
      const forged = change(save.state.snapshot, save) ?? [encode([]), writeSave(save)];
      const file = concatenate(forged);
      const parts = Array.from({ length: Math.ceil(file.length / 16_000) }, (_, index) =>
        file.subarray(16_000 * index, 16_000 * (index + 1)),
      );
      const { request } = message;
      return [
        ...parts.map((part) => encodeMessage({ type: 'piece', request, bytes: part })),
        bytes,
      ];
    };
  }

  const physicsOf = (snapshot) => snapshot.resources.get('Physics');

  test.each([
    ['is no save', () => [Uint8Array.of(0x80, 1, 2, 3)], 'not a saved game'],
    [
      'unpacks to too much',
      () => [encode([]), withHeader(pack(new Uint8Array(65e6)))],
      'limit of 64 MB',
    ],
    ['names a level of its own', (_, save) => [encode([0]), writeSave(save)], 'does not lead to'],
    ['is of another world', (snapshot) => void snapshot.random++, 'not the world'],
    [
      'has entities that cannot be',
      ({ entities }) => void entities.generations.fill(0),
      'damaged at',
    ],
    [
      'has malformed physics',
      (snapshot) => void physicsOf(snapshot).nodes.reverse(),
      'physics is damaged',
    ],
    [
      'has physics that fails only in flight',
      (snapshot) => {
        const { nodes, fields } = physicsOf(snapshot);
        const links = nodes.find(([name]) => name === 'Links');
        nodes[links[1 + fields.Links.indexOf('all')][0]].push(null);
      },
      'cannot be flown',
    ],
  ])("refuses a snapshot that %s, and takes another peer's", async (_, change, reason) => {
    const network = await networkOf(arena(3));
    const [forger, honest] = await network.gather([{}, { roundTrip: 200 }]);
    forge(forger, change);
    await network.run(2.2);
    const late = network.join();
    await network.run(3);
    expect(late.refused).toEqual([expect.stringContaining(reason)]);
    expect(late.flights.at(-1)).toBe('joined');
    await expectAgreement([honest, late]);
  });

  test('who wants an earlier tick flies the match from its start, and blames no peer', async () => {
    const network = await networkOf(arena(2));
    const [first] = await network.gather([{ sample: mashing(1) }]);
    await network.run(4);
    const late = network.join({ lastTick: 60 });
    await network.run(2);
    expect([late.flights, late.refused]).toEqual([['start'], []]);
    expect(late.hashes.get(60)).toBe(first.hashes.get(60));
  });

  test('flies the match from its start if its only peer is frozen', async () => {
    const network = await networkOf(arena(2));
    const [frozen] = await network.gather([{ sample: mashing(1) }]);
    await network.run(3);
    frozen.stall({ isFrozen: true });
    const late = network.join();
    await network.until(() => late.client.status === 'playing', 6);
    expect(late.flights).toEqual(['start']);
    frozen.resume();
    await expectAgreement([frozen, late]);
  });

  describe('to a match too long to fly again', () => {
    async function longMatch() {
      const network = await networkOf(arena(2).replace(/<Scatter.*Scatter>/, ''));
      let samples = 0;
      const [first] = await network.gather([{ sample: () => ({ KeyW: 1 + (samples++ % 2) }) }]);
      await network.run(62);
      return [network, first];
    }

    test('starts it anew if nobody else is playing', async () => {
      const [network, first] = await longMatch();
      first.kill();
      const { client } = network.join({ token: first.token });
      await network.until(() => client.tick > 0, 2);
      expect(client.tick).toBeLessThan(10);
    });

    test('is told if no sound snapshot comes, and cannot restart it for the others', async () => {
      const [network, first] = await longMatch();
      forge(first, () => [Uint8Array.of(0x80)]);
      const { client } = network.join();
      await network.until(() => client.ending, 2);
      expect([client.ending.reason, first.flights]).toEqual(['noSnapshot', ['start']]);
    });
  });
});
