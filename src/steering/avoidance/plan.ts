/** What a pilot means to do, in a form that a forecast can ask about. */
import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { courseTo } from '../arrive';
import { courseAt } from '../course';
import type { Course, Ship } from '../course';
import { DEFAULT_RADIUS, isFlownThrough } from '../goal';
import type { Destination } from '../goal';
import type { Helm } from '../helm';
import { displacement, pointAlong } from '../kinematics';

/** A forecast closes on a stop in no fewer steps than this, or its coarse steps would overshoot. */
const STEPS_TO_STOP = 1.5;

/** The course that a ship would take, `time` seconds from now, for a step of some seconds. */
export type Plan = (ship: Ship, time: number, step: number) => Course;

export function planAt(helm: Helm, velocity: ReadonlyVec3): Plan {
  return (ship) => courseAt(helm, ship, velocity);
}

/** A dodge uses whichever end of the ship is quicker. */
export function dodgeAt(helm: Helm, velocity: ReadonlyVec3): Plan {
  return (ship) => courseAt(helm, ship, velocity, 0);
}

export function planTo(helm: Helm, goal: Destination): Plan {
  return isFlownThrough(goal) ? planThrough(helm, goal) : planToStop(helm, goal);
}

function planToStop(helm: Helm, goal: Destination): Plan {
  return (ship, time, step) => {
    const middle = seenFrom(goal, ship, time, step / 2);
    const safeSpeed = vec3.distance(middle.position, goal.position) / (STEPS_TO_STOP * step);
    return courseTo(helm, middle, {
      ...goal,
      maxSpeed: Math.min(goal.maxSpeed ?? Infinity, safeSpeed),
    });
  };
}

/** Once past the goal, the ship makes for the next, or else flies straight on. */
function planThrough(helm: Helm, goal: Destination): Plan {
  const { position, velocity = ZERO, radius = DEFAULT_RADIUS, next } = goal;
  const onward = next && planToStop(helm, { position: next, velocity, radius });
  let passedAt = Infinity;
  return (ship, time, step) => {
    if (time > passedAt)
      return onward ? onward(ship, time, step) : courseAt(helm, ship, ship.velocity);

    const start = seenFrom(goal, ship, time, 0);
    const reach = radius + vec3.distance(velocity, ship.velocity) * step;
    if (vec3.distance(start.position, position) > reach) {
      return courseTo(helm, seenFrom(goal, ship, time, step / 2), goal);
    }
    passedAt = time;
    return courseTo(helm, start, goal);
  };
}

/**
 * The ship some seconds `ahead`, moved back by as far as the goal will have moved on. Steering from
 * the middle of a step keeps a long step from braking late.
 */
function seenFrom({ velocity = ZERO }: Destination, ship: Ship, time: number, ahead: number): Ship {
  const position = pointAlong(ship.position, velocity, -time);
  vec3.scaleAndAdd(position, position, displacement(velocity, ship.velocity), ahead);
  return { position, velocity: ship.velocity, nose: ship.nose };
}
