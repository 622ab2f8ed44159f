import { expect, test } from 'vitest';
import { Bindings } from '../../src/page/bindings';
import { startFlight } from '../support/flight';

test('the keys of a ship that is spawned are bound, and stay bound when it is gone', async () => {
  const { world, run } = await startFlight(`<level>
    <PhysicsModel name="ship"/>
    <MotorController name="first"><Motor key="W" force.x="1"/></MotorController>
    <MotorController name="second"><Motor key="H" torque.y="1"/></MotorController>
    <PhysicsEntity physicsModel="ship" controller="first"/>
    <Prefab name="probe" physicsModel="ship" controller="second"><Lifetime seconds="2"/></Prefab>
    <Mission><Elapsed seconds="1"/><Spawn prefab="probe" position.x="50"/></Mission>
  </level>`);
  const bindings = new Bindings();
  const after = (seconds) => {
    run(seconds);
    return [bindings.learn(world), bindings.controls];
  };
  expect(after(0)).toEqual([true, ['KeyW']]);
  expect(after(2)).toEqual([true, ['KeyW', 'KeyH']]);
  expect(after(2)).toEqual([false, ['KeyW', 'KeyH']]);
  expect(world.entities.count).toBe(1);
});
