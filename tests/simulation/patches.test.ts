/** A save outlives an edit to its level, or to the code. */
import { describe, expect, test } from 'vitest';
import { choice, defineComponent, defineController, integer, number } from '../../src';
import { addForce, optional, text, vector } from '../../src';
import { childrenOf } from '../../src/components/attached';
import { Collider } from '../../src/components/collider';
import { Renderable } from '../../src/components/renderable';
import { RigidBody } from '../../src/components/rigid-body';
import { TargetController } from '../../src/controllers/target';
import { registry } from '../../src/ecs/registry';
import { setVariable } from '../../src/elements/variable';
import { Health } from '../../src/gameplay/combat/health';
import { Flight } from '../../src/simulation/flight';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { startFlight } from '../support/flight';

const level = (body) => `<level><PhysicsModel name="ball"/>${body}</level>`;
const SHIP = '<PhysicsEntity name="ship" physicsModel="ball" velocity="10 0 0"/>';

/** Flies one level for 2 s, and loads that into another. */
async function patch(before, after, meddle = (_world) => {}) {
  const old = await startFlight(level(before));
  old.run(2);
  meddle(old.world);
  const save = readSave(writeSave(old.flight.save()));
  const now = await startFlight(level(after), [], { save });
  const { flight, world } = now;

  // Whatever the patch did, the result saves and loads exactly.
  const again = new Flight(flight.level, { save: readSave(writeSave(flight.save())) });
  expect([again.notes, again.simulation.hash()]).toEqual([[], flight.simulation.hash()]);
  const get = (name, part): any => world.get(world.find(name)!, part);
  return { ...now, old, get, notes: flight.notes.join('\n') };
}

describe('an edit to the level', () => {
  test('that is only a comment changes no bit', async () => {
    const { old, run, notes } = await patch(SHIP, `<!-- Fast. -->${SHIP}`);
    expect(notes).toBe('The level has changed since it was saved.');
    expect(run(1).hash).toBe(old.run(1).hash);
  });

  test('adds and removes entities, and says so', async () => {
    const { run, notes } = await patch(
      `<Entity name="old"><Entity name="part"/></Entity>${SHIP}`,
      `<Entity name="a"/><Entity name="b" position="0 9 0"><Entity name="c" position="0 1 0"/></Entity>${SHIP}`,
    );
    const { entities, events } = run(1);
    expect(Object.keys(entities).sort()).toEqual(['a', 'b', 'c', 'ship']);
    expect(entities.ship.position[0]).toBeCloseTo(30, 9);
    expect(entities.c.position).toEqual([0, 10, 0]);
    expect(events).toEqual([]);
    expect(notes).toMatch(/Added: "a", "b", "c"\.\nRemoved: "old", "part"\./);
  });

  test('moves what the flight has not moved, and nothing else', async () => {
    const both = (y) => `<Entity name="station" position="0 ${y} 0"/>
      <PhysicsEntity name="ship" physicsModel="ball" velocity="10 0 0" position="0 0 ${y}"/>`;
    const { entities } = (await patch(both(50), both(80))).run(0);
    expect(entities.station.position).toEqual([0, 80, 0]);
    expect(entities.ship.position).toEqual([expect.closeTo(20, 9), 0, 50]);
  });

  test('does not bring back what was destroyed', async () => {
    const { world } = await patch(SHIP, `<Entity/>${SHIP}`, (old) => {
      old.destroy(old.find('ship'));
      old.flush();
    });
    expect([world.find('ship'), world.entities.count]).toEqual([undefined, 1]);
  });

  test('retunes a controller and its rows, which keeps its progress', async () => {
    const patrol = (force, more) => `<TargetController name="c" maxForce="${force}" maxTorque="5">
      <Target position="0 0 0"/><Target position="${force}00 0 0"/>${more}</TargetController>
      <PhysicsEntity name="drone" physicsModel="ball" controller="c"/>`;
    const { get, world } = await patch(
      patrol(20, ''),
      `<Entity name="buoy"/>${patrol(30, '<Target mark="buoy"/>')}`,
    );
    const { maxForce, index, targets } = get('drone', TargetController);
    expect([maxForce, index, targets[1].position[0]]).toEqual([30, 1, 3000]);
    expect(world.nameOf(targets[2].mark)).toBe('buoy');
  });

  test('reaches what was spawned from a prefab, and its copies in the level', async () => {
    const world = (parts, attributes) => `<CruiseController name="c" speed="5"/>
      <Prefab name="drone" physicsModel="ball" ${attributes}>${parts}</Prefab>
      <PhysicsEntity name="placed" prefab="drone"/>
      <Mission><Spawn prefab="drone" name="spawned" position="0 50 0"/><Elapsed seconds="9"/></Mission>`;
    const now = await patch(
      world('<Entity position="0 3 0"/>', ''),
      world('<Health points="40"/><Entity position="0 4 0"/><Entity/>', 'controller="c"'),
    );
    for (const name of ['placed', 'spawned']) {
      const entity = now.world.find(name)!;
      expect(now.get(name, Health).points).toBe(40);
      expect(now.world.controllers.on(entity).map((each) => each.name)).toEqual(['c']);
      expect(childrenOf(now.world, entity)).toHaveLength(2);
    }
    expect(now.world.entities.count).toBe(6);
  });

  test('keeps unnamed entities and scatters that are written as before', async () => {
    const rock = '<PhysicsEntity physicsModel="ball" velocity="0 3 0" position="0 50 0"/>';
    const scatter = (count) =>
      `<Scatter count="${count}" radius="90" position="${count}00 0 0" speed="2"><PhysicsEntity physicsModel="ball"/></Scatter>`;
    const { world, old } = await patch(
      rock + scatter(4) + scatter(7),
      scatter(20) + scatter(7) + rock,
    );
    expect(world.entities.count).toBe(28);
    const velocities = (each) =>
      [...each.query(RigidBody)].map((id) => String(each.get(id, RigidBody).velocity));
    expect(velocities(world).filter((each) => velocities(old.world).includes(each))).toHaveLength(
      8,
    );
  });

  test('keeps models, meshes and layers by name', async () => {
    const crate = `<Mesh name="box" primitive="box"/>
      <PhysicsModel name="crate" layers="cargo" collidesWith="cargo"><Box size="1 1 1"/></PhysicsModel>
      <Prefab name="crate" physicsModel="crate" mesh="box"/>`;
    const first = `<Mesh name="orb" primitive="sphere"/><PhysicsModel name="new" layers="other"/>
      <Prefab name="orb" physicsModel="new" mesh="orb"/>`;
    const { get, level: now } = await patch(crate, first + crate, (old) =>
      // With no place, it is as if code had made it.
      old.spawn({ ...old.prefabs.get('crate'), name: 'made', place: undefined }),
    );
    expect(now.models[get('made', Collider).model].shapes[0].kind).toBe('box');
    expect(now.meshes[get('made', Renderable).mesh].name).toBe('box');
    expect(get('made', Collider)).toMatchObject({ layers: 4, collidesWith: 4 });
  });

  test.each([
    ['adds a joint', false, true, 5],
    ['removes a joint', true, false, 10],
  ])('%s', async (_, was, is, speed) => {
    const pair = (isJoined) => `<PhysicsEntity name="a" physicsModel="ball"/>
      <PhysicsEntity name="b" physicsModel="ball" position="-5 0 0"/>${isJoined ? '<Joint a="a" b="b"/>' : ''}`;
    const { world, run } = await patch(pair(was), pair(is));
    run(0.1);
    // 10 N·s, on 1 kg or on 2.
    addForce(world, world.find('a')!, [600, 0, 0]);
    expect(run(0.1).entities.a.velocity[0]).toBeCloseTo(speed, 9);
  });

  test('leaves a mission counting the right entities', async () => {
    const targets = (
      names,
    ) => `<Group name="foes">${names.map((name) => `<Entity name="${name}"/>`).join('')}</Group>
      <Mission><Destroyed group="foes"/></Mission>`;
    const { world, run } = await patch(targets(['a', 'b']), `<Entity/>${targets(['c', 'b'])}`);
    world.destroy(world.find('b')!);
    expect(run(0.1).outcome).toBe('running');
    world.destroy(world.find('c')!);
    expect(run(0.1).outcome).toBe('win');
  });

  test('that changes the mission starts the level afresh, with the progress', async () => {
    const mission = (goals) =>
      `<Variable name="credits" value="0" keep="game"/>${SHIP}<Mission>${goals}</Mission>`;
    const goal = '<Elapsed seconds="9"/>';
    const { run, notes } = await patch(mission(goal), mission(goal + goal), (old) =>
      setVariable(old, 'credits', 25),
    );
    expect(notes).toMatch(/mission has changed.*afresh/);
    expect(run(0)).toMatchObject({ tick: 0, variables: { credits: 25 } });
  });

  test('retunes a variable that is neither kept nor changed', async () => {
    const variables = (value) =>
      ['name="a"', 'name="b"', 'name="c" keep="game"']
        .map((each) => `<Variable ${each} value="${value}"/>`)
        .join('');
    const { run } = await patch(variables(1), variables(2), (old) => setVariable(old, 'b', 7));
    expect(run(0).variables).toEqual({ a: 2, b: 7, c: 1 });
  });
});

