import 'fake-indexeddb/auto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setVariable } from '../../src/elements/variable';
import { Saver } from '../../src/features/saves/saver';
import { SaveStore, slotToContinue } from '../../src/features/saves/store';
import { Flight } from '../../src/simulation/flight';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { startFlight } from '../support/flight';
import { shipWith } from '../support/player';

const MOTOR = '<Motor key="W" force="1 0 0"/>';
const CAMPAIGN = shipWith(MOTOR, { more: '<Variable name="credits" value="0" keep="game"/>' });
const SANDBOX = shipWith(MOTOR);

const newStore = () => new SaveStore(expect.getState().currentTestName);

/** One page, from its opening. With a slot, it goes on from that. */
async function openTab(store, xml, slot) {
  const save = slot && readSave(await store.read(slot));
  const { flight } = await startFlight(xml, [], { save });
  const saver = new Saver(store, writeSave);
  saver.start(flight, slot ? 'loaded' : 'opened', slot);

  async function fly(seconds, hasInput = true) {
    for (let tick = 0; tick < 60 * seconds; tick++) {
      flight.tick();
      saver.afterTick(hasInput);
    }
    await saver.idle;
  }
  async function earn(credits) {
    setVariable(flight.world, 'credits', credits);
    await fly(1);
  }
  return { flight, saver, fly, earn };
}

const creditsIn = async (store, slot) =>
  readSave(await store.read(slot)).progress.variables.credits;
const allCredits = async (store) =>
  Promise.all((await store.list()).map((slot) => creditsIn(store, slot)));
const toContinue = async (store) => slotToContinue(await store.list());

test('a flight is saved every half minute, and within a second of progress', async () => {
  const store = newStore();
  const tab = await openTab(store, CAMPAIGN);
  await tab.fly(29);
  expect(await store.list()).toEqual([]);
  await tab.fly(1);
  expect(await allCredits(store)).toEqual([0]);
  await tab.earn(5);
  expect(await allCredits(store)).toEqual([5]);
});

test('a checkpoint is saved at once, and stays with later saves', async () => {
  const store = newStore();
  const more = '<Mission><Elapsed seconds="0.5"/><Checkpoint/><Elapsed seconds="99"/></Mission>';
  const tab = await openTab(store, shipWith(MOTOR, { more }));
  await tab.fly(2);
  expect((await toContinue(store)).seconds).toBeCloseTo(0.5, 1);
  await tab.saver.autosave();
  const save = readSave(await store.read(await toContinue(store)));
  const [now, then] = [save, save.checkpoint].map(({ state }) => state.snapshot.tick);
  expect([now, then]).toEqual([120, tab.flight.checkpoint.state.snapshot.tick]);
});

test('opening the game, other levels and a new game leave progress alone', async () => {
  const store = newStore();
  await (await openTab(store, CAMPAIGN)).earn(5);
  await (await openTab(store, CAMPAIGN)).fly(31, false);
  expect(await allCredits(store)).toEqual([5]);

  for (let visit = 0; visit < 7; visit++) {
    const tab = await openTab(store, SANDBOX);
    await tab.fly(0.1);
    await tab.saver.autosave();
  }
  expect(await store.list()).toHaveLength(6);
  expect(await creditsIn(store, await toContinue(store))).toBe(5);

  const tab = await openTab(store, CAMPAIGN);
  tab.saver.start(new Flight(tab.flight.level), 'newGame');
  await tab.saver.idle;
  expect(await allCredits(store)).toContain(5);
});

test('a restart does not replace the progress that it takes back', async () => {
  const store = newStore();
  const tab = await openTab(store, CAMPAIGN);
  await tab.earn(5);
  tab.saver.start(tab.flight.restart(), 'restart');
  await tab.saver.autosave();
  expect(await allCredits(store)).toEqual([0, 5]);
});

test('two tabs that go on from one save each keep their own', async () => {
  const store = newStore();
  await (await openTab(store, CAMPAIGN)).earn(5);
  const slot = await toContinue(store);
  const [one, other] = [await openTab(store, CAMPAIGN, slot), await openTab(store, CAMPAIGN, slot)];
  await one.earn(6);
  await other.earn(7);
  await one.earn(8);
  expect((await allCredits(store)).sort()).toEqual([7, 8]);
});

test('a save that did not load exactly, or is from a newer game, is not replaced', async () => {
  const store = newStore();
  await (await openTab(store, CAMPAIGN)).earn(5);
  const slot = await toContinue(store);
  const newer = { ...slot, key: 'newer', kind: 'quick', version: 99, savedAt: 0 };
  await store.write(newer, await store.read(slot));

  const tab = await openTab(store, CAMPAIGN.replace('1 0 0', '2 0 0'), slot);
  await tab.earn(6);
  await tab.saver.quickSave(tab.flight);
  await tab.saver.quickSave(tab.flight);
  expect((await allCredits(store)).sort()).toEqual([5, 5, 6, 6]);
});

test.each([
  ['a lost mission', ({ flight }) => (flight.world.outcome = 'lose')],
  ['a lost ship', ({ flight }) => flight.world.destroy(flight.world.player)],
  ['a replay', ({ saver, flight }) => saver.start(flight, 'replay')],
])('%s is never saved', async (_, spoil) => {
  const store = newStore();
  const tab = await openTab(store, CAMPAIGN);
  await tab.earn(5);
  spoil(tab);
  await tab.earn(6);
  await tab.saver.autosave();
  expect(await allCredits(store)).toEqual([5]);
});

test('a write that fails part way is told, and leaves the last save whole', async () => {
  const store = newStore();
  const tab = await openTab(store, CAMPAIGN);
  await tab.earn(5);
  tab.saver.onAutosave = vi.fn();
  const commit = vi.spyOn(IDBTransaction.prototype, 'commit');
  onTestFinished(() => commit.mockRestore());
  commit.mockImplementationOnce(function () {
    this.abort();
  });

  await tab.earn(6);
  expect(await allCredits(store)).toEqual([5]);
  expect(tab.saver.onAutosave).toHaveBeenCalledWith(
    expect.objectContaining({ name: 'AbortError' }),
  );
  await tab.earn(7);
  expect(await allCredits(store)).toEqual([7]);
});
