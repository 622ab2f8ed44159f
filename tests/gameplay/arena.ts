/** Small levels for tests of combat and missions. */
import { expect } from 'vitest';
import { controlsNamed } from '../../src/ecs/controls';
import { holding } from '../../src/ecs/input';
import { healthOf } from '../../src/gameplay/combat/view';
import { Random } from '../../src/math/random';
import { startFlight } from '../support/flight';

/** `ball` is 1 kg with radius 1. `keys` has the thrust and torque of the contract's first ship. */
const PARTS = `
  <PhysicsModel name="ball"/>
  <Prefab name="ball" physicsModel="ball"/>
  <MotorController name="keys">
    <Motor key="W" force.x="35"/><Motor key="S" force.x="-35"/>
    <Motor key="A" torque.y="5"/><Motor key="D" torque.y="-5"/>
    <Motor key="R" torque.z="5"/><Motor key="F" torque.z="-5"/>
    <Motor key="Q" torque.x="-5"/><Motor key="E" torque.x="5"/>
  </MotorController>`;

export const ball = (attributes, children = '') =>
  `<PhysicsEntity prefab="ball" ${attributes}>${children}</PhysicsEntity>`;

export const player = (attributes = '', children = '') =>
  ball(`name="player" controller="keys" ${attributes}`, children);

export const arena = (body, extra = []) => startFlight(`<level>${PARTS}${body}</level>`, extra);

export const eventsOf = (report, type) => report.events.filter((event) => event.type === type);

export const pointsOf = (world, name) => healthOf(world, world.find(name))?.points;

/** The events of one type, which reports leave out. */
export function watch({ simulation }, type, seconds, keys = []) {
  const input = holding(keys.flatMap(controlsNamed));
  const ticks = Array.from({ length: Math.round(seconds * 60) }, () => simulation.tick(input));
  return ticks.flat().filter((event) => event.type === type);
}

/** Flies until the mission ends or the time is up. */
export function playOut({ simulation, world }, seconds) {
  while (world.outcome === 'running' && world.time < seconds) simulation.tick();
  return world.outcome;
}

/**
 * Flies a level by autopilot. Then, from random ticks, restores it in place and into a new world,
 * and checks that both go on as it did. Gives the flight at its end.
 */
export async function expectRestores(start, { ticks, view }) {
  const flight = await start();
  const look = ({ simulation, world }) => [simulation.hash(), JSON.stringify(view(world))];
  flight.simulation.engageAutopilot();
  const history = [];
  for (let tick = 0; tick <= ticks; tick++) {
    history.push({ snapshot: flight.simulation.snapshot(), seen: look(flight) });
    flight.simulation.tick();
  }

  const random = new Random(7);
  for (let from = 0; from < ticks; from += 1 + Math.floor(random.next() * 80)) {
    for (const copy of [flight, await start()]) {
      copy.simulation.restore(history[from].snapshot);
      expect(look(copy)).toEqual(history[from].seen);
      const to = Math.min(ticks, from + 50);
      while (copy.world.tick < to) copy.simulation.tick();
      expect(look(copy)).toEqual(history[to].seen);
    }
  }
  flight.simulation.restore(history[ticks].snapshot);
  return flight;
}
