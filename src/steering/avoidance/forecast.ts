/** Where a ship will go in the next few seconds, found by flying its own laws in coarse steps. */
import { angleBetween } from '../../math/rotation';
import { clamp } from '../../math/scalar';
import { clampLength, vec3 } from '../../math/vector';
import type { ReadonlyVec3 } from '../../math/vector';
import { burnFor, engineBurn } from '../burn';
import type { Course, Ship } from '../course';
import { turnTime } from '../handling';
import type { Helm, Motion } from '../helm';
import { directionOf, displacement, perpendicularPart, pointAlong } from '../kinematics';
import { facingFor, noseAtRest } from '../nose';
import type { Plan } from './plan';

/** Each step costs a search among the bodies, so there are few. */
const STEPS = 7;

/** A straight piece of the way. It begins `start` seconds from now. */
export interface Stretch extends Motion {
  readonly start: number;
  readonly seconds: number;
  /** How far its end is from where the ship is to stop. */
  readonly toStop: number;
}

/** The steps start short, since the near future matters most. */
export function* forecast(helm: Helm, plan: Plan, horizon: number): Generator<Stretch> {
  let ship: Ship = helm;
  let turn: Turn | undefined;
  for (let index = 1, start = 0; index <= STEPS; index++) {
    const end = horizon * (index / STEPS) * Math.sqrt(index / STEPS);
    const seconds = end - start;
    const course = plan(ship, start, seconds);
    let burn = burnFor(helm, ship.velocity, course, seconds);
    turn ??= turnFor(helm, burn, course);
    const middle = start + seconds / 2;
    if (middle < turn.seconds) {
      const nose = noseDuring(helm, turn, middle);
      burn = burnGiven(
        helm,
        { position: ship.position, velocity: ship.velocity, nose },
        burn,
        course,
      );
    }

    const velocity = velocityAfter(helm, ship.velocity, burn, seconds);
    const mean = vec3.lerp(vec3.create(), ship.velocity, velocity, 0.5);
    const toStop = Math.max(0, course.toStop - (vec3.distance(mean, course.frame) * seconds) / 2);
    yield { position: ship.position, velocity: mean, start, seconds, toStop };
    ship = { position: pointAlong(ship.position, mean, seconds), velocity };
    start = end;
  }
}

export function velocityAfter(
  helm: Helm,
  velocity: ReadonlyVec3,
  burn: ReadonlyVec3,
  seconds: number,
): vec3 {
  const after = pointAlong(velocity, displacement(helm.hover, burn), seconds);
  return vec3.scale(after, after, 1 / (1 + helm.drag * seconds));
}

/** The turn that comes before the first burn. */
interface Turn {
  readonly facing: ReadonlyVec3;
  readonly seconds: number;
}

function turnFor(helm: Helm, burn: ReadonlyVec3, course: Course): Turn {
  const facing = facingFor(helm, burn, course);
  const toRest = vec3.length(helm.swing) / helm.turnAcceleration;
  return { facing, seconds: toRest + turnTime(helm, angleBetween(noseAtRest(helm), facing)) };
}

/** A turn starts and ends slowly. */
function noseDuring(helm: Helm, turn: Turn, time: number): ReadonlyVec3 {
  const share = time / turn.seconds;
  const nose = vec3.lerp(vec3.create(), helm.nose, turn.facing, share * share * (3 - 2 * share));
  return directionOf(nose, turn.facing);
}

/** What the thrusters give of a burn, with the nose somewhere else. */
function burnGiven(helm: Helm, ship: Required<Ship>, burn: ReadonlyVec3, course: Course): vec3 {
  const sideways = perpendicularPart(burn, ship.nose);
  const [least, most] = [helm.hasReverse ? -helm.thrust : 0, helm.hasForward ? helm.thrust : 0];
  const along = clamp(engineBurn(helm, ship, burn, course), least, most);
  return pointAlong(clampLength(sideways, sideways, helm.sideThrust), ship.nose, along);
}
