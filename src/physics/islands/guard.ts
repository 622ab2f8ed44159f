/**
 * The last word on walls: whatever a solver does, the middle of a member's shape stays out of every
 * immovable and never crosses one. A step that would have it otherwise is taken back for that body.
 */
import {
  composePoses,
  createPose,
  invertPose,
  transformPoint,
  untransformPoint,
} from '../../math/pose';
import { quat, vec3, writeQuat, writeVec3 } from '../../math/vector';
import type { Fixture, Island, SolverBody } from '../contact-graph';
import { castAtShape } from '../geometry/cast';
import { PosedShape, Proximity } from '../geometry/convex';
import { measurePoint } from '../geometry/distance';
import { BodyState } from '../integration/motion';

/** The share of a body's thickness that must stay clear around the middle of each shape. */
const CORE = 0.5;

const wallBefore = new BodyState();
const wallAfter = new BodyState();
const after = new BodyState();
/** Where the member would be, had it kept its place on the wall. */
const carried = createPose();
const lastPose = createPose();
const pose = createPose();
const own = new PosedShape();
const wall = new PosedShape();
const surface = new Proximity();
const cast = { from: vec3.create(), travel: vec3.create(), radius: 0 };
const middle = vec3.create();
const spare = vec3.create();
/** The step's start and end, and the least room that has been found around the member in hand. */
const span = { from: NaN, to: NaN, room: NaN };

/** Finds the walls that a member may have passed, if a step has thrown it off its path. */
interface Tracker {
  followStray(member: SolverBody, from: number, to: number): void;
}

/** For an island that has been stepped from the time `from`. */
export function guardWalls(island: Island, from: number, tracker: Tracker): void {
  const { members, immovables } = island;
  span.from = from;
  span.to = island.time;
  let areWallsStill = true;
  for (let index = 0; index < immovables.length; index++)
    areWallsStill &&= immovables[index].isStatic;

  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    const { fixture } = member;
    // Most of a pile is too far from its walls to have reached one since it was last looked at.
    member.room -= member.lastMove(fixture.boundingRadius);
    if (member.room > 0 && areWallsStill && fixture.isDeepInPile) continue;

    tracker.followStray(member, from, island.time);
    span.room = (1 - CORE) * fixture.model.thickness * fixture.scale;
    let holder: SolverBody | undefined;
    for (let next = firstBreach(member); next; next = firstBreach(member, holder)) {
      putBack(member);
      holder = next;
    }
    member.room = holder ? 0 : span.room;
  }
}

/** An immovable that the member has got into, and that is firmer than the one that holds it. */
function firstBreach(member: SolverBody, holder?: SolverBody): SolverBody | undefined {
  member.stateAt(after, 0);
  for (let index = 0; index < member.fixtures.length; index++) {
    const fixture = member.fixtures[index];
    const { pairs, pile } = fixture;
    for (let i = 0; i < pairs.length; i++) {
      const { isSolid, isPiled, isCrushed } = pairs[i];
      const other = pairs[i].other(fixture);
      if (isSolid && !isPiled && !isCrushed && breaches(fixture, other, holder))
        return other.solverBody;
    }
    for (let i = 0; pile && i < pile.walls.length; i++) {
      if (breaches(fixture, pile.walls[i], holder)) return pile.walls[i].solverBody;
    }
  }
  return undefined;
}

/** If so, it leaves `carried`, `wallAfter` and `surface` for `putBack`. */
function breaches(fixture: Fixture, other: Fixture, holder?: SolverBody): boolean {
  const { solverBody } = other;
  if (solverBody.isDynamic || other.drift || (holder && !solverBody.isFirmerThan(holder)))
    return false;

  solverBody.stateAt(wallAfter, span.to);
  solverBody.stateAt(wallBefore, span.from);
  composePoses(carried, invertPose(pose, wallBefore), fixture.solverBody.readLastPose(lastPose));
  composePoses(pose, wallAfter, carried);
  vec3.copy(carried.position, pose.position);
  quat.copy(carried.rotation, pose.rotation);

  const { shapes } = fixture.model;
  for (let index = 0; index < shapes.length; index++) {
    if (shapes[index].kind === 'triangles' || shapes[index].kind === 'plane') continue;
    own.place(shapes[index], fixture.poseIn(after, pose, span.to), fixture.scale);
    transformPoint(middle, vec3.scale(middle, own.convex.middle, own.scale), own);
    transformPoint(cast.from, untransformPoint(spare, middle, after), carried);
    fixture.addDrift(cast.from, carried, cast.from, span.from - span.to);
    vec3.subtract(cast.travel, middle, cast.from);
    for (let i = 0; i < other.model.shapes.length; i++) {
      wall.place(other.model.shapes[i], other.poseIn(wallAfter, pose), other.scale);
      if (entersWall(fixture)) return true;
    }
  }
  return false;
}

function entersWall({ model, scale, boundingRadius }: Fixture): boolean {
  const core = CORE * model.thickness * scale;
  const travel = vec3.length(cast.travel);
  const limit = 2 * core + travel + boundingRadius / 1000;
  const { distance } = measurePoint(surface, wall, middle, limit);
  span.room = Math.min(span.room, distance - core);
  if (distance > core && distance > travel) return false;

  // One that began inside is on its way out.
  const before = measurePoint(surface, wall, cast.from, limit).distance;
  if (before <= 0) return false;
  return (distance < core && distance < before) || castAtShape(surface, wall, cast) <= 1;
}

function putBack(member: SolverBody): void {
  const { motion, row } = member;
  writeVec3(motion.position, row, carried.position);
  writeQuat(motion.rotation, row, carried.rotation);
  vec3.subtract(spare, wallAfter.velocityAt(spare, cast.from), after.velocity);
  const closing = Math.max(vec3.dot(spare, surface.normal), 0);
  member.setMotion(vec3.scaleAndAdd(spare, after.velocity, surface.normal, closing), after.spin);
}
