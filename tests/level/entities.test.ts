import { describe, expect, test } from 'vitest';
import { Attached } from '../../src/components/attached';
import { modelOf, noseOf, positionOf, spawnAt, velocityOf } from '../../src/components/body';
import { Collider } from '../../src/components/collider';
import { Gravity } from '../../src/components/gravity';
import { Membership } from '../../src/components/membership';
import { Renderable } from '../../src/components/renderable';
import { RigidBody } from '../../src/components/rigid-body';
import { defineList, number } from '../../src/ecs';
import { createWorld } from '../../src/level/create-world';
import { rotate } from '../../src/math/rotation';
import { boundsOf, wholeGeometry } from '../../src/meshes/geometry';
import { expectNear } from '../support/expect-near';
import { level, loadGood, worldOf } from './support';

test('groups compose as rigid transforms, and leave velocities in world axes', async () => {
  const world = await worldOf(
    level(`<PhysicsModel name="m"/>
      <Group name="fleet" rotation="0 90 0"><Group name="wing" position="1 2 3" rotation="0 0 90">
        <PhysicsEntity name="e" physicsModel="m" position="1 0 0" velocity="4 0 0"/>
      </Group></Group>`),
  );
  const entity = world.find('e');
  expectNear(positionOf(world, entity), [3, 3, -1], 1e-12);
  expectNear(noseOf(world, entity), [0, 1, 0], 1e-12);
  expect(velocityOf(world, entity)).toEqual([4, 0, 0]);
  expect(world.get(entity, Membership).groups).toEqual(['fleet', 'wing']);
});

test('a child moves with its parent, placed in its axes and at its scale', async () => {
  const world = await worldOf(
    level(`<Entity name="ship" position="10 0 0" rotation="0 90 0" scale="2">
      <Entity name="turret" position="1 0 0"/></Entity>`),
  );
  expectNear(positionOf(world, world.find('turret')), [10, 0, -2], 1e-12);
  expect(world.resolve(world.get(world.find('turret'), Attached).parent)).toBe(world.find('ship'));
});

test('the player is the one named, or else the first that takes input', async () => {
  const body = `<CruiseController name="c"/><MotorController name="keys"/>
    <Entity name="a" controller="c"/><Entity name="b" controller="c keys"/><Entity name="c" controller="keys"/>`;
  const playerOf = (world) => world.nameOf(world.resolve(world.player));
  expect(playerOf(await worldOf(level(body)))).toBe('b');
  expect(playerOf(await worldOf(level(body, 'player="a"')))).toBe('a');
});

describe('prefabs', () => {
  const Pod = defineList({
    tag: 'Pod',
    doc: 'For the test.',
    authored: true,
    fields: { size: number({ doc: 'Its size.' }) },
  });
  const xml = level(`
    <PhysicsEntity name="copy" prefab="heavy" position.x="7" rotation.x="90">
      <Gravity actionRadius="5"/><Pod size="3"/>
    </PhysicsEntity>
    <Prefab name="heavy" prefab="base" physicsModel="heavy"><Gravity strength="20"/><Pod size="2"/></Prefab>
    <Prefab name="base" physicsModel="light" position="1 2 3" rotation="0 180 0" tint="#f00">
      <Gravity strength="10" actionRadius="100"/><Pod size="1"/><Entity position.y="1"/>
    </Prefab>
    <PhysicsModel name="light"/><PhysicsModel name="heavy" mass="9"/>`);

  test('a copy overrides attributes and parts of vectors, and adds rows', async () => {
    const world = await worldOf(xml, { extra: [Pod] });
    const copy = world.find('copy');
    expect(positionOf(world, copy)).toEqual([7, 2, 3]);
    expectNear(noseOf(world, copy), [-1, 0, 0], 1e-12);
    expect(world.get(copy, RigidBody).mass).toBe(9);
    expect([...world.get(copy, Renderable).tint]).toEqual([1, 0, 0]);
    expect(world.get(copy, Gravity).strength).toBe(20);
    expect(world.get(copy, Gravity).actionRadius).toBe(5);
    expect(world.rows(copy, Pod).map(({ size }) => size)).toEqual([1, 2, 3]);
    expect(world.entities.count).toBe(2);
  });

  test('code can spawn one, nameless and unchanged by its copies', async () => {
    const world = await worldOf(xml, { extra: [Pod] });
    const spawned = world.resolve(spawnAt(world, world.prefabs.get('base')));
    world.flush();
    expect(world.nameOf(spawned)).toBeUndefined();
    expect(world.get(spawned, Gravity).actionRadius).toBe(100);
    expect(world.get(spawned, RigidBody).mass).toBe(1);
  });
});

