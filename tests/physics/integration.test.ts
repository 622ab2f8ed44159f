import { describe, expect, test } from 'vitest';
import { teleport, timesInertia, toLocal, toWorld } from '../../src/components/body';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { rotate } from '../../src/math/rotation';
import { vec3 } from '../../src/math/vector';
import { gravityAt } from '../../src/physics/gravity';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { body, box, collisions, EARTH, level, plus, tag } from './scene';

const motors = (...rows) =>
  tag(
    'MotorController',
    { name: 'keys' },
    rows.map((row) => tag('Motor', { key: 'W', ...row })),
  );

describe('integration', () => {
  test('a body drifts however slowly and however far out', async () => {
    const { entities } = await fly(
      level({}, body('a', {}, { position: [1e9, 0, 0], velocity: [0.01, 0, 0] })),
      10,
    );
    expectNear(entities.a.position, [1e9 + 0.1, 0, 0], 1e-4);
  });

  test.each([1e-3, 0.5, 500])('a fall with a drag of %d follows the closed form', async (drag) => {
    const start = { velocity: [10, 0, 0], angularVelocity: [0, 90, 0] };
    const { a } = (
      await fly(level(EARTH, body('a', { mass: 7, drag, angularDrag: drag }, start)), 4)
    ).entities;
    const coast = -Math.expm1(-4 * drag) / drag;
    expectNear(a.velocity, [10 * Math.exp(-4 * drag), -9.8 * coast, 0], 1e-9);
    expectNear(a.position, [10 * coast, (-9.8 * (4 - coast)) / drag, 0], 1e-8);
    expectNear(
      rotate([], [1, 0, 0], a.rotation),
      [Math.cos((Math.PI / 2) * coast), 0, -Math.sin((Math.PI / 2) * coast)],
      1e-8,
    );
  });

  test.each([1, 100])(
    'a box spun about its middle axis flips and keeps its momentum (×%d)',
    async (rate) => {
      const angularVelocity = [5 * rate, 170 * rate, 5 * rate];
      const { world, run } = await startFlight(
        level({}, body('a', {}, { angularVelocity }, box([1, 2, 3]))),
      );
      const entity = world.find('a');
      const spin = () => world.get(entity, RigidBody).angularVelocity;
      const momentum = () =>
        toWorld(world, entity, timesInertia(world, entity, toLocal(world, entity, spin())));
      const [before, energy] = [momentum(), vec3.dot(momentum(), spin())];

      const heights = Array.from(
        { length: 60 },
        () => rotate([], [0, 1, 0], run(1).entities.a.rotation)[1],
      );
      expect(Math.min(...heights)).toBeLessThan(-0.9);
      expectNear(momentum(), before, 1e-5 * vec3.length(before));
      expectNear(vec3.dot(momentum(), spin()), energy, 1e-5 * energy);
    },
  );

  test('a body turns about its centre of mass', async () => {
    const { a } = (
      await fly(
        level(
          {},
          body('a', { centerOfMass: [1, 0, 0] }, { scale: 2, angularVelocity: [0, 0, 90] }),
        ),
        1,
      )
    ).entities;
    expectNear(a.position, [2, -2, 0], 1e-9);
  });

  test('a kinematic body keeps its motion, and a static one has none', async () => {
    const start = { velocity: [1, 0, 0], angularVelocity: [30, 40, 50] };
    const { entities } = await fly(
      level(
        EARTH,
        body('a', { type: 'kinematic', drag: 3 }, start, box([1, 2, 3])),
        body('b', { type: 'static' }, { ...start, position: [0, 9, 0] }),
      ),
      2,
    );
    expectNear(entities.a.position, [2, 0, 0], 1e-12);
    expectNear(
      entities.a.angularVelocity,
      vec3.scale([], start.angularVelocity, Math.PI / 180),
      1e-15,
    );
    expect(entities.b.position).toEqual([0, 9, 0]);
  });
});

describe('gravity', () => {
  const well = tag(
    'Entity',
    { name: 'planet' },
    tag('Gravity', { strength: 1e7, actionRadius: 5000 }),
  );

  test('an eccentric orbit keeps its energy, and the pull ends at the action radius', async () => {
    const { entities } = await fly(
      level(
        {},
        well,
        body('moon', {}, { position: [1000, 0, 0], velocity: [0, 0, 60] }),
        body('outside', {}, { position: [0, 6000, 0] }),
      ),
      300,
    );
    const { position, velocity } = entities.moon;
    expectNear(vec3.squaredLength(velocity) / 2 - 1e7 / vec3.length(position), 1800 - 1e4, 1);
    expect(entities.outside.position).toEqual([0, 6000, 0]);
  });

  test('a body that falls through the centre of a well is not flung out', async () => {
    const point = tag('Entity', {}, tag('Gravity', { strength: 1000 }));
    const { a } = (await fly(level({}, point, body('a', {}, { position: [20, 0, 0] })), 6.3))
      .entities;
    // Half a swing takes 2 × (π/2) × √(20³ / 2000) = 6.28 s.
    expectNear(a.position, [-20, 0, 0], 2);
  });

  test('gravityAt adds the wells to the uniform pull', async () => {
    const { world } = await startFlight(level(EARTH, well));
    expectNear(gravityAt(world, [1000, 0, 0]), [-10, -9.8, 0], 1e-12);
    expectNear(gravityAt(world, [1000, 0, 0], world.find('planet')), [0, -9.8, 0], 0);
  });
});

