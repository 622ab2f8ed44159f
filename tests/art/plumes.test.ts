import { expect, test } from 'vitest';
import { Renderable } from '../../src/components/renderable';
import { extremitiesOf, plumesOf, updateThrusts } from '../../src/features/effects/plumes';
import { createPose } from '../../src/math/pose';
import { vec3 } from '../../src/math/vector';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

/** The plumes of a turned 8 × 2 × 4 m box after a second of one motor, in its own axes. */
async function plumesUnder(motor, children = '') {
  const { level, world, run } = await startFlight(`<level>
    <PhysicsModel name="box" mass="10" angularDrag="50"><Box size="8 2 4"/></PhysicsModel>
    <MotorController name="keys"><Motor key="W" ${motor}/></MotorController>
    <PhysicsEntity name="ship" physicsModel="box" controller="keys" rotation="20 70 -40">
      <Thrusters acceleration="5"/> ${children}
    </PhysicsEntity>
  </level>`);
  const thrusts = new Map();
  for (let tick = 0; tick < 60; tick++) {
    run(1 / 60, ['W']);
    updateThrusts(world, thrusts);
  }
  const ship = world.find('ship');
  const ends = extremitiesOf(level.meshes[world.get(ship, Renderable).mesh]);
  return plumesOf(world, ship, {
    pose: createPose(),
    thrust: thrusts.get(world.refer(ship)),
    ends,
  });
}

test('a ship with no nozzle listed has a flame at its tail, in step with its thrust', async () => {
  const { flames, puffs } = await plumesUnder('force.x="25"');
  expect(flames).toHaveLength(1);
  expectNear(flames[0].mouth, [-4, 0, 0], 1e-6);
  expectNear(flames[0].exhaust, [-0.5, 0, 0], 1e-3);
  for (const { exhaust } of puffs) expectNear(exhaust, [0, 0, 0], 1e-6);
});

test('braking and sliding puff the other way, and light no flame', async () => {
  const nozzles = '<Flame position="-4 0 1"/><Flame position="-4 0 -1"/>';
  const { flames, puffs } = await plumesUnder('force="-50 0 25"', nozzles);
  expect(flames.map(({ mouth }) => mouth[2])).toEqual([1, -1]);
  for (const { exhaust } of flames) expectNear(exhaust, [0, 0, 0], 1e-6);
  for (const { exhaust } of puffs) expectNear(exhaust, [1, 0, -0.5], 1e-3);
});

test.each([[[40, 0, 0]], [[0, -40, 0]], [[0, 0, 40]]])(
  'the recoil of the puffs turns the ship as the torque %j does',
  async (torque) => {
    const { puffs } = await plumesUnder(`torque="${torque.join(' ')}"`);
    const recoil = vec3.create();
    for (const { mouth, exhaust } of puffs)
      vec3.add(recoil, recoil, vec3.cross([], exhaust, mouth));
    expectNear(vec3.normalize([], recoil), vec3.normalize([], torque), 1e-3);
  },
);

test('a nozzle burns under thrust against its direction, and the puffs give the rest', async () => {
  const nozzles = '<Flame position="0 -1 0" direction="0 -2 0"/><Flame direction="0 1 0"/>';
  const { flames, puffs } = await plumesUnder('force="25 50 0"', nozzles);
  expectNear(flames[0].exhaust, [0, -1, 0], 1e-3);
  expectNear(flames[1].exhaust, [0, 0, 0], 1e-6);
  for (const { exhaust } of puffs) expectNear(exhaust, [-0.5, 0, 0], 1e-3);
});
