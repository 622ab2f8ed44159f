/**
 * Most bodies just drift, and nobody has been handed their rows. Such a body is given _leeway_: the
 * change of velocity, in m/s, that it can take and still keep to its forecast. While some is left,
 * it is flown with no questions asked. Without any, it is checked, and perhaps given more.
 *
 * Leeway only spares checks that would pass, so taking it away never changes what happens.
 */
import { Collider } from '../components/collider';
import { RigidBody } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, World } from '../ecs';
import type { Exposure } from '../ecs/exposure';
import { IdList } from './id-list';

export class Leeway {
  /** By body. */
  left = new Float32Array(0);
  /** The bodies that are to be checked in this tick, by id. */
  readonly spent = new IdList();

  private readonly exposures: Exposure[];

  constructor(world: World) {
    this.exposures = [Transform, RigidBody, Collider].map(
      (component) => world.storage.table(component).exposure,
    );
    for (const exposure of this.exposures) exposure.onFill = (body): void => this.revoke(body);
  }

  /** Makes room for `ids` bodies, and leaves none to those that others may have written to. */
  beginTick(ids: number): void {
    if (this.left.length < ids) this.left = new Float32Array(ids);
    for (const { isWhole, rows } of this.exposures) {
      if (isWhole) return this.revokeAll();
      for (const body of rows) this.revoke(body);
    }
  }

  listSpent(bodies: Uint32Array): void {
    const { left, spent } = this;
    spent.length = 0;
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index] | 0;
      if (!(left[body] > 0)) spent.push(body);
    }
  }

  revoke(body: Entity): void {
    if (body < this.left.length) this.left[body] = 0;
  }

  revokeAll(): void {
    this.left.fill(0);
  }
}
