/** One step of an island, and how long it may be. */
import { TICK_SECONDS, type World } from '../../ecs';
import { clamp } from '../../math/scalar';
import { readVec3, vec3 } from '../../math/vector';
import { MESH_DEPTH } from '../contact-graph';
import { isBall } from '../contact-state/collider-state';
import type { Fixture, Island, Pair, SolverBody } from '../contact-graph';
import { beginContact } from '../impulses/response';
import { BodyState } from '../integration/motion';
import { Measurement } from '../narrow-phase/measurement';
import { stepLengthFor } from '../solver/joint-steps';
import { suitsRapier } from './solver-choice';

/** The solver divides by the length of a step. A shorter one than this is only integrated. */
const SHORTEST_SOLVED = 1e-7;

const measured = new Measurement();

/** Moves an island on to a later time within the tick. */
export function stepIsland(world: World, island: Island, time: number): void {
  // It may have grown past the direct solver's means since the tick began.
  if (!island.isLarge && suitsRapier(island) && island.isUnaffordable) island.setLarge(true);
  const { members, solver } = island;
  const seconds = time - island.time;
  for (let index = 0; index < members.length; index++) members[index].rememberPose();
  island.work.steps++;
  if (seconds < SHORTEST_SOLVED) {
    for (const member of members) member.advanceTo(time);
  } else {
    solver.step(seconds);
    for (const member of members) member.time = time;
  }
  island.time = time;
  if (island.isLarge) beginDelegatedContacts(world, island);
}

function beginDelegatedContacts(world: World, { solver, time }: Island): void {
  solver.reportContacts?.((pair, impulse) =>
    beginContact(world, measured.measure(pair, time), impulse),
  );
}

/** Radians in a step. Rapier caps spin at π/4, and a contact's points only hold well below that. */
const MAX_TURN = { large: 0.7, small: 0.2 };
/** The share of its thickness that a sudden force may carry a fixture by, from rest. */
const MAX_LUNGE = { large: 0.05, small: 0.5 };
/** The steps that speed can cut a tick into, times the members; and the bounds on those steps. */
const STEP_BUDGET = { large: 4096, small: 256 };
const STEPS = { least: 4, most: 256 };

const stateOfA = new BodyState();
const stateOfB = new BodyState();
const one = vec3.create();
const other = vec3.create();

/** How many seconds the solver, which looks for contacts once a step, may take at a time. */
export function stepLengthOf(island: Island): number {
  const turn = island.isLarge ? MAX_TURN.large : MAX_TURN.small;
  const lunge = island.isLarge ? MAX_LUNGE.large : MAX_LUNGE.small;
  let seconds = Infinity;
  for (let index = 0; index < island.members.length; index++) {
    const member = island.members[index];
    const { fixture, fixtures } = member;
    seconds = Math.min(seconds, turn / spinOf(member));
    if (member.links.length > 0) seconds = Math.min(seconds, stepLengthFor(member, island.time));

    const push = vec3.length(readVec3(one, member.motion.force, member.row)) / member.mass;
    if (push > 0) seconds = Math.min(seconds, Math.sqrt((leastDepthOf(member) * 2 * lunge) / push));
    if (fixture.isDeepInPile) continue;
    for (const { pairs } of fixtures) {
      for (const pair of pairs) {
        if (pair.isDelegated || !(pair.isSolved || (pair.isSolid && island.isBusy))) continue;
        pair.a.solverBody.stateAt(stateOfA, island.time);
        pair.b.solverBody.stateAt(stateOfB, island.time);
        seconds = Math.min(seconds, pair.safeDepth / pair.surfaceSpeed(stateOfA, stateOfB));
      }
    }
  }
  for (const immovable of island.immovables) seconds = Math.min(seconds, turn / spinOf(immovable));
  const budget =
    (island.isLarge ? STEP_BUDGET.large : STEP_BUDGET.small) /
    (island.members.length * island.fineness);
  return Math.max(seconds, TICK_SECONDS / clamp(budget, STEPS.least, STEPS.most));
}

/** Half of the width of its thinnest fixture. */
function leastDepthOf({ fixture, fixtures }: SolverBody): number {
  let depth = depthOf(fixture);
  for (let i = 1; !fixture.pile && i < fixtures.length; i++)
    depth = Math.min(depth, depthOf(fixtures[i]));
  return depth;
}

function depthOf({ model, scale, boundingRadius }: Fixture): number {
  return model.thickness * scale || MESH_DEPTH * boundingRadius;
}

/** Seconds in which a pair cannot move further into each other than is safe. */
export function timeToSink(pair: Pair): number {
  const { a, b } = pair;
  readVec3(one, a.solverBody.motion.velocity, a.solverBody.row);
  readVec3(other, b.solverBody.motion.velocity, b.solverBody.row);
  const speed = vec3.distance(one, other) + a.driftSpeed + b.driftSpeed;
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
