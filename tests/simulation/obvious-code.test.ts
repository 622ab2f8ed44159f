/** Controllers written in the obvious way, through the public import alone. */
import {
  addForce,
  Collider,
  Collision,
  defineComponent,
  defineController,
  defineEvent,
  EMPTY_PREFAB,
  entity,
  FlightController,
  Health,
  Lifetime,
  Motor,
  MotorController,
  number,
  positionOf,
  radiusOf,
  RigidBody,
  spawnAt,
  Transform,
  vector,
  velocityOf,
  withComponent,
} from 'driftwing';
import { startFlight } from 'driftwing/test';
import { describe, expect, test } from 'vitest';
import { SPARE_ROWS } from '../../src/ecs/storage';
import { expectNear } from '../support/expect-near';

const doc = 'For a test.';
const TICK = 1 / 60;
const Ore = defineComponent({ tag: 'Ore', doc, fields: { value: number({ default: 1, doc }) } });

const PARTS = `<PhysicsModel name="ball"/><PhysicsModel name="coin" response="sensor"/>
  <Prefab name="mine" physicsModel="ball"><Ore/></Prefab>`;
const SHIP = '<PhysicsEntity name="ship" physicsModel="ball" controller="c" velocity="10 0 0"/>';

function start(update, entities = SHIP, state = {}) {
  const Case = defineController({ tag: 'Case', doc, state, update });
  return startFlight(`<level>${PARTS}<Case name="c"/>${entities}</level>`, [Case, Ore]);
}

const faultsIn = ({ events }) =>
  events.filter(({ type }) => type === 'fault').map(({ message }) => message);

describe('a reference', () => {
  test('works as an entity, however often its id has been used', async () => {
    const seen = [];
    const { run } = await start(
      (world, me, self) => {
        if (world.tick % 4 === 1) {
          self.mine = spawnAt(world, world.prefabs.get('mine'), { position: [0, world.tick, 50] });
        }
        if (world.tick % 4 !== 3) return;
        seen.push([world.has(self.mine, Ore), positionOf(world, self.mine)[1]]);
        world.destroy(self.mine);
      },
      SHIP,
      { mine: entity({ doc }) },
    );
    const report = run(12 * TICK);
    expect(seen).toEqual([1, 5, 9].map((tick) => [true, tick]));
    expect([report.entityCount, faultsIn(report)]).toEqual([1, []]);
  });

  test('that is dead never stands for the entity that took its id', async () => {
    const { world, run } = await start(() => {});
    const first = world.spawn(world.prefabs.get('mine'));
    const id = world.resolve(first);
    world.destroy(first);
    run(TICK);
    const second = spawnAt(world, world.prefabs.get('mine'), { position: [0, 50, 0] });
    expect(world.resolve(second)).toBe(id);

    world.destroy(first);
    world.remove(first, Ore);
    run(TICK);
    expect([world.has(first, Ore), world.has(second, Ore)]).toEqual([false, true]);
    expect(() => world.get(first, Ore)).toThrow(/gone/);
    expect(() => positionOf(world, first)).toThrow(/gone/);
  });

  test('is what a field or an event keeps of a bare id', async () => {
    const Seen = defineEvent('seen');
    const { world, run, simulation } = await start(() => {}, SHIP, { mine: entity({ doc }) });
    const [{ self }] = world.controllers.on(world.find('ship'));
    const mine = world.spawn(world.prefabs.get('mine'));
    self.mine = world.resolve(mine);
    world.emit(Seen, { entity: world.resolve(mine) });
    const [event] = simulation.tick();
    world.destroy(mine);
    run(TICK);
    world.spawn(world.prefabs.get('mine'));
    expect([self.mine, event.entity]).toEqual([mine, mine]);
  });
});

test('an event is seen from the entity that asks, whichever is written first', async () => {
  const coin = (x) => `<PhysicsEntity name="coin${x}" physicsModel="coin" position="${x} 0 0"/>`;
  const seen = [];
  const { run } = await start(
    (world, me) => {
      for (const event of world.events(Collision, me)) {
        seen.push([event.entityName, event.otherName, Math.round(event.normal[0])]);
        expect(event.entity).toBe(world.refer(me));
        world.destroy(event.other);
      }
    },
    coin(10) + SHIP + coin(20),
  );
  const report = run(3);
  expect(seen).toEqual([
    ['ship', 'coin10', 1],
    ['ship', 'coin20', 1],
  ]);
  expect([Object.keys(report.entities), faultsIn(report)]).toEqual([['ship'], []]);
});

