import { describe, expect, test } from 'vitest';
import { defineController, defineEvent, keys, number, Transform, type World } from 'driftwing';
import { diskSource } from '../../src/cli/disk-source';
import { loadLevel } from '../../src/level/load';
import { Random } from '../../src/math/random';
import { Flight } from '../../src/simulation/flight';
import { declarations } from '../../src/simulation/game-setup';
import { Playback } from '../../src/simulation/replay/playback';
import { level } from '../level/support';
import {
  arena,
  expectAgreement,
  holdW,
  mashing,
  networkOf,
  positionOf,
  TestNetwork,
} from './support';

const Beeped = defineEvent('beeped');
const Beeper = defineController({
  tag: 'Beeper',
  doc: 'Beeps at each press.',
  fields: { key: keys() },
  update(world: World, entity, self) {
    if (world.input.wasPressed(self.key)) world.emit(Beeped, { entity });
  },
});

const beepers = level(`<Beeper name="beep" key="Space"/>
  <Entity name="a" controller="beep"/><Entity name="b" controller="beep"/>
  <Player entity="a"/><Player entity="b"/>`);

const beepsOf = (events, name) =>
  events.filter(({ type, entityName }) => type === Beeped && entityName === name).length;

/** Taps Space for one tick in every `period`, so many times. */
function tapping(period, count) {
  let samples = 0;
  return ({ client }) =>
    client.tick > 0 && ++samples % period === 0 && samples <= period * count ? { Space: 255 } : {};
}

describe('players on bad lines', () => {
  test('each fly their own ship, from the first tick, as if they sat at one machine', async () => {
    const network = await networkOf(arena(3));
    const players = await network.gather([
      { sample: holdW, roundTrip: 150, jitter: 40 },
      { roundTrip: 60 },
      { sample: () => ({ KeyD: 100 }) },
    ]);
    await network.run(3);

    const local = new Flight(network.level);
    while (local.world.tick < 120)
      local.tick({ controls: {}, seats: [holdW(), {}, { KeyD: 100 }] });
    const hash = local.simulation.hash();
    expect(players.map(({ hashes }) => hashes.get(120))).toEqual([hash, hash, hash]);
  });

  test.each([1, 2, 3, 4])(
    'that stall, drop, hide and desync end on one hash (seed %i)',
    async (seed) => {
      const random = new Random(seed);
      const network = await networkOf(arena(5), { seed });
      const options = (i) => ({
        sample: mashing(10 * seed + i),
        roundTrip: 300 * random.next(),
        jitter: 60,
      });
      const players = await network.gather([0, 1, 2, 3].map(options));
      const mishaps = [
        (player) => player.stall(),
        (player) => player.stall({ isFrozen: true }),
        (player) => player.cut(),
        (player) => (player.isHidden = true),
        ({ client }) => client.confirmed?.world.random.next(),
      ];

      for (let round = 0; round < 10; round++) {
        if (round === 3) players.push(network.join(options(4)));
        const player = players[Math.floor(4 * random.next())];
        mishaps[round % mishaps.length](player);
        await network.run(round === 5 ? 7 : 2 * random.next());
        player.resume();
        player.isHidden = false;
      }
      await network.run(6);
      await expectAgreement(players);
      expect(players.map(({ client }) => client.seat)).toEqual([0, 1, 2, 3, 4]);
    },
  );

  test.each([
    [20, 2],
    [150, 6],
    [300, 15],
  ])('at %i ms a key acts after %i ticks, and a rollback stays short', async (roundTrip, delay) => {
    const network = await networkOf(arena(2));
    const [player] = await network.gather([
      { roundTrip, jitter: roundTrip / 5, sample: mashing(1) },
      { sample: mashing(2) },
    ]);
    const { client } = player;
    await network.run(4);
    const leads = [];
    for (let frame = 0; frame < 200; frame++) {
      await network.run(0.017);
      leads.push(client.predicted.world.tick - client.tick);
    }
    expect(Math.abs(client.inputDelay - delay)).toBeLessThanOrEqual(Math.floor(delay / 5));
    expect(Math.max(...leads)).toBeLessThanOrEqual(8);
  });

  test("a player's own keys reach the relay in time, and so seldom cause a rollback", async () => {
    const network = await networkOf(arena(1));
    const [player] = await network.gather([{ roundTrip: 150, jitter: 40, sample: mashing(1) }]);
    await network.run(10);
    expect(positionOf(player, 'p0')[0]).toBeGreaterThan(10);
    // Of about 60 changes.
    expect(player.counts.rollbacks).toBeLessThan(3);
  });

  test('each event is shown once, however often its tick is flown', async () => {
    const network = await networkOf(beepers, { extra: [Beeper] });
    const players = await network.gather([
      { roundTrip: 150, jitter: 40, sample: tapping(7, 30) },
      { roundTrip: 100, sample: tapping(5, 40) },
    ]);
    await network.run(6);
    for (const { shown, real, counts } of players) {
      expect(counts.rollbacks).toBeGreaterThan(20);
      expect([shown, real].map((events) => [beepsOf(events, 'a'), beepsOf(events, 'b')])).toEqual([
        [30, 40],
        [30, 40],
      ]);
    }
  });

  test('a tap that comes late still counts', async () => {
    const network = await networkOf(beepers, { extra: [Beeper] });
    const [slow, other] = await network.gather([{ sample: tapping(60, 1) }, {}]);
    await network.until(() => slow.client.tick > 0);
    slow.stall();
    await network.run(1.5);
    expect(beepsOf(other.real, 'a')).toBe(0);
    slow.resume();
    await network.run(0.5);
    expect(beepsOf(other.real, 'a')).toBe(1);
  });
});

