import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RigidBody } from '../../src/components/rigid-body';
import { Editor, partsOf } from '../../src/features/inspector/editor';
import { entityToXml } from '../../src/features/inspector/entity-xml';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

const SHIP = `
  <PhysicsEntity name="R&amp;D &quot;1&quot;" physicsModel="hull" controller="keys slow" scale="2"
                 position="1 2 3" rotation="10 20 30" velocity="4 5 6" angularVelocity="7 8 9">
    <Label text="a &lt; b" color="#ff8000"/>
    <Light position="1 0 1"/>
    <Entity name="beacon" position="0 1 2" rotation="0 45 0" scale="0.5"/>
  </PhysicsEntity>`;
const NAME = 'R&D "1"';

const levelWith = (entity, handedness = 'right') => `<level handedness="${handedness}">
  <PhysicsModel name="hull" density="3"><Box size="3 1 2" position="0 0 1"/></PhysicsModel>
  <MotorController name="keys">
    <Motor key="5" codeType="numpad" force="9 0 2" torque="1 2 3" position="0 1 1"/>
  </MotorController>
  <CruiseController name="slow" speed="20"/>
  ${entity}
</level>`;

/** Copies the ship after some edits, each `[tag, field, text]`, which then take effect. */
function editAndCopy({ world, level }, changes = []) {
  const edits = [];
  const editor = new Editor(world, (edit) => edits.push(edit) > 0);
  const parts = partsOf(world, world.find(NAME)).flatMap((part) => [part, ...part.rows]);
  for (const [tag, field, text] of changes) {
    editor.write(
      parts.find(({ declaration }) => declaration.tag === tag),
      field,
      text,
    );
  }
  return { xml: entityToXml(editor, level, world.find(NAME)), edits };
}

describe.each(['right', 'left'])('in a %s-handed level', (handedness) => {
  test('a pasted copy flies on as the edited entity does', async () => {
    const original = await startFlight(levelWith(SHIP, handedness));
    const { xml, edits } = editAndCopy(original, [
      ['RigidBody', 'mass', '50'],
      ['RigidBody', 'drag', '0.1'],
      ['CruiseController', 'maxForce', '70'],
      ['Motor', 'force', '1 20 30'],
    ]);
    const pasted = await startFlight(levelWith(xml, handedness));
    original.simulation.tick({ controls: {}, edits });
    pasted.simulation.tick();

    const [expected, actual] = [original, pasted].map(({ run }) => run(2, ['Numpad5']).entities);
    for (const name of [NAME, 'beacon']) {
      expectNear(actual[name].position, expected[name].position, 1e-9);
      expectNear(actual[name].rotation, expected[name].rotation, 1e-9);
    }
    expect(xml).toContain('<Label text="a &lt; b" color="#ff8000"/>');
  });
});

test('what was not changed is referred to, not declared again', async () => {
  const original = await startFlight(levelWith(SHIP));
  const { xml } = editAndCopy(original, [['CruiseController', 'speed', '25']]);
  expect(xml).toMatch(/^<CruiseController name="slow-2" speed="25"\/>\n<PhysicsEntity /);
  expect(xml).toContain('physicsModel="hull" controller="keys slow-2"');

  const { world } = await startFlight(levelWith(xml));
  expect(world.get(world.find(NAME), RigidBody).mass).toBeCloseTo(3 * 6 * 2 ** 3);
});

const SHIPPED = readdirSync('levels').filter((file) => file.endsWith('.xml'));

test.each(SHIPPED)('the named entities of %s load again', async (file) => {
  // The scattered bodies only take time.
  const text = readFileSync(`levels/${file}`, 'utf8').replace(/<Scatter[^]*?<\/Scatter>/g, '');
  const { world, level, run } = await startFlight(text);
  run(0.1);

  const editor = new Editor(world, () => true);
  const copies = [...world.entities.named.values()].map((entity) =>
    entityToXml(editor, level, entity).replace(/(Entity) name="[^"]*"/g, '$1'),
  );
  const doubled = await startFlight(text.replace('</level>', `${copies.join('')}</level>`));
  expect(doubled.level.entities).toHaveLength(level.entities.length + copies.length);
});
