import {
  defineCache,
  defineComponent,
  defineController,
  defineEvent,
  defineList,
  defineResource,
  entity,
  integer,
  keys,
  number,
  spawnAt,
  text,
  Transform,
  withComponent,
} from 'driftwing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { copyData } from '../../src/ecs/data';
import { holding } from '../../src/ecs/input';
import { startFlight } from '../support/flight';

const Mark = defineComponent({
  tag: 'SnapshotMark',
  doc: 'Only code adds it.',
  fields: { word: text({ default: '', doc: '' }), maker: entity({ doc: '' }) },
});
const Leg = defineList({ tag: 'SnapshotLeg', doc: '', fields: { push: number({ doc: '' }) } });
const Ping = defineEvent<{ amount: number }>('snapshot-ping');
const Tally = defineResource({
  name: 'SnapshotTally',
  create: () => ({ pings: 0, presses: 0, made: new Map() }),
});

/** Runs before `Breeder`, and so hears its events a tick later. */
const Walker = defineController({
  tag: 'SnapshotWalker',
  doc: '',
  order: -1,
  state: { age: integer({ default: 0, doc: '' }) },
  lists: { legs: Leg },
  update(world, me, self) {
    for (const leg of self.legs) world.get(me, Transform).position[0] += leg.push++;
    for (const { amount } of world.events(Ping)) world.resource(Tally).pings += amount;
    if (world.random.next() < 0.05) world.remove(me, Mark);
    if (++self.age > 5 && world.random.next() < 0.1) world.destroy(me);
    if (self.age === 20) throw new Error('too old');
  },
});

const Breeder = defineController({
  tag: 'SnapshotBreeder',
  doc: '',
  fields: { key: keys({ default: 'W', doc: '' }) },
  update(world, me, self) {
    const tally = world.resource(Tally);
    if (world.input.wasPressed(self.key)) tally.presses++;
    if (world.random.next() < 0.5) return;

    const legs = Array.from({ length: world.tick % 3 }, () => ({ push: world.random.next() }));
    const prefab = {
      ...withComponent(world.prefabs.get('cub'), Mark, { word: `w${world.tick}`, maker: me }),
      name: world.tick % 4 === 0 ? `cub${world.tick % 8}` : undefined,
      controllers: [{ controller: Walker, values: {}, lists: { legs } }],
    };
    tally.made.set(world.tick, spawnAt(world, prefab, { position: [0, 100 * world.tick, 0] }));
    world.emit(Ping, { amount: world.tick });
  },
});

const LEVEL = `<level><Entity name="den"/>
  <Prefab name="cub"><Entity position="0 0 3"/></Prefab></level>`;

async function startBreeding() {
  const { simulation, world } = await startFlight(LEVEL);
  world.addController(world.find('den'), Breeder);
  return simulation;
}

function flyTo(simulation, end) {
  const states = [];
  while (simulation.world.tick < end) {
    simulation.tick(holding(simulation.world.tick % 10 < 5 ? ['KeyW'] : []));
    states.push([simulation.hash(), [...simulation.world.entities.named]]);
  }
  return states;
}

describe('a snapshot', () => {
  test('goes on as if there had been no break, from earlier, from later and in a new world', async () => {
    const original = await startBreeding();
    const states = flyTo(original, 100);
    expect(original.world.resource(Tally).presses).toBe(10);

    const tick = fc.integer({ min: 0, max: 99 });
    await fc.assert(
      fc.asyncProperty(tick, tick, fc.boolean(), async (at, elsewhere, isNew) => {
        const source = await startBreeding();
        flyTo(source, at);
        const snapshot = source.snapshot();
        const before = copyData(snapshot);
        const target = isNew ? (await startFlight(LEVEL)).simulation : source;
        flyTo(target, isNew ? elsewhere : at + elsewhere);

        // The second time shows that flying on has left the snapshot alone.
        for (const copy of [snapshot, snapshot, structuredClone(snapshot)]) {
          target.restore(copy);
          expect(flyTo(target, 100)).toEqual(states.slice(at));
        }
        expect(snapshot).toEqual(before);
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test('brings back a parent whose children go with it', async () => {
    const source = await startFlight(LEVEL);
    const cub = spawnAt(source.world, source.world.prefabs.get('cub'), { position: [1, 2, 3] });
    const { simulation, world } = await startFlight(LEVEL);
    simulation.restore(source.simulation.snapshot());
    expect([...world.get(cub, Transform).position]).toEqual([1, 2, 3]);

    world.destroy(cub);
    expect([...world.query(Transform)].filter((each) => world.isLeaving(each))).toHaveLength(2);
  });
});

describe('a resource', () => {
  test('counts in the hash once it has changed, whoever has looked at it', async () => {
    const { simulation, world } = await startFlight(LEVEL);
    const before = simulation.hash();
    const snapshot = simulation.snapshot();
    world.resource(Tally);
    expect(simulation.hash()).toBe(before);

    world.resource(Tally).pings = 1;
    expect(simulation.hash()).not.toBe(before);
    simulation.restore(snapshot);
    expect(world.resource(Tally).pings).toBe(0);
  });

  test('that is not plain data is refused by name', async () => {
    const { world } = await startFlight(LEVEL);
    const Odd = defineResource({ name: 'SnapshotOdd', create: () => ({ when: new Date(0) }) });
    expect(() => world.resource(Odd)).toThrow(/SnapshotOdd cannot be saved: it holds a Date/);
  });

  test('that is a cache is left alone', async () => {
    const { simulation, world } = await startFlight(LEVEL);
    const snapshot = simulation.snapshot();
    const Cache = defineCache({ create: () => new Date(0) });
    const value = world.resource(Cache);
    simulation.restore(snapshot);
    expect(world.resource(Cache)).toBe(value);
  });
});