describe('physics models', () => {
  async function bodyOf(model, entity = '', rest = '') {
    const loaded = await loadGood(
      level(`${model}<PhysicsEntity name="b" physicsModel="m" ${entity}/>${rest}`),
    );
    const world = createWorld(loaded);
    const body = world.find('b');
    const mesh = loaded.meshes[world.get(body, Renderable).mesh];
    return { world, body, mesh, model: modelOf(world, body) };
  }

  test('mass from density follows volume and scale', async () => {
    const model = '<PhysicsModel name="m" density="2"><Box size="1 2 3"/></PhysicsModel>';
    const { world, body } = await bodyOf(model, 'scale="2"');
    expectNear(world.get(body, RigidBody).mass, 2 * 6 * 8, 1e-9);
  });

  test.each([
    ['', [1, 0, 0]],
    ['axis="y"', [0, 1, 0]],
    ['axis="z"', [0, 0, 1]],
    ['rotation.z="90"', [0, 1, 0]],
  ])('a capsule with %j lies along %j, and is drawn so', async (attributes, axis) => {
    const { model, mesh } = await bodyOf(
      `<PhysicsModel name="m"><Capsule radius="1" height="4" position.x="5" ${attributes}/></PhysicsModel>`,
    );
    expectNear(rotate([], [0, 1, 0], model.shapes[0].rotation), axis, 1e-12);
    const { center, halfSize } = boundsOf(wholeGeometry(mesh).positions);
    expectNear(center, [5, 0, 0], 1e-6);
    expectNear(
      halfSize,
      axis.map((part) => 1 + 2 * part),
      1e-6,
    );
  });

  test.each([
    ['Box', 2 * 4 * 4],
    ['Hull', 2 * 4 * 4],
    ['Sphere', (4 / 3) * Math.PI * 27],
  ])('a %s is fitted round its mesh', async (tag, volume) => {
    const { model } = await bodyOf(`<Mesh name="crate" primitive="box" size="1 2 2" scale="2"/>
      <PhysicsModel name="m"><${tag} mesh="crate"/></PhysicsModel>`);
    expectNear(model.volume, volume, 1e-9);
  });

  test('a plane is drawn as an endless floor, with no triangles', async () => {
    const { mesh } = await bodyOf(
      '<PhysicsModel name="m" type="static"><Plane position.y="-2"/></PhysicsModel>',
    );
    expect(mesh).toMatchObject({ parts: [], planes: [{ position: [0, -2, 0] }] });
  });

  test('a sensor is drawn as glass', async () => {
    const { mesh } = await bodyOf('<PhysicsModel name="m" response="sensor"/>');
    expect(mesh.parts[0].material.alphaMode).toBe('blend');
  });

  test('a mesh takes its looks from the level, in linear colour', async () => {
    const looks =
      '<Mesh name="s" primitive="sphere" color="#808080" glow="#f00" glowStrength="4" roughness="0"/>';
    const { material } = (await bodyOf('<PhysicsModel name="m"/>', 'mesh="s"', looks)).mesh
      .parts[0];
    expectNear(material.color, [0.2159, 0.2159, 0.2159], 1e-4);
    expectNear(material.glow, [4, 0, 0], 1e-9);
    expect(material.roughness).toBe(0);
  });

  test('layers become bits that meet only where both bodies agree', async () => {
    const world = await worldOf(
      level(`<PhysicsModel name="rock"/><PhysicsModel name="ship" layers="ships"/>
        <PhysicsModel name="shot" layers="shots" collidesWith="ships"/>
        ${['rock', 'ship', 'shot'].map((name) => `<PhysicsEntity name="${name}" physicsModel="${name}"/>`).join('')}`),
    );
    const [rock, ship, shot] = ['rock', 'ship', 'shot'].map((name) =>
      world.get(world.find(name), Collider),
    );
    const meet = (a, b) => Boolean(a.layers & b.collidesWith && b.layers & a.collidesWith);
    expect([meet(rock, ship), meet(shot, ship), meet(shot, rock), meet(shot, shot)]).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});