describe('nobody is held up', () => {
  test('by a frozen player, whose last input is repeated', async () => {
    const network = await networkOf(arena(2));
    const [frozen, other] = await network.gather([{ sample: () => ({ KeyA: 255 }) }, {}]);
    frozen.stall({ isFrozen: true });
    await network.run(4);
    expect(other.client.tick).toBeGreaterThan(235);
    expect(positionOf(other, 'p0')[2]).toBeLessThan(-80);
    frozen.resume();
    await expectAgreement([frozen, other]);
  });

  test('by a hidden tab, which lets go of its keys, keeps up, and can send its world', async () => {
    const network = await networkOf(arena(2));
    const [hidden] = await network.gather([{ sample: () => ({ KeyA: 255 }) }]);
    hidden.isHidden = true;
    hidden.client.releaseControls();
    await network.run(8);
    const late = network.join();
    await network.until(() => late.client.status === 'playing', 2);
    expect(late.flights).toEqual(['joined']);
    expect(positionOf(late, 'p0')[2]).toBeGreaterThan(-10);

    hidden.isHidden = false;
    await expectAgreement([hidden, late]);
    expect(hidden.counts.jumps).toBe(1);
  });

  test("by the room's maker leaving, whose seat is then free", async () => {
    const network = await networkOf(arena(2));
    const [maker, other] = await network.gather([{ sample: holdW }, { sample: holdW }]);
    await network.run(3);
    maker.client.leave();
    await network.run(0.2);
    expect(other.client.confirmed.world.input.isTaken(0)).toBe(false);
    const next = network.join();
    await network.run(2);
    expect(next.client.seat).toBe(0);
    await expectAgreement([other, next]);
  });
});

