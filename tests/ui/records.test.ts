import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import {
  bestTrack,
  delayOf,
  offerTrack,
  packPose,
  poseAt,
  TICKS_PER_POSE,
  TrackRecorder,
} from '../../src/features/ghost/track';
import { bestFinish, finishToBeat, offerFinish } from '../../src/page/best-times';
import { carryOverStorage, readStored, writeStored } from '../../src/page/storage';
import { game } from '../../src/simulation/game-setup';
import { NO_INPUT } from '../../src/ecs/input';
import { startFlight } from '../support/flight';

const offerTime = (path, time, levelHash = 'first') =>
  offerFinish(path, { levelHash, time, splits: [] });
const bestTime = (path) => bestFinish(path)?.time;

function refuse() {
  throw new Error('refused');
}

beforeEach(() => {
  vi.stubGlobal('location', { href: 'https://example.org/game/?level=race' });
  // As in a browser, the entries are its own properties.
  vi.stubGlobal(
    'localStorage',
    Object.create({
      getItem: (key) => localStorage[key] ?? null,
      setItem: (key, value) => (localStorage[key] = value),
    }),
  );
});
afterEach(() => vi.unstubAllGlobals());

function replaceStored(text) {
  for (const key of Object.keys(localStorage)) localStorage[key] = text;
}

const fillStorage = () => (Object.getPrototypeOf(localStorage).setItem = refuse);

function storeAsReleased(key, data) {
  localStorage[`/game/:${key}`] = JSON.stringify({ version: 1, data });
}

describe('best times', () => {
  test('keep the fastest of each level', () => {
    expect([90, 95, 80, 80].map((time) => offerTime('a.xml', time))).toEqual([
      'kept',
      'beaten',
      'kept',
      'beaten',
    ]);
    expect([bestTime('a.xml'), bestTime('b.xml')]).toEqual([80, undefined]);
  });

  test('are not beaten by a rounding error', () => {
    expect([0.1 + 0.2, 0.3].map((time) => offerTime('a.xml', time))).toEqual(['kept', 'beaten']);
  });

  test('from before a level changed need not be beaten', () => {
    offerTime('a.xml', 10);
    expect(finishToBeat('a.xml', 'first').time).toBe(10);
    expect(finishToBeat('a.xml', 'longer')).toBeUndefined();
    expect([90, 95].map((time) => offerTime('a.xml', time, 'longer'))).toEqual(['kept', 'beaten']);
    expect(bestTime('a.xml')).toBe(90);
  });

  test('are not shared with another game on the same site', () => {
    offerTime('a.xml', 90);
    vi.spyOn(game, 'id', 'get').mockReturnValueOnce('other-game');
    expect(bestTime('a.xml')).toBeUndefined();
  });

  test('follow the game to another folder', () => {
    offerTime('a.xml', 90);
    location.href = 'https://example.org/upload-2/';
    expect(bestTime('a.xml')).toBe(90);
  });

  test('carry over from the key that 0.1.0 used', () => {
    const data = { levelHash: 'first', time: 80, splits: [] };
    storeAsReleased('best:a.xml', data);
    expect(bestTime('a.xml')).toBe(80);
    expect([85, 75].map((time) => offerTime('a.xml', time))).toEqual(['beaten', 'kept']);
    expect(bestTime('a.xml')).toBe(75);
  });

  test('survive storage that is full', () => {
    offerTime('a.xml', 90);
    fillStorage();
    expect([offerTime('a.xml', 80), bestTime('a.xml')]).toEqual(['refused', 90]);
  });

  test('survive storage that is off', () => {
    vi.stubGlobal('localStorage', { getItem: refuse, setItem: refuse });
    expect([offerTime('a.xml', 80), bestTime('a.xml')]).toEqual(['refused', undefined]);
  });

  test('neither read nor overwrite what a newer game stored', () => {
    const newer = '{"version":3,"data":5}';
    offerTime('a.xml', 90);
    replaceStored(newer);
    expect(bestTime('a.xml')).toBeUndefined();
    offerTime('a.xml', 1);
    expect(Object.values(localStorage)).toEqual([newer]);
  });

  test.each(['{', 'null', '7', '{"version":1,"data":"fast"}'])('replace the damaged %s', (text) => {
    offerTime('a.xml', 10);
    replaceStored(text);
    offerTime('a.xml', 90);
    expect(bestTime('a.xml')).toBe(90);
  });
});

