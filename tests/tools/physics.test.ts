/** What the tools do to physics, and what they must not. */
import { expect, test } from 'vitest';
import { Contacts } from '../../src/features/physics-view/contacts';
import { vec3 } from '../../src/math/vector';
import { blendedPosition } from '../../src/render/blended-pose';
import { contactPoints, islandBodies, physicsCounts } from '../../src/physics/debug';
import { rayCast } from '../../src/physics/queries';
import { pile } from '../bench/scenes';
import { startFlight } from '../support/flight';

const NEAR_MISS = `<level>
  <PhysicsModel name="ball"/>
  <PhysicsModel name="post" type="static"/>
  <PhysicsEntity name="ball" physicsModel="ball" position="-100 0 0" velocity="50 0 0"/>
  <PhysicsEntity name="post" physicsModel="post" position="0 60 0"/>
</level>`;

test.each([
  ['position', '0 0 0'],
  ['scale', '70'],
])('a static body collides by its edited %s', async (field, value) => {
  const { world, simulation, run } = await startFlight(NEAR_MISS);
  run(0.5);
  const edit = { entity: world.find('post'), tag: 'Transform', index: 0, field, value };
  simulation.tick({ controls: {}, edits: [edit] });
  expect(run(2).events).toMatchObject([{ type: 'collision' }]);
});

test('looking at a flight does not change it', async () => {
  const xml = pile(30).replace('file="twelve-points.glb"', 'primitive="box"');
  const [watched, alone] = [await startFlight(xml), await startFlight(xml)];
  for (let tick = 0; tick < 180; tick++) {
    watched.simulation.tick();
    for (const look of [contactPoints, islandBodies, physicsCounts]) look(watched.world);
    rayCast(watched.world, { origin: [0, 100, 0], direction: [0, -1, 0] });
  }
  expect(contactPoints(watched.world).length).toBeGreaterThan(10);
  expect(watched.run(0).hash).toBe(alone.run(3).hash);
});

test.each([
  ['ball', 'Collider', 'response', 'sensor'],
  ['table', 'RigidBody', 'type', 'dynamic'],
])('a resting ball falls once the %s has %s.%s="%s"', async (name, tag, field, value) => {
  const { world, simulation, run } = await startFlight(`<level gravity="0 -10 0">
    <PhysicsModel name="ball"/>
    <PhysicsModel name="table" type="static"><Box size="8 2 8"/></PhysicsModel>
    <PhysicsEntity name="ball" physicsModel="ball" position="0 2 0"/>
    <PhysicsEntity name="table" physicsModel="table"/>
  </level>`);
  run(1);
  const edit = { entity: world.find(name), tag, index: 0, field, value };
  simulation.tick({ controls: {}, edits: [edit] });
  expect(run(59 / 60).entities.ball.velocity[1]).toBeCloseTo(-10, 0);
});

test.each([
  ['a wall', 'type="static"', 0, 600],
  ['its equal, head on', '', -450, 450],
  ['a heavy one that flies along', 'mass="1000"', 3000, 3005],
  ['a light one', 'mass="0.01"', 0, 600],
])('the contact of a fast ball with %s is drawn on one of them', async (_, model, slow, fast) => {
  const { world, simulation } = await startFlight(`<level>
    <PhysicsModel name="ball" restitution="1"/>
    <PhysicsModel name="other" restitution="1" ${model}/>
    <PhysicsEntity name="ball" physicsModel="ball" position="-3 0 0" velocity="${fast} 0 0"/>
    <PhysicsEntity name="other" physicsModel="other" ${slow ? `velocity="${slow} 0 0"` : ''}/>
  </level>`);
  const contacts = new Contacts(world);
  const gaps = [];
  for (let tick = 0; tick < 30; tick++) {
    contacts.afterTick(simulation.tick());
    const centers = ['ball', 'other'].map((name) => blendedPosition(world, world.find(name), 0.5));
    for (const { point } of contacts.at(0.5))
      gaps.push(Math.min(...centers.map((center) => Math.abs(vec3.distance(point, center) - 1))));
  }
  expect(gaps.length).toBeGreaterThan(10);
  expect(Math.max(...gaps)).toBeLessThan(0.05);
});
