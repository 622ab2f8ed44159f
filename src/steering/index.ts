/** What a controller that flies a ship needs, in one import. See docs/autopilot.md. */
export { spinAt, turnTo } from './attitude';
export type { Attitude } from './attitude';
export { keepFormation, pointOn } from './formation';
export { goalOn } from './goal';
export type { Destination } from './goal';
export { turnTime } from './handling';
export { takeHelm } from './helm';
export type { Helm, Motion } from './helm';
export { drivesShip, inputLimits, withLimits } from './input-limits';
export { interceptTime, leadPoint } from './intercept';
export { displacement, distanceToExit, perpendicularPart, pointAlong } from './kinematics';
export { eitherWay, THRUST_FIELDS, thrustLimits } from './limits';
export type { AxisRange, Limits } from './limits';
export { PILOT_STATE } from './memory';
export type { PilotMemory } from './memory';
export { flyAt, flyTo } from './pilot';
export { push, slideAt } from './thrust';
export { goalOfTarget, hasLostMark, timeOfEntry } from './waypoint';