describe('a ghost', () => {
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const poses = [
    packPose({ position: [1e9, 0, 0], rotation: [0, 0, 0, 1] }),
    packPose({ position: [1e9 + 10.5, 0, 0], rotation: quarterTurn }),
  ];
  const track = (ticks, levelHash = 'first') => ({
    levelHash,
    startTick: 0,
    ticks,
    splits: [1],
    poses,
  });

  test('flies smoothly between its poses, far from the origin too, and then is gone', () => {
    const { position, rotation } = poseAt(track(6), TICKS_PER_POSE / 2);
    expect(position[0]).toBe(1e9 + 5.25);
    expect(rotation[1]).toBeCloseTo(Math.sin(Math.PI / 8), 3);
    expect(poseAt(track(6), TICKS_PER_POSE)).toBeUndefined();
  });

  test('is the fastest run', () => {
    for (const ticks of [600, 500, 550]) offerTrack('a.xml', track(ticks));
    expect(bestTrack('a.xml')).toEqual(track(500));
  });

  test('gives way to the first run in a level that has changed', () => {
    offerTrack('a.xml', track(500));
    offerTrack('a.xml', track(900, 'longer'));
    expect(bestTrack('a.xml').ticks).toBe(900);
  });

  test('that is damaged is left out', () => {
    offerTrack('a.xml', track(600));
    replaceStored(
      '{"version":1,"data":{"levelHash":"first","ticks":1,"splits":[],"poses":[[1],[2]]}}',
    );
    expect(bestTrack('a.xml')).toBeUndefined();
  });
});

describe('what 0.1.0 stored', () => {
  const levelHash = 'first';
  const poses = [0, 1].map((x) => [x, 0, 0, 0, 0, 0, 1]);
  // The player crossed the start gate after 5 s, and the race's two gates 10 s and 25 s later.
  const best = { levelHash, time: 30, splits: [10, 25] };
  const ghost = { levelHash, ticks: 1800, splits: [5, 15, 30], poses };
  const converted = { levelHash, startTick: 300, ticks: 1500, splits: [10, 25], poses };

  beforeEach(() => {
    storeAsReleased('best:a.xml', best);
    storeAsReleased('ghost:a.xml', ghost);
    storeAsReleased('sound', { isMuted: true });
  });

  test('is all copied under the id, and so outlasts a move before it is next read', () => {
    carryOverStorage();
    location.href = 'https://example.org/upload-2/';
    expect(readStored('sound', 1)).toEqual({ isMuted: true });
    expect(bestFinish('a.xml')).toEqual({ ...best, time: 25 });
    expect(bestTrack('a.xml')).toEqual(converted);
  });

  test('does not replace what has been stored since', () => {
    writeStored('sound', 1, { isMuted: false });
    carryOverStorage();
    expect(readStored('sound', 1)).toEqual({ isMuted: false });
  });

  test('is converted with storage full, too', () => {
    fillStorage();
    carryOverStorage();
    expect([bestTime('a.xml'), bestTrack('a.xml')]).toEqual([25, converted]);
  });

  test('is beaten only by a faster race', () => {
    expect([26, 24].map((time) => offerTime('a.xml', time))).toEqual(['beaten', 'kept']);
  });

  test('keeps a ghost in step whose race began by the clock, with no start gate', () => {
    storeAsReleased('ghost:a.xml', { ...ghost, splits: [15, 30] });
    expect(bestTrack('a.xml')).toEqual(converted);
  });

  test.each([[[10, 24]], [[]], [[1, 5, 15, 30]]])(
    'keeps a ghost whose best has the splits %j',
    (splits) => {
      storeAsReleased('best:a.xml', { ...best, splits });
      expect(bestTrack('a.xml')).toEqual({ ...ghost, startTick: 0 });
    },
  );
});

test('a ghost waits for the race, and then flies from where its own began', async () => {
  // At 60 m/s the ship covers a metre a tick.
  async function race(runUp, watch = undefined) {
    const { world, simulation } = await startFlight(`<level player="player">
      <PhysicsModel name="ship"/>
      <PhysicsEntity name="player" physicsModel="ship" position.x="${-runUp}" velocity.x="60"/>
      <Entity name="start"/><Entity name="a" position.x="30"/><Entity name="b" position.x="60"/>
      <Mission><Route gates="start"/><Route gates="a b"/></Mission>
    </level>`);
    const recorder = new TrackRecorder(world);
    while (world.outcome === 'running') {
      recorder.afterTick(simulation.tick(NO_INPUT));
      watch?.(world);
    }
    return recorder.finish('first');
  }

  const track = await race(11.5);
  expect(track).toMatchObject({ startTick: 12, ticks: 60, splits: [0.5, 1] });

  const ghostX = new Map();
  const late = await race(111.5, (world) => {
    const delay = delayOf(world, track);
    if (delay !== undefined) ghostX.set(world.tick, poseAt(track, world.tick - delay)?.position[0]);
  });
  expect(late).toMatchObject({ startTick: 112, ticks: 60, splits: [0.5, 1] });
  expect([111, 112, 142].map((tick) => ghostX.get(tick))).toEqual([undefined, 0.5, 30.5]);
});
