/**
 * What a controller that flies a ship needs. To read the laws, start at `pilot.ts`: a goal becomes
 * a desired velocity (`guidance.ts`), that a burn (`thrust.ts`), and that a torque (`attitude.ts`).
 */
export { displacement, perpendicularPart, pointAlong } from '../math/algebra';
export { spinAt, turnTo } from './attitude';
export type { Attitude } from './attitude';
export { isTimeToSense, obstaclesFor, PILOT_STATE } from './avoidance/surroundings';
export type { PilotMemory } from './avoidance/surroundings';
export { landOn, standingAxis } from './descent';
export type { Touchdown } from './descent';
export { goalOfTarget, goalOn, hasLostMark, pointOn, timeOfEntry } from './goal';
export type { Destination } from './goal';
export { isTouching, measureAltitude, velocityAt } from './ground';
export type { Altitude } from './ground';
export { isInCrowd, takeHelm, turnTime } from './helm';
export type { Helm } from './helm';
export { distanceToExit, interceptTime, leadPoint } from './kinematics';
export type { Motion } from './kinematics';
export {
  drivesShip,
  eitherWay,
  inputLimits,
  lintPilot,
  THRUST_FIELDS,
  thrustLimits,
  withLimits,
} from './limits';
export type { AxisRange, Limits } from './limits';
export { flyAt, flyTo, keepFormation } from './pilot';
export { push, slideAt } from './thrust';
