import { fly } from 'driftwing/test';
import { expect, test } from 'vitest';

test('the cruise controller speeds up to its speed and stays there', async () => {
  const level = `<level>
    <PhysicsModel name="ship" mass="2"/>
    <CruiseController name="slow" speed="20" maxForce="10"/>
    <PhysicsEntity name="scout" physicsModel="ship" controller="slow"/>
  </level>`;
  const { entities } = await fly(level, 10);
  expect(entities.scout.velocity[0]).toBeCloseTo(20, 0);
});
