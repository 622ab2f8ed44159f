import { defineController, defineList } from 'driftwing';
import { expect, test } from 'vitest';
import { searchEntities } from '../../src/features/inspector/entity-list';
import { declarations } from '../../src/simulation/game-setup';
import { startFlight } from '../support/flight';

const LEVEL = `<level>
  <Mesh name="pebble" primitive="sphere"/>
  <PhysicsModel name="ball"/>
  <CruiseController name="cruise"/>
  <PhysicsEntity physicsModel="ball" controller="cruise" position="0 500 0"/>
  <PhysicsEntity name="Red Leader" physicsModel="ball" position="0 600 0"/>
  <Entity name="beacon"><Label text="Home"/></Entity>
  <Scatter count="50"><PhysicsEntity mesh="pebble" physicsModel="ball"/></Scatter>
</level>`;

test.each([
  [' leAD', ['Red Leader']],
  ['label', ['beacon']],
  ['CruiseController', [1]],
  ['#7', [7]],
  ['#99999', []],
  ['pebb', Array.from({ length: 50 }, (_, index) => 4 + index)],
  ['', ['Red Leader', 'beacon', 1, ...Array.from({ length: 50 }, (_, index) => 4 + index)]],
])('a search for "%s"', async (text, expected) => {
  const { world, level } = await startFlight(LEVEL);
  const found = searchEntities(world, { meshes: level.meshes, declarations }, text);
  expect(found.map((entity) => world.nameOf(entity) ?? entity)).toEqual(expected);
});

test("a search finds a feature's controller, and the rows of a list that only it names", async () => {
  const stops = defineList({ tag: 'FerryStop', doc: '', fields: {} });
  const Ferry = defineController({
    tag: 'FerryController',
    doc: '',
    lists: { stops },
    update() {},
  });
  const { world } = await startFlight(
    `<level>
      <FerryController name="ferry"><FerryStop/></FerryController>
      <Entity name="quay"/><Entity name="boat" controller="ferry"/>
    </level>`,
    [Ferry],
  );
  for (const tag of ['FerryController', 'FerryStop']) {
    const found = searchEntities(world, { meshes: [], declarations: [Ferry] }, tag);
    expect(found).toEqual([world.find('boat')]);
  }
});
