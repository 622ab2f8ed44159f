import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Attached, childrenOf } from '../../src/components/attached';
import {
  addForce,
  angularVelocityOf,
  centerOfMassOf,
  positionOf,
  spawnAt,
  teleport,
  timesInertia,
  toLocal,
  toWorld,
  velocityOf,
} from '../../src/components/body';
import { Collider, Collision } from '../../src/components/collider';
import { RigidBody } from '../../src/components/rigid-body';
import { Transform } from '../../src/components/transform';
import { eventsOfType } from '../../src/ecs/events';
import { Random } from '../../src/math/random';
import { quat, vec3 } from '../../src/math/vector';
import { joinedBodies, rayCast } from '../../src/physics/queries';
import { expectNear } from '../support/expect-near';
import { fly, startFlight } from '../support/flight';
import { createScene } from './random-scene';
import { body, box, collisions, CUBE, EARTH, floor, level, minus, plus } from './scene';
import { SMOOTH, sphere, tag, times, WALL } from './scene';

const TICK = 1 / 60;

const model = (name, values = {}, ...shapes) => tag('PhysicsModel', { name, ...values }, ...shapes);
const entity = (name, physicsModel, placement = {}, ...children) =>
  tag('PhysicsEntity', { name, physicsModel, ...placement }, ...children);

const MODELS = model('ball', SMOOTH) + model('cube', {}, CUBE);
const scene = (...children) => level({}, MODELS, ...children);
const wing = entity('wing', 'ball', { position: [0, 0, 2] });

describe('a blow on a part', () => {
  // A unit ball has a moment of 0.4, so 2 m out an impulse of 1 gives 1 + 2² / 0.4 = 11 m/s.
  const expectBlow = ({ velocity, angularVelocity }, impulse) => {
    expectNear(velocity, [10 - impulse, 0, 0], 1e-6);
    expectNear(angularVelocity, [0, (-2 * impulse) / 0.4, 0], 1e-6);
  };
  const wall = body('wall', WALL, { position: [6.4, 0, 2.5] }, box([1, 9, 2]));
  const flying = { velocity: [10, 0, 0] };

  test.each([
    ['in the ship', wing],
    [
      'in a plain entity',
      tag(
        'Entity',
        { position: [0, 0, 1], rotation: [0, -90, 0] },
        entity('wing', 'ball', { position: [1, 0, 0] }),
      ),
    ],
    [
      'in another part',
      entity(
        'strut',
        'cube',
        { position: [-5, 0, 0] },
        entity('wing', 'ball', { position: [5, 0, 2] }),
      ),
    ],
  ])('that is nested %s turns and slows the whole, and names the part', async (_, nested) => {
    const report = await fly(scene(wall, entity('ship', 'ball', flying, nested)), 0.5);
    expectBlow(report.entities.ship, 20 / 11);
    expect(collisions(report, 'wing')).toHaveLength(1);
    expect(collisions(report, 'ship')).toEqual([]);
  });

  test('does so for a prefab that is spawned in flight', async () => {
    const prefab = tag(
      'Prefab',
      { name: 'plane', physicsModel: 'ball' },
      tag('PhysicsEntity', { physicsModel: 'ball', position: [0, 0, 2] }),
    );
    const { world, run } = await startFlight(scene(wall, prefab));
    run(1);
    const ship = spawnAt(world, world.prefabs.get('plane'), flying);
    run(0.5);
    expectBlow(world.get(ship, RigidBody), 20 / 11);
  });

  test.each([{}, { response: 'simple' }, { type: 'kinematic' }, { type: 'static' }])(
    'with the model %j gives a free body its share',
    async (values) => {
      const part = entity('wing', 'part', { position: [0, 0, 2] });
      const { entities } = await fly(
        scene(
          model('part', { ...SMOOTH, ...values }),
          entity('ship', 'ball', flying, part),
          body('rock', { ...SMOOTH, response: 'simple', mass: 4 }, { position: [6.9, 0, 2] }),
        ),
        0.5,
      );
      expectBlow(entities.ship, 20 / 11.25);
      expectNear(entities.rock.velocity, [5 / 11.25, 0, 0], 1e-6);
    },
  );

  test('that swings fast is not missed', async () => {
    const tip = entity('tip', 'ball', { position: [20, 0, 0], scale: 0.2 });
    const ship = entity('ship', 'ball', { angularVelocity: [0, 0, 3600] }, tip);
    const post = body('post', WALL, { position: [14.1, 14.1, 0] }, sphere(0.2));
    expect(collisions(await fly(scene(ship, post), TICK), 'tip')).toHaveLength(1);
  });

  test.each([
    ['response="explode"', 1, false, 20 / 11],
    ['response="sensor"', 1, true, 0],
    ['collidesWith="ghosts"', 0, true, 0],
  ])('goes by its own %s', async (attribute, count, isLeft, impulse) => {
    const report = await fly(
      scene(
        wall,
        '<PhysicsModel name="ghost" layers="ghosts"/>',
        `<PhysicsModel name="part" restitution="1" friction="0" ${attribute}/>`,
        entity('ship', 'ball', flying, entity('wing', 'part', { position: [0, 0, 2] })),
      ),
      0.5,
    );
    expect(collisions(report, 'wing')).toHaveLength(count);
    expect('wing' in report.entities).toBe(isLeft);
    expectBlow(report.entities.ship, impulse);
  });
});