describe('coming back', () => {
  test('after a drop needs no snapshot', async () => {
    const network = await networkOf(arena(2));
    const [, player] = await network.gather([{ sample: mashing(1) }, { sample: holdW }]);
    await network.run(3);
    player.cut();
    await network.until(() => player.client.status === 'reconnecting', 1);
    await network.run(2);
    expect(player.client).toMatchObject({ status: 'playing', seat: 1 });
    expect(player.client.confirmed.ticks).toBe(player.client.tick);
    expect(player.client.confirmed.world.input.ofSeat(1).isHeld(['KeyW'])).toBe(true);
    await expectAgreement(network.players);
  });

  test.each([
    ['a reloaded page, by its token', ({ token }) => ({ token, name: 'Other' })],
    ["a new tab or process, by its owner's key", () => ({ ownerKey: 'key-of-the-owner-1' })],
  ])(
    'gives %s its own seat, which a stranger of the same name cannot take',
    async (_, identify) => {
      const network = await networkOf(arena(3));
      const [first, killed] = await network.gather([{}, {}]);
      await network.run(3);
      killed.kill();
      const stranger = network.join({ name: 'P1' });
      await network.run(1);
      expect(first.client.members.map(({ isAway }) => isAway)).toEqual([false, true, false]);
      const back = network.join(identify(killed));
      await network.run(2);
      expect([back.client.seat, stranger.client.seat]).toEqual([1, 2]);
      await expectAgreement([first, back, stranger]);
    },
  );

  test("is not what a second tab does, while its owner's first still has its line", async () => {
    const network = await networkOf(arena(2));
    const ownerKey = 'one-key-for-both-tabs';
    const tabs = await network.gather([{ ownerKey }, { ownerKey }]);
    expect(tabs.map(({ client }) => client.seat)).toEqual([0, 1]);
  });

  test('in a new tab goes on with the match, also for one who was alone in it', async () => {
    const network = await networkOf(arena(2));
    const [killed] = await network.gather([{ sample: holdW }]);
    await network.run(3);
    killed.kill();
    const back = network.join({ ownerKey: 'key-of-the-owner-0' });
    await network.run(1);
    expect(back.client.tick).toBeGreaterThan(200);
    expect(positionOf(back, 'p0')[0]).toBeGreaterThan(10);
  });

  test('to a relay that has gone ends the client, and the flight goes on alone', async () => {
    const network = await networkOf(arena(2));
    const [{ client }] = await network.gather([{ sample: holdW }]);
    await network.run(1);
    network.isUp = false;
    await network.until(() => client.status === 'reconnecting', 6);
    await network.until(() => client.status === 'ended', 12);
    expect(client.ending.reason).toBe('lost');
    client.confirmed.tick();
    expect(client.confirmed.recording().ticks).toBe(client.tick + 1);
  });
});

describe('a desync', () => {
  const nudge = ({ client: { confirmed } }) =>
    (confirmed.world.get(confirmed.world.find('p0'), Transform).scale += 1e-9);

  test.each([0, 1, 2])(
    'in player %i is named within a second, and mended from the majority',
    async (odd) => {
      const network = await networkOf(arena(3));
      const players = await network.gather([1, 2, 3].map(() => ({ roundTrip: 150, jitter: 40 })));
      await network.run(3.2);
      const { time } = network;
      const tick = 30 * Math.ceil((players[odd].client.tick + 1) / 30);
      nudge(players[odd]);
      await network.run(3);

      expect(players[odd].desyncs).toMatchObject([{ tick, tags: ['Transform'], isOwn: true }]);
      expect(players[odd].desyncs[0].time - time).toBeLessThan(1000);
      const others = players.filter((_, index) => index !== odd);
      for (const { desyncs } of others) expect(desyncs).toMatchObject([{ tick, isOwn: false }]);
      expect(players[odd].flights).toEqual(['start']);
      await expectAgreement(players);
      expect(players[odd].client.predicted.world.get(1, Transform).scale).toBe(1);
    },
  );

  test('between two goes to the one who has played longer, whatever the watchers have', async () => {
    const network = await networkOf(arena(2));
    const players = await network.gather([{}, {}, {}, {}]);
    players.slice(1).forEach(nudge);
    await network.run(3);
    const outvoted = players.map(({ desyncs }) => desyncs.some(({ isOwn }) => isOwn));
    expect(outvoted).toEqual([false, true, true, true]);
    await expectAgreement(players);
  });

  test('with a lasting cause is mended ever less often, and says what to try', async () => {
    // Each flight that runs it takes a number from the same sequence, as from Math.random.
    const escaped = new Random(1);
    const Dice = defineController({
      tag: 'Dice',
      doc: 'Has state that is not declared.',
      state: { roll: number({ doc: 'The last.' }) },
      update: (_world, _entity, self) => void (self.roll = escaped.next()),
    });
    const xml = beepers.replace(
      '</level>',
      '<Dice name="dice"/><Entity controller="dice"/></level>',
    );
    const network = await networkOf(xml, { extra: [Beeper, Dice] });
    const [first, second] = await network.gather([{}, {}]);
    await network.run(0.7);
    expect(second.desyncs).toMatchObject([{ tick: 30, tags: ['Dice'], isOwn: true }]);

    // Rests of 2, 4, 8, 16 and 30 s.
    await network.run(75);
    expect(second.desyncs).toHaveLength(7);
    expect(second.desyncs.at(-1).message).toContain('check --sync');
    expect(first.desyncs.some(({ isOwn }) => isOwn)).toBe(false);
    expect(second.client.tick).toBeGreaterThan(75 * 60);
  });

  test('stands if the majority leaves before it is mended', async () => {
    const network = await networkOf(arena(2));
    const [first, second] = await network.gather([{}, {}]);
    nudge(second);
    await network.until(() => second.client.status === 'mending');
    first.client.leave();
    await network.until(() => second.client.status === 'playing', 1);
    await expectAgreement([second]);
  });
});

