/** A world's bodies as columns, and which of them need a look in this tick. */
import { rootOf } from '../components/attached';
import { Collider } from '../components/collider';
import { RigidBody, STATIC } from '../components/rigid-body';
import { Transform } from '../components/transform';
import type { Entity, EntityOrRef, World } from '../ecs';
import type { Pose } from '../math/pose';
import { readQuat, readVec3, vec3 } from '../math/vector';
import { PhysicsModels, type PhysicsModel } from '../shapes/physics-model';
import { Inertia, motionOf, type Motion } from './integration/motion';
import { Slack } from './slack';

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
    const { entities } = this.world;
    const id = entities.idOf(entity);
    return entities.has(id, Collider) && entities.has(id, RigidBody) && entities.has(id, Transform);
  }

  beginTick(): void {
    this.refresh();
    this.slack.beginTick(this.motion);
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
