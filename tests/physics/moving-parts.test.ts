/** Children that move on their parents, and are attached and detached. */
import { describe, expect, test } from 'vitest';
import { animate, attach, detach, moveChild, parentOf, positionOf, RigidBody } from '../../src';
import { rotate } from '../../src/math/rotation';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, box, collisions, crate, EARTH, floor, level, minus, sphere, tag } from './scene';

const TICK = 1 / 60;
const DOOR = tag('PhysicsModel', { name: 'door', restitution: 0, friction: 1 }, box([0.2, 4, 4]));
const door = (animation, placement = {}) =>
  tag(
    'PhysicsEntity',
    { name: 'door', physicsModel: 'door', ...placement },
    animation ? tag('Animation', animation) : [],
  );

/** Its own shape is out of the way, with its centre of mass at the origin. */
const ship = (type, children, placement = {}, mass = 1e9) => [
  DOOR,
  tag(
    'PhysicsModel',
    { name: 'ship', type, mass, centerOfMass: [0, 0, 0] },
    sphere(5, { position: [0, 30, 0] }),
  ),
  tag('PhysicsEntity', { name: 'ship', physicsModel: 'ship', ...placement }, children),
];

describe.each([
  ['static', [0, 0, 0]],
  ['kinematic', [0, 0, 300]],
  ['dynamic', [0, 0, 300]],
])('on a %s parent', (type, velocity) => {
  const relative = ({ entities }, name) => minus(entities[name].velocity, velocity);

  test.each([2, 60])('a door at %d m/s pushes a crate along at that speed', async (speed) => {
    const { run } = await startFlight(
      level(
        {},
        ship(type, door({ move: [speed, 0, 0] }), { velocity }),
        crate('crate', [1.5, 0, 0], { velocity }, { restitution: 0 }),
      ),
    );
    const report = run(1);
    expectNear(relative(report, 'door'), [speed, 0, 0], 1e-5);
    expectNear(relative(report, 'crate'), [speed, 0, 0], 1e-4);
    expectNear([report.entities.crate.position[0]], [speed + 0.6], 2e-3);
    expect(collisions(report)).toMatchObject([{ entity: 'door', other: 'crate' }]);
  });

  test('one that speeds up keeps pushing, and the crate flies on as it slows', async () => {
    const sliding = door({ move: [4, 0, 0], seconds: 2, easing: 'smooth', repeat: 'once' });
    const { run } = await startFlight(
      level(
        {},
        ship(type, sliding, { velocity }),
        crate('crate', [0.6, 0, 0], { velocity }, { restitution: 0 }),
      ),
    );
    expectNear([run(1).entities.crate.position[0]], [2.6], 5e-3);
    const report = run(1.5);
    expectNear(relative(report, 'crate'), [3, 0, 0], 0.01);
    expectNear([report.entities.door.position[0], ...relative(report, 'door')], [4, 0, 0, 0], 1e-6);
  });

  test('one on a turning arm bats a ball away', async () => {
    const arm = tag(
      'Entity',
      {},
      tag('Animation', { turn: [0, 57.29577951308232, 0] }),
      door(undefined, { position: [0, 0, 10] }),
    );
    const ball = body(
      'ball',
      { restitution: 1, friction: 0 },
      { position: [0.61, 0, 10], velocity },
      sphere(0.5),
    );
    const report = await fly(level({}, ship(type, arm, { velocity }), ball), TICK);
    // The mean restitution is a half.
    expectNear([relative(report, 'ball')[0]], [15], 0.02);
  });
});

test('what a door pushes pushes its ship back', async () => {
  const cargo = crate('crate', [1, 0, 0], {}, { mass: 10, restitution: 0 });
  const { entities } = await fly(
    level({}, ship('dynamic', door({ move: [2, 0, 0] }), {}, 30), cargo),
    1,
  );
  expectNear([entities.ship.velocity[0], entities.crate.velocity[0]], [-0.5, 1.5], 1e-6);
});

test('a lift on a ship at rest carries its load up, along and down', async () => {
  const lift = door(
    { move: [2, 1, 0], seconds: 2, easing: 'smooth', repeat: 'alternate' },
    { position: [0, 2, 0], rotation: [0, 0, 90] },
  );
  const { run } = await startFlight(
    level(
      EARTH,
      floor(),
      DOOR,
      tag('PhysicsModel', { name: 'ship', mass: 1e4 }, box([20, 1, 20])),
      tag('PhysicsEntity', { physicsModel: 'ship', position: [0, 0.5, 0] }, lift),
      crate('load', [0, 3.1, 0]),
    ),
  );
  expectNear(run(2).entities.load.position, [2, 4.1, 0], 5e-3);
  expectNear(run(2).entities.load.position, [0, 3.1, 0], 5e-3);
});

test('a leg that is put out lifts its ship', async () => {
  const leg = door(
    { move: [0, -1, 0], easing: 'smooth', repeat: 'once' },
    { position: [0, -1, 0], rotation: [0, 0, 90] },
  );
  const { run } = await startFlight(
    level(EARTH, floor(), ship('dynamic', leg, { position: [0, 1.1, 0] }, 1000)),
  );
  const { position, velocity } = run(0.5).entities.ship;
  expectNear([position[1], velocity[1]], [1.6, 1.5], 5e-3);
  expectNear([run(1).entities.ship.position[1]], [2.1], 2e-3);
});

