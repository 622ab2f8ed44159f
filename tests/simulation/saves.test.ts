import { readFileSync } from 'node:fs';
import { constants, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { defineCondition, defineController, defineResource, number, text } from '../../src';
import { Flight } from '../../src/simulation/flight';
import { pack, unpack } from '../../src/simulation/packing';
import { Playback } from '../../src/simulation/replay/playback';
import { readRecording, writeRecording } from '../../src/simulation/replay/recording';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { withHeader } from '../../src/simulation/saves/save-header';
import { body, box, EARTH, floor, level, tag } from '../physics/scene';
import { startFlight } from '../support/flight';

const LEVEL = 'tests/simulation/format-1.xml';
const W = { controls: { KeyW: 255 } };

async function flown(ticks) {
  const { flight } = await startFlight(LEVEL);
  for (let tick = 0; tick < ticks; tick++) flight.tick(W);
  return flight;
}

test('odd numbers, typed arrays, maps and sets come through packing', () => {
  const data = {
    numbers: [-0, NaN, Infinity, 0.1, 2 ** 53, 1e300, undefined, null],
    columns: [Float64Array.of(-0, NaN), Float32Array.of(0.1), Int32Array.of(-1), Uint8Array.of(7)],
    map: new Map<unknown, unknown>([
      ['b', new Set([2, 1])],
      [1, {}],
      ['a', new Map()],
    ]),
  };
  const copy = unpack(pack(data)) as typeof data;
  expect(copy).toStrictEqual(data);
  expect([...copy.map.keys()]).toEqual(['b', 1, 'a']);
});

test('a flight goes on from a file as if there had been no break, at any tick', async () => {
  const whole = await flown(0);
  const files = Array.from({ length: 400 }, (_, tick) => {
    const file = tick % 57 === 0 ? writeSave(whole.save()) : undefined;
    whole.tick(W);
    return file;
  });

  for (const file of files.filter(Boolean)) {
    const flight = new Flight(whole.level, { save: readSave(file!) });
    expect(flight.notes).toEqual([]);
    while (flight.world.tick < 400) flight.tick(W);
    expect(flight.simulation.hash()).toBe(whole.simulation.hash());
  }
});

test(
  'so does a pile that is large enough for Rapier, with a joint in it',
  { timeout: 60_000 },
  async () => {
    const crates = Array.from({ length: 48 }, (_, index) => {
      const position = [
        1.05 * (index % 4),
        0.6 + 1.1 * Math.floor(index / 16),
        1.05 * (Math.floor(index / 4) % 4),
      ];
      return body(`b${index}`, {}, { position, rotation: [0, index, 0] }, box([1, 1, 1]));
    });
    const { flight, run } = await startFlight(
      level(EARTH, floor(), crates, tag('Joint', { a: 'b46', b: 'b47' })),
    );
    run(0.5);
    const loaded = new Flight(flight.level, { save: readSave(writeSave(flight.save())) });
    for (let tick = 0; tick < 20; tick++) loaded.tick();
    expect([loaded.notes, loaded.simulation.hash()]).toEqual([[], run(20 / 60).hash]);
    loaded.dispose();
  },
);

test('what is recorded after a load replays', async () => {
  const before = await flown(90);
  const flight = new Flight(before.level, { save: before.save(), set: { laps: 4 } });
  for (let tick = 0; tick < 100; tick++) flight.tick(tick < 30 ? W : undefined);

  const playback = new Playback(flight.level, readRecording(writeRecording(flight.recording())));
  while (!playback.isDone) playback.step();
  expect([playback.tick, playback.notice]).toEqual([100, undefined]);
  expect(playback.flight.report()).toEqual(flight.report());
  expect(flight.report()).toMatchObject({ tick: 190, variables: { laps: 4 } });
});

test('a save in format 1 opens', async () => {
  const save = readSave(readFileSync('tests/simulation/format-1.save'));
  const { run } = await startFlight(LEVEL, [], { save });
  // W was held for 2 s, at 3 N on 1 kg, and the force of the last tick is still to act.
  const { tick, entities, variables } = run(1);
  expect([tick, variables.credits]).toEqual([180, 70]);
  expect(entities.ship.velocity[0]).toBeCloseTo(6, 9);
  expect(entities.late).toBeDefined();
});

test('a save names no folder of the machine that made it', async () => {
  const { flight, run } = await startFlight(`${process.cwd()}/${LEVEL}`);
  run(2);
  const texts = JSON.stringify(flight.save(), (_, value) =>
    value instanceof Map ? [...value] : value,
  );
  expect(texts).toContain('lamp.png');
  expect(texts).not.toContain(process.cwd());
  expect(new Flight((await flown(0)).level, { save: flight.save() }).notes).toEqual([]);
});

describe('a bad file', () => {
  test('that is foreign, newer or cut short gets its own error', async () => {
    const save = (await flown(10)).save();
    const file = Buffer.from(writeSave(save));
    expect(() => readSave(Buffer.from('<level/>'))).toThrow(/not a saved game/);
    expect(() => readSave(new Uint8Array())).toThrow(/not a saved game/);
    expect(() => readSave(writeSave({ ...save, game: 'chess' }))).toThrow(/another game: "chess"/);
    expect(() => readSave(Buffer.from('driftwing-save 2 {}'))).toThrow(/newer.*format 2/);
    for (const length of [15, 20, 40, file.length - 1]) {
      expect(() => readSave(file.subarray(0, length))).toThrow(/damaged/);
    }
  });

  test('with any bit flipped is refused', async () => {
    const file = writeSave((await flown(10)).save());
    fc.assert(
      fc.property(fc.nat(file.length - 1), fc.nat(7), (index, bit) => {
        const altered = file.slice();
        altered[index] ^= 1 << bit;
        expect(() => readSave(altered)).toThrow(/damaged|not a saved game|newer/);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('that unpacks past a limit is refused', { timeout: 60_000 }, () => {
    // One block of zeros that does not end the stream, over and over: 1 GB.
    const block = deflateRawSync(Buffer.alloc(1e7), { finishFlush: constants.Z_FULL_FLUSH });
    const bomb = Buffer.concat([Buffer.of(0x78, 0x9c), ...Array(100).fill(block)]);
    expect(() => readSave(withHeader(bomb))).toThrow(/limit of 256 MB/);

    const endlessListOfZeros = new Uint8Array(6e6).fill(0x9f, 0, 1);
    expect(() => readSave(withHeader(zlibSync(endlessListOfZeros)))).toThrow(/5,000,000 values/);
  });

  const column = (snapshot, tag) => snapshot.parts.get(tag).table.columns;
  test.each<[string, (snapshot) => unknown]>([
    ['snapshot.tick', (s) => (s.tick = -1)],
    ['Transform.position', (s) => (column(s, 'Transform').position = new Float64Array(4))],
    ['Transform.scale', (s) => (column(s, 'Transform').scale = [...column(s, 'Transform').scale])],
    ['Transform.members', (s) => s.parts.get('Transform').members.fill(9999, -1)],
    ['RigidBody.members', (s) => s.parts.get('RigidBody').members.reverse()],
    ['RigidBody.type', (s) => column(s, 'RigidBody').type.fill(9)],
    ['Collider.model', (s) => column(s, 'Collider').model.fill(77)],
    ['Renderable.mesh', (s) => column(s, 'Renderable').mesh.fill(-1)],
    ['Motor.count', (s) => column(s, 'Motor').count.fill(2 ** 30)],
    ['Motor.key', (s) => s.parts.get('Motor').rows.columns.key.fill(5)],
    ['entities.free', (s) => (s.entities.free = Uint32Array.of(4000))],
    ['entities.named', (s) => s.entities.named.set('ghost', 1)],
    ['MotorController.row', (s) => (s.controllers.records[0].row = 50)],
    ['controllers.records', (s) => (s.controllers.records[0].index = 3)],
    ['MotorController.members', (s) => (s.controllers.records[0].entity = 999)],
    [
      'Attached.parent',
      (s) => column(s, 'Attached').parent.forEach((_, id, all) => (all[id] = id)),
    ],
    ['resources', (s) => s.resources.set('Odd', new Date(0))],
  ])('with nonsense at %s is refused', async (path, spoil) => {
    const save = readSave(writeSave((await flown(10)).save()));
    spoil(save.state.snapshot);
    expect(() => readSave(writeSave(save))).toThrow(`damaged at "${path}"`);
  });
});

test('a resource gets the keys that the code has added, and keeps the rest', async () => {
  const versions = [{ points: 0 }, { points: 0, lives: 3 }].map((initial) => () => {
    const Score = defineResource({ name: 'TestScore', create: () => ({ ...initial }) });
    const Scorer = defineController({
      tag: 'Scorer',
      doc: 'Scores.',
      fields: { rate: number({ default: 1, doc: 'Points a tick.' }) },
      update: (world, _, { rate }) => void (world.resource(Score).points += rate),
    });
    return { Score, Scorer };
  });
  const xml = '<level><Scorer name="c"/><Entity controller="c"/></level>';
  const old = await startFlight(xml, [versions[0]().Scorer]);
  old.run(1);
  const save = old.flight.save();

  const { Score, Scorer } = versions[1]();
  const { world } = await startFlight(xml, [Scorer], { save });
  expect(world.resource(Score)).toEqual({ points: 60, lives: 3 });
});

test('a resource that the code now makes in another form starts afresh', async () => {
  const versions = [() => [7], () => new Map()].map(
    (create) => () => defineResource<object>({ name: 'TestCargo', create }),
  );
  const old = await startFlight('<level/>');
  old.world.resource(versions[0]());
  const save = old.flight.save();

  const Cargo = versions[1]();
  const { world, flight } = await startFlight('<level/>', [], { save });
  expect(world.resource(Cargo)).toEqual(new Map());
  expect(flight.notes).toContain('Started afresh: TestCargo.');
});

test.each<[string, (saved) => unknown]>([
  ['Variables', (saved) => saved.set('n', NaN)],
  ['Mission', (saved) => (saved.steps[1].status = 'stuck')],
  ['Mission', (saved) => saved.steps.pop()],
  ['Rules', (saved) => (saved.rules = 5)],
])('with nonsense in %s the level starts afresh, and keeps the progress', async (name, spoil) => {
  const xml = `<level><Variable name="n" value="0"/><Variable name="credits" value="0" keep="game"/>
    <Mission><Elapsed seconds="9"/></Mission><On event="start"><Elapsed seconds="0.5"/>
    <Set name="credits" to="5"/></On></level>`;
  const old = await startFlight(xml);
  old.run(1);
  const save = old.flight.save();
  spoil(save.state.snapshot.resources.get(name));

  const flight = new Flight(old.level, { save: readSave(writeSave(save)) });
  expect([flight.world.tick, flight.kept]).toEqual([0, { credits: 5 }]);
  expect(flight.notes).toEqual([expect.stringContaining('starts afresh')]);
});

test("a goal's state that has another type now gets its default", async () => {
  const goalWith = (score) =>
    defineCondition({
      tag: 'Scored',
      doc: 'Scores.',
      fields: {},
      state: { score },
      begin: (_world, _node, self) => ({ judge: () => (self.score === 3 ? 'met' : 'open') }),
    });
  const xml = '<level><Mission><Scored/></Mission></level>';
  const old = await startFlight(xml, [goalWith(text({ default: 'none', doc: 'So far.' }))]);
  old.run(0.1);
  const Scored = goalWith(number({ default: 3, doc: 'So far.' }));
  const { run } = await startFlight(xml, [Scored], { save: old.flight.save() });
  expect(run(0.1)).toMatchObject({ outcome: 'win', tick: 12 });
});
