import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import {
  choice,
  defineComponent,
  entity,
  flag,
  NO_ENTITY,
  number,
  optional,
  text,
  vector,
  withComponent,
} from '../../src/ecs';
import { EMPTY_PREFAB } from '../../src/ecs/prefab';
import { World } from '../../src/ecs/world';

const doc = '';
const Cargo = defineComponent({
  tag: 'Cargo',
  doc,
  fields: {
    tonnes: number({ default: 3, doc }),
    tilt: number({ default: 180, unit: 'deg', doc }),
    kind: choice(['ore', 'ice'], { doc }),
    sealed: flag({ doc }),
    note: text({ default: '', doc }),
    hook: optional(vector({ doc })),
    owner: entity({ doc }),
  },
});

function make(world, component, values = {}, name = undefined) {
  const ref = world.spawn({ ...withComponent(EMPTY_PREFAB, component, values), name });
  world.flush();
  return world.resolve(ref);
}

function remove(world, id) {
  world.destroy(id);
  world.flush();
}

test('motion is kept in Float64 columns, which keep their values as they grow', () => {
  const world = new World();
  const ids = Array.from({ length: 5000 }, (_, index) =>
    make(world, Transform, { position: [1e9 + index / 8, 0, 0] }),
  );
  const { position } = world.columns(Transform);
  expect(position).toBeInstanceOf(Float64Array);
  expect(world.columns(RigidBody).velocity).toBeInstanceOf(Float64Array);
  expect(ids.every((id, index) => position[3 * id] === 1e9 + index / 8)).toBe(true);
});

test('a row shows each kind of field as code wants it, and writes through', () => {
  const world = new World();
  const id = make(world, Cargo);
  const cargo = world.get(id, Cargo);
  expect([cargo.tonnes, cargo.tilt, cargo.kind, cargo.sealed]).toEqual([3, Math.PI, 'ore', false]);
  expect([cargo.hook, cargo.owner]).toEqual([undefined, NO_ENTITY]);

  Object.assign(cargo, { kind: 'ice', sealed: true, hook: [1, 2, 3] });
  cargo.hook[1] = 5;
  expect(world.columns(Cargo).kind[id]).toBe(1);
  expect([...world.get(id, Cargo).hook]).toEqual([1, 5, 3]);
  expect(() => (cargo.kind = 'gold')).toThrow(/ore, ice/);
});

test('a reference dies with its entity, though the id is reused with fresh values', () => {
  const world = new World();
  const first = make(world, Cargo, { tonnes: 9, note: 'old' }, 'first');
  const ref = world.refer(first);
  remove(world, first);
  const second = make(world, Cargo);

  expect(second).toBe(first);
  expect(world.resolve(ref)).toBeUndefined();
  expect(world.resolve(NO_ENTITY)).toBeUndefined();
  expect([world.find('first'), world.nameOf(second)]).toEqual([undefined, undefined]);
  expect([world.get(second, Cargo).tonnes, world.get(second, Cargo).note]).toEqual([3, '']);
});

test('entities spawned together can name each other, and an unknown name is a dead reference', () => {
  const world = new World();
  const early = world.spawn(withComponent(EMPTY_PREFAB, Cargo, { owner: 'late' }));
  const late = world.spawn({
    ...withComponent(EMPTY_PREFAB, Cargo, { owner: 'nobody' }),
    name: 'late',
  });
  world.flush();

  expect(world.get(world.resolve(early), Cargo).owner).toBe(late);
  const { owner } = world.get(world.resolve(late), Cargo);
  expect(owner).not.toBe(NO_ENTITY);
  expect(world.resolve(owner)).toBeUndefined();
});

test('a spawn is there at once, and a removal waits for the flush', () => {
  const world = new World();
  const old = make(world, Cargo);
  const fresh = world.spawn(withComponent(EMPTY_PREFAB, Cargo));
  world.destroy(old);
  expect([...world.query(Cargo)]).toEqual([old, world.resolve(fresh)]);
  world.flush();
  expect([...world.query(Cargo)]).toEqual([world.resolve(fresh)]);
});

test('two worlds issue the same ids and do not touch', () => {
  const [a, b] = [new World(), new World()];
  const id = make(a, Cargo, { tonnes: 1 });
  expect(make(b, Cargo, { tonnes: 2 })).toBe(id);
  remove(b, id);
  expect(a.get(id, Cargo).tonnes).toBe(1);
  expect([a.query(Cargo).length, b.query(Cargo).length]).toEqual([1, 0]);
});

test('a query lists exactly its members by id, whenever it is asked', () => {
  const step = fc.tuple(
    fc.constantFrom('make', 'make', 'flood', 'destroy', 'strip', 'fit', 'ask'),
    fc.nat(),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const world = new World();
      const hasCargo = new Map();
      for (const [action, pick] of [...steps, ['ask', 0]]) {
        const id = [...hasCargo.keys()][pick % hasCargo.size];
        const made = { make: 1, flood: 70 }[action] ?? 0;
        for (let count = 0; count < made; count++) hasCargo.set(make(world, Cargo), true);
        if (id && action === 'destroy' && hasCargo.delete(id)) remove(world, id);
        if (id && action === 'strip' && hasCargo.set(id, false)) world.remove(id, Cargo);
        if (id && action === 'fit' && hasCargo.set(id, true)) world.add(id, Cargo);
        if (action !== 'ask') continue;

        const members = [...hasCargo.keys()].filter((each) => hasCargo.get(each));
        expect([...world.query(Cargo)]).toEqual(members.sort((a, b) => a - b));
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('an entity that loses two terms of a query takes no other out of it', () => {
  const Crew = defineComponent({ tag: 'Crew', doc: 'A second term.' });
  const world = new World();
  const [first, second] = [make(world, Cargo), make(world, Cargo)];
  for (const ship of [first, second]) world.add(ship, Crew);
  expect([...world.query(Cargo, Crew)]).toEqual([first, second]);

  world.remove(first, Cargo);
  world.remove(first, Crew);
  expect([...world.query(Cargo, Crew)]).toEqual([second]);
});
