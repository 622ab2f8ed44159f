import { expect, test } from 'vitest';
import { vec3 } from '../../src/math/vector';
import { predictTrajectory } from '../../src/physics/trajectory';
import { level } from '../level/support';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { BALL, ball, globe } from './support';

async function predict(xml) {
  const flight = await startFlight(xml);
  const before = flight.simulation.hash();
  const path = predictTrajectory(flight.world, flight.world.find('ship'));
  expect(flight.simulation.hash()).toBe(before);
  return { ...flight, path, primary: flight.world.nameOf(path.primary ?? 0) };
}

/** The furthest that the ship strays from the path, when it is flown. */
function greatestMiss({ path, run, world, primary }) {
  const misses = path.points.map(({ time, position }) => {
    const { entities } = run(time - world.time);
    const place = vec3.subtract([], entities.ship.position, entities[primary].position);
    return vec3.distance(place, position);
  });
  return Math.max(...misses);
}

const PLANET = globe('planet', { radius: 200, strength: 1e6 });

test('an ellipse has the apsides and period that Kepler gives, and is then flown', async () => {
  const flight = await predict(
    level(BALL + PLANET + ball('ship', 'position="400 0 0" velocity="10 0 -55"')),
  );
  const axis = 1 / (2 / 400 - (10 ** 2 + 55 ** 2) / 1e6);
  const eccentricity = Math.sqrt(1 - (400 * 55) ** 2 / (1e6 * axis));
  const { apoapsis, periapsis, points, impact } = flight.path;
  expectNear(vec3.length(apoapsis.position), axis * (1 + eccentricity), 0.05);
  expectNear(vec3.length(periapsis.position), axis * (1 - eccentricity), 0.05);
  expectNear(points.at(-1).time, 2 * Math.PI * Math.sqrt(axis ** 3 / 1e6), 0.1);
  expect(impact).toBeUndefined();
  expect(greatestMiss(flight)).toBeLessThan(0.05);
});

test('a path that starts at its low point has both apsides', async () => {
  const { path } = await predict(
    level(BALL + PLANET + ball('ship', 'position="400 0 0" velocity="0 0 -55"')),
  );
  expectNear(vec3.length(path.periapsis.position), 400, 0.05);
  expectNear(vec3.length(path.apoapsis.position), 400 / (2e6 / (400 * 55 ** 2) - 1), 0.05);
});

test.each(['dynamic', 'kinematic'])('near a %s moon it is measured from the moon', async (type) => {
  const flight = await predict(
    level(`${BALL}${globe('planet', { radius: 500, strength: 4e8 })}
      ${globe('moon', { radius: 40, strength: 1e6, type, rest: 'position.x="20000" orbit="planet"' })}
      ${ball('ship', 'position="20600 0 0" velocity="0 5 0" orbit="moon"')}`),
  );
  expect(flight.primary).toBe('moon');
  expect(greatestMiss(flight)).toBeLessThan(0.1);
});

test.each([
  ['a planet', level(BALL + PLANET + ball('ship', 'position="400 0 0" velocity="0 0 -30"'))],
  [
    'a planet, with drag',
    level(
      `<PhysicsModel name="ball" drag="0.05"/>${PLANET}${ball('ship', 'position.x="400" orbit="planet"')}`,
    ),
  ],
  [
    'a spinning slab',
    level(`${BALL}<PhysicsModel name="slab" type="kinematic"><Box size="400 100 100"/></PhysicsModel>
      <PhysicsEntity name="slab" physicsModel="slab" angularVelocity="0 9 0"><Gravity strength="1e6"/></PhysicsEntity>
      ${ball('ship', 'position="400 0 0" velocity="0 0 5"')}`),
  ],
  [
    'a floor',
    `<level gravity="0 -2 0">${BALL}<PhysicsModel name="floor" type="static"><Plane/></PhysicsModel>
      <PhysicsEntity physicsModel="floor"/>${ball('ship', 'position="0 90 0" velocity="8 3 0"')}</level>`,
  ],
])('it meets %s in the tick that was foreseen', async (_, xml) => {
  const { path, run } = await predict(xml);
  const [collision] = run(path.impact.time + 1).events;
  expectNear(collision.time, path.impact.time, 1.5 / 60);
});

test('a low orbit of the Earth, and an escape, each take a few hundred points', async () => {
  const earth = globe('planet', { radius: 6.371e6, strength: 3.986e14 });
  const start = (rest) => level(BALL + earth + ball('ship', `position.x="6.771e6" ${rest}`));
  const { points } = (await predict(start('orbit="planet"'))).path;
  expectNear(points.at(-1).time, 2 * Math.PI * Math.sqrt(6.771e6 ** 3 / 3.986e14), 5);
  expect(points.length).toBeLessThan(500);

  const { path } = await predict(start('velocity="100 0 12000"'));
  expect(path.apoapsis).toBeUndefined();
  expect(vec3.length(path.points.at(-1).position)).toBeGreaterThan(6e7);
  expect(path.points.length).toBeLessThan(500);
});
