import { readVec3, vec3, ZERO, type ReadonlyVec3 } from '../../math/vector';
import type { Fixture, Island, SolverBody } from '../contact-graph';
import { BodyState } from '../integration/motion';
import { TurningFrame } from './turning-frame';

/** Rapier caps speed at 400 length units a second. This leaves room for what a step adds. */
const TOP_SPEED = 100;

/**
 * The moving, scaled axes in which Rapier sees some bodies. They keep its 32-bit numbers small, so
 * it does the same anywhere and at any speed.
 */
export class LocalSpace {
  readonly origin = vec3.create();
  readonly velocity = vec3.create();
  readonly frame = new TurningFrame(this.origin, this.velocity);
  /** Rapier's seconds to one of ours. */
  timeScale = 1;
  /** The mass that Rapier calls 1. */
  massUnit = 1;
  /** Bodies of over `heaviestBorne` count with this share of their mass, or with that much. */
  heavyShare = 1;
  /** The length that Rapier's tolerances go by. */
  lengthUnit = 1;
  /** Goes up when bodies' numbers in the local space change though the bodies have not moved. */
  revision = 0;
}

/** Moving the space means telling Rapier everything again, so it may lag by this many lengths. */
const MAX_LAG = 16;
/** And by this factor in mass. */
const MAX_MASS_LAG = 1000;
/** The most that a heavy body counts for, in the mass of all the light ones. */
const MAX_LOAD = 100;

const state = new BodyState();
const focus = vec3.create();
const velocity = vec3.create();
const spare = vec3.create();

/**
 * Centres a local space on an island's smallest member, at the velocity of what it leans on or else
 * of its heaviest member. Gives that centre.
 */
export function fitSpace(space: LocalSpace, island: Island): ReadonlyVec3 {
  const { members, immovables, time } = island;
  let smallest = members[0];
  let lightest = smallest;
  let heaviest = smallest;
  for (const member of members) {
    const mass = member.motion.mass[member.row];
    if (member.fixture.boundingRadius < smallest.fixture.boundingRadius) smallest = member;
    if (mass < lightest.motion.mass[lightest.row]) lightest = member;
    if (mass > heaviest.motion.mass[heaviest.row]) heaviest = member;
  }

  const pacer = island.isDemanding ? supportOf(island, heaviest) : (immovables.at(0) ?? heaviest);
  readVec3(focus, smallest.motion.position, smallest.row);
  pacer.stateAt(state, time);
  const isTurning = island.isDemanding && pacer.isSpinning;
  if (isTurning || space.frame.isTurning) space.revision++;
  if (isTurning) space.frame.follow(state);
  else space.frame.stop();
  if (pacer.isDynamic || isTurning) vec3.copy(velocity, state.velocity);
  else state.velocityAt(velocity, focus);

  // Rapier's tolerances suit bodies of about a metre, and hold up well for larger ones.
  const { boundingRadius } = smallest.fixture;
  space.lengthUnit = Math.max(Math.min(2 * boundingRadius, 1), boundingRadius / 20);
  const lag = Math.max(vec3.distance(focus, space.origin), vec3.distance(velocity, space.velocity));
  const massLag = Math.max(lightest.mass / space.massUnit, space.massUnit / lightest.mass);
  // On still ground the local space stands exactly still, so that the ground can be a fixed body.
  const hasStopped = vec3.exactEquals(velocity, ZERO) && !vec3.exactEquals(space.velocity, ZERO);
  if (lag > MAX_LAG * space.lengthUnit || massLag > MAX_MASS_LAG || hasStopped) {
    vec3.copy(space.origin, focus);
    vec3.copy(space.velocity, velocity);
    space.massUnit = lightest.mass;
    space.revision++;
  }

  fitSpeed(space, members);
  fitLoad(space, island, heaviest);
  return focus;
}

/** What most members touch: an immovable, or a member that far outweighs them. */
function supportOf({ immovables, heaviestBorne }: Island, heaviest: SolverBody): SolverBody {
  const touches = ({ fixtures }: SolverBody): number =>
    fixtures.flatMap(({ pairs }) => pairs.filter(({ isTouching }) => isTouching)).length;
  const isSupport = heaviest.mass > heaviestBorne || immovables.length === 0;
  const supports = isSupport ? [...immovables, heaviest] : immovables;
  return supports.reduce((best, each) => (touches(each) > touches(best) ? each : best));
}

/**
 * A body that outweighs all the light ones by far hardly feels them, and only needs them to hold it
 * off something else. They can do that if it is taken as lighter, with its forces in proportion.
 */
function fitLoad(space: LocalSpace, island: Island, heaviest: SolverBody): void {
  const { members, immovables, heaviestBorne } = island;
  let share = 1;
  if (heaviest.mass > heaviestBorne) {
    const light = members.filter(({ mass }) => mass <= heaviestBorne);
    const most = MAX_LOAD * light.reduce((sum, { mass }) => sum + mass, 0);
    const canSqueeze = immovables.length + members.length - light.length > 1;
    while (canSqueeze && most > 0 && share * heaviest.mass > most) share /= 2;
  }
  if (share !== space.heavyShare) space.revision++;
  space.heavyShare = share;
}

/** Slows time by a power of two, which costs no digits. */
function fitSpeed(space: LocalSpace, members: readonly SolverBody[]): void {
  let squared = 0;
  for (const member of members) {
    if (space.frame.isTurning)
      vec3.copy(spare, space.frame.enter(member.stateAt(state, 0)).velocity);
    else readVec3(spare, member.motion.velocity, member.row);
    squared = Math.max(squared, vec3.squaredDistance(spare, space.velocity));
  }
  let timeScale = 1;
  while (Math.sqrt(squared) > TOP_SPEED * space.lengthUnit * timeScale) timeScale *= 2;
  if (timeScale !== space.timeScale) space.revision++;
  space.timeScale = timeScale;
}

/** How far from a point some solver bodies reach. */
export function spreadOf(members: readonly SolverBody[], point: ReadonlyVec3): number {
  let spread = 0;
  for (let index = 0; index < members.length; index++) {
    const { motion, row, fixture, fixtures } = members[index];
    const distance = vec3.distance(readVec3(spare, motion.position, row), point);
    const reach = fixture.offset ? reachOf(fixtures) : fixture.boundingRadius;
    spread = Math.max(spread, distance + reach);
  }
  return spread;
}

/** From a compound's origin. */
function reachOf(fixtures: readonly Fixture[]): number {
  let reach = 0;
  for (const { boundingRadius, offset } of fixtures)
    reach = Math.max(reach, boundingRadius + vec3.length(offset!.position));
  return reach;
}
