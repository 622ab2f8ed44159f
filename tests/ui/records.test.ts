import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import {
  bestTrack,
  offerTrack,
  packPose,
  poseAt,
  TICKS_PER_POSE,
} from '../../src/features/ghost/track';
import { bestFinish, finishToBeat, offerFinish } from '../../src/page/best-times';
import { game } from '../../src/simulation/game-setup';

const offerTime = (path, time, levelHash = 'first') =>
  offerFinish(path, { levelHash, time, splits: [] });
const bestTime = (path) => bestFinish(path)?.time;

let items;

function refuse() {
  throw new Error('refused');
}

beforeEach(() => {
  items = new Map();
  vi.stubGlobal('location', { href: 'https://example.org/game/?level=race' });
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
  });
});
afterEach(() => vi.unstubAllGlobals());

function replaceStored(text) {
  for (const key of items.keys()) items.set(key, text);
}

describe('best times', () => {
  test('keep the fastest of each level', () => {
    expect([90, 95, 80, 80].map((time) => offerTime('a.xml', time))).toEqual([
      true,
      false,
      true,
      false,
    ]);
    expect([bestTime('a.xml'), bestTime('b.xml')]).toEqual([80, undefined]);
  });

  test('from before a level changed need not be beaten', () => {
    offerTime('a.xml', 10);
    expect(finishToBeat('a.xml', 'first').time).toBe(10);
    expect(finishToBeat('a.xml', 'longer')).toBeUndefined();
    expect([90, 95].map((time) => offerTime('a.xml', time, 'longer'))).toEqual([true, false]);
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
    items.set('/game/:best:a.xml', JSON.stringify({ version: 1, data }));
    expect(bestTime('a.xml')).toBe(80);
    expect([85, 75].map((time) => offerTime('a.xml', time))).toEqual([false, true]);
    expect(bestTime('a.xml')).toBe(75);
  });

  test('survive storage that is full', () => {
    offerTime('a.xml', 90);
    localStorage.setItem = refuse;
    expect([offerTime('a.xml', 80), bestTime('a.xml')]).toEqual([true, 90]);
  });

  test('survive storage that is off', () => {
    vi.stubGlobal('localStorage', { getItem: refuse, setItem: refuse });
    expect([offerTime('a.xml', 80), bestTime('a.xml')]).toEqual([true, undefined]);
  });

  test('neither read nor overwrite what a newer game stored', () => {
    const newer = '{"version":2,"data":5}';
    offerTime('a.xml', 90);
    replaceStored(newer);
    expect(bestTime('a.xml')).toBeUndefined();
    offerTime('a.xml', 1);
    expect([...items.values()]).toEqual([newer]);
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
  const track = (ticks, levelHash = 'first') => ({ levelHash, ticks, splits: [1], poses });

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