test.each(['kinematic', 'static'])('a body in a %s one is kinematic', async (type) => {
  const { wing: held, rock } = (
    await fly(
      scene(
        model('base', { type }),
        entity('base', 'base', {}, wing),
        entity('rock', 'ball', { position: [5, 0, 2], velocity: [-10, 0, 0] }),
      ),
      1,
    )
  ).entities;
  expectNear([...held.position, ...rock.velocity], [0, 0, 2, 10, 0, 0], 1e-9);
});

test('parts do not change how a ship flies under motors, drag and gravity', async () => {
  const flyWith = async (parts) => {
    const motor = tag('Motor', { key: 'W', force: [30, 0, 0], torque: [1, 2, 3] });
    const direct = tag('Motor', { key: 'A', angularVelocity: [0, 40, 0] });
    const { run } = await startFlight(
      level(
        EARTH,
        MODELS,
        model('hull', { mass: 2, drag: 1, angularDrag: 2 }, box([3, 1, 2])),
        tag('MotorController', { name: 'keys' }, motor, direct),
        entity('ship', 'hull', { controller: 'keys' }, parts),
      ),
    );
    run(2, ['W']);
    return run(1, ['A']).entities.ship;
  };
  expect(await flyWith(wing)).toEqual(await flyWith(''));
});

test('a force on a part acts on the whole, where the part is', async () => {
  const { world, run } = await startFlight(scene(entity('ship', 'ball', {}, wing)));
  addForce(world, world.find('wing'), [60, 0, 0]);
  const { ship } = run(TICK).entities;
  expectNear([...ship.velocity, ...ship.angularVelocity], [1, 0, 0, 0, 2 / 0.4, 0], 1e-12);
});

test('a part moves with all that is joined to its root, until it is detached', async () => {
  const { world, run } = await startFlight(
    scene(
      entity('ship', 'ball', { velocity: [4, 0, 0] }, wing),
      body('cargo', { mass: 3 }, { position: [5, 0, 0] }),
      tag('Joint', { a: 'cargo', b: 'ship' }),
    ),
  );
  const [ship, part, cargo] = ['ship', 'wing', 'cargo'].map((name) => world.find(name));
  expectNear(run(1).entities.wing.position, [1, 0, 2], 1e-9);
  expect(joinedBodies(world, part)).toEqual([cargo, ship]);

  addForce(world, part, [0, 0, 240]);
  const pushed = run(TICK).entities;
  expectNear(plus(pushed.ship.velocity, times(pushed.cargo.velocity, 3)), [4, 0, 4], 1e-9);

  world.remove(part, Attached);
  expect(joinedBodies(world, part)).toEqual([part]);
  world.get(part, RigidBody).velocity = [0, 0, 9];
  expectNear(run(1).entities.wing.velocity, [0, 0, 9], 1e-9);
});

