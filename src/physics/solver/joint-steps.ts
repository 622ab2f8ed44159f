/** How long a step may be, for the joints of an island. */
import { TICK_SECONDS } from '../../ecs';
import { vec3 } from '../../math/vector';
import type { Link, SolverBody } from '../contact-graph';
import { BodyState } from '../integration/motion';
import { armOf, findRocking, findSwaying, leastMassOf, leastMomentOf } from './geometric-stiffness';
import { MAX_PHASE, mode } from './geometric-stiffness';

/** Radians that a jointed body may turn in a step, or a rope swing. */
const MAX_TURN = 0.1;
/** Steps are not made shorter than this for the sake of an oscillation. */
const SHORTEST = TICK_SECONDS / 8;

const a = new BodyState();
const b = new BodyState();

/** For one member and the joints on it. */
export function stepLengthFor(member: SolverBody, time: number): number {
  findRocking(member);
  let seconds = followingMode();
  for (const link of member.links) {
    if (!link.isActive) continue;
    link.a.solverBody.stateAt(a, time);
    link.b.solverBody.stateAt(b, time);
    seconds = Math.min(seconds, MAX_TURN / Math.max(vec3.length(a.spin), vec3.length(b.spin)));
    if (link.isSprung) seconds = Math.min(seconds, followingSpring(link));
    if (!link.isTether) continue;

    const span = Math.max(link.rest, link.travel, link.size);
    seconds = Math.min(seconds, (MAX_TURN * span) / vec3.distance(a.velocity, b.velocity));
    findSwaying(link);
    seconds = Math.min(seconds, followingMode());
  }
  return seconds;
}

/** An oscillation that its damper ends within a tick need not be followed. */
function followingSpring(link: Link): number {
  if (link.damping > link.stiffness * TICK_SECONDS) return Infinity;
  const moments = [link.a, link.b].map(({ solverBody: body }) =>
    body.isDynamic
      ? leastMomentOf(body) + body.mass * vec3.squaredLength(armOf(link, body))
      : Infinity,
  );
  // A period is right to 1% only in steps of half the usual phase.
  mode.stiffness = 4 * link.stiffness;
  mode.inertia = link.isAngular ? Math.min(...moments) : leastMassOf(link);
  return followingMode();
}

/** A little short of the limit, so that a load that grows is not damped at once. */
function followingMode(): number {
  return Math.max(0.7 * MAX_PHASE * Math.sqrt(mode.inertia / mode.stiffness), SHORTEST);
}
