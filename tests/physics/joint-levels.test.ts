/** Joints in levels, rules and saves. */
import { describe, expect, test } from 'vitest';
import { Joint, positionOf, RigidBody, spawnAt, velocityOf } from '../../src';
import { replayEdit } from '../../src/simulation/replay/recorded-edits';
import { readSave, writeSave } from '../../src/simulation/saves/save-file';
import { expectErrors, expectWarnings, level as lines } from '../level/support';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';

const MODELS =
  '<PhysicsModel name="ball" mass="2"><Sphere radius="0.5"/></PhysicsModel><PhysicsModel name="post" type="static"><Sphere radius="0.5"/></PhysicsModel>';
const BODIES = `${MODELS}<PhysicsEntity name="a" physicsModel="post"/><PhysicsEntity name="b" physicsModel="ball" position="0 -5 0"/>`;
const hanging = (rest) => `<level gravity="0 -10 0">${BODIES}${rest}</level>`;
const depthOf = ({ entities }, name = 'b') => -entities[name].position[1];

describe('at load', () => {
  const joint = (attributes) => `<Joint a="a" b="b" ${attributes}/>`;

  test.each([
    ['<Joint a="a"/>', /needs the attribute b/],
    ['<Joint a="a" b="a"/>', /two different/],
    ['<Joint a="a" b="c"/>', /no Entity is named "c"/],
    [joint('type="hing"'), /hinge/],
    [joint('type="hinge" axis="0 0 0"'), /axis: it needs a direction/],
    [joint('type="hinge" length="3"'), /length has no effect/],
    [joint('max="3"'), /max has no effect on type="fixed"/],
    [joint('type="slider" min="2" max="1"'), /more than max/],
    [joint('type="slider" min="1" max="2"'), /count from where its bodies stand/],
    [joint('type="ball" max="200"'), /below 180/],
    [joint('type="spring"'), /needs a stiffness/],
    [joint('type="rope" length="-1"'), /length/],
    [joint('type="rope" length="9" max="5"'), /outside the rope's min and max/],
    [joint('type="hinge" motorSpeed="5"'), /needs a motorForce/],
    [joint('type="hinge" rest="5"'), /needs a stiffness/],
    [joint('breakForce="0"'), /breakForce/],
    [joint('name="a"'), /already taken/],
    [`${joint('name="j"')}<Joint a="j" b="b"/>`, /"j" must be a <PhysicsEntity>/],
    [
      '<PhysicsEntity physicsModel="ball" position.x="9"><Joint/></PhysicsEntity>',
      /not nested in a body/,
    ],
    [
      '<PhysicsEntity physicsModel="ball" position.x="9"><Joint b="a"/></PhysicsEntity>',
      /name the other as a/,
    ],
    ['<Entity><Joint a="a"/></Entity>', /is no <PhysicsEntity>/],
    [
      '<Prefab name="p" physicsModel="ball"><Joint name="j" a="a"/></Prefab>',
      /cannot share a name/,
    ],
    [
      '<Entity name="e"/><On event="start"><Join a="a" b="e"/></On>',
      /"e" must be a <PhysicsEntity>/,
    ],
    ['<On event="start"><Join a="a" b="b" type="spring"/></On>', /needs a stiffness/],
    ['<On event="start"><Animate entity="a"/></On>', /needs a position, move/],
    ['<On event="start"><Animate entity="a" move.x="1" position.x="1"/></On>', /not both/],
    [
      '<On event="start"><Animate entity="a" move.x="1" repeat="loop" wait="true"/></On>',
      /never end/,
    ],
  ])('%s is an error', (xml, message) => expectErrors(lines(`${BODIES}\n${xml}`), [[3, message]]));

  test.each([
    [joint('type="hinge" anchorB="1 0 0"'), /anchorB has no effect/],
    ['<On event="start"><Animate entity="a" move.x="1"/></On>', /does not start nested/],
  ])('%s is a warning', (xml, message) =>
    expectWarnings(lines(`${BODIES}\n${xml}`), [[3, message]]),
  );
});

describe('rules', () => {
  test('read a joint, set its motor, and cut it', async () => {
    const { run } = await startFlight(
      hanging(`<Joint name="winch" type="rope" a="a" b="b" motorForce="1000"/><Variable name="load" value="0"/>
        <On event="start">
          <Set name="winch.Joint.motorSpeed" to="-1"/>
          <Elapsed seconds="2"/>
          <Set name="load" to="winch.Joint.force"/>
          <Cut entity="winch"/>
        </On>`),
    );
    const report = run(2);
    expectNear([depthOf(report), report.variables.load], [3, 20], 1e-6);
    expectNear([depthOf(run(1))], [7], 1e-6);
  });

  test('clamp a body as it touches, once, and drop it by its type', async () => {
    const { world, run } = await startFlight(
      `<level>${MODELS}<PhysicsEntity name="a" physicsModel="ball" velocity="2 0 0"/><PhysicsEntity name="b" physicsModel="ball" position="2 0 0"/>
        <On event="collision" entity="a">
          <Join a="event.entity" b="event.other"/><Join a="event.entity" b="event.other"/>
          <Join type="rope" length="9" a="event.entity" b="event.other"/>
        </On>
        <Every seconds="2"><Cut entity="b" other="a" type="fixed"/></Every></level>`,
    );
    const types = () => Array.from(world.query(Joint), (each) => world.get(each, Joint).type);
    const { entities, entityCount } = run(1);
    expectNear([...entities.a.velocity, ...entities.b.velocity], [1, 0, 0, 1, 0, 0], 1e-9);
    expect([types(), entityCount]).toEqual([['fixed', 'rope'], 2]);
    run(1);
    expect(types()).toEqual(['rope']);
  });

  test('hear of a break', async () => {
    const report = await fly(
      hanging(`<Joint name="line" type="rope" a="a" b="b" breakForce="5"/><Variable name="lost" value="''"/>
        <On event="break" entity="b"><Set name="lost" to="event.joint"/></On>`),
      0.1,
    );
    expect(report.variables.lost).toBe('line');
  });

  test.each([
    ['in the level', '', '<Joint type="rope" a="a" b="pod" length="8"/>'],
    ['in its prefab', '<Joint type="rope" a="a" length="8"/>', ''],
  ])('spawn a body, which a joint %s takes', async (_, inside, outside) => {
    const report = await fly(
      hanging(`<Prefab name="pod" physicsModel="ball">${inside}</Prefab>${outside}
        <Every seconds="2"><Spawn prefab="pod" name="pod" position="0 -2 0"/></Every>`),
      3.5,
    );
    expectNear([depthOf(report, 'pod')], [8], 1e-6);
    expect(report.events).toEqual([]);
  });

  test('attach and detach', async () => {
    const { run } = await startFlight(
      hanging(
        '<On event="start"><Attach entity="b" to="a"/><Elapsed seconds="1"/><Detach entity="b"/></On>',
      ),
    );
    expectNear([depthOf(run(1)), depthOf(run(1))], [5, 10], 1e-9);
  });
});

test('a chain of nested bodies is spawned at one speed, whatever ids it gets', async () => {
  const link = (inside) =>
    `<PhysicsEntity physicsModel="ball" position.x="2"><Joint type="ball"/>${inside}</PhysicsEntity>`;
  const { world, run } = await startFlight(
    `<level>${MODELS}<Prefab name="chain" physicsModel="ball">${link(link(link('')))}</Prefab>
      <Scatter count="7"><Entity/></Scatter></level>`,
  );
  for (let id = 1; id <= 7; id++) world.destroy(id);
  run(0.1);
  spawnAt(world, world.prefabs.get('chain'), { velocity: [0, 3, 0] });
  run(0.1);
  expect(Array.from(world.query(RigidBody), (body) => velocityOf(world, body)[1])).toEqual(
    Array(4).fill(expect.closeTo(3, 9)),
  );
});

test('an edit in a recording of format 1 finds its entity, though joints now have ids', async () => {
  const scatter = '<Scatter count="3"><PhysicsEntity physicsModel="ball"/></Scatter>';
  const plain = await startFlight(hanging(scatter));
  const { world, level } = await startFlight(hanging(`<Joint a="a" b="b"/>${scatter}`));
  for (const id of plain.world.query(RigidBody)) {
    const edit = { entity: id, tag: 'RigidBody', index: 0, field: 'mass', value: '1' };
    expect(positionOf(world, replayEdit(world, level, edit).entity)).toEqual(
      positionOf(plain.world, id),
    );
  }
});

describe('a save that outlives a patch', () => {
  const NEWCOMER = '<PhysicsEntity physicsModel="ball" position="50 0 0"/>';

  async function patch(before, after, seconds) {
    const old = await startFlight(hanging(before));
    old.run(seconds);
    return startFlight(hanging(NEWCOMER + after), [], {
      save: readSave(writeSave(old.flight.save())),
    });
  }

  test('keeps where a slider was made, and takes its new limit', async () => {
    const slider = (min) => `<Joint type="slider" a="a" b="b" axis="0 1 0" min="${min}"/>`;
    const { run } = await patch(slider(-2), slider(-3), 1);
    expectNear([depthOf(run(0)), depthOf(run(1))], [7, 8], 1e-6);
  });

  test('leaves a broken joint broken', async () => {
    const rope = (force) => `<Joint type="rope" a="a" b="b" breakForce="${force}"/>`;
    const { run } = await patch(rope(5), rope(500), 1);
    expectNear([depthOf(run(1))], [25], 1e-6);
  });

  test('keeps a joint that a rule made, and one in a prefab', async () => {
    const xml = `<On event="start"><Join type="rope" a="a" b="b" length="6"/></On>
      <Prefab name="leg" physicsModel="ball"><Joint type="slider" axis="0 1 0" min="-2"/></Prefab>
      <PhysicsEntity physicsModel="post" position="9 0 0"><PhysicsEntity name="leg" prefab="leg"/></PhysicsEntity>`;
    const { world, run } = await patch(xml, xml, 0.3);
    const report = run(1);
    expectNear([depthOf(report), depthOf(report, 'leg')], [6, 2], 1e-6);
    expect(world.query(Joint)).toHaveLength(2);
  });
});