describe('a ship that stands on a part', () => {
  async function stand() {
    const leg = entity('leg', 'leg', { position: [0, -2, 0] });
    const turret = entity('turret', 'cube', { position: [0, 2, 0] });
    const ship = entity('ship', 'cube', { position: [0, 2.6, 0] }, leg, turret);
    const flight = await startFlight(
      level(EARTH, MODELS, model('leg', {}, box([3, 1, 3])), floor(), ship),
    );
    expectNear(flight.run(2).entities.ship.position, [0, 2.5, 0], 0.005);
    return { ...flight, leg: flight.world.find('leg') };
  }

  test.each([
    ['destroyed', 0.5, (world, leg) => world.destroy(leg)],
    ['no longer a body', 0.5, (world, leg) => world.remove(leg, Collider)],
    ['made a sensor', 0.5, (world, leg) => (world.get(leg, Collider).response = 'sensor')],
    ['detached', 1.5, (world, leg) => world.remove(leg, Attached)],
    ['drawn in', 1, (world, leg) => (world.get(leg, Attached).position = [0, -0.5, 0])],
    ['scaled with it', 1.25, (world) => (world.get(world.find('ship'), Transform).scale = 0.5)],
  ])('settles anew when that is %s', async (_, height, change) => {
    const { world, run, leg } = await stand();
    change(world, leg);
    const { ship } = run(3).entities;
    expectNear([ship.position[1], ...ship.velocity], [height, 0, 0, 0], 0.005);
  });

  test('stands on when the place of that is NaN, which is reported', async () => {
    const { world, run, leg } = await stand();
    world.get(leg, Attached).position[0] = NaN;
    const { entities, events } = run(0.5);
    expectNear(entities.ship.position, [0, 2.5, 0], 0.005);
    expect(events.some(({ type }) => type === 'fault')).toBe(true);
  });

  test('rises as that is put out', async () => {
    const { world, run, leg } = await stand();
    for (let tick = 1; tick <= 60; tick++) {
      world.get(leg, Attached).position = [0, -2 - tick / 120, 0];
      run(TICK);
    }
    expectNear(run(1).entities.ship.position, [0, 3, 0], 0.02);
  });

  test('does not slip on a slope while that is put out', async () => {
    const leg = entity('leg', 'leg', { position: [0, -2, 0] });
    const ship = entity('ship', 'cube', { position: [0, 2.5, 0] }, leg);
    const { world, run } = await startFlight(
      level({ gravity: [2, -9.8, 0] }, MODELS, model('leg', {}, box([3, 1, 3])), floor(), ship),
    );
    const [x] = run(1).entities.ship.position;
    for (let tick = 1; tick <= 60; tick++) {
      world.get(world.find('leg'), Attached).position = [0, -2 - tick / 120, 0];
      run(TICK);
    }
    const { position } = run(0.5).entities.ship;
    expectNear(position[0], x, 1e-6);
    expectNear(position[1], 3, 0.005);
  });

  test('stays put while another part turns', async () => {
    const { world, run } = await stand();
    const { position } = run(TICK).entities.ship;
    for (let tick = 1; tick <= 120; tick++) {
      quat.fromEuler(world.get(world.find('turret'), Attached).rotation, 0, tick, 0);
      run(TICK);
    }
    expectNear(run(TICK).entities.ship.position, position, 1e-4);
  });
});

describe('children', () => {
  const lamp = entity('lamp', 'ball', { position: [0, 4, 0], scale: 0.5 });
  const mast = tag('Entity', { name: 'mast', position: [3, 0, 0], scale: 2 }, lamp);
  const down = (x) => ({ origin: [x, 100, 0], direction: [0, -1, 0] });

  test.each([
    ['a body', entity('root', 'ball', {}, mast)],
    ['a plain entity', tag('Entity', { name: 'root' }, mast)],
  ])('follow the scale of %s, in place and in size', async (_, root) => {
    const { world, run } = await startFlight(scene(root));
    const scaleOf = (name) => world.get(world.find(name), Transform);
    scaleOf('root').scale = 3;
    expectNear(run(TICK).entities.lamp.position, [9, 24, 0], 1e-12);
    expectNear(rayCast(world, down(9)).distance, 100 - 24 - 3, 1e-9);

    scaleOf('mast').scale = 3;
    expectNear(run(TICK).entities.lamp.position, [9, 12, 0], 1e-12);
    scaleOf('root').scale = 1;
    teleport(world, world.find('root'), [10, 0, 0]);
    expectNear(positionOf(world, world.find('lamp')), [13, 4, 0], 1e-12);
    expectNear(scaleOf('lamp').scale, 0.5, 1e-12);
  });

  test('go in the same tick as their parent', async () => {
    const { world, run } = await startFlight(scene(entity('root', 'ball', {}, mast)));
    run(TICK);
    world.destroy(world.find('root'));
    world.flush();
    expect(world.entities.count).toBe(0);
    expect(rayCast(world, down(3))).toBeUndefined();
  });

  test('are listed rightly through spawns, removals and changes of parent', () => {
    const { world } = createScene(1);
    const random = new Random(7);
    const spawn = () => world.spawn({ components: new Map([[Transform, {}]]) });
    const ages = new Map();
    for (let step = 0; step < 2000; step++) {
      ages.set(world.resolve(spawn()), step);
      const [one, other] = [0, 1].map(() => random.pick(world.query(Transform)));
      const choice = random.next();
      if (choice < 0.4) world.destroy(one);
      else if (choice < 0.5) world.remove(one, Attached);
      else if (ages.get(one) <= ages.get(other)) continue;
      else if (world.has(one, Attached)) world.get(one, Attached).parent = world.refer(other);
      else world.add(one, Attached, { parent: world.refer(other) });

      const { parent } = world.readColumns(Attached);
      const expected = [...world.query(Attached)].filter((id) => parent[id] === world.refer(other));
      expect(childrenOf(world, other)).toEqual(expected);
      world.flush();
    }
  });
});

