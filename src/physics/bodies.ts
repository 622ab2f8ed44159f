/** A world's bodies as columns, and which of them need a look in this tick. */
import { rootOf } from '../components/attached';
import { Collider } from '../components/collider';
import { RigidBody, STATIC } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, EntityOrRef, World } from '../ecs';
import type { DirtyRows } from '../ecs/dirty-rows';
import { placeOf } from '../ecs/query';
import type { Pose } from '../math/pose';
import { readQuat, readVec3, vec3 } from '../math/vector';
import { PhysicsModels, type PhysicsModel } from '../shapes/physics-model';
import { IdList } from './id-list';
import { Inertia, motionOf, type Motion } from './integration/motion';

/** An entity is a body while it has all of these. */
export const BODY = [Collider, RigidBody, Transform];

/** Further than any level reaches. It stands in for a plane's infinity, which spoils arithmetic. */
export const ENDLESS = 1e14;

/** The group of every static body. No entity has this id. */
export const STATIC_GROUP = -1;

/** A world's bodies, as the loops over all of them want them. `refresh` follows spawns. */
export class Bodies {
  /** This object stays, while the columns in it are replaced. */
  readonly motion: Motion;
  model!: Readonly<Int32Array>;
  readonly slack: Slack;

  /** These three go by model. */
  readonly models: readonly PhysicsModel[];
  readonly inertias: Inertia[] = [];
  /** The radius about a body's origin that holds it however it turns about its centre of mass. */
  readonly boundingRadii: number[] = [];

  constructor(private readonly world: World) {
    this.models = world.resource(PhysicsModels);
    this.motion = motionOf(world);
    this.slack = new Slack(world);
    this.refresh();
  }

  get all(): Uint32Array {
    return this.world.query(...BODY);
  }

  has(entity: EntityOrRef): boolean {
    for (const component of BODY) if (!this.world.has(entity, component)) return false;
    return true;
  }

  beginTick(): void {
    this.refresh();
    this.slack.beginTick(this.motion.mass.length);
  }

  refresh(): this {
    const { world } = this;
    const isCurrent =
      this.motion.position === world.readColumns(Transform).position &&
      this.motion.velocity === world.readColumns(RigidBody).velocity;
    if (!isCurrent) Object.assign(this.motion, motionOf(world));
    this.model = world.readColumns(Collider).model;

    while (this.inertias.length < this.models.length) {
      const model = this.models[this.inertias.length];
      this.inertias.push(new Inertia(model));
      const radius = model.radius + 2 * vec3.length(model.centerOfMass);
      this.boundingRadii.push(Math.min(radius, ENDLESS));
    }
    return this;
  }

  boundingRadiusOf(body: Entity): number {
    return this.boundingRadii[this.model[body]] * this.motion.scale[body];
  }

  /** Bodies of one group never meet: those with the same root, and those that are static. */
  groupOf(body: Entity): number {
    return this.motion.type[body] === STATIC ? STATIC_GROUP : rootOf(this.world, body);
  }

  modelOf(body: Entity): PhysicsModel {
    return this.models[this.model[body]];
  }

  inertiaOf(body: Entity): Inertia {
    return this.inertias[this.model[body]];
  }

  readPose(out: Pose, body: Entity): Pose {
    readVec3(out.position, this.motion.position, body);
    readQuat(out.rotation, this.motion.rotation, body);
    return out;
  }
}

/**
 * Most bodies just drift, and their rows are not dirty. Such a body is given _slack_: the change of
 * velocity, in m/s, that it can take and still keep to its predicted path. While some is left, it
 * is integrated with no questions asked. Without any, it is checked, and perhaps given more.
 *
 * Slack only spares checks that would pass, and choices of integrator that would come out the same.
 * So taking it away never changes what happens, which matters since the view marks rows dirty too.
 */
class Slack {
  /** By id. It is endless for an entity that is not a body. */
  left = new Float32Array(0);
  /** The bodies that are to be checked in this tick, by id. */
  readonly spent = new IdList();

  private readonly dirty: DirtyRows;
  private isAllSpent = false;

  constructor(world: World) {
    this.dirty = world.trackDirtyRows(...BODY);
  }

  /** Makes room for `ids` bodies, and leaves none to those that others may have written to. */
  beginTick(ids: number): void {
    if (this.left.length < ids) this.left = new Float32Array(ids);
    if (this.dirty.isAll) this.revokeAll();
    else for (const body of this.dirty.rows) this.revoke(body);
    this.dirty.clear();
  }

  /** `bodies` are in order of id. `indexOf` is ten times as quick as a loop over them. */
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

  dispose(): void {
    this.dirty.stop();
  }

  revokeAll(): void {
    this.left.fill(0);
    this.isAllSpent = true;
  }
}

function nextZero(values: Float32Array, from: number): number {
  return from < values.length && values[from] === 0 ? from : values.indexOf(0, from);
}
