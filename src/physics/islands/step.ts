/** One step of an island: how long it may be, and mending what the solver gets wrong. */
import { TICK_SECONDS, type World } from '../../ecs';
import { readVec3, vec3, ZERO } from '../../math/vector';
import type { Shape } from '../../shapes/shape';
import { isBall, type Fixture, type Island, type Pair, type SolverBody } from '../contact-graph';
import { bounce } from '../impulses/impulse';
import { beginContact } from '../impulses/response';
import { pushWithDrag } from '../integration/integrate';
import { BodyState, isZero } from '../integration/motion';
import { Measurement } from '../narrow-phase/measurement';

/** The solver divides by the length of a step. A shorter one than this is only integrated. */
const SHORTEST_SOLVED = 1e-7;

const measured = new Measurement();

/** Moves an island on to a later time within the tick. */
export function stepIsland(world: World, island: Island, time: number): void {
  const { members, solver } = island;
  const seconds = time - island.time;
  if (seconds < SHORTEST_SOLVED) {
    for (const member of members) member.advanceTo(time);
  } else {
    if (isLoneRocker(island)) stepWithoutGain(island, seconds);
    else solver.step(seconds);
    for (const member of members) member.time = time;
  }
  island.time = time;

  if (island.isLarge) beginDelegatedContacts(world, island);
  else levelRollingBalls(island);
}

function beginDelegatedContacts(world: World, { solver, time }: Island): void {
  solver.reportContacts((pair, impulse) =>
    beginContact(world, measured.measure(pair, time), impulse),
  );
}

/** Radians in a step. Rapier caps spin at π/4, and a ball rolls true only well below that. */
const MAX_TURN = { large: 0.7, small: 0.2 };
const SHORTEST = TICK_SECONDS / 256;

const one = vec3.create();
const other = vec3.create();

/** How many seconds the solver, which looks for contacts once a step, may take at a time. */
export function stepLengthOf(island: Island): number {
  const turn = island.isLarge ? MAX_TURN.large : MAX_TURN.small;
  let seconds = Infinity;
  for (const member of island.members) {
    seconds = Math.min(seconds, turn / spinOf(member));
    // From rest, a sudden force must not carry a fixture by more than half of its thickness.
    const push = vec3.length(readVec3(one, member.motion.force, member.row)) / member.mass;
    for (const fixture of member.fixtures) {
      if (push > 0)
        seconds = Math.min(seconds, Math.sqrt((fixture.model.thickness * fixture.scale) / push));
      if (fixture.watchedPairs === 0) continue;
      for (const pair of fixture.pairs) {
        if (pair.isSolved && !pair.isDelegated) seconds = Math.min(seconds, timeToSink(pair));
      }
    }
  }
  for (const immovable of island.immovables) seconds = Math.min(seconds, turn / spinOf(immovable));
  return Math.max(seconds, SHORTEST);
}

/** Seconds in which a pair cannot move further into each other than is safe. */
export function timeToSink(pair: Pair): number {
  const { a, b } = pair;
  readVec3(one, a.solverBody.motion.velocity, a.solverBody.row);
  readVec3(other, b.solverBody.motion.velocity, b.solverBody.row);
  const speed = vec3.distance(one, other);
  return pair.safeDepth / (speed + swingSpeed(a, b) + swingSpeed(b, a));
}

/** The most speed that spin gives to a fixture's surface, where the other fixture is. */
function swingSpeed(fixture: Fixture, neighbour: Fixture): number {
  const { solverBody } = fixture;
  if (!fixture.offset && solverBody.inertia.isCentered && isBall(fixture.model)) return 0;

  readVec3(one, solverBody.motion.position, solverBody.row);
  readVec3(other, neighbour.solverBody.motion.position, neighbour.solverBody.row);
  const own = fixture.boundingRadius + (fixture.offset ? vec3.length(fixture.offset.position) : 0);
  return spinOf(solverBody) * Math.min(own, vec3.distance(one, other) + neighbour.boundingRadius);
}

