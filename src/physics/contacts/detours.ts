import { TICK_SECONDS } from '../../ecs';
import { createPose } from '../../math/pose';
import { readVec3, vec3 } from '../../math/vector';
import { IdList } from '../id-list';
import type { NearSearch } from '../search/near-search';
import { GROWTH, NEWBORN, RADIUS, ROW, Trace, VELOCITY } from '../search/spheres';
import { marginOf } from '../search/sweep';
import { State } from './mover';
import type { Mover } from './mover';
import type { Part } from './part';
import type { Roster } from './roster';

const state = new State();
const pose = createPose();
const spare = vec3.create();
const course = new Float64Array(ROW);
const trace = new Trace();
const found = new IdList();

/** Finds new neighbours for bodies that are knocked off the course that they began the tick on. */
export class Detours {
  /** The search does not know these bodies' new courses, so they are compared with each other here. */
  private readonly bodies = new IdList();
  /** A row for each of `bodies`. */
  private courses = new Float64Array(0);

  constructor(
    private readonly search: NearSearch,
    private readonly roster: Roster,
  ) {}

  /** Hands the bodies that were knocked in this tick to the search, and forgets them. */
  endTick(): void {
    while (this.bodies.length > 0) this.search.takeAsStray(this.bodies.pop());
  }

  /** True if the mover may end the tick beyond the margin round the course it was last searched on. */
  isOffCourse(mover: Mover, time: number): boolean {
    const { reach } = mover.parts[0];
    const change = vec3.distance(
      readVec3(spare, mover.motion.velocity, mover.row),
      mover.searchedVelocity,
    );
    return change * (TICK_SECONDS - time) > marginOf(reach) / 2;
  }

  /** Pairs a mover, which has reached `time`, with all that it may now meet in the rest of the tick. */
  follow(mover: Mover, time: number): void {
    vec3.copy(mover.searchedVelocity, mover.stateAt(state, time).velocity);
    for (const part of mover.parts) {
      writeCourse(part, time);
      found.length = 0;
      trace.follow(course, 0, NEWBORN, TICK_SECONDS - time).start = time;
      this.search.findAlong(trace, found);
      for (let row = 0; row < this.bodies.length; row++) {
        if (trace.touches(this.courses, row, NEWBORN)) found.push(this.bodies.items[row]);
      }
      for (let i = 0; i < found.length; i++) {
        if (found.items[i] !== part.entity)
          this.roster.pairOf(part, this.roster.partOf(found.items[i]));
      }

      for (let axis = 0; axis < 3; axis++) course[axis] -= course[VELOCITY + axis] * time;
      this.keepCourse(part);
    }
  }

  private keepCourse({ entity }: Part): void {
    const { bodies } = this;
    let row = 0;
    while (row < bodies.length && bodies.items[row] !== entity) row++;
    if (row === bodies.length) bodies.push(entity);

    if (this.courses.length < ROW * bodies.length) {
      const grown = new Float64Array(ROW * bodies.items.length);
      grown.set(this.courses);
      this.courses = grown;
    }
    this.courses.set(course, ROW * row);
  }
}

/** Sets `course` to the part's sphere, with age 0 at `time`, when its mover is in `state`. */
function writeCourse(part: Part, time: number): void {
  const { position } = part.poseIn(state, pose);
  course.set(position);
  course.set(state.velocity, VELOCITY);
  course[RADIUS] = part.reach + marginOf(part.reach);
  course[GROWTH] = vec3.length(part.mover.acceleration(spare)) * (TICK_SECONDS - time);
  // A body on a joint also swings round the others.
  if (part.offset)
    course[GROWTH] += vec3.length(state.spin) * vec3.distance(position, state.center);
}
