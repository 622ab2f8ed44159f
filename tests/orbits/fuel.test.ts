import { expect, test } from 'vitest';
import { addForce, defineController, Propellant } from '../../src';
import { level } from '../level/support';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';

const SHIP = `<PhysicsModel name="ship" mass="10"/>
  <MotorController name="keys"><Motor key="W" force="30 40 0"/><Motor key="A" torque.y="4"/></MotorController>
  <PhysicsEntity name="ship" physicsModel="ship" controller="keys"><Propellant impulse="101"/></PhysicsEntity>`;

test('a tank gives its impulse and no more, until a rule fills it', async () => {
  const { world, run } = await startFlight(
    level(`${SHIP}<Every seconds="10"><Set name="ship.Propellant.used" to="0"/></Every>`),
  );
  run(1, ['W']);
  expectNear(world.get(world.find('ship'), Propellant).used, 50, 1e-9);
  expectNear(run(3, ['W']).entities.ship.velocity, [6.06, 8.08, 0], 1e-9);
  expect(run(1, ['A']).entities.ship.angularVelocity).toEqual([0, 0, 0]);
  expectNear(run(10, ['W']).entities.ship.velocity, [12.12, 16.16, 0], 1e-9);
});

test("a push from another's controller costs nothing, and outlasts the tank", async () => {
  const Tractor = defineController({
    tag: 'Tractor',
    doc: 'Pulls the ship.',
    order: -1,
    update: (world) => addForce(world, world.find('ship'), [0, 0, 600]),
  });
  const { run } = await startFlight(
    level(`${SHIP}<Tractor name="beam"/><Entity controller="beam"/>`),
    [Tractor],
  );
  expectNear(run(4, ['W']).entities.ship.velocity, [6.06, 8.08, 239], 1e-9);
});