function spinOf({ motion, row }: SolverBody): number {
  return vec3.length(readVec3(one, motion.angularVelocity, row));
}

const before = new BodyState();
const after = new BodyState();
const ground = new BodyState();
const push = { force: vec3.create(), torque: vec3.create() };
const spare = vec3.create();

/**
 * Rapier keeps a contact's lever as it was when the step began, so a lopsided body on the ground
 * rocks ever harder. For a lone rocker, this runs the step and takes back what it gained.
 */
function stepWithoutGain(island: Island, seconds: number): void {
  const [solverBody] = island.members;
  solverBody.stateAt(before, 0);
  pushWithDrag(push, solverBody.motion, solverBody.row, solverBody.inertia, seconds);
  island.solver.step(seconds);
  solverBody.stateAt(after, 0);

  const energy = energyOf(solverBody, after);
  const gain = energy - energyOf(solverBody, before) - workDone(seconds);
  // Only turning is at fault, so a body that slides keeps its speed.
  const excess = Math.min(gain, turningEnergyOf(solverBody, after));
  if (!(excess > 0)) return;

  const kept = Math.sqrt(1 - excess / energy);
  vec3.lerp(after.velocity, ground.velocity, after.velocity, kept);
  solverBody.setMotion(after.velocity, vec3.scale(after.spin, after.spin, kept));
}

/** Sets `ground`, which does no work as seen from itself unless it turns. */
function isLoneRocker({ members, immovables, time }: Island): boolean {
  if (members.length !== 1 || immovables.length !== 1 || members[0].inertia.isCentered)
    return false;
  const [immovable] = immovables;
  return vec3.exactEquals(immovable.stateAt(ground, time).spin, ZERO);
}

function workDone(seconds: number): number {
  vec3.subtract(spare, after.center, before.center);
  const byForce = vec3.dot(push.force, vec3.scaleAndAdd(spare, spare, ground.velocity, -seconds));
  return byForce + (vec3.dot(push.torque, vec3.add(spare, before.spin, after.spin)) * seconds) / 2;
}

function energyOf(solverBody: SolverBody, state: BodyState): number {
  const squaredSpeed = vec3.squaredDistance(state.velocity, ground.velocity);
  return (solverBody.mass * squaredSpeed) / 2 + turningEnergyOf(solverBody, state);
}

function turningEnergyOf({ inertia, mass, scale }: SolverBody, state: BodyState): number {
  const { spin, rotation } = state;
  return (mass * scale * scale * vec3.dot(spin, inertia.times(spare, spin, rotation))) / 2;
}

/** A ball's false speed stays below this share of its own. More is a real blow, as from a wall. */
const MAX_FALSE_SPEED = 0.15;

/**
 * Within a step, Rapier lets a rolling ball's point of contact rise with the ball, and the ball
 * fall after it. That leaves it with a speed into the ground that it does not really have.
 */
function levelRollingBalls({ members, immovables, time }: Island): void {
  if (immovables.length === 0 && !members.some(canPress)) return;

  for (const { fixtures } of members) {
    for (const fixture of fixtures) {
      if (fixture.model.shapes.some(isSphere)) level(fixture, time);
    }
  }
}

/** Convex bodies under no force, such as two rocks that graze, have nothing to fall towards. */
function canPress({ fixtures, motion, row }: SolverBody): boolean {
  const { shapes } = fixtures[0].model;
  const isConvex = fixtures.length === 1 && shapes.length === 1 && shapes[0].kind !== 'triangles';
  return !isConvex || !isZero(motion.force, row) || motion.drag[row] !== 0;
}

function level({ pairs }: Fixture, time: number): void {
  for (const pair of pairs) {
    if (!pair.isSolved) continue;
    const { isPointlike, distance, closing, a, b } = measured.measure(pair, time);
    const isBlow = closing > MAX_FALSE_SPEED * vec3.distance(a.velocity, b.velocity);
    if (isPointlike && distance <= pair.partingGap / 2 && !isBlow) bounce(measured, 0);
  }
}

function isSphere({ kind }: Shape): boolean {
  return kind === 'sphere';
}