test('random assemblies that collide keep their momentum and angular momentum', () => {
  let partHits = 0;
  const check = (seed) => {
    const { world, random, within, start } = createScene(seed);
    const prefabAt = (position, depth, motion = {}) => {
      const components = new Map([
        [Transform, { position, rotation: random.rotation([]), scale: random.between(0.7, 1.3) }],
      ]);
      if (depth !== 1 || random.next() < 0.6) {
        components.set(RigidBody, { mass: random.between(1, 30), ...motion });
        components.set(Collider, { model: random.pick([0, 1, 2, 3, 4]), restitution: 0.8 });
      }
      const children = depth < 2 ? [0, 1].map(() => prefabAt(within(2), depth + 1)) : [];
      return { components, children };
    };
    const roots = [0, 1, 2].map((axis) => {
      const position = [0, 1, 2].map((each) => (each === axis ? 10 : 0));
      const motion = { velocity: within(0.5, times(position, -1)), angularVelocity: within(2) };
      return world.spawn(prefabAt(position, 0, motion));
    });
    const totals = () => {
      let linear = [0, 0, 0];
      let angular = [0, 0, 0];
      for (const root of roots) {
        const momentum = times(velocityOf(world, root), world.get(root, RigidBody).mass);
        const spin = toLocal(world, root, angularVelocityOf(world, root));
        linear = plus(linear, momentum);
        angular = plus(angular, vec3.cross([], centerOfMassOf(world, root), momentum));
        angular = plus(angular, toWorld(world, root, timesInertia(world, root, spin)));
      }
      return { linear, angular };
    };

    const simulation = start();
    const before = totals();
    for (let tick = 0; tick < 90; tick++) {
      const hits = eventsOfType(simulation.tick(), Collision);
      partHits += hits.filter((hit) => world.has(hit.entity, Attached)).length;
    }
    const after = totals();
    const size = vec3.length(before.linear);
    expect(vec3.length(minus(after.linear, before.linear))).toBeLessThan(1e-5 * size);
    // In metres, as a shift of the line that the momentum acts along.
    expect(vec3.length(minus(after.angular, before.angular)) / size).toBeLessThan(1e-3);
  };
  fc.assert(fc.property(fc.nat(), check), { seed: 2024, numRuns: 25, endOnFailure: true });
  expect(partHits).toBeGreaterThan(25);
});

test('a crate rests on a dynamic planet that has a part', async () => {
  const well = tag('Gravity', { strength: 9.8e10 });
  const base = entity('base', 'cube', { position: [1e5, 0, 0] });
  const { a } = (
    await fly(
      scene(
        model('planet', { mass: 1e21 }, sphere(1e5)),
        entity('planet', 'planet', {}, well, base),
        entity('a', 'cube', { position: times([0.6, -0.48, 0.64], 1e5 + 3) }),
      ),
      8,
    )
  ).entities;
  expectNear(vec3.length(a.position), 1e5 + 0.5, 1e-3);
  expectNear(a.velocity, [0, 0, 0], 1e-3);
});
