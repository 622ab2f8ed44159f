import { expect, test } from 'vitest';
import { ARROW, DIAMOND, DOT } from '../../src/ui/hud/icons';
import { startFlight } from '../support/flight';
import { drawHud, SCREEN } from '../support/hud';

async function hudOf(more, playerAttributes = '') {
  const flight = await startFlight(`<level player="player">
    <PhysicsModel name="ship"/>
    <PhysicsEntity name="player" physicsModel="ship" ${playerAttributes}/>
    ${more}
  </level>`);
  flight.run(1 / 60);
  return drawHud(flight);
}

const reach = (position) => `<Mission><Reach position="${position}" text="Go there"/></Mission>`;

/** Leaves out the radar's small copies of the same symbols. */
const fullSize = (icons, symbol) => icons.filter(({ icon, scale }) => icon === symbol && !scale);

test('it shows the speed, and the labels that are in front and in range', async () => {
  const { texts } = await hudOf(
    `<Entity position="50 0 0"><Label text="near"/></Entity>
     <Entity position="-50 0 0"><Label text="behind"/></Entity>
     <Entity position="500 0 0"><Label text="far" range="400"/></Entity>`,
    'velocity="30 0 40"',
  );
  expect(texts).toEqual(['50', 'm/s', 'near']);
});

test('a goal ahead gets a marker with its range, and no arrow', async () => {
  const { texts, icons } = await hudOf(reach('1500 0 0'));
  expect(texts).toEqual(expect.arrayContaining(['Go there', '1.5 km']));
  expect(fullSize(icons, DIAMOND)).toMatchObject([
    { x: expect.closeTo(640, 0), y: expect.closeTo(360, 0) },
  ]);
  expect(fullSize(icons, ARROW)).toEqual([]);
});

test('a marker on an entity stands at that entity', async () => {
  const { texts } = await hudOf(
    '<Entity name="gate" position="60 0 0"/><Mission><Route gates="gate"/></Mission>',
  );
  expect(texts).toContain('60 m');
});

test('a marked waypoint is an offset from its mark', async () => {
  const { texts } = await hudOf(
    `<Entity name="buoy" position="300 0 0"/>
     <TargetController name="pilot" maxForce="1" maxTorque="1"><Target mark="buoy" position="50 0 0"/></TargetController>`,
    'controller="pilot"',
  );
  expect(texts).toContain('350 m');
});

test.each([
  ['to the right', '0 0 500', [1, 0]],
  ['behind and to the left', '-500 0 -100', [-1, 0]],
  ['behind and above', '-500 100 0', [0, -1]],
])('the arrow to a goal %s points the way to turn', async (_, position, [right, down]) => {
  const [{ x, y, angle }] = fullSize((await hudOf(reach(position))).icons, ARROW);
  expect([Math.cos(angle), Math.sin(angle)]).toEqual([expect.closeTo(right), expect.closeTo(down)]);
  expect((x - SCREEN.width / 2) * right + (y - SCREEN.height / 2) * down).toBeGreaterThan(100);
});

// The ship is turned to face −Z, so its right is +X.
test.each([
  ['ahead', '0 0 -200', [0, -1]],
  ['on the right', '200 0 0', [1, 0]],
  ['below', '0 -200 0', [0, 1]],
])("the radar shows a ship %s in the ship's own axes", async (_, position, sides) => {
  const { icons, layout } = await hudOf(
    `<CruiseController name="idle" speed="0"/>
     <PhysicsEntity name="other" physicsModel="ship" controller="idle" position="${position}"/>`,
    'rotation="0 90 0"',
  );
  const { x, y } = icons.find(({ icon }) => icon === DOT);
  const sideOf = (pixels) => (Math.abs(pixels) < 1 ? 0 : Math.sign(pixels));
  expect([x - layout.radar.x, y - layout.radar.y].map(sideOf)).toEqual(sides);
});

test('of two names that would cover each other, the nearer is shown', async () => {
  const ship = (name, position) =>
    `<PhysicsEntity name="${name}" physicsModel="ship" controller="idle" position="${position}"/>`;
  const { texts } = await hudOf(`<CruiseController name="idle" speed="0"/>
    ${ship('behind', '300 0 0')}${ship('near', '200 0 0')}${ship('aside', '400 0 200')}`);
  expect(texts.filter((text) => text.includes('·'))).toEqual(['near · 200 m', 'aside · 447 m']);
});

test('docking aids are for the berth that the mission names, not the nearest', async () => {
  const { texts } = await hudOf(`
    <Entity name="near" position="50 0 0"><DockingPort/></Entity>
    <Entity name="far" position="300 0 0"><DockingPort rotation="0 180 0"/></Entity>
    <Mission><Docked with="far"/></Mission>`);
  expect(texts.join(' ')).toContain('Range 300 m Speed 0.0 m/s Nose 0°');
});

test.each([
  ['<Reach mark="station" position.x="100"/>', '400 m'],
  ['<Docked with="station"/>', '300 m'],
])('the marker of %s keeps its place between ticks at 30 km/s', async (goal, range) => {
  const flight = await startFlight(`<level player="player">
    <PhysicsModel name="ship"/>
    <PhysicsEntity name="player" physicsModel="ship" velocity.x="30000"/>
    <PhysicsEntity name="station" physicsModel="ship" position.x="300" velocity.x="30000">
      <DockingPort/>
    </PhysicsEntity>
    <Mission>${goal}</Mission>
  </level>`);
  flight.run(1 / 60);
  const { texts } = drawHud(flight, 0.5);
  expect(texts.find((text) => text.endsWith(' m'))).toBe(range);
  expect(texts.includes('Range')).toBe(goal.includes('Docked'));
});

test('drawing the HUD leaves a fight as it would have been', async () => {
  const [watched, alone] = [
    await startFlight('levels/dogfight.xml'),
    await startFlight('levels/dogfight.xml'),
  ];
  const seen = [];
  for (let second = 0; second < 4; second++) {
    watched.run(1, ['W', 'Space']);
    seen.push(...drawHud(watched).texts);
  }
  expect(seen).toEqual(expect.arrayContaining(['Hull', 'Missiles', 'Throttle']));
  expect(watched.run(0).hash).toBe(alone.run(4, ['W', 'Space']).hash);
});

test('goals that stand close together share one range', async () => {
  const goals = ['1500 0 0', '1500 0 10', '1500 0 600'].map((at) => `<Reach position="${at}"/>`);
  const { texts } = await hudOf(`<Mission><All>${goals.join('')}</All></Mission>`);
  expect(texts.filter((text) => text.endsWith(' km'))).toEqual(['1.5 km', '1.6 km']);
});