describe('a write is not lost', () => {
  const ROCKS =
    '<Scatter count="3000" position="0 900 0" radius="300"><PhysicsEntity physicsModel="ball"/></Scatter>';

  test('to a column that is held while a far higher id gains the component', async () => {
    const { world, run } = await start((world, me) => {
      const last = world.query(RigidBody).at(-1);
      world.add(me, Ore);
      const { value } = world.columns(Ore);
      world.add(last, Ore);
      value[me] = 5;
      value[last] += 6;
    }, SHIP + ROCKS);
    run(TICK);
    expect([...world.query(Ore)].map((each) => world.get(each, Ore).value)).toEqual([5, 7]);
  });

  test.each([1, 5 * SPARE_ROWS])('to what is held across %i spawns', async (count) => {
    const { world, run } = await start(
      (world, me, self) => {
        if (world.tick > 1) return;
        const { mass } = world.columns(RigidBody);
        const { velocity } = world.get(me, RigidBody);
        const { aim } = self;
        for (let index = 1; index <= count; index++) {
          const mine = spawnAt(world, world.prefabs.get('mine'), { position: [0, 5 * index, 0] });
          world.addController(mine, world.controllers.on(me)[0].controller);
        }
        world.get(me, RigidBody).drag = 0.25;
        mass[me] = 3;
        velocity[2] = 4;
        aim[1] = 5;
      },
      SHIP,
      { aim: vector({ doc }) },
    );
    expect(faultsIn(run(TICK))).toEqual([]);
    const { mass, drag, velocity } = world.get(world.find('ship'), RigidBody);
    const [{ self }] = world.controllers.on(world.find('ship'));
    expect([drag, mass, velocity[2], self.aim[1]]).toEqual([0.25, 3, 4, 5]);
  });
});

test('a loop over a query meets each entity once, whatever it adds and removes', async () => {
  const { world } = await start(() => {});
  const mines = [1, 2, 3].map(() => world.resolve(world.spawn(world.prefabs.get('mine'))));
  const met = [];
  for (const mine of world.query(Ore)) {
    met.push(mine);
    world.remove(mine, Ore);
    world.spawn(world.prefabs.get('mine'));
    expect(world.query(Ore)).toHaveLength(3);
  }
  expect(met).toEqual(mines);
});

describe('a fresh spawn', () => {
  test('can be read and pushed at once, also with the id of a dead entity', async () => {
    let mine;
    const { world, run } = await start((world) => {
      if (world.tick === 1) world.destroy(world.find('old'));
      if (world.tick !== 2) return;
      mine = spawnAt(world, world.prefabs.get('mine'), { position: [0, 50, 0] });
      expect([positionOf(world, mine), velocityOf(world, mine)]).toEqual([
        [0, 50, 0],
        [0, 0, 0],
      ]);
      addForce(world, mine, [0, 0, 60]);
    }, `${SHIP}<PhysicsEntity name="old" physicsModel="ball" position="0 -70 0" velocity="1 2 3"/>`);
    expect(faultsIn(run(1))).toEqual([]);
    expectNear(velocityOf(world, mine), [0, 0, 1], 1e-12);
  });

  test('lives for its whole lifetime', async () => {
    const { run } = await start((world) => {
      if (world.tick === 1) world.spawn(withComponent(EMPTY_PREFAB, Lifetime, { seconds: 1 }));
    });
    expect([run(1).entityCount, run(TICK).entityCount]).toEqual([2, 1]);
  });

  test.each([
    ['world.spawn', (world, prefab) => world.spawn(prefab)],
    ['spawnAt', spawnAt],
  ])('by %s has its children, and its mass by density', async (_, spawn) => {
    const { world } = await start(
      () => {},
      `<PhysicsModel name="rock" density="1000"/>
      <Prefab name="rock" physicsModel="rock" position="0 9 0" scale="2"><Entity position="1 0 0"><Ore/></Entity></Prefab>`,
    );
    const rock = spawn(world, world.prefabs.get('rock'));
    expect(world.get(rock, RigidBody).mass).toBeCloseTo(1000 * (4 / 3) * Math.PI * 8, 6);
    expect([...world.query(Ore)].map((child) => positionOf(world, child))).toEqual([[2, 9, 0]]);

    const light = spawn(world, withComponent(world.prefabs.get('rock'), RigidBody, { mass: 5 }));
    expect(world.get(light, RigidBody).mass).toBe(5);
  });

  test.each([
    [RigidBody, { type: 'Dynamic' }, 'RigidBody.type must be one of dynamic, static, kinematic'],
    [RigidBody, { mass: 0 }, 'RigidBody.mass must be a number above 0, but it is 0'],
    [Health, { points: NaN }, 'Health.points must be a number, but it is NaN'],
    [Transform, { position: [0, NaN, 0] }, 'Transform.position must be 3 finite numbers'],
    [Transform, { rotation: [0, 90, 0] }, 'Transform.rotation must be 4 finite numbers'],
    [Transform, { scale: Infinity }, 'Transform.scale must be finite'],
    [Lifetime, {}, 'Lifetime.seconds has no default'],
  ])(
    'with a bad value is refused, and blamed on its controller (%#)',
    async (component, values, cause) => {
      const { run } = await start((world) => {
        world.spawn(withComponent(world.prefabs.get('mine'), component, values));
      });
      const report = run(1);
      expect(faultsIn(report)).toEqual([
        expect.stringContaining(`Case on "ship" is switched off: ${cause}`),
      ]);
      expect([report.tick, report.entityCount]).toEqual([60, 1]);
    },
  );

  test('of a prefab that is not there says so', async () => {
    const { run } = await start((world) => spawnAt(world, world.prefabs.get('mien')));
    expect(faultsIn(run(TICK))).toEqual([expect.stringContaining('no such prefab')]);
  });
});

