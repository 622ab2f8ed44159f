/**
 * Most bodies just drift, and nobody has been handed their rows. Such a body is given _leeway_: the
 * change of velocity, in m/s, that it can take and still keep to its forecast. While some is left,
 * it is flown with no questions asked. Without any, it is checked, and perhaps given more.
 *
 * Leeway only spares checks that would pass, and choices of gait that would come out the same. So
 * taking it away never changes what happens, which matters since the view exposes rows too.
 */
import { Collider } from '../components/collider';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import type { DirtyRows } from '../ecs/dirty-rows';
import { placeOf } from '../ecs/query';
import { IdList } from './id-list';

export class Leeway {
  /** By id. It is endless for an entity that is not a body. */
  left = new Float32Array(0);
  /** The bodies that are to be checked in this tick, by id. */
  readonly spent = new IdList();

  private readonly dirty: DirtyRows;
  private isAllSpent = false;

  constructor(world: World) {
    this.dirty = world.trackDirtyRows(Transform, RigidBody, Collider);
  }

  /** Makes room for `ids` bodies, and leaves none to those that others may have written to. */
  beginTick(ids: number): void {
    if (this.left.length < ids) this.left = new Float32Array(ids);
    if (this.dirty.isAll) this.revokeAll();
    else for (const body of this.dirty.rows) this.revoke(body);
    this.dirty.clear();
  }

  /** `bodies` are in order of id. The array's own search is ten times as quick as a loop over them. */
  listSpent(bodies: Uint32Array): void {
    const { left, spent } = this;
    const { length } = bodies;
    if (this.isAllSpent) {
      this.isAllSpent = false;
      return spent.copy(bodies);
    }

    spent.length = 0;
    let index = 0;
    for (let id = left.indexOf(0); id >= 0; id = nextZero(left, id + 1)) {
      if (index < length && bodies[index] < id) index = placeOf(id, bodies, length);
      if (index < length && bodies[index] === id) spent.push(bodies[index++]);
      else left[id] = Infinity;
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

  revokeAll(): void {
    this.left.fill(0);
    this.isAllSpent = true;
  }
}

function nextZero(values: Float32Array, from: number): number {
  return from < values.length && values[from] === 0 ? from : values.indexOf(0, from);
}
