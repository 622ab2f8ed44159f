import { startFlight } from 'driftwing/test';
import { expect, test } from 'vitest';

test('a ship speeds up while its key is held, and then coasts', async () => {
  const flight = await startFlight(`<level>
    <PhysicsModel name="ship" mass="2"/>
    <MotorController name="keys"><Motor key="W" force="10 0 0"/></MotorController>
    <PhysicsEntity name="player" physicsModel="ship" controller="keys"/>
  </level>`);

  flight.run(3, ['W']);
  const { entities } = flight.run(5);

  // 10 N on 2 kg for 3 s.
  expect(entities.player.velocity[0]).toBeCloseTo(15);
});
