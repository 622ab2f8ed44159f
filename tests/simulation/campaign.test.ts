import { afterAll, expect, test } from 'vitest';
import { diskSource } from '../../src/cli/disk-source';
import { scanExits } from '../../src/level/exits';
import { Flight } from '../../src/simulation/flight';
import { declarations } from '../../src/simulation/game-setup';
import { Playback } from '../../src/simulation/replay/playback';
import { readRecording, writeRecording } from '../../src/simulation/replay/recording';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { setVariable } from '../../src/elements/variable';
import { expectErrors, level } from '../level/support';
import { startFlight } from '../support/flight';
import { makeScratchFolder } from '../support/project-copy';

const scratch = makeScratchFolder();
afterAll(scratch.remove);

const CREDITS =
  '<Variable name="credits" value="0" keep="game"/><Variable name="local" value="0"/>';
const after = (seconds, file) =>
  `<Mission><Elapsed seconds="${seconds}"/><GoTo file="${file}"/></Mission>`;
const first = scratch.write('first.xml', level(CREDITS + after(1, 'act 2/empty.xml')));
scratch.write('act 2/empty.xml', level('<Include file="parts/way-on.xml"/>'));
scratch.write('act 2/parts/way-on.xml', level(after(1, '../../last.xml')));
scratch.write('last.xml', level(CREDITS + after(5, 'first.xml')));

test('kept variables go on, even past a level that does not declare them', async () => {
  const campaign = await startFlight(first, [], { set: { credits: 5, local: 6 } });
  expect(campaign.run(1.5)).toMatchObject({ level: 'empty', tick: 30, outcome: 'running' });
  const save = readSave(writeSave(campaign.flight.save()));
  const end = campaign.run(1);
  expect([end.level, end.variables]).toEqual(['last', { credits: 5, local: 0 }]);
  expect(end.events.filter(({ type }) => type === 'goto')).toHaveLength(2);

  const loaded = await startFlight(first, [], { save });
  expect(loaded.run(1)).toMatchObject({ hash: end.hash, variables: end.variables });
});

test('a recording spans levels', async () => {
  const campaign = await startFlight(first, [], { set: { credits: 5 } });
  const levels = [
    campaign.level,
    (campaign.run(1), campaign.level),
    (campaign.run(1), campaign.level),
  ];
  campaign.run(1);
  const text = writeRecording(campaign.flight.recording());
  expect(text).not.toContain(scratch.folder);

  let playback = new Playback(levels[0], readRecording(text));
  for (const next of [...levels.slice(1), undefined]) {
    while (!playback.isDone) playback.step();
    expect(playback.notice).toBeUndefined();
    if (next) playback = playback.goOn(next);
  }
  expect(playback.sequel).toBeUndefined();
  expect(playback.flight.report()).toEqual(campaign.flight.report());
});

test('a restart takes back what the level has earned, also after a load', async () => {
  const { flight, world } = await startFlight(first, [], { kept: { credits: 5 } });
  setVariable(world, 'credits', 50);
  const loaded = new Flight(flight.level, { save: flight.save() });
  expect([loaded.kept, loaded.restart().kept]).toEqual([{ credits: 50 }, { credits: 5 }]);
});

test('a save from another level gives only its progress', async () => {
  const { flight } = await startFlight(first, [], { kept: { credits: 5 } });
  const other = await startFlight(level(CREDITS), [], { save: flight.save() });
  expect(other.flight.notes).toEqual([expect.stringMatching(/saved in first.xml.*afresh/)]);
  expect(other.run(0).variables.credits).toBe(5);
});

test('a level that leads straight to itself still uses up time', async () => {
  const loop = scratch.write('loop.xml', level('<Mission><GoTo file="loop.xml"/></Mission>'));
  const { events } = (await startFlight(loop)).run(0.5);
  expect(events.filter(({ type }) => type === 'goto')).toHaveLength(30);
});

test.each([
  ['<On event="mission"><GoTo file="last.xml"/></On>', 'last'],
  ['<Every seconds="1"><GoTo file="last.xml"/></Every>', 'lost'],
])('after a loss, %s ends in %s', async (rule, name) => {
  const xml = level(`<Mission><Elapsed seconds="1"/><Lose/></Mission>${rule}`);
  const { run } = await startFlight(scratch.write('lost.xml', xml));
  expect(run(1.5).level).toBe(name);
});

test('a lost mission can go back to its checkpoint, again and again', async () => {
  const { flight, run } = await startFlight(
    level('<Mission><Elapsed seconds="1"/><Checkpoint/><Elapsed seconds="1"/><Lose/></Mission>'),
  );
  run(0.5);
  const early = flight.snapshot();
  const lost = run(1.5);
  expect([lost.outcome, flight.isOver]).toEqual(['lose', true]);

  const again = new Flight(flight.level, { save: flight.checkpoint });
  expect([again.world.tick, again.checkpoint?.state.snapshot.tick]).toEqual([60, 60]);
  while (!again.isOver) again.tick();
  expect(again.report().hash).toBe(lost.hash);

  const loaded = new Flight(flight.level, { save: readSave(writeSave(flight.save())) });
  expect(new Flight(flight.level, { save: loaded.checkpoint }).world.tick).toBe(60);

  flight.restore(early);
  expect(flight.checkpoint).toBeUndefined();
});

test('a missing level is an error at its attribute', () =>
  expectErrors(level('<Mission><GoTo\nfile="nowhere.xml"/></Mission>'), [
    [3, /file: .*"nowhere.xml"/],
  ]));

test('a kept variable has one type in every level', async () => {
  scratch.write('words.xml', level('<Variable name="credits" value="plenty"/>'));
  await expect(
    startFlight(scratch.write('sums.xml', level(CREDITS + after(1, 'words.xml')))),
  ).rejects.toThrow(
    /words.xml:2:26: error: value: credits is kept as a number on line 2 of .*sums.xml, but is text here/,
  );
});

test('the levels that one leads to are found without loading it', async () => {
  const exits = await scanExits(`${scratch.folder}/act 2/empty.xml`, {
    source: diskSource,
    declarations,
  });
  expect(exits).toEqual([`${scratch.folder}/last.xml`]);
});
