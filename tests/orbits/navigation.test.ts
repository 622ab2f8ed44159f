import { expect, test, vi } from 'vitest';
import { Forecaster } from '../../src/features/navigation/forecaster';
import { altimeter, fuelGauge } from '../../src/features/navigation/instruments';
import { pathMarkers } from '../../src/features/navigation/path-markers';
import { aidsOf } from '../../src/features/navigation/settings';
import { TimeWarp } from '../../src/features/navigation/time-warp';
import { Clock } from '../../src/page/clock';
import { runWarpTicks, WARP_MILLISECONDS } from '../../src/page/warp';
import { level } from '../level/support';
import { expectNear } from '../support/expect-near';
import { startFlight } from '../support/flight';
import { drawHud } from '../support/hud';
import { BALL, ball, globe } from './support';

const MOON = globe('moon', { radius: 500, strength: 5e5 });
const ship = (rest, inside = '') =>
  `${BALL}<MotorController name="keys"><Motor key="W" force.x="5"/></MotorController>
  <PhysicsEntity name="ship" physicsModel="ball" controller="keys" ${rest}>${inside}</PhysicsEntity>`;

test.each([
  [ship('position.x="600"'), 1],
  [ship('position.x="600" orbit="moon"'), 100],
  [`${ship('position.x="600"')}<Navigation maxWarp="20"/>`, 20],
])('only a level that orbits or asks gets time warp: %#', async (scene, maxWarp) => {
  expect(aidsOf((await startFlight(level(MOON + scene))).world).maxWarp).toBe(maxWarp);
});

/** At full warp, on a machine where a tick takes `milliseconds`. */
async function warped(scene, milliseconds = 0) {
  const flight = await startFlight(level(scene));
  const clock = new Clock(() => false);
  const warp = new TimeWarp(flight.world, clock, new Forecaster(), 30);
  let refusal;
  for (let press = 0; press < 9; press++) refusal = warp.faster();

  function frame() {
    const now = vi
      .spyOn(performance, 'now')
      .mockImplementation(() => flight.world.tick * milliseconds);
    const tick = () => (flight.simulation.tick(), warp.afterTick(false));
    const due = clock.advance(1 / 60);
    for (let done = 0; done < due; done++) tick();
    runWarpTicks(clock, due, tick);
    now.mockRestore();
  }
  return { ...flight, clock, warp, frame, refusal };
}

const IN_ORBIT = MOON + ship('position.x="600" orbit="moon"');

test('warp runs ordinary ticks, and the controls end it', async () => {
  const { simulation, frame, warp, clock } = await warped(IN_ORBIT);
  for (let count = 0; count < 10; count++) frame();
  expect(simulation.hash()).toBe((await startFlight(level(IN_ORBIT))).run(5).hash);
  warp.slower();
  expect(clock.warp).toBe(25);
  expect(warp.afterTick(true)).toMatch(/controls/);
  expect(clock.warp).toBe(1);
});

test('slow ticks warp less, and what is dropped is not owed', async () => {
  const { world, frame } = await warped(IN_ORBIT, WARP_MILLISECONDS / 4);
  for (let count = 0; count < 3; count++) frame();
  expect(world.tick).toBe(3 * (1 + 4));
});

test.each([
  // It falls from 1,000 m to 501 m, and then needs √(2 GM (1/501 − 1/1000)) / 5 seconds to stop.
  ['the ground', MOON + ship('position.x="1000"'), 10 + Math.sqrt(1e6 * (1 / 501 - 1 / 1000)) / 5],
  ['another body', ship('velocity.x="10"') + ball('rock', 'position.x="300"'), 10],
])('warp ends in time before %s, and cannot be started again', async (_, scene, warning) => {
  const { world, clock, frame, warp, run } = await warped(scene);
  while (clock.warp > 1 && world.time < 60) frame();
  const { time } = world;
  expect(warp.faster()).toBe('impact ahead');
  expectNear(run(warning + 1).events[0].time - time, warning, 0.3);
});

test('a ship at rest on the ground may warp', async () => {
  const { clock, frame, refusal } = await warped(MOON + ship('position.x="501"'));
  frame();
  expect([refusal, clock.warp]).toEqual([undefined, 30]);
});

async function textsOf(scene) {
  const parts = [fuelGauge, altimeter, () => pathMarkers(new Forecaster())];
  return drawHud(await startFlight(level(scene)), 1, parts).texts.join(' | ');
}

test('near a planet the HUD has altitude, descent and fuel, and elsewhere none of them', async () => {
  const tank = '<Propellant impulse="90" used="30"/>';
  const near = await textsOf(MOON + ship('position.x="621" velocity="-4 0 3"', tank));
  for (const reading of [
    'Altitude | 120 m',
    'Descent | 4.0 m/s',
    'Drift | 3.0 m/s',
    'Fuel | 60 m/s',
  ])
    expect(near).toContain(reading);
  expect(await textsOf(MOON + ship('position.x="5000"'))).toBe('0.0 | m/s');
});

test('the path is marked with its high point, and where it meets the ground', async () => {
  // Straight up at 10 m/s: 1/r = 1/600 − 10² / (2 GM) gives r = 638 m.
  const rising = ship('position.x="600" velocity.x="10"');
  expect(await textsOf(`${MOON}${rising}<Navigation/>`)).toContain('High 138 m');
  const falling = ship('position.x="-600" velocity.x="10"');
  expect(await textsOf(`${MOON}${falling}<Navigation/>`)).toContain('Impact 0:06');
});

test('speed is against a moon that moves', async () => {
  const moon = globe('moon', {
    radius: 9,
    strength: 9,
    type: 'kinematic',
    rest: 'velocity.x="140"',
  });
  expect(await textsOf(moon + ship('position.x="900" velocity="140 3 0"'))).toBe('3.0 | m/s');
});