describe('motors', () => {
  const ship = (placement = {}) => body('a', { mass: 10 }, { controller: 'keys', ...placement });

  test('an off-centre thruster turns the ship', async () => {
    const { a } = (
      await fly(level({}, motors({ force: [0.4, 0, 0], position: [0, 0, 1] }), ship()), 2, ['W'])
    ).entities;
    expectNear(a.angularVelocity, [0, 0.1 * (2 - 1 / 60), 0], 1e-9);
  });

  test('a stick pushed part of the way gives that part of the force', async () => {
    const { simulation, run } = await startFlight(
      level({}, motors({ force: [0, 600, 0] }), ship()),
    );
    simulation.tick({ controls: { KeyW: 51 } });
    expectNear(run(1).entities.a.velocity, [0, 0.2, 0], 1e-12);
  });

  test('direct motors set the rates at once, and stop on release', async () => {
    const { run } = await startFlight(
      level({}, motors({ velocity: [3, 0, 0] }, { angularVelocity: [0, 0, 45] }), ship()),
    );
    const { a } = run(2 + 1 / 60, ['W']).entities;
    expectNear(a.velocity, [0, 3, 0], 1e-9);
    expectNear(a.angularVelocity, [0, 0, Math.PI / 4], 1e-12);
    const after = run(0.1).entities.a;
    expectNear([...after.velocity, ...after.angularVelocity], [0, 0, 0, 0, 0, 0], 1e-9);
  });

  test('drag takes nothing from a direct motor', async () => {
    const rates = motors({ velocity: [0, 0, 3], angularVelocity: [0, 0, 45] });
    const slowed = body('a', { drag: 1, angularDrag: 5 }, { controller: 'keys' });
    const { a } = (await fly(level({}, rates, slowed), 2 + 1 / 60, ['W'])).entities;
    expectNear([...a.position, ...rotate([], [1, 0, 0], a.rotation)], [0, 0, 6, 0, 1, 0], 1e-9);
  });

  test('a direct motor turns a lopsided body about a slanted axis, with no wobble', async () => {
    const brick = body('a', {}, { controller: 'keys' }, box([1, 2, 3]));
    const { run } = await startFlight(level({}, motors({ angularVelocity: [0, 90, 90] }), brick));
    expectNear(run(3, ['W']).entities.a.angularVelocity, [0, Math.PI / 2, Math.PI / 2], 0.01);
    expectNear(run(0.1).entities.a.angularVelocity, [0, 0, 0], 0.01);
  });

  test('a body falls while a direct motor walks it', async () => {
    const { a } = (await fly(level(EARTH, motors({ velocity: [3, 0, 0] }), ship()), 1, ['W']))
      .entities;
    expectNear(a.velocity, [3, -9.8, 0], 1e-9);
  });
});

describe('children', () => {
  const root = level(
    {},
    tag('PhysicsModel', { name: 'ball' }),
    tag(
      'PhysicsEntity',
      { name: 'ship', physicsModel: 'ball', velocity: [1, 0, 0], angularVelocity: [0, 0, 90] },
      tag(
        'PhysicsEntity',
        { name: 'turret', physicsModel: 'ball', position: [1.5, 0, 0] },
        tag('Entity', { name: 'lamp', position: [1, 0, 0] }),
      ),
    ),
  );

  test('they keep their places, and do not collide with their root', async () => {
    const report = await fly(root, 1);
    expectNear(report.entities.lamp.position, [1, 2.5, 0], 1e-9);
    expectNear(report.entities.turret.velocity, plus([1, 0, 0], [-0.75 * Math.PI, 0, 0]), 1e-9);
    expect(collisions(report)).toEqual([]);
  });

  test('they follow a teleport unsmeared, and go with their parent', async () => {
    const { world, run } = await startFlight(root);
    teleport(world, world.find('ship'), [1000, 0, 0]);
    run(1 / 60);
    expect(world.get(world.find('lamp'), Transform).previousPosition[0]).toBeGreaterThan(1000);
    world.destroy(world.find('ship'));
    expect(run(1 / 60).entityCount).toBe(0);
  });
});

test.each([
  [RigidBody, 'velocity', [NaN, 0, 0]],
  [RigidBody, 'angularVelocity', [0, Infinity, 0]],
  [Transform, 'scale', NaN],
  [Transform, 'position', [5, 0, NaN]],
])(
  'an impossible number is reported once and goes no further (%#)',
  async (component, field, value) => {
    const { world, run } = await startFlight(
      level({}, body('a', {}, { position: [5, 0, 0] }), body('b', {}, { velocity: [0, 1, 0] })),
    );
    run(0.5);
    world.get(world.find('a'), component)[field] = value;
    const { events, entities } = run(0.5);
    expect(events.map(({ message }) => message)).toEqual([
      expect.stringMatching(`"a".* ${field} `),
    ]);
    expect(Object.values(entities.a).flat().every(Number.isFinite)).toBe(true);
    expectNear(entities.b.position, [0, 1, 0], 1e-12);
  },
);

test('a ball turns at the right rate at 20,000 rad/s', async () => {
  const spin = { angularVelocity: [0, 0, (20_000 * 180) / Math.PI] };
  const { rotation } = (await fly(level({}, body('a', {}, spin)), 0.1)).entities.a;
  expectNear(Math.abs(rotation[2] * Math.sin(1000) + rotation[3] * Math.cos(1000)), 1, 1e-9);
});