test('a door gives its speed to a pack that Rapier solves', async () => {
  const crates = Array.from({ length: 125 }, (_, index) => {
    const position = [
      0.61 + (index % 5),
      (Math.floor(index / 5) % 5) - 2,
      Math.floor(index / 25) - 2,
    ];
    return crate(`c${index}`, position, {}, { restitution: 0 });
  });
  const sliding = door({ move: [1, 0, 0] });
  const { simulation, run } = await startFlight(level({}, ship('dynamic', sliding), crates));
  const { entities } = run(1);
  expect(simulation.snapshot().resources.get('Physics').fields).toHaveProperty('RapierSolver');
  // The blows of each tick shake the row, so its mean counts.
  const row = [60, 61, 62, 63, 64].map((index) => entities[`c${index}`].velocity[0]);
  expectNear([row.reduce((sum, speed) => sum + speed) / 5], [1], 0.1);
  expect(entities.c60.position[0]).toBeGreaterThan(1.59);
});

test('an animation with no parent is a fault', async () => {
  const { events } = await fly(
    level({}, '<Entity name="dish"><Animation turn.y="90"/></Entity>'),
    0.1,
  );
  expect(events).toMatchObject([
    { type: 'fault', message: expect.stringMatching(/dish is not nested/) },
  ]);
});

test('a joint follows the part that it is on', async () => {
  const crane = ship('dynamic', door({ move: [1, 0, 0] }));
  const rope = tag('Joint', { type: 'rope', a: 'door', b: 'crate' });
  const { entities } = await fly(level({}, crane, crate('crate', [-5, 0, 0]), rope), 2);
  expectNear([entities.crate.position[0], entities.crate.velocity[0]], [-3, 1], 1e-5);
});

test('moveChild acts for one tick', async () => {
  const { world, run } = await startFlight(
    level({}, ship('static', door(), { rotation: [0, 90, 0] })),
  );
  moveChild(world, world.find('door'), { position: [0.5, 0, 0] });
  const { position, velocity } = run(TICK).entities.door;
  expectNear([...position, ...velocity], [0, 0, -0.5, 0, 0, -30], 1e-9);
  const later = run(TICK).entities.door;
  expectNear([...later.position, ...later.velocity], [0, 0, -0.5, 0, 0, 0], 1e-9);
});

test('an animation goes through a snapshot', async () => {
  const xml = level({}, ship('dynamic', door(), {}, 50), crate('crate', [0.7, 0.5, 0]));
  const [{ world, simulation, run }, other] = [await startFlight(xml), await startFlight(xml)];
  animate(world, world.find('door'), { move: [3, 0, 0], turn: [0, 0, 0.5], seconds: 2 });
  run(0.6);
  other.simulation.restore(structuredClone(simulation.snapshot()));
  expect(other.run(2).hash).toBe(run(2).hash);
});

describe('attaching', () => {
  const turning = { angularVelocity: [0, 90, 0], velocity: [0, 1, 0] };

  test.each(['kinematic', 'dynamic'])(
    'to a %s body, and letting go at the speed of the place',
    async (type) => {
      const { world, run } = await startFlight(
        level({}, ship(type, [], turning), crate('crate', [4, 0, 0])),
      );
      const [parent, child] = [world.find('ship'), world.find('crate')];
      attach(world, child, parent);
      expectNear(run(1).entities.crate.position, [0, 1, -4], 1e-6);
      detach(world, child);
      const { position, angularVelocity } = run(1).entities.crate;
      expectNear([...position, ...angularVelocity], [-2 * Math.PI, 2, -4, 0, Math.PI / 2, 0], 1e-6);
      expect(world.get(child, RigidBody).type).toBe('dynamic');
    },
  );

  test('a body that is let go in an animation keeps that speed too', async () => {
    const { world, run } = await startFlight(level({}, ship('static', door({ move: [7, 0, 0] }))));
    run(1);
    detach(world, world.find('door'));
    expectNear(run(1).entities.door.position, [14, 0, 0], 1e-9);
  });

  test('at a pose, and never in a cycle', async () => {
    const { world } = await startFlight(
      level({}, ship('static', door(), { rotation: [0, 90, 0] }), crate('crate', [9, 9, 9])),
    );
    const [root, part, cargo] = ['ship', 'door', 'crate'].map((name) => world.find(name));
    attach(world, cargo, part, { position: [2, 0, 0] });
    expectNear(positionOf(world, cargo), [0, 0, -2], 1e-12);
    expect(() => attach(world, root, cargo)).toThrow(/cannot be attached/);
    expect(() => attach(world, root, root)).toThrow(/cannot be attached/);
    expect(parentOf(world, root)).toBeUndefined();
  });
});

describe('<Animate>', () => {
  const mission = (...steps) =>
    level(
      {},
      ship('static', door(undefined, { position: [1, 0, 0], rotation: [0, 0, 30] }), { scale: 2 }),
      tag('Mission', {}, steps),
    );

  test('goes to a pose, and can hold up its script', async () => {
    const to = {
      entity: 'door',
      position: [3, 1, 0],
      rotation: [0, 90, 0],
      seconds: 2,
      wait: true,
    };
    const report = await fly(mission(tag('Animate', to), '<Win/>'), 5);
    expect(report.events).toMatchObject([{ outcome: 'win', time: expect.closeTo(2, 1) }]);
    const { position, rotation } = report.entities.door;
    expectNear([...position, ...rotate([], [1, 0, 0], rotation)], [6, 2, 0, 0, 0, -1], 1e-9);
  });

  test.each([
    ['linear', 0.25],
    ['smooth', 0.15625],
    ['in', 0.0625],
    ['out', 0.4375],
  ])('eases as %s says, while its script goes on', async (easing, share) => {
    const steps = [
      tag('Animate', { entity: 'door', move: [0, 0, 1], seconds: 4, easing }),
      '<Elapsed seconds="1"/><Win/>',
    ];
    const report = await fly(mission(...steps), 1);
    expect(report.outcome).toBe('win');
    expectNear(report.entities.door.position, [2, 0, 2 * share], 1e-9);
  });
});
