/** Where a ship will go in the next few seconds, found by flying its own laws in coarse steps. */
import { angleBetween, rotate } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { vec3, ZERO } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { burnFor, facingFor, forceFor } from '../burn';
import { courseAt, courseTo } from '../course';
import type { Course, Ship } from '../course';
import { DEFAULT_RADIUS } from '../goal';
import type { Goal } from '../goal';
import { turnTime } from '../helm';
import type { Helm, Motion } from '../helm';
import { between, stepped } from '../kinematics';

const STEPS = 7;
/** The engines do most of their work from this share of the way through a turn. */
const TURN_SHARE = 0.75;

/** The course that a ship would take, `time` seconds from now, for a step of some seconds. */
export type Plan = (ship: Ship, time: number, step: number) => Course;

/** A straight piece of the way. It begins `start` seconds from now. */
export interface Stretch extends Motion {
  readonly start: number;
  readonly seconds: number;
}

export function planAt(helm: Helm, velocity: ReadonlyVec3): Plan {
  return (ship) => courseAt(helm, ship, velocity);
}

/** Once past a goal that it flies through, the ship makes for the next, or else flies straight on. */
export function planTo(helm: Helm, goal: Goal): Plan {
  const { velocity = ZERO, radius = DEFAULT_RADIUS, next, passSpeed } = goal;
  let passedAt = Infinity;
  return (ship, time, step) => {
    // Steering from the middle of the step keeps a long step from braking late.
    const relative = between(velocity, ship.velocity);
    const seen = stepped(ship.position, velocity, -time);
    const middle = { ...ship, position: stepped(seen, relative, step / 2) };
    if (time <= passedAt) {
      const reach = radius + vec3.length(relative) * step;
      if ((next || passSpeed) && vec3.distance(seen, goal.position) < reach) passedAt = time;
      return courseTo(helm, passedAt === time ? { ...ship, position: seen } : middle, goal);
    }
    if (!next) return courseAt(helm, ship, ship.velocity);
    return courseTo(helm, middle, { position: next, velocity, radius });
  };
}

/** The steps start short, since the near future matters most. */
export function* forecast(helm: Helm, plan: Plan, horizon: number): Generator<Stretch> {
  let ship: Ship = helm;
  let turn: Turn | undefined;
  for (let index = 1, start = 0; index <= STEPS; index++) {
    const end = horizon * (index / STEPS) * Math.sqrt(index / STEPS);
    const seconds = end - start;
    const course = plan(ship, start, seconds);
    const burn = burnFor(helm, ship.velocity, course, seconds);
    turn ??= turnFor(helm, burn, course);
    vec3.lerp(burn, turn.burnMeanwhile, burn, clamp((end - turn.seconds) / seconds, 0, 1));

    const velocity = velocityAfter(helm, ship.velocity, burn, seconds);
    const mean = vec3.lerp(vec3.create(), ship.velocity, velocity, 0.5);
    yield { position: ship.position, velocity: mean, start, seconds };
    ship = { position: stepped(ship.position, mean, seconds), velocity };
    start = end;
  }
}

export function velocityAfter(
  helm: Helm,
  velocity: ReadonlyVec3,
  burn: ReadonlyVec3,
  seconds: number,
): vec3 {
  const after = stepped(velocity, between(helm.hover, burn), seconds);
  return vec3.scale(after, after, 1 / (1 + helm.drag * seconds));
}

/** The turn that comes before a burn. */
interface Turn {
  readonly seconds: number;
  readonly burnMeanwhile: ReadonlyVec3;
}

function turnFor(helm: Helm, burn: ReadonlyVec3, course: Course): Turn {
  const angle = angleBetween(helm.nose, facingFor(helm, burn, course));
  const force = forceFor(helm, burn, course);
  rotate(force, force, helm.rotation);
  return {
    seconds: TURN_SHARE * turnTime(helm, angle),
    burnMeanwhile: vec3.scale(force, force, 1 / helm.mass),
  };
}