test('new code takes over a flight: fields come, go and change their type', async () => {
  const doc = 'A case.';
  const xml = level('<Swapped name="c" rate="2"/><Entity name="e" controller="c"/>');
  const Scar = defineComponent({ tag: 'Scar', doc });
  const Old = defineController({
    tag: 'Swapped',
    doc,
    fields: { rate: number({ doc }) },
    state: {
      count: integer({ default: 0, doc }),
      mood: choice(['calm', 'cross'], { doc }),
      label: text({ default: '', doc }),
      gone: number({ default: 0, doc }),
      limit: optional(number({ doc })),
      tuned: number({ default: 1, doc }),
    },
    update(world, me, self) {
      Object.assign(self, { count: self.count + self.rate, mood: 'cross', label: 'x' });
      world.add(me, Scar);
    },
  });
  const old = await startFlight(xml, [Old]);
  old.run(1);
  const save = old.flight.save();

  registry.parts.delete('Scar');
  const New = defineController({
    tag: 'Swapped',
    doc,
    fields: { rate: number({ doc }), step: number({ default: 0.5, doc }) },
    state: {
      count: number({ default: 0, doc }),
      mood: choice(['glad', 'calm', 'cross'], { doc }),
      label: vector({ default: [1, 2, 3], doc }),
      limit: number({ default: 9, doc }),
      tuned: number({ default: 4, doc }),
    },
    update: (_, __, self) => void (self.count += self.step),
  });
  const { world, flight, run } = await startFlight(xml, [New], { save });
  run(1);
  expect({ ...world.get(world.find('e')!, New) }).toEqual({
    rate: 2,
    step: 0.5,
    count: 150,
    limit: 9,
    tuned: 4,
    mood: 'cross',
    label: Float64Array.of(1, 2, 3),
  });
  expect(flight.notes.join('\n')).toMatch(
    /code has changed[^]*Scar, Swapped.gone[^]*Swapped.step, Swapped.label/,
  );
});
