import { Collider } from '../components/collider';
import { FORCE, RigidBody, TORQUE } from '../components/rigid-body';
import { Transform } from '../components/transform';
import { TICK_SECONDS, type Entity, type World } from '../ecs';
import { DirtyRows } from '../ecs/dirty-rows';
import { placeOf } from '../ecs/query';
import { IdList } from './id-list';
import type { Motion } from './integration/motion';

/**
 * Most bodies just drift, and their rows are not dirty. Such a body is given _slack_: the change of
 * velocity, in m/s, that it can take and still keep to its predicted path. While some is left, it
 * is integrated with no questions asked. Without any, it is checked, and perhaps given more.
 *
 * Slack only spares checks that would pass, and choices of integrator that would come out the same.
 * So taking it away never changes what happens, which matters since the view marks rows dirty too.
 */
export class Slack {
  /** By id. `listSpent` makes it endless for an entity that is not a body. */
  left = new Float32Array(0);
  /** The bodies that are to be checked in this tick, by id. */
  readonly spent = new IdList();
  /** The entities that may have been given a force or a torque for this tick, some perhaps twice. */
  readonly pushed = new IdList();
  /** The entities with dirty rows that are not bodies, or are no longer. */
  readonly others = new IdList();
  /** True in a tick in which every body is checked. Any id may then be among `pushed` and `others`, unlisted. */
  isAllSpent = false;
  /** Counts the ticks that have been run. Unlike `world.tick`, a restore does not take it back. */
  round = 0;
  /** By id: the last round in which it was among `spent` or `others`. */
  checkedIn = new Int32Array(0);

  private readonly dirty: DirtyRows;
  private readonly pushes: DirtyRows;

  constructor(world: World) {
    const table = world.storage.table(RigidBody);
    this.dirty = world.trackDirtyRows(Collider, Transform).track(table, ~FORCE);
    this.pushes = new DirtyRows().track(table, FORCE | TORQUE);
    this.dirty.markAll();
  }

  /** A force uses up slack. Any other write may have changed anything, and leaves none. */
  beginTick(motion: Motion): void {
    const ids = motion.mass.length;
    if (this.left.length < ids) {
      this.left = new Float32Array(ids);
      this.checkedIn = new Int32Array(ids);
    }
    this.round++;
    this.isAllSpent = false;
    if (this.dirty.isAll) this.revokeAll();
    else for (const body of this.dirty.rows) this.revoke(body);
    this.dirty.clear();
    this.takePushes(motion);
    this.pushes.clear();
  }

  /** `bodies` are in order of id. `indexOf` is ten times as quick as a loop over them. */
  listSpent(bodies: Uint32Array): void {
    const { left, spent, others, checkedIn, round } = this;
    const { length } = bodies;
    spent.length = others.length = 0;
    if (this.isAllSpent) {
      checkedIn.fill(round);
      return spent.copy(bodies);
    }

    let index = 0;
    for (let id = left.indexOf(0); id >= 0; id = nextZero(left, id + 1)) {
      checkedIn[id] = round;
      if (index < length && bodies[index] < id) index = placeOf(id, bodies, length);
      if (index < length && bodies[index] === id) {
        spent.push(bodies[index++]);
      } else {
        others.push(id);
        left[id] = Infinity;
      }
    }
  }

  grant(body: Entity, speed: number): void {
    this.left[body] = speed > 0 ? speed : 0;
  }

  spend(body: Entity, speed: number): void {
    this.grant(body, this.left[body] - speed);
  }

  revoke(body: Entity): void {
    if (body < this.left.length) this.left[body] = 0;
  }

  dispose(): void {
    this.dirty.stop();
    this.pushes.stop();
  }

  private revokeAll(): void {
    this.left.fill(0);
    this.isAllSpent = true;
  }

  private takePushes({ force, mass }: Motion): void {
    const { rows } = this.pushes;
    this.pushed.length = 0;
    for (let index = 0; index < rows.length; index++) {
      const body = rows[index];
      const at = 3 * body;
      const push = Math.abs(force[at]) + Math.abs(force[at + 1]) + Math.abs(force[at + 2]);
      this.spend(body, Math.abs(push / mass[body]) * TICK_SECONDS);
      this.pushed.push(body);
    }
  }
}

function nextZero(values: Float32Array, from: number): number {
  return from < values.length && values[from] === 0 ? from : values.indexOf(0, from);
}
