import { TICK_SECONDS } from '../../ecs';
import { createPose } from '../../math/pose';
import { readVec3, vec3 } from '../../math/vector';
import type { BroadPhase } from '../broad-phase/broad-phase';
import { marginOf } from '../broad-phase/swept-spheres';
import type { Fixture, SolverBody } from '../contact-graph';
import { AGE_ZERO, GROWTH, RADIUS, ROW, Trace, VELOCITY } from '../geometry/bvh';
import { IdList } from '../id-list';
import { BodyState } from '../integration/motion';
import type { PairCache } from './pair-cache';

const state = new BodyState();
const lastPose = createPose();
const pose = createPose();
const spare = vec3.create();
const path = new Float64Array(ROW);
const trace = new Trace();
const found = new IdList();

/** Finds new neighbours for bodies that are knocked off the path that they began the tick on. */
export class Deflections {
  /** The broad phase does not know their new paths, so these are compared with each other here. */
  private readonly bodies = new IdList();
  /** A row for each of `bodies`. */
  private paths = new Float64Array(0);

  constructor(
    private readonly broadPhase: BroadPhase,
    private readonly pairCache: PairCache,
  ) {}

  /** Hands the bodies that were knocked in this tick to the broad phase, and forgets them. */
  endTick(): void {
    while (this.bodies.length > 0) this.broadPhase.markMoved(this.bodies.pop());
  }

  /** True if it may end the tick beyond the margin round the path that it was swept along. */
  isDeflected(
    { motion, row, fixture, fixtures, sweptVelocity }: SolverBody,
    time: number,
  ): boolean {
    const change = vec3.distance(readVec3(spare, motion.velocity, row), sweptVelocity);
    // A change of spin moves a compound's outer fixtures too.
    return (
      fixtures.length > 1 || change * (TICK_SECONDS - time) > marginOf(fixture.boundingRadius) / 2
    );
  }

  /** Pairs one that has reached `time` with all that it may now meet in the rest of the tick. */
  follow(solverBody: SolverBody, time: number): void {
    vec3.copy(solverBody.sweptVelocity, solverBody.stateAt(state, time).velocity);
    for (const fixture of solverBody.fixtures) {
      writePath(fixture, time);
      this.pairAlongPath(fixture, time, TICK_SECONDS);
      for (let axis = 0; axis < 3; axis++) path[axis] -= path[VELOCITY + axis] * time;
      this.keepPath(fixture);
    }
  }

  /** Pairs one that a step has thrown far off its path with all that it may have passed. */
  followStray(solverBody: SolverBody, from: number, to: number): void {
    const { motion, row, sweptVelocity } = solverBody;
    solverBody.readLastPose(lastPose);
    let squaredStray = 0;
    for (let axis = 0; axis < 3; axis++) {
      spare[axis] = (motion.position[3 * row + axis] - lastPose.position[axis]) / (to - from);
      const stray = (spare[axis] - sweptVelocity[axis]) * to;
      squaredStray += stray * stray;
    }
    const { model, scale } = solverBody.fixture;
    if (Math.sqrt(squaredStray) <= (model.thickness * scale) / 2) return;

    path.set(spare, VELOCITY);
    for (const fixture of solverBody.fixtures) {
      path.set(fixture.poseIn(lastPose, pose, from).position);
      path[RADIUS] = fixture.boundingRadius;
      path[GROWTH] = 0;
      this.pairAlongPath(fixture, from, to);
    }
  }

  private pairAlongPath(fixture: Fixture, from: number, to: number): void {
    found.length = 0;
    trace.follow(path, 0, AGE_ZERO, to - from).start = from;
    this.broadPhase.findAlong(trace, found);
    this.pairCache.keepTouched(trace, found);
    for (let row = 0; row < this.bodies.length; row++) {
      if (trace.touches(this.paths, row, AGE_ZERO)) found.push(this.bodies.items[row]);
    }
    const { bodies } = this.broadPhase;
    const group = bodies.groupOf(fixture.entity);
    for (let i = 0; i < found.length; i++) {
      if (bodies.groupOf(found.items[i]) !== group)
        this.pairCache.pairOf(fixture, this.pairCache.fixtureOf(found.items[i]));
    }
  }

  private keepPath({ entity }: Fixture): void {
    const { bodies } = this;
    let row = 0;
    while (row < bodies.length && bodies.items[row] !== entity) row++;
    if (row === bodies.length) bodies.push(entity);

    if (this.paths.length < ROW * bodies.length) {
      const grown = new Float64Array(ROW * bodies.items.length);
      grown.set(this.paths);
      this.paths = grown;
    }
    this.paths.set(path, ROW * row);
  }
}

/** Sets `path` to the fixture's sphere, with age 0 at `time`, which `state` is of. */
function writePath(fixture: Fixture, time: number): void {
  const { position } = fixture.poseIn(state, pose, time);
  path.set(position);
  path.set(state.velocity, VELOCITY);
  path[RADIUS] = fixture.boundingRadius + marginOf(fixture.boundingRadius);
  path[GROWTH] = vec3.length(fixture.solverBody.acceleration(spare)) * (TICK_SECONDS - time);
  // A body on a joint also swings round the others.
  if (fixture.offset)
    path[GROWTH] +=
      vec3.length(state.spin) * vec3.distance(position, state.center) + fixture.driftSpeed;
}