test('the recording holds every seat, and replays to the confirmed hash', async () => {
  const network = await networkOf(arena(3));
  const [{ client }] = await network.gather(
    [1, 2].map((seed) => ({ sample: mashing(seed), roundTrip: 150 })),
  );
  await network.run(3);
  const playback = new Playback(network.level, client.confirmed.recording());
  while (!playback.isDone) playback.step();
  expect([playback.tick, playback.hasDiverged]).toEqual([client.tick, false]);
  expect(playback.flight.simulation.hash()).toBe(client.confirmed.simulation.hash());
});

describe('a <GoTo>', () => {
  async function campaign(secondLevel = '') {
    const kept = '<Variable name="laps" value="0" keep="game"/>';
    const files = {
      'levels/a.xml': arena(
        3,
        `${kept}<Every seconds="1"><Set name="laps" to="7"/><GoTo file="b.xml"/></Every>`,
      ),
      'levels/b.xml': arena(3, kept + secondLevel),
    };
    const source = { ...diskSource, read: async (path) => files[path] && Buffer.from(files[path]) };
    const loaded = Object.keys(files).map((path) => loadLevel(path, { source, declarations }));
    return (await Promise.all(loaded)).map((result) => result.level);
  }

  test('takes everyone along, and a latecomer straight there; a rematch goes back', async () => {
    const [first, second] = await campaign();
    const network = new TestNetwork(first, { levels: [second] });
    const slowly = () => new Promise((resolve) => network.schedule(() => resolve(second), 1500));
    const players = await network.gather([{ sample: mashing(1) }, { openLevel: slowly }]);
    await network.run(4);
    players.push(network.join());
    await network.run(2);
    await expectAgreement(players);
    expect(players[2].client.confirmed.report()).toMatchObject({
      level: 'b',
      variables: { laps: 7 },
    });

    players[0].client.askForRematch();
    await network.run(0.3);
    expect(players[1].client.members.map((each) => each.wantsRematch)).toEqual([
      true,
      false,
      false,
    ]);
    players[2].client.askForRematch();
    await network.run(1.3);
    await expectAgreement(players);
    expect(players.map(({ flights }) => flights.join())).toEqual([
      'start,goTo,start',
      'start,goTo,start',
      'joined,start',
    ]);
  });

  test('to another edition of a level is told so', async () => {
    const [first, second] = await campaign();
    const [, edited] = await campaign('<Entity/>');
    const network = new TestNetwork(first, { levels: [second] });
    const [, odd] = await network.gather([{}, { openLevel: async () => edited }]);
    await network.run(2);
    expect(odd.client.ending.reason).toBe('level');
  });
});