test("one controller can set another's fields", async () => {
  const { run } = await start(
    (world, me) => (world.get(me, FlightController).maxSpeed = 20),
    `<FlightController name="keys" maxForce="100" maxTorque="10" throttle="1"/>
    <PhysicsEntity name="ship" physicsModel="ball" controller="keys c"/>`,
  );
  expectNear(run(5).entities.ship.velocity, [20, 0, 0], 0.01);
});

test('a spread row is a copy of its values', async () => {
  const { world } = await start(
    () => {},
    `${SHIP}<PhysicsModel name="big" mass="5"><Sphere radius="9"/></PhysicsModel>
    <PhysicsEntity name="big" physicsModel="big" position="0 50 0"/>`,
  );
  const big = world.find('big');
  const collider = { ...world.get(big, Collider) };
  world.remove(big, Collider);
  world.add(big, Collider, collider);
  world.add(world.find('ship'), RigidBody, { ...world.get(big, RigidBody) });
  expect([radiusOf(world, big), world.get(world.find('ship'), RigidBody).mass]).toEqual([9, 5]);
});

test('an entity with no Transform does not stand where a dead one did', async () => {
  const { world, run } = await start(() => {});
  world.destroy(spawnAt(world, world.prefabs.get('mine'), { position: [7, 8, 9] }));
  run(TICK);
  expect(positionOf(world, world.spawn(EMPTY_PREFAB))).toEqual([0, 0, 0]);
});

test('a prefab with a bad child leaves nothing behind', async () => {
  const { world } = await start(() => {});
  const children = [withComponent(EMPTY_PREFAB, Transform, { scale: -1 })];
  expect(() => world.spawn({ ...world.prefabs.get('mine'), children })).toThrow('Transform.scale');
  expect(world.entities.count).toBe(1);
});

test("one more controller leaves the entity's lists as they are", async () => {
  const { world } = await start(
    () => {},
    `<MotorController name="keys"><Motor key="W"/></MotorController>
    <PhysicsEntity name="ship" physicsModel="ball" controller="keys"/>`,
  );
  world.addController(world.player, MotorController);
  expect(world.rows(world.player, Motor)).toHaveLength(1);
});

test.each([
  [
    'gains a RigidBody',
    '<Entity name="ship" controller="c"/>',
    (world, me) => world.add(me, RigidBody),
    0,
  ],
  ['loses its Transform', SHIP, (world, me) => world.remove(me, Transform), 10],
])(
  'undoing a controller leaves the motion whole of an entity that %s',
  async (_, ship, change, speed) => {
    const { run } = await start((world, me) => {
      change(world, me);
      throw new Error('oops');
    }, ship);
    expect(run(TICK).entities.ship.velocity).toEqual([speed, 0, 0]);
  },
);
