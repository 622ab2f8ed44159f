/** Small levels for tests of combat and missions. */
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

export const arena = (body) => startFlight(`<level>${PARTS}${body}</level>`);

export const eventsOf = (report, type) => report.events.filter((event) => event.type === type);

/** Flies until the mission ends or the time is up. */
export function playOut({ simulation, world }, seconds) {
  while (world.outcome === 'running' && world.time < seconds) simulation.tick();
  return world.outcome;
}
