/** How a ship stands to its goal. */
import { angleBetween } from '../math/rotation';
import { clampLength, vec3, ZERO } from '../math/vector';
import type { ReadonlyVec3 } from '../math/vector';
import { CREEP_SPEED } from './course';
import type { Ship } from './course';
import { DEFAULT_RADIUS, isFlownThrough } from './goal';
import type { Destination } from './goal';
import { turnTime } from './handling';
import type { Helm } from './helm';
import { directionOf, displacement, perpendicularPart } from './kinematics';

/** Shares of a goal's radius: how far from the centre a ship stops, ends its braking, or may miss. */
const STOP_SHARE = 0.2;
const PASS_SHARE = 0.85;
const MISS_SHARE = 0.3;
/** Radians. Tilting the nose this far off the line is part of staying on it. */
const NORMAL_TILT = 0.3;
/** Quarter turns of delay for a ship that circles its goal, which has it stop and start afresh. */
const ORBIT_PENALTY = 3;

export interface Approach {
  readonly line: ReadonlyVec3;
  /** Never less than the radius, inside which the line swings too fast to steer by. */
  readonly range: number;
  /** Until braking must be over. */
  readonly distance: number;
  readonly closing: number;
  /** Seconds of turning that the ship needs before it is on its way to the goal. */
  readonly delay: number;
  /** As much of its drift as still takes it well inside the radius. */
  readonly harmlessDrift: ReadonlyVec3;
}

export function approachTo(helm: Helm, ship: Ship, goal: Destination): Approach {
  const { radius = DEFAULT_RADIUS, velocity = ZERO } = goal;
  const offset = displacement(ship.position, goal.position);
  const line = directionOf(offset, helm.nose);
  const range = Math.max(vec3.length(offset), radius);
  const relative = displacement(velocity, ship.velocity);
  const closing = Math.max(0, vec3.dot(relative, line));

  const drift = perpendicularPart(relative, line);
  const tolerance = (closing * MISS_SHARE * radius) / range;
  const excess = Math.max(0, vec3.length(drift) - tolerance);
  const astray = excess / (excess + closing + CREEP_SPEED);
  // Radians that the line swings in a quarter turn. Near 1, the nose would chase it for ever.
  const swing = (excess * helm.turnDelay) / range;
  const turns = astray + ORBIT_PENALTY * swing * swing;
  const shortfall = radius * (isFlownThrough(goal) ? PASS_SHARE : STOP_SHARE);
  return {
    line,
    range,
    distance: Math.max(0, vec3.length(offset) - shortfall),
    closing,
    delay: turns * helm.turnDelay + (ship.nose ? timeToLineUp(helm, ship.nose, line) : 0),
    harmlessDrift: clampLength(drift, drift, tolerance),
  };
}

function timeToLineUp(helm: Helm, nose: ReadonlyVec3, line: ReadonlyVec3): number {
  const angle = angleBetween(nose, line);
  return turnTime(helm, Math.max(0, Math.min(angle, Math.PI - angle) - NORMAL_TILT));
}
